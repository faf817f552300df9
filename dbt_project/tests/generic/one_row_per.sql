{% test one_row_per(model, key) %}
select count(*) as copies{{ ', ' if key }}{{ key | join(', ') }} from {{ model }}
group by all
having count(*) > 1
{% endtest %}
