"""Looking up a person on a sheet: for a hand-in, for a row of another sheet, or for a name that someone typed.

Nobody is matched by elimination or by likeness. Each look-up gives all the rows that fit, and where an id and a name
point to different people, that is all of theirs. So only an answer of exactly one row is a match.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Generic, TypeVar

from grader.base.values.person import Person
from grader.base.values.submission import Origin
from grader.classroom.platforms.platform import Signature
from grader.classroom.platforms.registry import PLAIN_FOLDER, platform
from grader.classroom.sheets.name_forms import bare, handle, shared_start, spellings, without_a_middle_name, words

Row = TypeVar("Row")

_NUMBER = re.compile(r"\d{4,}")
_STUDENT_NUMBER = re.compile(r"\D{0,3}\d{5,}\D?")
_NO_NAME = re.compile(r"(?:hw|homework|lab|assignment|project|submission|final|student|id|[a-z]?\d|[a-z]$)+")
_FEWEST_THAT_SHARE = 3


class Matcher(Generic[Row]):
    """An index of the people on one sheet.

    A *handle* is an id, a login or an email. An *own id* is the one by which the sheet's platform knows a student.
    """

    def __init__(self, people: Mapping[Row, Person]) -> None:
        self.people = people
        self._own_ids = self._index_by(lambda person: [handle(person.platform_id or "")])
        self._handles = self._index_by(_handles)
        self._names = self._index_by(lambda person: spellings(person.name))
        self._platforms = {person.platform for person in people.values() if person.platform_id}

    def _index_by(self, keys: Callable[[Person], Iterable[str]]) -> dict[str, set[Row]]:
        index: dict[str, set[Row]] = defaultdict(set)
        for row, person in self.people.items():
            for key in filter(None, keys(person)):
                index[key].add(row)
        return index

    def _with_own_id(self, *texts: str | None) -> set[Row]:
        return _among(self._own_ids, map(handle, filter(None, texts)))

    def _with_handle(self, *texts: str | None) -> set[Row]:
        return _among(self._handles, map(handle, filter(None, texts)))

    def _with_name(self, *texts: str | None) -> set[Row]:
        return _among(self._names, map(bare, filter(None, texts)))

    def called(self, text: str) -> set[Row]:
        """The rows for a name, an id, a login or an email that someone typed."""
        return (self._with_own_id(text) | self._with_handle(text)) or self._with_name(text)

    def like(self, person: Person) -> set[Row]:
        """The rows for someone from another sheet."""
        if person.platform_id and person.platform in self._platforms:
            # On its own platform's sheet, one whose id is missing has left, and any other row is a namesake's.
            return self._with_own_id(person.platform_id)
        ids = _portable_ids(person)
        by_handle = self._with_handle(person.email, *person.usernames, *ids)
        if not (by_handle or person.platform):
            by_handle = self._with_own_id(*ids)
        # A cell that was typed may hold a name or a login, whatever its heading.
        by_name = self._with_name(person.name, *ids) or self._with_handle(person.name)
        numbers = [key for key in ids if key != person.platform_id]
        return self._agreeing(by_handle or self._with_login_of(person.email, person.name), by_name, numbers)

    def authors(self, origin: Origin, aliases: Sequence[str] = ()) -> set[Row]:
        """The rows that a hand-in may be from. For a plain folder, `aliases` are the readings of its name."""
        source = platform(origin.platform) if origin.attempts else PLAIN_FOLDER
        if source.is_anonymous(origin):
            return set()
        signature = source.signature(origin)
        if self.goes_by_id(origin):
            rows = self._with_own_id(origin.id)
            return {row for row in rows if not source.numbers_its_groups or self._may_be(origin.name, row)}
        stored = self.like(origin.person) if origin.person else set()
        signed = (self._signed(_with_alias(signature, alias)) for alias in aliases or [""])
        return stored or next(filter(None, signed), set())

    def goes_by_id(self, origin: Origin) -> bool:
        """Whether the hand-in carries the id by which this sheet's platform knows its students."""
        return bool(origin.attempts and origin.id) and origin.platform in self._platforms

    def nearly(self, origin: Origin, aliases: Sequence[str] = ()) -> set[Row]:
        """The rows that fit a hand-in if either side drops a middle name."""
        if self.goes_by_id(origin):
            return set()
        names = [name for name in (*platform(origin.platform).signature(origin).names, *aliases) if name]
        shorter = (key for name in names for key in without_a_middle_name(name))
        return _among(self._names, shorter) | _among(self._short_names, map(bare, names))

    @cached_property
    def _short_names(self) -> dict[str, set[Row]]:
        return self._index_by(lambda person: without_a_middle_name(person.name))

    def aliases(self, folders: Sequence[str], titles: Sequence[str]) -> dict[str, list[str]]:
        """The readings of each plain folder's name: as it is, and without the part that names the assignment.

        That part is one of the `titles`, or a start or an end that all the folders share, such as "hw3-".
        """
        start = shared_start(list(folders), "-_ ")
        end = shared_start([name[::-1] for name in folders], "-_ ")[::-1]
        if len(folders) < _FEWEST_THAT_SHARE:
            # Two students may well share a first name, and one folder shares all with itself.
            names = {word for person in self.people.values() for word in words(person.name or "")}
            start, end = ("" if names.intersection(words(part)) else part for part in (start, end))
            if len(folders) == 1:
                start, end = start if re.search(r"\d", start) else "", ""
        any_title = "|".join(map(re.escape, titles))
        title = re.compile(rf"^(?:{any_title})[-_ ]+|[-_ ]+(?:{any_title})$", re.IGNORECASE)
        return {name: [name, title.sub("", name), name.removeprefix(start).removesuffix(end)] for name in folders}

    def _signed(self, signature: Signature) -> set[Row]:
        """The rows that fit what a hand-in says of its author."""
        name = next(filter(None, signature.names), None)
        by_number = {row for row in self._with_handle(*signature.numbers) if self._may_be(name, row)}
        by_handle = self._with_handle(*signature.handles) | by_number
        for address in signature.handles:
            by_handle = by_handle or self._with_login_of(address, name)
        rows = self._agreeing(by_handle, self._with_name(*signature.names), list(filter(None, signature.numbers)))
        # A roster that was typed may have the platform's id, but under a heading that does not say so.
        return (rows & self._with_handle(signature.own_id)) or rows

    def _with_login_of(self, email: str | None, name: str | None) -> set[Row]:
        """The rows whose login is the part of the email before the @, unless the name speaks against them."""
        login, at_sign, _ = (email or "").partition("@")
        return {row for row in self._with_handle(at_sign and login) if self._may_be(name, row)}

    def _agreeing(self, by_handle: set[Row], by_name: set[Row], numbers: Sequence[str]) -> set[Row]:
        """Combines the rows found by handle and by name: those in both, or all of them if the two disagree.

        With no row by handle, it is those by name who do not have another student number.
        """
        if by_handle:
            return (by_handle & by_name) or (by_handle | by_name)
        return {row for row in by_name if not _has_another_number(self.people[row], numbers)}

    def _may_be(self, name: str | None, row: Row) -> bool:
        """Whether a name has a part of the person's name or login in it, or there is nothing to compare.

        A student who is marked anonymously goes by the word before their number, as in "Participant 7".
        """
        own, person = bare(name or ""), self.people[row]
        if not (own and person.name) or _NO_NAME.fullmatch(own) or any(bare(key).startswith(own) for key in person.ids):
            return True
        parts = words(" ".join((person.name, *person.usernames, (person.email or "").partition("@")[0])))
        return any(part in own for part in parts if len(part) > 1 or not part.isascii())


def _among(index: Mapping[str, set[Row]], keys: Iterable[str]) -> set[Row]:
    return {row for key in keys for row in index.get(key, ())}


def _with_alias(signature: Signature, alias: str) -> Signature:
    """The signature with a folder's name added, which may be a handle, a name, or a number beside a name."""
    return replace(
        signature,
        names=(*signature.names, _NUMBER.sub(" ", alias)),
        handles=(*signature.handles, alias),
        numbers=(*signature.numbers, *_NUMBER.findall(alias)),
    )


def _has_another_number(person: Person, numbers: Sequence[str]) -> bool:
    """Whether the person has a student number as long as one of these, and so is only a namesake."""
    lengths = {len(number) for number in numbers if _STUDENT_NUMBER.fullmatch(number)}
    return any(len(key) in lengths for key in person.ids if key != person.platform_id)


def _portable_ids(person: Person) -> list[str]:
    """The person's ids that also hold on other sheets.

    Where a platform numbers groups and students alike, its number holds for one assignment and nowhere else.
    """
    is_local = platform(person.platform).numbers_its_groups
    return [key for key in person.ids if not (is_local and key == person.platform_id)]


def _handles(person: Person) -> set[str]:
    keys = {handle(key) for key in (*_portable_ids(person), *person.usernames, person.email) if key}
    if not keys and " " not in (person.name or " "):
        keys = {handle(person.name or "")}  # As in a bare list of logins.
    return keys | {handle(key.partition("@")[0]) for key in keys}
