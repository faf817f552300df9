{{ config(post_hook=[
    '{{ create_bookkeeping() }}', "{{ require_passed(source('wearhouse_raw', 'file_checks')) }}"
]) }}
-- depends_on: {{ ref('ledger') }}

select * from {{ source('wearhouse_raw', 'settings') }}
