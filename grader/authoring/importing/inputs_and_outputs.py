"""Importing a folder of inputs with their outputs.

They are paired by name: 1.in and 1.out, input1.txt and output1.txt, in/a.txt and expected/a.txt.
"""

import re

from grader.authoring.importing.draft import Draft, DraftGroup
from grader.authoring.importing.old_course import OldCourse
from grader.base.text import first_few
from grader.engine.languages.source_paths import stem

_INPUT = re.compile(r"(?:std)?in|inp|inputs?")
_OUTPUT = re.compile(r"(?:std)?out|outputs?|expected|exp|ans|answers?|sol|results?")


def read_inputs_and_outputs(course: OldCourse, name: str) -> Draft:
    """A draft with one group of samples. The program is named for the model, or else has the assignment's `name`."""
    draft = Draft("a folder of inputs and outputs", had_minutes=False)
    inputs, outputs = dict[str, str](), dict[str, str]()
    for path in (path for path in course.files if not path.endswith((".java", ".py", ".class", ".md", ".sh"))):
        words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", path).lower().removesuffix(".txt"))
        telling = [word for word in words if _INPUT.fullmatch(word) or _OUTPUT.fullmatch(word)]
        case = "-".join(word for word in words if word not in telling) or "sample"
        if telling:
            files = inputs if _INPUT.fullmatch(telling[-1]) else outputs
            if files.setdefault(case, path) != path:
                draft.leave_out(f"{path}, which is for the same case as {files[case]}.")
    if inputs:
        draft.copies = {f"samples/{case}.in": path for case, path in inputs.items()}
        draft.copies |= {f"samples/{case}.out": path for case, path in outputs.items() if case in inputs}
        program = (
            stem(max(course.model, key=lambda file: (file.upload, "main" in file.text)).path) if course.model else name
        )
        draft.groups.append(DraftGroup("samples", program, 100, {"partial": "true", "samples": "samples"}))
        draft.leave_out("points, since such a folder has none. The inputs share 100.")
    if inputs and outputs.keys() - inputs.keys():
        draft.leave_out(
            f"{first_few(path for case, path in outputs.items() if case not in inputs)}, for want of an input."
        )
    return draft
