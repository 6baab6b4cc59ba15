"""Reading a YAML file into checked sections, so that a fault names its line.

Start with `document`, which parses a file into values that know their lines. `validation` then fits those to a schema
of `Section`s, whose fields have the types in `field_types`. `files` reads the files that the YAML names, and
`flow_yaml` writes values back as YAML.
"""
