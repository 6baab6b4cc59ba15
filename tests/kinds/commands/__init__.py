"""A stand-in kind of case: each command that the model lists must print "done"."""

from grader.domain.finding import Finding
from grader.kinds.protocol import Kind


class Commands(Kind):
    does = "gives commands"

    def arguments(self, input):
        return list(input.request.details)

    def verdict(self, case, transcript, dialect):
        if transcript.output.strip() == "done":
            return ()
        return (Finding("not-done", f"The {case.input.request.label} was not done."),)

    def results(self, input, transcript, dialect):
        return [(input.request.label, f"status {transcript.status}")]

    def by_hand(self, input, dialect):
        return f"Give the {input.request.label}."


KIND = Commands()
