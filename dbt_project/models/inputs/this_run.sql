select
    '{{ run_mode() }}' as mode,
    {{ skips_training() }} as skips_training,
    {{ as_text(schema_prefix()) }} as schema_prefix,
    {% if in_workspace() %}
        (
            select databases.path from duckdb_databases() as databases
            where databases.database_name = current_database()
        ) as warehouse,
        (
            select coalesce(max(runs.finished_at), cast('-infinity' as timestamptz))
            from {{ source('wearhouse_meta', 'runs') }} as runs
            where runs.status = 'published'
        ) as last_published_at
    {% else %}
        {{ as_text(tojson(var('wearhouse_settings', {}))) }} as settings,
        -- A host's readers see each table as soon as it is built.
        now() as last_published_at
    {% endif %}
