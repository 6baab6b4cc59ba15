"""Cases generated from the assignment file alone: an example with ranges and choices in the place of values."""

import random
from collections.abc import Container, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, repeat

from grader.authoring.assignment.conditions import Condition, Sieve
from grader.authoring.assignment.examples import Example, read_example
from grader.authoring.assignment.inputs import MOST_CASES, MOST_GROUP_BYTES
from grader.authoring.assignment.ranges import RangeReader
from grader.authoring.assignment.schema import ExampleSection, GroupSection
from grader.authoring.assignment.spaces import Dice, End, OneOf, Space, Stretch
from grader.base.keys.document import Document, Place
from grader.base.keys.validation import validate
from grader.base.text import byte_size

_MOST_VALUES = 100_000
_ENDS: tuple[End, ...] = (0, -1)
# Random draws find the last few members of a small space slowly, so such a one is listed and shuffled.
_SMALL_SPACE_FACTOR = 4
_DRAWS_PER_CASE = 50
# So is one of this size under a condition, whose few members random draws might never find.
_MOST_SIFTED_WHOLE = 15_000


@dataclass(frozen=True)
class Template:
    """A group's `generate` where it gives ranges. Each member of the `space` is an example, as YAML values."""

    space: Space
    group: GroupSection
    place: Place
    landmarks: tuple[Decimal, ...] = ()
    """Values that are drawn, with their neighbours, as readily as the ends of a range."""
    where: Condition | None = None

    def examples(self, rng: random.Random, listed: Container[str]) -> dict[str, Example]:
        """Distinct examples by their keys, other than those `listed`: all, or as many as the group's count."""
        found, size, sieve = dict[str, Example](), 0, Sieve(self.where)
        for stretch in self._stretches(rng):
            if sieve.is_spent and not self._is_listed_whole():
                break
            example = self.read(stretch)
            if not sieve.keeps(example.input):
                continue
            key = example.input.key()
            if key not in listed and key not in found:
                found[key], size = example, size + len(key) + len(example.input.stdin or "")
                if size > MOST_GROUP_BYTES:
                    raise self.place.fault(f'the inputs pass {byte_size(MOST_GROUP_BYTES)}. Set "count" to take fewer.')
            if len(found) == self.group.count:
                return found
        has_enough_members = self.group.count is not None and self.space.size > self.group.count
        if has_enough_members or not found:
            sieve.refuse_shortfall(len(found))
        return found

    def read(self, stretch: Stretch) -> Example:
        """One member of the space, read as a listed example is."""
        if len(stretch) != 1 or not isinstance(stretch[0], dict):
            raise self.place.fault('"generate" takes the form of an example, as in "{answers: [1..9]}".')
        document = Document(self.place.path, stretch[0])
        return read_example(validate(document, ExampleSection), self.group, document.place())

    def least(self) -> Example:
        """The example at the low end of every range."""
        return self.read(self.space.draw(Dice(random.Random(0)), 0))

    def _stretches(self, rng: random.Random) -> Iterator[Stretch]:
        """The members to try, in order. A sample begins with the lowest and the highest."""
        count = self.group.count
        if count is None:
            return self.space.every()
        dice = Dice(rng, self.landmarks)
        ends = (self.space.draw(dice, end) for end in _ENDS)
        if not self._is_listed_whole():
            # Under a condition, it is for the sieve to say when to give up.
            draws = repeat(None) if self.where else repeat(None, _DRAWS_PER_CASE * count)
            return chain(ends, map(self.space.draw, repeat(dice), draws))
        stretches = list(self.space.every())
        rng.shuffle(stretches)
        return chain(ends, stretches)

    def _is_listed_whole(self) -> bool:
        """Whether every member is gone through, in place of random draws."""
        if self.group.count is None or self.space.size <= _SMALL_SPACE_FACTOR * self.group.count:
            return True
        return self.where is not None and self.space.size <= _MOST_SIFTED_WHOLE


def read_template(document: Document, name: str, group: GroupSection, where: Condition | None) -> Template:
    """Reads a group's ranges. Its lowest and highest examples are read at once, so that a slip shows on loading."""
    place, reader = document.place("cases", name, "generate"), RangeReader(document.path)
    if group.settings:
        raise document.place("cases", name, "with").fault('"with" is for a function in generator.py. Delete it.')
    forms = group.generate if isinstance(group.generate, list) else [group.generate]
    if not forms:
        raise place.fault('"generate" is empty. Give it an example with ranges, as in "{answers: [1..9]}".')
    template = Template(OneOf([reader.space(form, "case") for form in forms]), group, place, where=where)
    if template.space.weight > _MOST_VALUES:
        raise place.fault(f"one input could hold over {_MOST_VALUES:,} values. Repeat less.")
    if group.count is None and template.space.size > MOST_CASES:
        raise place.fault(f'there are over {MOST_CASES:,} combinations. Add "count: 200" to take a sample of them.')
    for end in _ENDS:
        template.read(template.space.draw(Dice(random.Random(0)), end))
    return template
