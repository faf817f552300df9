-- depends_on: {{ ref('replay_published') }}
select summary from ({{ rejections_of_this_run() }})
where {{ run_mode() == 'replay' }}
