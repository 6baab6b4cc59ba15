"""A group's `player`: its cases are games, in which a function of checker.py answers the program."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

from grader.authoring.assignment.schema import AssignmentFile
from grader.authoring.assignment.scripts import ScriptFile
from grader.base.errors import suggest
from grader.base.keys.document import Document, Place, quote
from grader.base.values.case import Input
from grader.engine.kinds.kind_keys import key_reader


def check_players(document: Document, file: AssignmentFile, checker: ScriptFile | None) -> None:
    """Refuses a group whose player is not a fitting function of checker.py, or that has no games to play."""
    for name, group in file.cases.items():
        if group.player is None:
            continue
        place = document.place("cases", name, "player")
        if checker is None:
            raise place.fault(f"{quote(group.player)} needs a checker.py beside this file. Add one that defines it.")
        if group.player not in checker.functions:
            raise place.fault(f"unknown player {quote(group.player)}. {suggest(group.player, checker.functions)}")
        if not checker.takes(group.player, 2):
            raise checker.place_of(group.player).fault(f'a player is "def {group.player}(input, transcript)".')
        if not (group.count or group.examples or group.generate):
            raise place.fault('a player needs the number of games to play. Add "count: 20".')


def games(openings: Sequence[Input], player: str, count: int, place: Place) -> list[tuple[str, Input]]:
    """A group's games, each with the key of the input that opens it.

    The openings take turns until there are `count` games, and each is played at least once.
    """
    if any(not key_reader(given.kind).has_console or given.stdin is not None for given in openings):
        raise place.fault('a player types answers, so its group can have no "call", "stdin" or "samples".')
    turns = islice(cycle(openings), max(count, len(openings)))
    return [(given.key(), replace(given, player=player, game=number)) for number, given in enumerate(turns, 1)]
