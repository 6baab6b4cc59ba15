from grader.base.keys.field_types import Data
from grader.base.keys.validation import Section
from grader.base.values.case import Input, Request
from grader.engine.kinds.kind_keys import KeyReader, ListedCase, Listing


class CommandKeys(Section):
    commands_from: Data | None = None


class CommandsKeyReader(KeyReader):
    group_keys = CommandKeys

    def listed(self, group, place, model, weigh):
        names = model.survey(_command(group.commands_from)).output.split()
        return Listing([ListedCase(_command(name), weigh([f"command {name}"])) for name in names])


def _command(name):
    return Input(request=Request("commands", f"command {name}", (name,)))


KEY_READER = CommandsKeyReader()
