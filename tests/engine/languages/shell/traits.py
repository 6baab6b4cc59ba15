from grader.engine.languages.traits import Traits

TRAITS = Traits(
    name="shell", suffix=".sh", installed=lambda: "POSIX shell", constructs=("while-loops",), interpreter="sh"
)
