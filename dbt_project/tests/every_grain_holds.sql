-- One test for all models: dbt would take over a second to parse a test for each.
-- depends_on: {{ ref(last_model()) }}
select null as model where false
{% for node in (graph.nodes or {}).values()
    if node.package_name == 'wearhouse' and 'grain' in node.config.meta %}
    union all
    (
        select '{{ node.name }}' from {{ node.relation_name }}
        group by ({{ node.config.meta.grain | join(', ') }})
        having count(*) > 1
        limit 1
    )
{% endfor %}
