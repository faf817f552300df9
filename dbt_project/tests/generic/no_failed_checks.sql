{% test no_failed_checks(model) %}
select summary from {{ model }}
where status = 'error'
{% endtest %}
