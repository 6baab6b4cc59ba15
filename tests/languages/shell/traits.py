from grader.languages.traits import Traits

TRAITS = Traits(name="shell", suffix=".sh", constructs=("while-loops",), interpreter="sh")
