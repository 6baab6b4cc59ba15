"""Looking people up on a sheet, by whatever another file or a command calls them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from grader.base.text import plain
from grader.base.values.person import Person
from grader.classroom.sheets.name_forms import bare, spellings

Row = TypeVar("Row")


class Directory(Generic[Row]):
    """Each look-up gives all the rows that fit. A handle is an id, a login or an email."""

    def __init__(self, people: Mapping[Row, Person]) -> None:
        self.people = people
        self._own_ids = self._by(lambda person: [(person.platform_id or "").casefold()])
        self._handles = self._by(_handles)
        self._names = self._by(lambda person: spellings(person.name))

    def _by(self, keys: Callable[[Person], Iterable[str]]) -> dict[str, set[Row]]:
        index: dict[str, set[Row]] = defaultdict(set)
        for row, person in self.people.items():
            for key in filter(None, keys(person)):
                index[key].add(row)
        return index

    def with_own_id(self, text: str) -> set[Row]:
        return set(self._own_ids.get(text.casefold(), ()))

    def with_handle(self, *texts: str | None) -> set[Row]:
        return {row for text in texts if text for row in self._handles.get(_handle(text), ())}

    def with_name(self, *texts: str | None) -> set[Row]:
        return {row for text in texts if text for row in self._names.get(bare(text), ())}

    def called(self, text: str) -> set[Row]:
        return self.with_own_id(text) or self.with_handle(text) or self.with_name(text)

    def like(self, person: Person) -> set[Row]:
        """The rows for someone from another sheet. Where the handles and the name disagree, that is all of theirs."""
        if person.platform_id:
            rows = {row for row in self.with_own_id(person.platform_id) if self._shares_platform(row, person)}
            if rows:
                return rows
        by_handle = self.with_handle(person.email, *person.usernames, *_portable_ids(person))
        if not (by_handle or person.platform):
            by_handle = {row for key in person.ids for row in self.with_own_id(key)}
        by_name = self.with_name(person.name) or self.with_handle(person.name)
        rows = (by_handle & by_name) or (by_handle | by_name)
        # On its own platform's sheet, one whose id is missing has left, and these are namesakes.
        return {row for row in rows if not (person.platform_id and self._shares_platform(row, person))}

    def _shares_platform(self, row: Row, person: Person) -> bool:
        other = self.people[row]
        return other.platform == person.platform and bool(other.platform_id)


def _handle(text: str) -> str:
    """Spreadsheets drop leading zeros."""
    text = plain(text).strip().casefold().lstrip("#")
    return text.lstrip("0") if text.isdecimal() else text


def _portable_ids(person: Person) -> list[str]:
    """A Moodle participant's number holds for one assignment, so nobody goes by it elsewhere."""
    return [key for key in person.ids if person.platform != "moodle" or key != person.platform_id]


def _handles(person: Person) -> set[str]:
    keys = {_handle(key) for key in (*_portable_ids(person), *person.usernames, person.email) if key}
    return keys | {_handle(key.partition("@")[0]) for key in keys}
