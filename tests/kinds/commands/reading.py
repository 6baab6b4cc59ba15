from grader.assignment.field_types import Data
from grader.assignment.kind_reading import KindReading
from grader.assignment.validation import Section
from grader.domain.case import Input, Request


class CommandKeys(Section):
    commands_from: Data | None = None


class CommandsReading(KindReading):
    group_keys = CommandKeys

    def listed(self, group, place, model, is_wanted):
        return map(_command, model.survey(_command(group.commands_from)).output.split())


def _command(name):
    return Input(request=Request("commands", f"command {name}", (name,)))


READING = CommandsReading()
