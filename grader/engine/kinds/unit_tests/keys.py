"""The key `tests`, and the files that it names."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from pydantic import Field

from grader.base.keys.document import Place, quote
from grader.base.keys.field_types import Texts
from grader.base.keys.validation import Section
from grader.base.values.case import BadInput, Input
from grader.base.values.submission import Source
from grader.base.values.suite import Suite, Target
from grader.engine.kinds.kind_keys import KeyReader, Listing, ModelProgram, Weigh
from grader.engine.kinds.stated_keys import STATED_KEYS
from grader.engine.kinds.unit_tests.hidden_files import without_hidden_tests
from grader.engine.kinds.unit_tests.listing import Lister
from grader.engine.kinds.unit_tests.named_files import chosen_tests, read_test_files
from grader.engine.kinds.unit_tests.needed_files import with_only_what_is_needed


class UnitTestKeys(Section):
    tests: Texts = Field((), description="JUnit, pytest or unittest files, or FILE::pattern. Each test is a case.")


class UnitTestsKeyReader(KeyReader):
    group_keys = UnitTestKeys
    advice_if_idle_passes = (
        'Have the tests assert. If they print their verdict, name them under "provided" and "program".'
    )
    refuses = MappingProxyType({key: f'a unit test says what it expects. Delete "{key}".' for key in STATED_KEYS})

    def kept_apart(self, group: UnitTestKeys, more_hidden: Sequence[UnitTestKeys], place: Place) -> UnitTestKeys:
        hidden_names = [name for other in more_hidden for name in other.tests]
        return group.model_copy(update={"tests": without_hidden_tests(group.tests, hidden_names, place)})

    def supplied(self, target: Target, group: UnitTestKeys, place: Place) -> Target:
        files = read_test_files(group.tests, place.path.parent)
        languages = tuple(name for name in target.languages if any(file.language == name for file in files))
        if not languages:
            suffixes = " or ".join(name.title() for name in target.languages)
            raise BadInput(f"this group has no {suffixes} tests. Every group needs them for the same languages.")
        for file in files:
            if any(other.path == file.path and other != file for other in target.files):
                raise BadInput(f"two different files would be called {quote(file.path)}. Rename one of them.")
        return replace(target, languages=languages, files=tuple(dict.fromkeys((*target.files, *files))))

    def listed(self, group: UnitTestKeys, place: Place, model: ModelProgram | None, weigh: Weigh) -> Listing:
        if not model:
            raise BadInput('the cases of this group come from a run of the model program. Name one under "model".')
        files, chosen = read_test_files(group.tests, place.path.parent), chosen_tests(group.tests, place.path.parent)
        listing = Listing()
        for language in model.target.languages:
            own = [file for file in files if file.language in (language, "")]
            Lister(own, language, model, weigh, chosen, secrecy=getattr(group, "hidden", 0)).add_to(listing)
        chosen.refuse_unused_patterns()
        return listing

    def for_students(self, suite: Suite, model: Sequence[Source]) -> Suite:
        return with_only_what_is_needed(suite, model)

    def checked(self, given: Input, common: Input) -> Input:
        """Nobody types during a test."""
        return replace(common, ends=True)


KEY_READER = UnitTestsKeyReader()
