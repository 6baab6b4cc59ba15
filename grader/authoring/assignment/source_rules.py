"""Reading what an assignment's `rules` forbid and require in source code. `points` reads what they cost."""

import re
from collections.abc import Iterable

from grader.authoring.assignment.schema import AssignmentFile, LanguageSection
from grader.base.errors import suggest
from grader.base.keys.document import Document, Steps, quote
from grader.base.keys.files import Unreadable, beside, read_text
from grader.base.text import unix_lines
from grader.base.values import cells
from grader.base.values.limits import MB
from grader.base.values.suite import SourceRule, Target
from grader.engine.hand_in.size_limits import NOTEBOOK_SIZE
from grader.engine.languages.registry import traits
from grader.engine.languages.source_paths import squash, stem
from grader.engine.languages.traits import Damaged
from grader.engine.languages.vocabulary import CONSTRUCTS

_NAME_LISTS = ("forbid_calls", "forbid_imports", "forbid_types", "require_methods", "keep_methods")


def read_source_rules(document: Document, file: AssignmentFile, target: Target) -> tuple[SourceRule, ...]:
    """The enabled rules for the target's program, one for each language. All the others are checked too."""
    found, number = [], 0
    for index, rule in enumerate(file.rules):
        program = program_of_rule(document, file, index, (target.program, *target.other_programs))
        sections = {language: getattr(rule, language) for language in CONSTRUCTS if getattr(rule, language)}
        for language, section in sections.items():
            steps = ("rules", index, language)
            _check_names(document, steps, language, section)
            is_for_several_programs = bool(target.other_programs) and not program
            if rule.enabled and is_for_several_programs and (section.require_methods or section.keep_methods):
                advice = 'Say which one by "program", beside "says".'
                raise document.place(*steps).fault(f"every program of the sheet would need these methods. {advice}")
            if rule.enabled and language in target.languages and program in (None, target.program):
                lists = {key: getattr(section, key) for key in ("forbid", *_NAME_LISTS)}
                found.append(
                    SourceRule(number, language, **lists, starter=_starter(document, steps, section, language))
                )
        if rule.enabled and not sections:
            keys = " or ".join(f'"{language}:"' for language in CONSTRUCTS)
            advice = f'Add {keys} under it, or "enabled: false".'
            raise document.place("rules", index).fault(f"the rule checks nothing. {advice}")
        if rule.enabled:
            number += 1
    return tuple(found)


def program_of_rule(document: Document, file: AssignmentFile, index: int, programs: Iterable[str]) -> str | None:
    """The program that the rule at this index is for, or None if it is for all of them."""
    named, known = file.rules[index].program, {squash(program): program for program in programs}
    if named and squash(stem(named)) not in known:
        place = document.place("rules", index, "program")
        raise place.fault(f"no group is about {quote(named)}. {suggest(named, known.values())}")
    return known[squash(stem(named))] if named else None


def _check_names(document: Document, steps: Steps, language: str, section: LanguageSection) -> None:
    for index, construct in enumerate(section.forbid):
        if construct not in CONSTRUCTS[language]:
            place, advice = document.place(*steps, "forbid", index), suggest(construct, CONSTRUCTS[language])
            raise place.fault(f"unknown {language} construct {quote(construct)}. {advice}")
    for key in _NAME_LISTS:
        for index, name in enumerate(getattr(section, key)):
            if not re.fullmatch(r"[\w$]+(?:\.[\w$]+)*(?:\.\*)?", name):
                advice = 'Write names alone, in a list: "[sort, Arrays.sort]".'
                raise document.place(*steps, key, index).fault(f"{quote(name)} would never match a name. {advice}")


def _starter(document: Document, steps: Steps, section: LanguageSection, language: str) -> str:
    """The text of the rule's starter file, which must have each method that is to be kept."""
    if section.starter is None:
        if section.keep_methods:
            advice = 'Add "starter: FILE" beside it.'
            raise document.place(*steps, "keep_methods").fault(f"there is no starter file to compare with. {advice}")
        return ""
    try:
        path = beside(document.path.parent, section.starter)
        text = unix_lines(read_text(path, NOTEBOOK_SIZE if path.suffix == cells.SUFFIX else MB))
        if path.suffix == cells.SUFFIX:
            text = traits(language).text_of(path.name, text.encode())
    except Damaged as why:
        raise document.place(*steps, "starter").fault(f"{section.starter} {why}.") from None
    except Unreadable as error:
        raise document.place(*steps, "starter").fault(str(error)) from None
    named = dict.fromkeys(re.findall(r"(?<![\w$.])([\w$]+)\s*\(", text))
    for index, method in enumerate(section.keep_methods):
        if method not in named:
            place = document.place(*steps, "keep_methods", index)
            raise place.fault(f"the starter has no method {quote(method)}. {suggest(method, named)}")
    return text
