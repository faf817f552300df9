-- It runs after publishing, so that the good files go through and dbt's exit status still tells.
-- depends_on: {{ ref('published') }}
{{ rejections_of_this_run() }}
