"""Building a student's classes together with the tests, and launching them."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.base.values.supplies import Library
from grader.engine.kinds.unit_tests.java import guard, junit, tested_code
from grader.engine.kinds.unit_tests.java.compilation import CompiledTests, compile_what_can_be
from grader.engine.kinds.unit_tests.java.junit import JUnit
from grader.engine.kinds.unit_tests.java.members import members
from grader.engine.kinds.unit_tests.java.named_in_text import places_of_a_resource, sources_to_read
from grader.engine.kinds.unit_tests.java.scratch_copy import fitted
from grader.engine.kinds.unit_tests.recipe import Member, UnitTestRecipe, left_out_note, with_gradescopes_folders_here
from grader.engine.languages.java import building, bytecode, entry_points, jars, jdk
from grader.engine.languages.java.chance import seed_chance
from grader.engine.languages.java.declarations import declarations
from grader.engine.languages.java.settings import JavaSettings
from grader.engine.languages.protocol import EntryPoint, Lane, Program
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation

# As under Maven, Gradle and the IDEs. Without it, a test that says `assert` would pass for any program.
_ENABLE_ASSERTIONS = "-ea"


@dataclass(frozen=True, kw_only=True)
class JUnitSettings(JavaSettings):
    junit: JUnit
    data: Mapping[str, bytes]


class JUnitRecipe(UnitTestRecipe):
    def members(self, text: str) -> list[Member]:
        return members(text)

    def entries(self, sources: Sequence[Source], target: Target) -> list[EntryPoint]:
        return tested_code.entries(sources, target.program, target.files_in("java"))

    def build(self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
        installed, tests = jdk.ready(target.releases.get("java")), target.files_in("java")
        libraries = jars.on_disk(target.libraries, installed)
        kit = junit.ready(installed, junit.used_by(tests), list(map(Path, libraries)))
        libraries = tuple(jar for jar in libraries if not junit.is_a_part(Path(jar)))
        used = entry_points.needed(entry, tested_code.without_tests(sources, tests))
        tests = list(map(with_gradescopes_folders_here, tests))
        sources_read = sources_to_read(tests, entry, used, target.program)
        as_given, tests = tests, fitted(tests, entry, used, target.program)
        class_path = (str(kit.jar), *libraries)
        compiled = compile_what_can_be(entry, used, tests, target, class_path, isolation)
        used = [source for source in used if source.path not in compiled.broken]
        # A course's I/O library has static state, as the student's classes do. A large one is left as it is.
        classes = compiled.classes | (jars.reached(compiled.classes, libraries) or {})
        data = {file.path: file.text.encode() for file in target.files_in("")}
        owners = list(_manifest(compiled, used, tests))
        of_the_tests = {name: compiled.classes[name] for role, _, name in owners if role == "test"}
        manifest = [*owners, *guard.names_taken(used, as_given, of_the_tests)]
        files = {"manifest.json": json.dumps(manifest, separators=(",", ":")).encode()}
        for path, content in data.items():
            for place in sorted(places_of_a_resource(path, package=entry.name.rpartition(".")[0])):
                files[f"resources/{place}"] = content
        seeded = {name: seed_chance(code) for name, code in classes.items()}
        files |= building.files_for_the_lanes(seeded)
        # With no static state to start afresh, the cases can share a class loader, which is far quicker.
        stateless = not any(map(bytecode.has_static_state, classes.values()))
        return Program(
            entry=entry,
            files=files,
            runtime=(*installed.paths, str(kit.folder), *libraries),
            settings=JUnitSettings(
                mode="call", main_class="grader.UnitTests", shares_loader=stateless, junit=kit, data=sources_read | data
            ),
            cold=bytecode.needs_a_fresh_process(classes.values()),
            home=str(installed.home),
            version=installed.version,
            notes=(*compiled.notes, *map(left_out_note, compiled.broken.values())),
            left_out=next(iter(compiled.broken.values()), None),
            folder="classes",
            uses_chance=seeded != classes,
            passes_to_draw=jars.PASSES_TO_DRAW if libraries else 0,
            sources=tuple(used),
            libraries=libraries,
        )

    def install(self, target: Target) -> list[str]:
        """Prepares the JUnit that the tests use, and names its jars."""
        installed, generations = jdk.ready(target.releases.get("java")), junit.used_by(target.files_in("java"))
        libraries = list(map(Path, jars.on_disk(target.libraries, installed)))
        if generations:
            junit.ready(installed, generations, libraries)
        # The assignment's own jars are kept under their hashes.
        own = (library.name for library in target.libraries if library.language == "java")
        named = dict(zip(libraries, map(Path, own), strict=True))
        first_jars = [junit.jars_of(generation, libraries)[0] for generation in generations]
        return [named.get(jar, jar.resolve()).stem for jar in first_jars]

    def self_contained(self, target: Target) -> Target:
        """The target with this machine's JUnit among its libraries, unless it has its own."""
        generations = junit.used_by(target.files_in("java"))
        if not generations:
            return target
        own = list(map(Path, jars.on_disk(target.libraries, jdk.ready(target.releases.get("java")))))
        lacking = dict.fromkeys(jar for one in generations for jar in junit.jars_of(one, own) if jar not in own)
        # They come first, or a part of another release among the assignment's own would be mixed in.
        added = (Library("java", jar.name, jar.read_bytes()) for jar in lacking)
        return replace(target, libraries=(*added, *target.libraries))

    def launch(self, program: Program, box: Box, lane: Lane) -> Command:
        settings = program.settings
        assert isinstance(settings, JUnitSettings)
        installed = jdk.prepared(Path(program.home), program.version)
        class_path = [str(settings.junit.jar), f"{box.root}/resources"]
        arguments, archive = settings.arguments(lane), settings.junit.archive
        if lane == "warm":
            class_path += program.libraries
            arguments = (f"{box.root}/warm", *arguments)
            # Each test goes through much of JUnit a few times, which is too seldom for compiling it to pay.
            flags = [_ENABLE_ASSERTIONS, jdk.COMPILE_LATE]
            command = installed.command(box, "Warm", class_path, arguments, archive=archive, flags=flags)
        else:
            class_path += [f"{box.root}/classes", *program.libraries, box.scratch]
            command = installed.command(
                box, "Terminal", class_path, arguments, archive=archive, flags=[_ENABLE_ASSERTIONS]
            )
        return replace(
            command, env={**command.env, "GRADER_MANIFEST": f"{box.root}/manifest.json"}, files=settings.data
        )

    def tools(self) -> Mapping[str, Callable[[], str]]:
        return {f"JUnit {generation.number}": generation.place for generation in junit.GENERATIONS}


def _manifest(
    compiled: CompiledTests, used: Sequence[Source], tests: Sequence[Source]
) -> Iterator[tuple[str, str, str]]:
    """The rows that tell the launcher whose each class is and from which file, and what javac refused in a file."""
    owners: dict[str, tuple[str, str]] = {}
    for role, sources in (("student", used), ("test", tests)):
        for source in sources:
            package = declarations(source.text).package
            owners |= {f"{package}.{name}".lstrip("."): (role, source.path) for name in entry_points.types_of(source)}
    for name in compiled.classes:
        outermost = name.partition("$")[0]
        if outermost in owners:
            role, path = owners[outermost]
            yield role, path, name
    yield from (("lost", path, errors[0]) for path, errors in compiled.lost.items() if errors)


RECIPE = JUnitRecipe("java")
