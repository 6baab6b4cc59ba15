"""Holding a program's outline to the assignment's source rules."""

from collections.abc import Iterator, Sequence

from grader.base.values.evidence import Breach
from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.base.values.suite import SourceRule
from grader.engine.languages.protocol import Method, Outline, Use, language
from grader.engine.languages.source_paths import squash

_MOST_FINDINGS = 10
_WORDING = {
    "extra-classes": "has an extra class",
    "classes": "defines a class",
    **{word: f"uses a {word} statement" for word in ("break", "continue", "try", "global")},
    "switch": "uses switch or match",
}


def breaches(rules: Sequence[SourceRule], outline: Outline, entry: Source) -> tuple[Breach, ...]:
    """The rules for the entry point's language that the program breaks, each with its first findings."""
    found = []
    for rule in (rule for rule in rules if rule.language == entry.language):
        findings = [*_forbidden(rule, outline)]
        # What could not be read may well hold the method.
        if not outline.unread:
            findings += [*_missing(rule, outline, entry), *_changed(rule, outline, entry)]
        if findings:
            found.append(Breach(rule.number, tuple(findings[:_MOST_FINDINGS])))
    return tuple(found)


def _forbidden(rule: SourceRule, outline: Outline) -> list[Finding]:
    """A finding for each forbidden thing on each line. If there are too many, every thing's first use is kept first."""
    places: dict[tuple[str, str], dict[tuple[str, int], Finding]] = {}
    for use in outline.uses:
        for code, thing, does in _offences(rule, use):
            finding = Finding(f"rule-{code}", f"{use.file}:{use.line} {does}.", file=use.file, line=use.line)
            places.setdefault((code, thing), {}).setdefault((use.file, use.line), finding)
    ranked = [(i, place, found[place]) for found in places.values() for i, place in enumerate(sorted(found))]
    kept = sorted(ranked, key=lambda item: item[:2])[:_MOST_FINDINGS]
    return [finding for _, _, finding in sorted(kept, key=lambda item: item[1])]


def _offences(rule: SourceRule, use: Use) -> Iterator[tuple[str, str, str]]:
    """The ways in which one use breaks a rule.

    Each is the end of a finding's code, the forbidden thing, and the words for what the line does.
    """
    if use.kind == "construct" and use.name in rule.forbid:
        does = _WORDING.get(use.name, f"uses {use.name.replace('-', ' ')}")
        yield "construct", use.name, does + (f" ({use.detail})" if use.detail else "")
    if use.kind == "type":
        yield from (("type", name, f"uses the type {name}") for name in rule.forbid_types if _matches(name, use))
    if use.kind == "call":
        # Told not to call sort, a student may write a sort.
        names = (name for name in rule.forbid_calls if "." in name or not use.own)
        yield from (("call", name, f"calls {name}") for name in names if _matches(name, use))
    if use.kind in ("import", "type"):
        yield from (("import", name, f"uses {name}") for name in rule.forbid_imports if _comes_from(name, use))


def _matches(pattern: str, use: Use) -> bool:
    """Whether a rule's pattern names this use. `sort`, `Arrays.sort` and `Arrays.*` all name java.util.Arrays.sort."""
    names = [f".{name}" for name in (use.name, *use.guesses)]
    if pattern.endswith(".*"):
        return any(f".{pattern[:-1]}" in name for name in names)
    return any(name.endswith(f".{pattern}") for name in names)


def _comes_from(pattern: str, use: Use) -> bool:
    # A built-in function or a keyword is no import, though a module may share its name.
    qualified = use.kind == "import" or "." in use.name
    return (qualified and f"{use.name}.".startswith(pattern.removesuffix(".*") + ".")) or pattern in use.guesses


def _has_name(method: Method, name: str) -> bool:
    """Whether the method has this name, regardless of case and underscores. The name may include the class."""
    wanted = name.split(".")
    return list(map(squash, method.name.split(".")[-len(wanted) :])) == list(map(squash, wanted))


def _missing(rule: SourceRule, outline: Outline, entry: Source) -> Iterator[Finding]:
    for name in rule.require_methods:
        if not any(_has_name(method, name) for method in outline.methods):
            yield Finding("rule-missing-method", f"{entry.path} does not define {name}.", file=entry.path)


def _changed(rule: SourceRule, outline: Outline, entry: Source) -> Iterator[Finding]:
    """A finding for each of the starter's methods that must be kept, and has been removed or edited."""
    starter = Source("starter", rule.language, rule.starter)
    given = language(rule.language).outline([starter]).methods if rule.keep_methods else ()
    for name in rule.keep_methods:
        originals = [method.shape() for method in given if _has_name(method, name)]
        versions = [method for method in outline.methods if _has_name(method, name)]
        if originals and not versions:
            yield Finding("rule-changed-method", f"{entry.path} no longer has the starter's {name}.", file=entry.path)
        elif any(all(method.shape() != shape for method in versions) for shape in originals):
            at = next((method for method in versions if method.shape() not in originals), versions[0])
            message = f"{at.file}:{at.line} changes the starter's {name}."
            yield Finding("rule-changed-method", message, file=at.file, line=at.line)
