"""Deciding whether a student certainly handed in nothing. That is in doubt while any hand-in could be theirs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.base.text import decode, first_few
from grader.base.values.person import Person
from grader.base.values.submission import DataFile, Origin, Source
from grader.classroom.platforms.registry import platform
from grader.classroom.sheets.name_forms import bare, spellings, words
from grader.engine.hand_in.file_names import BELONGS_TO_A_TOOL, NO_KIND_OF_HAND_IN

SAYS_SUBMITTED = "the sheet says that they handed in, but no hand-in is matched to them"
A_LOOSE_FILE = "No 0 is exported yet: a loose file of the download may be theirs: "
"""How the doubt begins that an absent student has for each such file."""
_IN_NO_GROUP = "this is group work, and they are in none of the groups"

_README = re.compile(r"read.?me|author|partner|member|group|team", re.IGNORECASE)
_COURSES_OWN = re.compile(r"(?:rubric|syllabus|handout|instructions|roster|gradebook|groups)\.\w+", re.IGNORECASE)
_HEADER_LENGTH = 600
_MOST_HEADERS = 10
_MOST_WORDS = 5
_SHORTEST_HANDLE = 5
_MOST_NAMED = 3


@dataclass(frozen=True)
class Authorship:
    """What is known of who wrote a hand-in.

    It was matched to the `authors`, or else could be from any of the `candidates`, or with neither from anybody.
    It is `settled` when the instructor or the platform has named its whole group. `strangers` are members of that
    group who were not found on the sheet.
    """

    hand_in: str
    origin: Origin
    sources: Sequence[Source]
    authors: Sequence[Person] = ()
    candidates: Sequence[Person] = ()
    settled: bool = False
    strangers: Sequence[Person] = ()


class Absences:
    """Finds the reasons to doubt that the `absent`, to whom no hand-in was matched, really handed in nothing.

    `unassigned` are the files of the download that were given to nobody, each with the reason.
    """

    def __init__(
        self, absent: Sequence[Person], hand_ins: Sequence[Authorship], unassigned: Sequence[tuple[str, str]]
    ) -> None:
        self._absent, self._hand_ins, self._unassigned = absent, hand_ins, unassigned

    def doubt(self, person: Person) -> str | None:
        """Why this absent person may have handed in after all, or None. The `loose_files` are not considered here."""
        if person.submitted:
            return SAYS_SUBMITTED
        if person in self._ties:
            return f"{self._ties[person]} could be theirs"
        if person in self._mentions:
            return f"they are named in {self._mentions[person]}"
        if person.group in self._groups:
            return f'{self._groups[person.group]} may be from one of their group, "{person.group}"'
        if not person.group and self._is_group_work and not self._doubt_for_everyone:
            return _IN_NO_GROUP
        return self._doubt_for_everyone

    @cached_property
    def loose_files(self) -> list[str]:
        """The files that cannot be graded, and may be a hand-in that does not say whose it is."""
        files = (name for name, reason in self._unassigned if reason == NO_KIND_OF_HAND_IN)
        signed = set(self._mentions.values())
        return [
            name
            for name in files
            if name not in signed
            and not _COURSES_OWN.fullmatch(name.rpartition("/")[2])
            and self._keys_of_authors.isdisjoint(_word_runs(name))
        ]

    @cached_property
    def _is_group_work(self) -> bool:
        return any(one.origin.members is not None for one in self._hand_ins)

    @cached_property
    def _ties(self) -> dict[Person, str]:
        """For each person who is one of several whom a hand-in fits, that hand-in."""
        return {person: one.hand_in for one in self._hand_ins for person in one.candidates}

    @cached_property
    def _groups(self) -> dict[str | None, str]:
        """For each group with a member who handed in, that hand-in, unless all of its authors are known."""
        unsettled = [one for one in self._hand_ins if not one.settled]
        senders = ((person, one) for one in unsettled for person in one.authors)
        return {person.group: one.hand_in for person, one in senders if person.group}

    @cached_property
    def _mentions(self) -> dict[Person, str]:
        """For each absent person who is named in a hand-in or a loose file, where that is.

        Partners sign their work in the name of a file, in a comment at either end of it, or in a README.
        """
        people = defaultdict(list)
        for person in self._absent:
            for key in _keys(person):
                people[key].append(person)
        documents = [name for name, reason in self._unassigned if reason == NO_KIND_OF_HAND_IN]
        found = {person: name for name in documents for run in _word_runs(name) for person in people.get(run, ())}
        for one in self._hand_ins:
            texts = [one.hand_in, *one.origin.files, *(source.path for source in one.sources)]
            texts.append(one.origin.readme or "")
            for source in one.sources[:_MOST_HEADERS]:
                texts += [source.text[:_HEADER_LENGTH], source.text[-_HEADER_LENGTH:]]
            # An author's own name is no mention of a namesake.
            own = {key for author in one.authors for key in _keys(author)}
            for run in people.keys() & {run for text in texts for run in _word_runs(text)} - own:
                found |= dict.fromkeys(people[run], one.hand_in)
        return found

    @cached_property
    def _doubt_for_everyone(self) -> str | None:
        """The doubt that holds for all of the absent, if there is some work that could be anybody's."""
        causes: dict[str, list[str]] = defaultdict(list)
        for one in self._hand_ins:
            source = platform(one.origin.platform)
            if one.strangers:
                causes["a group's member is not on the sheet"] += map(str, one.strangers)
            elif one.authors:
                if not one.settled and source.looks_like_a_groups(one.hand_in, one.origin, one.authors[0]):
                    causes["a hand-in looks like a group's"].append(one.hand_in)
            elif (self._is_group_work or not one.candidates) and not source.is_a_test_account(one.origin):
                causes["a hand-in is matched to nobody"].append(one.hand_in)
        for name, reason in self._unassigned:
            if reason not in (NO_KIND_OF_HAND_IN, BELONGS_TO_A_TOOL):
                causes["a file of the download belongs to nobody"].append(name)
        return "; ".join(f"{cause} ({first_few(names, _MOST_NAMED)})" for cause, names in causes.items()) or None

    @cached_property
    def _keys_of_authors(self) -> set[str]:
        return {key for one in self._hand_ins for author in one.authors for key in _keys(author)}


def readme_of(data: Sequence[DataFile]) -> str | None:
    """The beginnings of the files in which a hand-in may name its authors."""
    files = [file for file in data if _README.match(file.path.rpartition("/")[2])]
    return "\n".join(decode(file.content)[:_HEADER_LENGTH] for file in files[:_MOST_HEADERS]) or None


def _keys(person: Person) -> set[str]:
    """The names and logins by which a text may mention a person. Short ones are left out: they turn up by chance."""
    handles = map(bare, (*person.usernames, *person.ids, (person.email or "").partition("@")[0]))
    names = spellings(person.name) if len(words(person.name or "")) > 1 else set()
    return {key for key in (*handles, *names) if len(key) >= _SHORTEST_HANDLE}


def _word_runs(text: str) -> Iterator[str]:
    """Each stretch of a few words, run together: "by A. Name" has "by", "bya", "byaname", "a", "aname" and "name"."""
    parts = words(text)
    for start in range(len(parts)):
        for end in range(start + 1, min(start + _MOST_WORDS, len(parts)) + 1):
            yield "".join(parts[start:end])
