"""What the words between two cells say of them. The English that the path reader knows is all here.

Patterns stay text, for `re` to compile on first use: most commands read no output, and most output needs few of them.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

# Only the words next to a cell matter, which also bounds the work for each.
_REACH = 120
_HEADING_REACH = 2000


def _words(pattern: str) -> str:
    return rf"(?<![a-z])(?:{pattern})(?![a-z])"


_START_WORDS = r"start[a-z]{0,9}|drop[a-z]{0,9}|origin|source|begin(?:s|ning)?|initial|entry|entrance"
_END_WORDS = r"end(?:s|ed|ing)?|exit(?:s|ed|ing)?|dest(?:ination)?|goal|target|finish(?:ed)?|edges?|reach(?:e[sd])?"
_VERBS = r"(?:step|jump|hop|turn)s?|mov(?:es?|ed|ing)|jump(?:ed|ing)|go(?:es|ing)?|then|next|finally"
_COMPASS = r"[ns]?[ew]|[ns]|(?:north|south)?(?:east|west)|north|south|up|down|left|right"

_LETTER = r"[^\W\d_]"
_WORD = r"[^\W\d_]{3}"
_NOT_STYLE = r"(?<=[^\W\d])s\b|\(s\)|(?<=\d)(?:st|nd|rd|th)\b|[\W\d_]"
_CLAUSE_END = r"(?<=[a-z)])(?<!\bno)[.!?]+|\.\.+|:"
_FINISHED = r"(?:[a-z)][.!?]|\.\.)[\W\d]*$"
_ANNOUNCING = r"(?:[:=>*-]|\b(?:is|are|was))$"
_COLON = r"(?:[^(]*\) ?)?:"
_NUMBERING = r"#?\d+ ?[:.)]"
_ARROW = r"[-=~]>|>>|[\u2190-\u21ff\u2794-\u27bf\u27f6\u27f9]"

_START = _words(_START_WORDS + "|from")
_END = _words(_END_WORDS + r"|arrived?|to\W*$")
_PATH = _words(
    r"paths?|routes?|ways?|solutions?|answer|result|^ ?(?:is|are)[\W\d]*$"
    r"|(?<!\d )(?:steps|moves)(?! (?:to|from)(?! \w+ \w[^:]*:))"
)
_ABOUT_THE_CELL = (
    r"\b(?:at|on|from|to|of|for|in|position|point|square|cell|location|entered"
    rf"|(?<!from )(?<!from the )(?:{_START_WORDS}))\W*$"
)
_DROP = _words(r"drop\w*")
_STEP_VERB = _words(rf"{_VERBS}|^to|(?:up|down|left|right) \d")
_STEP_WORD = _words(
    rf"[a-z]+(?= (?:moves|moved|jumps|jumped|hops|goes) to)|{_VERBS}|{_COMPASS}|{_START_WORDS}|goal|end|exit"
    r"|destination|the|and|to|at|on|is|from|of|number|no|st|nd|rd|th|position|square|cell"
    r"|first|second|third|fourth|fifth|sixth|last|final"
)
_SUMMARY = r"\d (?:move|step|jump|hop)|number of|\b(?:move|step)s from"
_LINK_WORD = _words(rf"{_VERBS}|{_COMPASS}|and|to")
_NO_LINK = r"[\w:=]"
_NEW_SENTENCE = _words(r"from|at")
# "Trying cell" traces the search, where "Trying all paths..." announces it.
_ACTIVITY = (
    r"(?:try|visit|check|explor|consider|expand|test|skipp|push|popp|process|add|(?:un)?mark)ing"
    r"(?: (?:cell|square|position|node|path|move|step|neighbou?r|next|from|at|to))*+(?! [a-z]|\.\.)"
)
_TRACE = (
    r"\W*(?:[a-z]+\W+){0,2}(?:debug|dbg|trace|dead.?end|stuck|blocked|backtrack(?:ing|ed)?|(?:en|de)?queued?|stack"
    r"|frontier|pushed|popped|failed|rejected|no exit|cannot|can't"
    rf"|current path|path so far|partial|{_ACTIVITY})(?![a-z]| solution| found)"
)
_INVENTORY = _words(
    r"neighbou?rs|options|candidates|offsets|directions|corners|range|bounds|visited|explored|dead.?ends"
    r"|(?:firm|solid|open) \w+|(?:possible|legal|valid|available) (?:moves|squares|positions|cells|coordinates)"
    r"|examples?|such as|one of|(?:board|squares) (?:go(?:es)?|runs?)|(?:bottom|top).(?:left|right) is"
)
_SUBJECT = r" *(is|was|are|has|can|cannot|reached|found|reachable|:(?= \d+ (?:path|way|route)s?\W*$))(?!\w)"
_VERDICT = r"\W*(?:is |was )?(?:an? )?(?:dead.?end|blocked|already visited|stuck)"


@dataclass(frozen=True, slots=True)
class Label:
    """The words in front of a cell on its line, or those of a heading above it."""

    style: str = ""
    """Its letters: what it shares with other lines from the same print statement."""
    numbered: bool = False
    arrow: bool = False
    colon: bool = False
    finished: bool = False
    """It is a whole sentence, or trails off: "Done!", "Solving..."."""
    names: bool = False
    """It speaks of this one cell ("Start:", "Path to"), rather than announcing what follows ("Steps:")."""
    counts: bool = False
    """It sums up: "It takes 3 moves to reach"."""
    path: bool = False
    step: bool = False
    start: bool = False
    end: bool = False
    banner: bool = False
    trace: bool = False
    inventory: bool = False
    """It lists cells that are no path: "Neighbours:"."""

    @property
    def is_start_tag(self) -> bool:
        return self.names and self.start and not self.arrow

    @property
    def heads_output(self) -> bool:
        """True of "Dropped in at" and "Paths from", which say where the paths below begin and are no part of them."""
        return self.names and (self.banner or self.path)


@dataclass(frozen=True, slots=True)
class Remark:
    """The words that follow a cell on its line."""

    verb: str = ""
    """Makes the cell the subject of a sentence: "(2,2) is the goal". A colon alone does too."""
    introduces: bool = False
    """It ends in a colon, so the cells before it head something else."""
    counts: bool = False
    trace: bool = False
    carries_on: bool = False
    """It is an arrow or a comma, left hanging at the end of the line."""


@dataclass(frozen=True, slots=True)
class Gap:
    """The text between two cells. Within one line, `remark` and `label` are two views of the same words."""

    remark: Remark
    heading: Label
    label: Label
    speaks_of_path: bool
    link: Literal["", "signs", "words", "colon"]
    signs: str
    """The text of a gap within a line, without spaces and numbers."""


def read_gap(text: str) -> Gap:
    if len(text) > _HEADING_REACH + _REACH:
        text = text[:_REACH] + ("\n" if "\n" in text else " and so on ") + text[-_HEADING_REACH:]
    return _gap(text)


@lru_cache(maxsize=2048)
def _gap(text: str) -> Gap:
    first, *lines = text.lower().replace("e.g.", "example").split("\n")
    above, front = _cut_off_heading((lines[-1] if lines else first)[-_REACH:])
    headings = [_label(line[-_REACH:]) for line in (*lines[:-1], above) if re.search(_WORD, line)]
    heading, label = headings[-1] if headings else _label(""), _label(front)
    if above and heading.colon:
        # "Step 2: from" and "Debug: path" are each one label.
        clause = _cut_off_heading(above)[1]
        step = label.step or (not _label(clause).path and _is_step(clause + front))
        label = replace(label, trace=label.trace or heading.trace, step=step)
    signs = "" if lines else "".join(re.sub(_NUMBERING, "", first).split())
    link = "" if lines else _link(first, signs)
    listing = label.path or any(line.path for line in headings)
    return Gap(_remark(first[:_REACH], bool(lines)), heading, label, listing, link, signs)


def _cut_off_heading(text: str) -> tuple[str, str]:
    """A heading printed without a line break runs into the label: "Path 1: Start:"."""
    for found in reversed(list(re.finditer(_CLAUSE_END, text))):
        heading, label = text[: found.end()], text[found.end() :]
        if re.search(_LETTER, label):
            return (heading, label) if re.search(_LETTER, heading) else ("", text)
    return "", text


def _link(text: str, signs: str) -> Literal["", "signs", "words", "colon"]:
    if not re.search(_LETTER, signs):
        if ":" not in signs:
            return "signs"
        return "colon" if text in (":", " : ") else ""
    if len(signs) > 30 or re.search(_PATH, text) or re.match(_COLON, signs) or re.search(_NEW_SENTENCE, text):
        return ""
    only_link_words = not re.search(_NO_LINK, re.sub(_LINK_WORD, "", text))
    return "words" if only_link_words or re.search(_ARROW, text) else ""


@lru_cache(maxsize=2048)
def _label(text: str) -> Label:
    text = text.rstrip(" \t[({")
    numbered, arrow = any(map(str.isdigit, text)), bool(re.search(_ARROW, text[-2:]))
    if not re.search(_LETTER, text):
        return Label(numbered=numbered, arrow=arrow)
    path, start, end = bool(re.search(_PATH, text)), bool(re.search(_START, text)), bool(re.search(_END, text))
    finished = bool(re.search(_FINISHED, text))
    announces = path or (not start and not end and bool(re.search(_ANNOUNCING, text)))
    return Label(
        style=re.sub(_NOT_STYLE, "", text) + (">" if arrow else ""),
        numbered=numbered,
        arrow=arrow,
        colon=text.rstrip(" =-*").endswith(":"),
        finished=finished,
        counts=bool(re.search(_SUMMARY, text)),
        names=not finished and (bool(re.search(_ABOUT_THE_CELL, text)) or not announces),
        path=path,
        step=_is_step(text),
        start=start,
        end=end,
        banner=bool(re.search(_DROP, text)),
        trace=bool(re.match(_TRACE, text)),
        inventory=bool(re.search(_INVENTORY, text)) and not numbered,
    )


def _is_step(text: str) -> bool:
    """True of "Move 2:" and "The piece jumps to", and not of "It takes 3 moves to reach"."""
    return (
        bool(re.search(_STEP_VERB, text))
        and not re.search(_SUMMARY, text)
        and not re.search(_LETTER, re.sub(_STEP_WORD, "", text))
    )


@lru_cache(maxsize=2048)
def _remark(text: str, ends_line: bool) -> Remark:
    bare = text.strip()
    subject = re.match(_SUBJECT, text)
    verb = ""
    if subject:
        ends_sentence = ends_line and bare[-1] != ":"
        if ends_sentence or subject[1] in ("is", "was"):
            verb = subject[1]
    colon = bool(re.match(_COLON, bare)) and (not ends_line or bare.endswith(":"))
    heads_next_line = ends_line and bare.endswith(":") and bare[0] != "," and not re.search(_PATH, bare)
    return Remark(
        verb=":" if colon and bare[0] == ":" else verb,
        introduces=colon or heads_next_line,
        counts=any(map(str.isdigit, bare)),
        trace=ends_line and bool(re.match(_VERDICT, text)),
        carries_on=bare == "," or bool(re.search(_ARROW, bare[-2:])),
    )
