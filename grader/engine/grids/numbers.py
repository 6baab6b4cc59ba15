"""Numbers, and counts of things."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from grader.base.text import plain
from grader.engine.grids.cells import BRACKETED, LOOSE, NAMED, split
from grader.engine.grids.numerals import foreign_numerals

_NUMBER = r"(?a)(?<![\w.])[-+]?(?:\d{1,3}(?:,\d{3}){1,9}(?!,?\d)|\d++|(?=\.\d))(?:\.\d++)?(?:[eE][-+]?\d++)?"

# The patterns below read lower-case text in which each cell has become "@" and each run of spaces one space.
_CELL = "@"
_LONGEST_KEPT = 4000
_SPACES = r"[ \t]{2,}|\t"
_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_VALUES = {word: value for value, word in enumerate(_WORDS)} | {"single": 1}
_DIGITS = r"(?:(?<!\w)|(?<=[a-z]{2}))(?<![0-9][.,])(?<! \.)((?:(?<![a-z-])-)?[0-9]{1,19}+)(?:\.0{1,2})?+(?![.,]?[0-9])"
_COUNT = rf"(?:{_DIGITS}|\b({'|'.join(_VALUES)})\b)"

_SEARCHED = r"tried|explored|checked|considered|examined|evaluated|tested|searched|expanded|generated|looked at"
_OTHER_THINGS = r"(?:square|cell|position|node|path|route|solution|way|point|space|tile|state|attempt|call)s?\b"
_NOT_TAKEN = r"max(?:imum)?|possible|available|remaining|different|more|extra|other"
_BOUND = r"at most|at least|up to|(?:more|fewer|less) than|under|out of|(?:no \w{1,9}|not) (?:with)?in"
_DENIED = r"(?:not|\w{1,6}n't)(?: even| need| take){1,2}(?: a)?"
_STEP = r"move|step|jump|hop"


def _any_of(*patterns: str) -> str:
    return "(?m)" + "|".join(patterns)


_NO_COUNTS = _any_of(
    rf"\b(?:{_BOUND}|{_DENIED}|max(?:imum)?(?: of)?|limit(?: of| is)?|{_SEARCHED}):? (?:[0-9]++|{'|'.join(_VALUES)})\b",
    r"(?<!<)<=? ?[0-9]++(?= [a-z]++(?! ?>))",
    r"\b(?:looking|searching|trying|checking) (?:for )?(?:a )?(?:\w{1,9} (?:of|with) )?[0-9]++",
    rf"\b(?:{_NOT_TAKEN}) (?:number of )?[a-z]{{3,9}}s ?[:=] ?[0-9]++",
    r"\b[0-9][0-9.,e-]{0,24}+ ?(?:[mnu\u03bc]?s|(?:milli|micro|nano)?sec(?:ond)?s?)\b",
    r"\b[0-9]{1,9}+ ?(?:x|by) ?[0-9]++",
    # The rest number the steps of a list: "Move 2 of 3", "#2", "2. (3,4)" and "2 (3,4)".
    rf"\b(?<!total )(?<!of )(?:{_STEP}|turn|path|route) ?(?:#|no\.? ?|number )?[0-9]++(?: ?(?:/|of) ?[0-9]++)?"
    rf"(?! (?:{_STEP})s?\b[.!]? ?$)",
    r"#[0-9]++",
    rf"(?<!\w)(?<![0-9]\.)[0-9]{{1,9}}+(?:[.)\]:]| -) ?(?=@|(?:{_STEP})\b)",
    r"(?:^|(?<=\.\.)|(?<=@)|(?<=@:)) ?[0-9]{1,9}+ ?(?=@)",
)
_SAID_TO_BE = r"(?:[:=>]|\bis|\bwas|\bare|\bwere| -|\.\.\.) ?"
_STANDS_ALONE = rf"(?!\w| ?,? ?[0-9]++(?! [a-z])| ?\|| {_OTHER_THINGS}(?![a-z ]{{0,12}}[:=]))"
_MEASURE = (
    r"\b(?:length|distance|total|count|cost|answer|result|minimum)"
    rf"(?:(?: (?:of|the|path|route|from|to|@)){{0,8}} ?{_SAID_TO_BE}| of | ){_COUNT}{_STANDS_ALONE}"
)
_LEAST = rf"(?:needs|takes|requires) at least {_COUNT}|at least {_COUNT}(?= \w{{1,9}} (?:is|are) (?:needed|required))"
_LONE_NUMBER = rf"(?m)^ ?{_DIGITS}\.? ?$"
_LOOSE_NUMBER = rf"(?a)(?<!\w){_DIGITS}(?!\w)"
_OF_SOMETHING_ELSE = _any_of(
    rf"\b(?:{_OTHER_THINGS}(?![ :]*+@)|{_SEARCHED}|visited|iteration|time|elapsed|row|col|size|version)",
    r"\b(?:line|java\b|error|exception|exit (?:code|status)|(?:lab|assignment|project|homework)\b)",
    # A row of a drawn board.
    r"\||(?:\B[^\w\s@>-] ){2}|(?:\b\w ){3}",
)
_LABEL_BEFORE = r"(?:[^\W\d]+ )?[^\W\d]+ ?[:=] ?$"
_WORD_AFTER = r"[ -]?(?:[^\W\d]{2,}|[^\W\d\x00-\x7f])"
_WORD_BEFORE = r"[^\W\d]{2,}(?: | ?\()$"
_REACH = 40


def read_numbers(text: str) -> list[float]:
    """Every number in the text, such as -3, 2.50, 1,024 or 6e-2, in order."""
    return [float(number.replace(",", "")) for number in re.findall(_NUMBER, plain(text))]


def read_counts(text: str, nouns: Sequence[str], *, unnamed: bool = True, possible: bool = False) -> list[int]:
    """The counts that the text gives of a thing, in order: "4 moves", "Moves: 4" or "the move count is four".

    `nouns` are its singular names, best first; the first that the text counts decides. Where it counts none, and with
    `unnamed`, a "Total: 4" will do, or else a number that belongs to nothing else. Limits ("at most 6 moves"),
    timings, labels ("Move 2:") and drawn boards hold no counts.

    With `possible`, a text that counts none of the nouns gives every number that might be the count in another
    language: both of "4 Felder in 3 Schritten", or the 3 of "tres saltos". It is a reason for doubt, and no proof.
    """
    outline = _outline(plain(text))
    count = _counts if len(outline) > _LONGEST_KEPT else _remembered_counts
    return list(count(outline, tuple(nouns), unnamed, possible))


def _outline(text: str) -> str:
    """The text without its cells, which a program's answers to different inputs mostly have in common."""
    cells, gaps = split(text, BRACKETED)
    text = _CELL.join(gaps)
    if len(cells) < 3:
        text = re.sub(NAMED, _CELL, text)
        for notation in LOOSE:
            marked, count = re.subn(notation, _CELL, text)
            text = marked if count > 1 else text
    return text


def _counts(outline: str, nouns: tuple[str, ...], unnamed: bool, possible: bool) -> list[int]:
    whole = re.sub(_SPACES, " ", outline.lower())
    text = re.sub(_NO_COUNTS, "~", whole)
    for noun in map(str.lower, nouns):
        counts = _values(_counts_of(noun), text) if noun in text else []
        if counts:
            return _without_running_count(counts)
    if possible:
        return [*_beside_unknown_words(text), *foreign_numerals(text)]
    if not unnamed:
        return []
    lines = (line for line in text.split("\n") if len(re.findall(_LOOSE_NUMBER, line)) == 1)
    loose = "\n".join(line for line in lines if not re.search(_OF_SOMETHING_ELSE, line))
    return (
        _values(_MEASURE, text)
        or _values(_LEAST, whole)
        or _values(_LONE_NUMBER, loose)
        or _values(_LOOSE_NUMBER, loose)
    )


_remembered_counts = lru_cache(maxsize=256)(_counts)


def _beside_unknown_words(text: str) -> Iterator[int]:
    """The numbers that have a word beside them, which does not say that they count something else."""
    for line in text.split("\n"):
        for number in re.finditer(_LOOSE_NUMBER, line):
            before, after = (
                line[max(0, number.start() - _REACH) : number.start()],
                line[number.end() : number.end() + _REACH],
            )
            label = re.search(_LABEL_BEFORE, before) or re.match(_WORD_AFTER, after)
            if not label and _CELL not in line:
                label = re.search(_WORD_BEFORE, before)
            if label and not re.search(_OF_SOMETHING_ELSE, label[0]):
                yield int(number[1])


def _counts_of(noun: str) -> str:
    one = re.escape(noun)
    many = rf"{one}(?:e?s|\(s\))"
    a_total = rf"(?! (?:left|remain|so far|to go(?! from)|or (?:fewer|less)|(?:were )?(?:{_SEARCHED})))"
    no_adjective = rf"{_NOT_TAKEN}|{_OTHER_THINGS}|{many}|and|then|or|to|the|in|of|up|down|left|right|first|next|last"
    adjective = rf"(?:(?!(?:{no_adjective}) )[a-z][a-z'-]{{1,14}}+ )?"
    share = r"(?:(?: of | ?/ ?)[0-9]{1,9}+| ~)?"
    number_first = rf"{_COUNT}{share}[*'\"\])]{{0,2}}[ -]?{adjective}(?:{many}|{one})(?![a-z]| ?[:=] ?-?[0-9]){a_total}"
    word_start = r"(?:(?<![a-z])|(?<=num)|(?<=total)|(?<=min))"
    name = rf"{word_start}(?:{many}|{one}[ _]?count|(?<=total ){one}|(?<=of ){one}){a_total}"
    phrase = rf"[^\n0-9.,;:=~]{{0,60}}?(?<!@ -)(?<!@-){_SAID_TO_BE}(?:[:=] ?)?"
    alone_below = r"\n(?= ?[0-9]++\.? ?$)"
    last_word = r"(?: (?:taken|needed|required|used|made))? ?(?=[0-9]++ ?(?:[.,;!)]|$))"
    number_last = rf"{name}(?:{phrase}(?:{alone_below})?|{last_word}) ?[*\[(]{{0,2}}{_COUNT}{_STANDS_ALONE}"
    return _any_of(number_first, number_last, rf"\b{one}e?d {_COUNT} times?\b")


def _without_running_count(counts: list[int]) -> list[int]:
    """A program that counts as it goes, 1, 2, 3, means the last of these."""
    at = 0
    while counts[0] in (0, 1) and counts[at + 1 : at + 2] == [counts[at] + 1]:
        at += 1
    return counts[at:]


def _values(pattern: str, text: str) -> list[int]:
    counts = ("".join(groups) for groups in re.findall(pattern, text))
    return [_VALUES[count] if count in _VALUES else int(count) for count in counts]
