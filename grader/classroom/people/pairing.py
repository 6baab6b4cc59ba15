"""Which row of the roster each hand-in belongs to."""

import re
from collections import defaultdict
from collections.abc import Callable

from grader.base.values.person import Person
from grader.base.values.submission import Origin, Submission
from grader.classroom.platforms import brightspace
from grader.classroom.platforms.upload import NAMED_BY_HAND
from grader.classroom.sheets.name_forms import bare, spellings, without_a_middle_name, words
from grader.engine.hand_in.file_names import shared_start

Keys = set[str]


class Pairing:
    """Pairs submissions with rows, both by index, in rounds that go from the surest key to the least sure.

    The keys are ids, then addresses, logins, names, and names without a middle name. In each round a submission and a
    row that are still free become a pair if they share a key and neither shares one with anybody else. Several that
    share a name become one of the `ties`, and take no further part. Each round has two functions below: `_own_ids`
    gives a submission's keys, for instance, and `_ids` a row's.
    """

    def __init__(self, submissions: list[Submission], roster: tuple[Person, ...], programs: tuple[str, ...]) -> None:
        self._submissions, self._roster = submissions, roster
        self.aliases = _aliases(submissions, programs)
        self.pairs: dict[int, int] = {}
        self.ties: list[tuple[list[int], list[int]]] = []
        self.loose: set[int] = set()
        self._set_aside: set[int] = set()

    def run(self, set_aside: set[int]) -> None:
        """Pairs all but those `set_aside`. The `loose` ones fit only when a middle name is dropped."""
        self._set_aside = set_aside
        self._pair(_own_ids, _ids)
        self._pair(_own_addresses, _addresses)
        self._pair(_own_logins, _logins)
        self._pair(_own_names, _names)
        exact = set(self.pairs)
        self._pair(_own_short_names, _short_names)
        self.loose = set(self.pairs) - exact

    def free_submissions(self) -> list[int]:
        used = {*self._set_aside, *self.pairs, *(at for tied, _ in self.ties for at in tied)}
        return [at for at in range(len(self._submissions)) if at not in used]

    def free_rows(self) -> list[int]:
        used = {*self.pairs.values(), *(row for _, rows in self.ties for row in rows)}
        return [row for row in range(len(self._roster)) if row not in used]

    def _pair(self, own_keys: Callable[[Origin, Keys], Keys], keys: Callable[[Person], Keys]) -> None:
        index: dict[str, set[int]] = defaultdict(set)
        for row in self.free_rows():
            for key in keys(self._roster[row]):
                index[key].add(row)
        candidates: dict[int, set[int]] = {}
        claims: dict[int, list[int]] = defaultdict(list)
        for at in self.free_submissions():
            origin = self._submissions[at].origin
            rows = {row for key in own_keys(origin, self.aliases[at]) for row in index.get(key, ())}
            candidates[at] = {row for row in rows if _may_be(origin, self._roster[row], by_id=keys is _ids)}
            for row in candidates[at]:
                claims[row].append(at)
        settled: set[int] = set()
        for at, rows in candidates.items():
            rivals = sorted({rival for row in rows for rival in claims[row]})
            is_by_name = keys in (_names, _short_names)
            if len(rows) == len(rivals) == 1:
                self.pairs[at] = min(rows)
            elif is_by_name and rows and rows.isdisjoint(settled):
                rows = {row for rival in rivals for row in candidates[rival]} - settled
                self.ties.append((rivals, sorted(rows)))
                settled |= rows


def _aliases(submissions: list[Submission], programs: tuple[str, ...]) -> list[Keys]:
    """What a plain folder's name may stand for: itself, or what is left without the assignment's part of it."""
    names = [submission.student for submission in submissions]
    start = shared_start(names, "-_ ")
    end = shared_start([name[::-1] for name in names], "-_ ")[::-1]
    any_program = "|".join(map(re.escape, programs))
    title = re.compile(rf"^(?:{any_program})[-_ ]+|[-_ ]+(?:{any_program})$", re.I)
    return [
        {name, title.sub("", name), name.removeprefix(start), name.removesuffix(end)} - {""}
        if submission.origin.platform in NAMED_BY_HAND
        else set()
        for name, submission in zip(names, submissions, strict=True)
    ]


def _may_be(origin: Origin, person: Person, *, by_id: bool) -> bool:
    """A platform's own id settles it. Any other number may come from another series, so the names must not clash."""
    if origin.platform == person.platform and origin.id and person.platform_id:
        return _number(origin.id) == _number(person.platform_id)
    if by_id and origin.platform in ("canvas", "moodle", "brightspace") and origin.name and person.name:
        own = bare(origin.name)
        return any(word in own for word in words(person.name) if len(word) > 1)
    return True


def _number(identifier: str) -> str:
    """Spreadsheets drop leading zeros."""
    return identifier.casefold().lstrip("0")


def _label(origin: Origin) -> str | None:
    return brightspace.split_name(origin.name)[0] if origin.platform == "brightspace" else None


def _name(origin: Origin) -> str | None:
    return brightspace.split_name(origin.name)[1] if origin.platform == "brightspace" else origin.name


def _own_ids(origin: Origin, aliases: Keys) -> Keys:
    numbers = {number for alias in aliases for number in re.findall(r"\d{4,}", alias)}
    return {_number(key) for key in (origin.id, _label(origin), *aliases, *numbers) if key}


def _ids(person: Person) -> Keys:
    return {_number(key) for key in (*person.ids, *person.usernames)}


def _own_addresses(origin: Origin, aliases: Keys) -> Keys:
    return {key.casefold() for key in (origin.email, origin.id, *aliases) if key and "@" in key}


def _addresses(person: Person) -> Keys:
    return {key.casefold() for key in (person.email, person.name, *person.usernames, *person.ids) if key}


def _own_logins(origin: Origin, aliases: Keys) -> Keys:
    user = origin.id if origin.platform == "blackboard" else None
    return {key.casefold().partition("@")[0] for key in (origin.email, user, *aliases) if key}


def _logins(person: Person) -> Keys:
    """A name of one word may be a login, as in a bare list of them."""
    name = (person.name or "").casefold()
    return {key.partition("@")[0] for key in _addresses(person) if key != name or " " not in key}


def _own_names(origin: Origin, aliases: Keys) -> Keys:
    return {bare(name) for name in (origin.name, _name(origin), *aliases) if name} - {""}


def _names(person: Person) -> Keys:
    return spellings(person.name)


def _own_short_names(origin: Origin, aliases: Keys) -> Keys:
    """A key says which form of the roster's name it is for, so that only one side at a time drops a middle name."""
    names = [name for name in (_name(origin), *aliases) if name]
    shorter = {f"whole {key}" for name in names for key in without_a_middle_name(name)}
    return shorter | {f"part {key}" for key in _own_names(origin, aliases)}


def _short_names(person: Person) -> Keys:
    shorter = {f"part {key}" for key in without_a_middle_name(person.name or "")}
    return shorter | {f"whole {key}" for key in _names(person)}
