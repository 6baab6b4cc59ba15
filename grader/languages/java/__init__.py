"""Java programs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.domain.submission import Source
from grader.domain.suite import Target
from grader.languages.java import building, bytecode, entry_points, jdk, releases
from grader.languages.java.outline import outline
from grader.languages.protocol import EntryPoint, Lane, Language, Outline, Program
from grader.sandbox.box import Box, Command
from grader.sandbox.isolation import Isolation, on_pipes


class Java:
    echo = Source("Echo.java", "java", (Path(__file__).parent / "Echo.java").read_text(encoding="utf-8"))
    entries = staticmethod(entry_points.entries)
    needed = staticmethod(entry_points.needed)

    def outline(self, sources: Sequence[Source]) -> Outline:
        found = outline(sources)
        return replace(found, gaps=releases.gaps(found))

    def version(self, target: Target | None = None) -> str:
        return jdk.ready(target.java_release if target else None).version

    def build(self, entry: EntryPoint, sources: Sequence[Source], target: Target, isolation: Isolation) -> Program:
        installed = jdk.ready(target.java_release)
        classes, notes = building.build(entry_points.needed(entry, sources), installed, target.java_release, isolation)
        releases.require_startable(entry, sources, target, installed)
        files = {}
        for name, compiled in classes.items():
            code = bytecode.watch_scanners(compiled)
            files[f"classes/{name.replace('.', '/')}.class"] = bytecode.redirect_console(code) if on_pipes() else code
            files[f"warm/{name}"] = bytecode.redirect_exits(code)
        # The JVM compiles a class anew for each loader. One loader will do when the only static state is in the class
        # that every run initialises first, since initialising that again is then the same as a fresh start.
        stateful = {name for name, code in classes.items() if bytecode.has_static_state(code)}
        shared = (
            entry.name in classes and stateful <= {entry.name} and bytecode.restartable(files[f"warm/{entry.name}"])
        )
        files |= {f"warm/{entry.name}": shared} if shared else {}
        cold = next(filter(None, map(bytecode.inimitable, classes.values())), None)
        settings = "call" if target.methods else "run", entry.name, "shared" if shared else "apart"
        return Program(
            entry, files, installed.paths, settings, cold, str(installed.home), installed.version, notes, "classes"
        )

    def launch(self, program: Program, box: Box, lane: Lane) -> Command:
        installed = jdk.prepared(Path(program.home), program.version)
        if lane == "warm":
            return installed.command(box, "Warm", (), (f"{box.root}/warm", *program.settings))
        command = installed.command(box, "Terminal", (f"{box.root}/classes", box.scratch), program.settings[:2])
        return replace(command, reads_directly=program.cold in ("java.io.FileDescriptor", "/dev/stdin"))


LANGUAGE: Language = Java()
