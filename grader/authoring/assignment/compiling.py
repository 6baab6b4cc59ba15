"""Making the cases of one part: drawing each group's inputs, then solving, labelling, weighing and sorting them."""

import json
import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from grader.authoring.assignment.case_groups import GroupPlan, Recipe
from grader.authoring.assignment.examples import Example, read_stated, states, with_writes
from grader.authoring.assignment.games import games
from grader.authoring.assignment.generating import generate
from grader.authoring.assignment.inputs import checked
from grader.authoring.assignment.parts import Part
from grader.authoring.assignment.scripts import ScriptFile, said
from grader.authoring.assignment.templates import Template
from grader.authoring.assignment.wanted import grounded
from grader.authoring.assignment.weights import NamedWeights, as_whole_numbers, has_weights
from grader.base.keys.document import Place, quote
from grader.base.values.case import BadInput, Case, Input, Wanted
from grader.base.values.limits import Limits
from grader.base.values.scheme import Scheme
from grader.base.values.suite import Group, Suite
from grader.engine.kinds.kind_keys import Listing, ModelProgram, key_readers_for
from grader.engine.kinds.registry import kind_of, target_for

_to_json = json.JSONEncoder(allow_nan=False).encode


class _Drawn(NamedTuple):
    """A group's inputs, with what is stated of each and the weights that are given. All go by the inputs' keys.

    The `listing` is what a kind of case made from its own keys.
    """

    inputs: Mapping[str, Input]
    wanted: Mapping[str, Wanted | None]
    weights: Mapping[str, Fraction]
    listing: Listing


def compile_suite(part: Part, seed: int, model: ModelProgram | None = None) -> Suite:
    """The part's suite, still without the model's answers. `model` is for a kind that needs it to list its cases."""
    groups, target, remarks = [], part.target, list[str]()
    for plan in part.groups:
        drawn = _draw(part.generator_file, plan, seed, model)
        _refuse_a_mixture(plan, drawn.inputs.values())
        group = as_group(part.scheme, plan, _cases(part, plan, drawn))
        group = replace(group, is_weighted=any(case.weight for case in drawn.listing.cases))
        target = replace(target, details={**target.details, **drawn.listing.details})
        remarks += (f"{plan.place}: in {quote(plan.name)}, {remark}" for remark in drawn.listing.remarks)
        if group.scored and not group.cases:
            is_weighed = has_weights(plan.section) or key_readers_for(plan.section)
            reason = "each of its cases weighs 0" if is_weighed else "its generator yields no input"
            raise plan.place.fault(f"a tier requires {quote(plan.name)}, but {reason}.")
        groups.append(grounded(part, plan, group))
    checker = part.checker_file.script if part.checker_file else None
    target = target_for(target, [case.input for group in groups for case in group.cases])
    limits = _with_room(part.limits, groups)
    return Suite(target, tuple(groups), checker, part.source_rules, limits, seed, remarks=tuple(remarks))


def _with_room(limits: Limits, groups: list[Group]) -> Limits:
    """The limits, with the default one for output raised to twice the longest output that a case states."""
    stated = (case.wanted.output or "" for group in groups for case in group.cases if case.wanted)
    needed = 2 * len(max(stated, key=len, default="").encode(errors="replace"))
    return replace(limits, output=max(limits.output, needed)) if limits.output == Limits.output else limits


def _draw(generator: ScriptFile | None, plan: GroupPlan, seed: int, model: ModelProgram | None) -> _Drawn:
    """Gathers a group's inputs from its examples, its ranges or generator, its kind's own keys and its player."""
    # A text seed is hashed with SHA-512, so it means the same in every process.
    rng = random.Random(f"{seed}/{plan.name}")
    examples = {example.input.key(): example for example in plan.examples}
    if isinstance(plan.recipe, Template):
        examples |= plan.recipe.examples(rng, examples)
    inputs = {key: example.input for key, example in examples.items() if example.weight != 0}
    weights = {key: example.weight for key, example in examples.items() if example.weight}
    wanted = {key: example.wanted for key, example in examples.items()}
    # An example has what its group states already. An input that a kind or a generator made has yet to get that.
    listing = _listed(plan, model)
    made = _by_key(case.input for case in listing.cases)
    if generator and isinstance(plan.recipe, Recipe):
        made |= generate(generator, plan.recipe, rng, examples)
    if plan.section.writes:
        made = _by_key(with_writes(given, plan.section, plan.place) for given in made.values())
    if plan.section.player and not inputs and not made:
        made = _by_key([with_writes(Input(), plan.section, plan.place)])
    if states(plan.section):
        wanted = {key: read_stated(plan.section, given, plan.place) for key, given in made.items()} | wanted
    inputs |= made
    if plan.section.player:
        played = games(list(inputs.values()), plan.section.player, plan.section.count or 0, plan.place)
        wanted = {game.key(): wanted.get(opening) for opening, game in played}
        weights = {game.key(): weights[opening] for opening, game in played if opening in weights}
        inputs = _by_key(game for _, game in played)
    weights |= {case.input.key(): case.weight for case in listing.cases if case.weight}
    return _Drawn(inputs, wanted, weights, listing)


def _by_key(inputs: Iterable[Input]) -> dict[str, Input]:
    return {given.key(): given for given in inputs}


def _listed(plan: GroupPlan, model: ModelProgram | None) -> Listing:
    """The cases that a kind makes from its own keys of the group."""
    whole, named = Listing(), NamedWeights(plan.section.weights, plan.place)
    try:
        for reader in key_readers_for(plan.section):
            listing = reader.listed(plan.section, plan.place, model, named.of)
            whole.cases += (replace(case, input=checked(case.input)) for case in listing.cases)
            whole.details |= listing.details
            whole.remarks += listing.remarks
    except BadInput as error:
        raise plan.place.fault(str(error)) from None
    named.refuse_unused_keys()
    return whole


def _refuse_a_mixture(plan: GroupPlan, inputs: Iterable[Input]) -> None:
    """Refuses a group with two kinds of case, since a part's program is built and launched in only one way."""
    doings = sorted({kind_of(given).does for given in inputs})
    if len(doings) > 1:
        problem = f"one case of {quote(plan.name)} {doings[0]}, and another {doings[1]}"
        raise plan.place.fault(f"{problem}. A group does one or the other: split it in two.")


def as_group(scheme: Scheme, plan: GroupPlan, cases: tuple[Case, ...]) -> Group:
    """The group with these cases, and with every check that the scheme asks of it."""
    asked = [need for tier in scheme.tiers for need in tier.require] + list(scheme.advisory)
    checks = dict.fromkeys(check for need in asked if need.group == plan.name for check in need.checks)
    scored = any(need.group == plan.name for tier in scheme.tiers for need in tier.require)
    hidden, secret = plan.section.hidden > 0, plan.section.hidden > 1
    return Group(plan.name, cases, tuple(checks), scored, plan.section.called, hidden, plan.comparison, secret)


def _cases(part: Part, plan: GroupPlan, drawn: _Drawn) -> tuple[Case, ...]:
    """The drawn inputs as numbered cases, smallest first, each with its label, its weight and the solver's result."""
    examples, inputs = {example.input.key(): example for example in plan.examples}, drawn.inputs
    # The scripts know the inputs that the assignment makes, and not those that a kind lists, such as unit tests.
    is_listed_by_a_kind = bool(key_readers_for(plan.section))
    solver = None if is_listed_by_a_kind else part.solver_file
    generator = None if is_listed_by_a_kind or not part.is_the_main_program else part.generator_file

    def apply(file: ScriptFile | None, function: str, convert: Callable[[Any], Any]) -> dict[str, Any] | None:
        return _apply(file, function, convert, plan, inputs, examples) if file and function in file.functions else None

    # The solver goes first: it has the words for an input that is not what the assignment describes.
    facts = apply(solver, "solve", _facts) or dict.fromkeys(inputs)
    labels = apply(generator, "describe", str) or {key: given.describe() for key, given in inputs.items()}
    sizes = apply(generator, "size", lambda size: size) or _plain_sizes(inputs)
    try:
        order = sorted(sorted(inputs), key=sizes.__getitem__)
    except TypeError as error:
        assert generator is not None
        raise generator.place_of("size").fault(f"sizes cannot be sorted: {said(error)}. Return a number.") from None
    listed = {key for key, example in examples.items() if example.is_listed}
    weights = as_whole_numbers(dict.fromkeys(inputs, Fraction(1)) | dict(drawn.weights)) if drawn.weights else {}
    secrecy = {case.input.key(): case.secrecy for case in drawn.listing.cases}
    return tuple(
        Case(
            f"{plan.name}/{number}",
            labels[key],
            inputs[key],
            facts[key],
            key in listed,
            drawn.wanted.get(key),
            weight=weights.get(key, 1),
            secrecy=secrecy.get(key, 0),
        )
        for number, key in enumerate(order, 1)
    )


def _plain_sizes(inputs: Mapping[str, Input]) -> dict[str, int]:
    """The sizes to sort by where the generator gives none. A request, such as a unit test, keeps its place."""
    sizes = {}
    for place, (key, given) in enumerate(inputs.items()):
        sizes[key] = place if given.request else len(key) + len(given.stdin or "")
    return sizes


def _apply(
    file: ScriptFile,
    name: str,
    convert: Callable[[Any], Any],
    plan: GroupPlan,
    inputs: Mapping[str, Input],
    examples: Mapping[str, Example],
) -> dict[str, Any]:
    """Calls one function of a script on every input. A fault names the script's line and the case."""
    function, results, key = file.functions[name], {}, ""

    def case() -> str:
        if key in examples:
            return f"{examples[key].name} ({examples[key].place})"
        return f"{quote(inputs[key].describe())}, generated for {quote(plan.name)}"

    with file.blamed(lambda: f"in {name}, on {case()}") as renew:
        for key, given in inputs.items():
            # Only a solver may need the whole allowance for each case, and a system call for each is not free.
            if name == "solve":
                renew()
            try:
                results[key] = convert(function(given))
            except _NotJson as error:
                advice = "Return numbers, text, booleans, lists and dicts; sort a set into a list."
                raise file.place_of(name).fault(f"the result for {case()} is not JSON: {error}. {advice}") from None
            except ValueError as error:
                if key not in examples:
                    raise
                example, source = examples[key], Place(file.path, file.script.line_of(error))
                raise example.place.fault(f"{example.name} is refused by {source}: {said(error)}") from None
    return results


class _NotJson(Exception):
    pass


def _facts(value: Any) -> Any:
    """A solver's result as it will be once it has been stored as JSON."""
    if value is None or type(value) in (int, str, bool):
        return value
    try:
        return json.loads(_to_json(value))
    except (TypeError, ValueError) as error:
        raise _NotJson(said(error)) from None
