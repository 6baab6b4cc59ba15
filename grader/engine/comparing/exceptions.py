"""Which exceptions stand for which, within a language and between languages. The facts are in each one's traits."""

import re
from functools import cache

from grader.base.values.transcript import Crash
from grader.engine.languages.registry import all_traits
from grader.engine.languages.traits import NONE_KNOWN, Exceptions


@cache
def _by_language() -> dict[str, Exceptions]:
    return {traits.name: traits.exceptions for traits in all_traits()}


def well_known() -> list[str]:
    """The names of the standard exceptions, by which a misspelt one in an assignment file is noticed."""
    names = ["any"]
    for language in _by_language().values():
        names += language.catch_alls
        names += [name for name in language.ancestors if name.endswith(("Error", "Exception"))]
    return names


def simple_name(name: str) -> str:
    """The name of an exception or another class, without its package or outer class."""
    return re.split(r"[.$]", name)[-1]


def known_as(wanted: str, language: str) -> str:
    """The wanted exception's name in a student's language, such as ValueError for IllegalArgumentException."""
    wanted = simple_name(wanted)
    if wanted == "any":
        return "an exception"
    own = _by_language().get(language, NONE_KNOWN)
    listed = _counterparts(wanted, own)
    if listed:
        return listed[0]
    for other in _by_language().values():
        for kind, counterparts in other.counterparts.items():
            if kind in own.ancestors and counterparts[0] == wanted:
                return kind
    return wanted


def may_descend(thrown: str) -> bool:
    """Whether the exception is the program's own, so that only its source tells what it extends."""
    return not any(language.is_standard(thrown) for language in _by_language().values())


def stands_for(thrown: str, wanted: str) -> bool:
    """Whether `thrown` is the wanted exception, a well-known subclass of it, or its counterpart in another language."""
    thrown, wanted = simple_name(thrown), simple_name(wanted)
    lineage = _lineage(thrown)
    if wanted == "any" or _stem(wanted) in map(_stem, lineage):
        return True
    for language in _by_language().values():
        if wanted in language.catch_alls and thrown.endswith(language.catch_alls[wanted]):
            return True
        counterparts = _counterparts(wanted, language)
        if any(kind in counterparts or wanted in language.counterparts.get(kind, ()) for kind in lineage):
            return True
    return False


def why_not_called(crash: Crash) -> str | None:
    """Why the launcher could not make a call, in words for a student. None if the crash is the program's own."""
    for language in _by_language().values():
        if not crash.file and crash.kind in language.cannot_call:
            reason = crash.message
            for puzzling, plain in language.reworded.items():
                reason = reason.replace(puzzling, plain)
            return reason
    return None


def _counterparts(kind: str, language: Exceptions) -> tuple[str, ...]:
    """The counterparts that the language lists for this exception, or else for its nearest ancestor."""
    return next((language.counterparts[one] for one in _lineage(kind) if one in language.counterparts), ())


def _lineage(kind: str) -> list[str]:
    return [kind, *(parent for language in _by_language().values() for parent in language.ancestors.get(kind, ()))]


def _stem(kind: str) -> str:
    """The name without its usual ending.

    An assignment's OverdrawnException may be OverdrawnError in another language.
    """
    return kind.removesuffix("Exception").removesuffix("Error") or kind
