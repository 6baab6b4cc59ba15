"""Java's side of the Language protocol. It joins the modules of this package to build and launch a program."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.java import building, bytecode, entry_points, homes, jars, jdk, owed_classes, releases
from grader.engine.languages.java.chance import seed_chance
from grader.engine.languages.java.compiler import JavacFailure
from grader.engine.languages.java.dialect import DIALECT
from grader.engine.languages.java.loops import loops
from grader.engine.languages.java.outline import outline
from grader.engine.languages.java.settings import JavaSettings
from grader.engine.languages.java.supplier import JavaSupplier
from grader.engine.languages.java.tokens import tokens
from grader.engine.languages.protocol import EntryPoint, Lane, Language, Outline, Program
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.isolation import Isolation


class Java(Language):
    echo = Source("Echo.java", "java", (Path(__file__).parent / "Echo.java").read_text(encoding="utf-8"))
    dialect = DIALECT
    supplier = JavaSupplier()
    entries = staticmethod(entry_points.entries)
    entries_to_call = staticmethod(entry_points.entries)
    needed = staticmethod(entry_points.needed)
    declared = staticmethod(entry_points.types_of)
    taken_from = staticmethod(owed_classes.taken_from)
    loops = staticmethod(loops)
    tokens = staticmethod(tokens)

    def outline(self, sources: Sequence[Source]) -> Outline:
        found = outline(sources)
        return replace(found, gaps=releases.gaps(found))

    def version(self, target: Target | None = None) -> str:
        return jdk.ready(target.releases.get("java") if target else None).version

    def install_libraries(self, target: Target) -> list[str]:
        jars.on_disk(target.libraries, jdk.ready(target.releases.get("java")))
        return []

    def home(self) -> str:
        return str(homes.find().home)

    def other_toolchains(self) -> list[tuple[str, str]]:
        return [("other JDK", f"{other.version} in {other.home}") for other in homes.installed()[1:]]

    def build(self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
        program = self._build("run", entry, entry_points.needed(entry, sources), target, isolation)
        releases.require_startable(entry, sources, target, jdk.ready(target.releases.get("java")))
        return program

    def build_to_call(
        self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation, classes: Sequence[str]
    ) -> Program:
        return self._build("call", entry, entry_points.needed(entry, sources, classes), target, isolation)

    def _build(
        self, mode: Literal["run", "call"], entry: EntryPoint, used: list[Source], target: Target, isolation: Isolation
    ) -> Program:
        installed = jdk.ready(target.releases.get("java"))
        class_path = jars.on_disk(target.libraries, installed)
        classes, notes = building.build(used, installed, target.releases.get("java"), isolation, class_path)
        borrowed = owed_classes.borrowed(used, target)
        if borrowed:
            raise JavacFailure(borrowed)
        adopted = jars.reached(classes, class_path)
        classes |= adopted or {}
        cold = bytecode.needs_a_fresh_process(classes.values())
        if adopted is None:
            cold = cold or "a large library"
        seeded = {name: seed_chance(code) for name, code in classes.items()}
        files = building.files_for_the_lanes({name: bytecode.watch_scanners(code) for name, code in seeded.items()})
        restartable = _restartable_main_class(entry.name, classes, files)
        if restartable:
            files[f"warm/{entry.name}"] = restartable
        settings = JavaSettings(mode=mode, main_class=entry.name, shares_loader=bool(restartable))
        return Program(
            entry=entry,
            files=files,
            runtime=(*installed.paths, *class_path),
            settings=settings,
            cold=cold,
            home=str(installed.home),
            version=installed.version,
            notes=notes,
            folder="classes",
            uses_chance=seeded != classes,
            passes_to_draw=jars.PASSES_TO_DRAW if class_path else 1,
            sources=tuple(used),
            libraries=class_path,
        )

    def launch(self, program: Program, box: Box, lane: Lane) -> Command:
        installed = jdk.prepared(Path(program.home), program.version)
        arguments = program.settings.arguments(lane)
        if lane == "warm":
            return installed.command(box, "Warm", program.libraries, (f"{box.root}/warm", *arguments))
        class_path = (f"{box.root}/classes", *program.libraries, box.scratch)
        command = installed.command(box, "Terminal", class_path, arguments)
        return replace(command, reads_directly=program.cold in ("java.io.FileDescriptor", "/dev/stdin"))


def _restartable_main_class(name: str, classes: Mapping[str, bytes], files: Mapping[str, bytes]) -> bytes | None:
    """The main class, rewritten so that it can be initialised again, if all cases may then share a class loader.

    The JVM compiles a class anew for each loader. One loader will do when the only static state is in the class that
    every run initialises first, since initialising that again is then the same as a fresh start.
    """
    stateful = {other for other, code in classes.items() if bytecode.has_static_state(code)}
    if name not in classes or not stateful <= {name}:
        return None
    return bytecode.restartable(files[f"warm/{name}"])


LANGUAGE: Language = Java()
