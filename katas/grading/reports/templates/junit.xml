<?xml version="1.0" encoding="utf-8"?>
{# No time is given, so that the same work always gives the same file. #}
{% set kinds = {"failed": "failure", "error": "error", "held": "error", "not_started": "skipped"} %}
{% macro counts(statuses) -%}
tests="{{ statuses | length }}" failures="{{ statuses.count("failed") }}" errors="{{ statuses.count("error") + statuses.count("held") }}" time="0"
{%- endmacro %}
{# Jenkins' schema allows `skipped` only on a suite. #}
<testsuites {{ counts(statuses) }} name="{{ grades.assignment.title }}">
{% for student in grades.students %}
  {% set own = student.marks | map(attribute="status") | list %}
  <testsuite {{ counts(own) }} skipped="{{ own.count("not_started") }}" name="{{ student.label }}">
    <properties>
      <property name="{{ "held" if student.held else "score" }}" value="{{ student.held or student.score }}" />
      <property name="max_score" value="{{ student.max_score }}" />
      <property name="confinement" value="{{ grades.confinement }}" />
      {% for note in student.notes + student.flags %}
      <property name="note" value="{{ note }}" />
      {% endfor %}
    </properties>
    {% for mark in student.marks %}
    {# The id is in every case's class name, because GitLab drops cases whose names repeat. #}
    <testcase classname="{{ student.label }}" name="{{ mark.kata.slug }}" time="0">
      {% if mark.status in kinds %}
      <{{ kinds[mark.status] }} message="{{ mark.outcome }}: {{ mark.held or "%s of %s" % (mark.score, mark.rubric.max_score) }}">{{ mark.message }}
      {%- for failure in mark.private_failures %}{{ "\n\n" + failure }}{% endfor %}</{{ kinds[mark.status] }}>
      {% endif %}
    </testcase>
    {% endfor %}
  </testsuite>
{% endfor %}
</testsuites>
