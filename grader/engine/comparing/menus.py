"""Finding the menus that the model program shows after its first answer.

A comparison takes their lines for results. A program that differs only in the wording of a menu is a near miss.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from grader.base.values.case import Case, Turn
from grader.engine.comparing.turns import WORD, lines_of

_NUMBERED_OPTION = r"(?<![\w.])[0-9]{1,2} ?[).\]:=-] ?(?=[^\W\d])"
_OPTION = r"\W{0,9}(?:\w{1,2} ?[).\]:=-]|\w{1,12} -) ?[^\W\d]"


def find_menu_lines(cases: Iterable[Case]) -> set[str]:
    """The lines that come before a question and hold nothing of the input.

    Such a line is printed at one turn of every run that gets so far, or else is one of several options in a row.
    """
    runs_at = defaultdict[int, dict[tuple[str, ...], set[str]]](dict)
    chosen_at = defaultdict[int, set[str]](set)
    menu: set[str] = set()
    for case in cases:
        turns = case.wanted.turns if case.wanted else ()
        for count, turn in enumerate(turns[:-1]):
            earlier = (*case.input.args, *case.input.answers[:count])
            lines = lines_of(turn.results)
            runs_at[count][earlier] = set(lines)
            chosen_at[count].update(case.input.answers[count : count + 1])
            menu.update(_block_of_options([line for line in lines if not _holds_number(line)], earlier))
    for count, runs in runs_at.items():
        if len(runs) > 1:
            constant = set.intersection(*runs.values())
            menu.update(line for line in constant if not _holds_number(line))
            menu.update(_offers_of_digits(constant, chosen_at[count]))
    return menu


def _offers_of_digits(lines: Iterable[str], chosen: set[str]) -> list[str]:
    """The lines that offer options in any form, such as "Type 1 to buy" and "Sell: 2".

    Each holds one digit, they do not all hold the same, and some case has `chosen` one of those digits.
    """
    digits = {line: re.findall("[0-9]", line) for line in lines}
    offers = {line: found[0] for line, found in digits.items() if len(found) == 1}
    offered = set(offers.values())
    if len(offered) < 2 or offered.isdisjoint(chosen):
        return []
    return list(offers)


def _holds_number(line: str) -> bool:
    """Whether the line has a number, other than those of its options or a range of them such as "1-3"."""
    return bool(re.search("[0-9]", re.sub(rf"{_NUMBERED_OPTION}|\b[01] ?- ?[0-9]\b", "", line)))


def _block_of_options(lines: list[str], earlier: Iterable[str]) -> Iterator[str]:
    """The lines of a menu's options, with the heading above them.

    A numbered list of what was typed is a result, though it looks the same.
    """
    places = [at for at, line in enumerate(lines) if re.match(_OPTION, line)]
    if len(places) < 2:
        return
    options = [lines[at] for at in places]
    typed = set(WORD.findall(" ".join(earlier)))
    if any(typed.isdisjoint(WORD.findall(option)) for option in options):
        yield from options
        yield from (line for line in lines[: places[0]][-1:] if line.rstrip().endswith(":"))


def with_menus_as_prompts(case: Case, menu: Container[str]) -> Case:
    """The case with the lines of the `menu` moved from each turn's results into its prompt."""
    if not case.wanted or case.wanted.output is not None:
        return case
    turns = list(case.wanted.turns)
    for at, turn in enumerate(turns[:-1]):
        lines = lines_of(turn.results)
        shown = "".join(f"{line}\n" for line in lines if line in menu)
        if shown:
            results = "".join(f"{line}\n" for line in lines if line not in menu)
            turns[at] = Turn(results, shown + turn.prompt)
    return replace(case, wanted=replace(case.wanted, turns=tuple(turns)))
