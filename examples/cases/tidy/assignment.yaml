# yaml-language-server: $schema=../assignment.schema.json
# Points for style, from the real Checkstyle and flake8.
format: 1
title: The larger of two numbers, tidily
program: Larger
cases:
  larger:
    points: 90
    examples: [{answers: [3, 8]}]
    generate: {answers: [-20..20, -20..20]}
    count: 20
  style:
    points: 10
    lint: {checkstyle: checks.xml, flake8: flake8.ini}
    per_finding: 2
