"""The base class of the platforms: all that the grader asks about the place that hand-ins come from."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from grader.base.values.person import Person
from grader.base.values.submission import Origin
from grader.classroom.platforms.feedback_files import Feedback, NamedFile
from grader.classroom.platforms.upload import Upload, label
from grader.classroom.sheets.columns import SheetForm
from grader.classroom.sheets.name_forms import words
from grader.classroom.sheets.person_columns import GROUP_WORD, PersonColumns
from grader.classroom.sheets.table import Table
from grader.engine.hand_in.tree import Node

_GROUP_LIKE = re.compile(rf"(?:{GROUP_WORD})s?\d*")


@dataclass(frozen=True)
class Signature:
    """What a hand-in says of its author.

    `own_id` is the platform's, and settles it on that platform's sheet. `handles` are ids, logins and addresses that
    can be relied on. `numbers` may be mistyped or of another series, and count only where the name does not clash.
    """

    names: tuple[str | None, ...] = ()
    own_id: str | None = None
    handles: tuple[str | None, ...] = ()
    numbers: tuple[str | None, ...] = ()


class Platform:
    """A plain folder of hand-ins. Each learning platform overrides the answers that differ for it."""

    name = "folder"
    named_by_hand = True
    """Whether people, and no platform, chose the names of the hand-ins."""
    numbers_its_groups = False
    """Whether the id on a hand-in may be a group's, which some student may have too."""
    has_a_row_for_each_member = False
    """Whether each member of a team gets a hand-in of their own, for the team's one folder."""
    groups_are_teams = False
    """Whether the group on its sheet handed in together, and is not merely a tutorial's."""
    where_times_are = ""
    """Advice for a download in which no time was found."""
    sheet_to_download = ""
    feedback_is_for = "named by student"

    # The download.

    def uploads(self, nodes: list[Node], programs: tuple[str, ...]) -> list[Upload]:
        """The items that follow this platform's naming, each with its student."""
        return []

    def signature(self, origin: Origin) -> Signature:
        return Signature((origin.name,), handles=(origin.email,), numbers=(origin.id,))

    def is_anonymous(self, origin: Origin) -> bool:
        return False

    def is_a_test_account(self, origin: Origin) -> bool:
        return False

    def shown_name(self, origin: Origin, person: Person) -> str | None:
        """The name in the download or that on the roster, whichever reads better."""
        return origin.name or person.name

    def lasting_signs(self, origin: Origin) -> list[object]:
        """Values that only this hand-in has, by which it is recognised if the next download names it otherwise."""
        return []

    def row_for(self, person: Person) -> tuple[str, str | None]:
        """The name and id that a hand-in from this person would have, so that a late one takes their row."""
        username, identifier = next(iter(person.usernames), None), person.platform_id or next(iter(person.ids), None)
        last, comma, first = (person.name or "").partition(",")
        name = f"{first.strip()} {last}".strip() if comma else person.name
        if self.named_by_hand:
            return label(username or name or person.email or identifier, None), identifier
        return label(name, identifier or person.email or username), identifier

    # Groups.

    def group_names(self, origin: Origin) -> tuple[str | None, ...]:
        """The names in the download that may be a group's."""
        return () if self.named_by_hand else (origin.name,)

    def group_title(self, cell: str) -> str:
        """A group's name, from the way in which the platform's own list of members spells it."""
        return cell

    def looks_like_a_groups(self, hand_in: str, origin: Origin, author: Person | None) -> bool:
        """Whether the hand-in is named for something other than the one `author` that it was matched to, if any."""
        name = next(filter(None, self.group_names(origin)), hand_in)
        own = words(author.name or "") if author else []
        return any(_GROUP_LIKE.fullmatch(word) and word not in own for word in words(name))

    def lacks_its_members(self, hand_in: str, origin: Origin, absent_ids: Collection[str | None]) -> bool:
        """Whether a hand-in without members seems to be a group's, where there is no sheet to ask."""
        return origin.members is None and self.looks_like_a_groups(hand_in, origin, Person(origin.name))

    def knows_the_group(self, origin: Origin, members: Sequence[Person]) -> bool:
        """Whether the platform gives every member what is uploaded for any one of them."""
        return False

    # Sheets, and what goes back.

    def person_on_sheet(self, person: Person, columns: PersonColumns, row: Sequence[str]) -> Person | None:
        """The person, with what else the row says if the sheet is the platform's. None if it is no student's row."""
        return person

    def recognises(self, headings: Sequence[str]) -> bool:
        """Whether these are the headings of a gradebook that the platform takes back."""
        return False

    def form_of(self, table: Table) -> SheetForm:
        """Finds the students and the grade columns in a table that it `recognises`."""
        raise table.fault(f"{self.name.title()} takes no sheet of grades.")

    def says_handed_in(self, grade_cell: str) -> bool:
        """Whether this, in the grade's column, shows that the student handed something in."""
        return False

    def refuses(self, grade_cell: str) -> str | None:
        """Why a student with this in the grade's column can be given no score."""
        return None

    def feedback_file(self, origin: Origin, feedback: Feedback) -> NamedFile:
        """The path and the bytes of a student's feedback in the bulk upload. Raises Undeliverable."""
        return feedback.plain_name, feedback.page()


class LearningPlatform(Platform):
    """A platform that names the hand-ins itself, usually with its own id for the student."""

    named_by_hand = False

    def signature(self, origin: Origin) -> Signature:
        return Signature((origin.name,), own_id=origin.id, handles=(origin.email,))
