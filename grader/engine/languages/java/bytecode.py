"""Rewriting class files, so that a program's exits, console and Scanners go through the grader's classes.

A class file begins with its constant pool: a numbered list of every name that the class uses. Instructions hold only
those numbers, so a call can be sent elsewhere without touching any code. For `System.exit(1)` the pool holds

    #7  method  of class #8, with name and type #9 (exit)
    #8  class   named #10
    #10 text    java/lang/System

Appending `#40 text grader/Warm` and `#41 class named #40`, and changing #7 to "of class #41", makes it `Warm.exit(1)`.
`System.out` still goes through #8.
"""

import struct
from collections.abc import Iterable

from grader.engine.languages.java.classfile import (
    CLASS,
    METHOD,
    UTF8,
    Pool,
    append,
    append_class,
    append_method,
    called_methods,
    instructions,
    members,
    name_of,
    number_at,
    read_pool,
    two_bytes,
    write_pool,
)

# Entries are numbered in two bytes, and so is the length of a text, which a rewriting may lengthen.
FULL_POOL, _LONG_TEXT = 0xFFFD, 0x8000
_RUNTIME, _STAND_IN = b"java/lang/Runtime", b"grader/WarmRuntime"
_STOOD_IN_FOR = {
    b"getRuntime",
    b"exit",
    b"halt",
    b"gc",
    b"availableProcessors",
    b"freeMemory",
    b"totalMemory",
    b"maxMemory",
}
# These reach the real terminal, or keep state in the JDK that a new class loader does not reset.
_COLD_CLASSES = (
    b"java/io/FileDescriptor",
    b"java/lang/Process",
    b"java/util/logging/",
    b"sun/",
    b"java/lang/management/",
)
_COLD_METHODS = {b"console", b"inheritedChannel", b"setSecurityManager"}
# In the warm lane, the program's classes are not on the class path, where ClassLoader's static methods look for them.
_ON_THE_CLASS_PATH = (b"getSystemClassLoader", b"getSystemResource")

_SCANNER = b"java/util/Scanner"
_WATCHED = {verb + what for verb in (b"hasNext", b"next") for what in (b"", b"Line", b"Int", b"Long", b"Double")}
_CALL_ON_OBJECT, CALL_STATIC = b"\xb6", b"\xb8"

_FINAL, _INTERFACE = 0x10, 0x200
_INITIALISER, _RENAMED = b"<clinit>", b"grader$initialise"


def needs_a_fresh_process(classes: Iterable[bytes]) -> str | None:
    """The first thing that these classes use and that the warm lane cannot imitate."""
    return next(filter(None, map(_beyond_the_warm_lane, classes)), None)


def _beyond_the_warm_lane(code: bytes) -> str | None:
    pool, _ = read_pool(code)
    for owner, name, _ in called_methods(pool).values():
        if owner == b"java/lang/System" and name in _COLD_METHODS:
            return f"System.{name.decode()}"
        if owner == _RUNTIME and name not in _STOOD_IN_FOR:
            return f"Runtime.{name.decode()}"
        if name.startswith(_ON_THE_CLASS_PATH):
            return f"ClassLoader.{name.decode(errors='replace')}"
    for number, (tag, data) in enumerate(pool):
        if tag == CLASS and name_of(pool, number).startswith(_COLD_CLASSES):
            return name_of(pool, number).decode(errors="replace").replace("/", ".")
        if tag == UTF8 and data.startswith((b"/dev/std", b"/dev/tty", b"/dev/fd", b"java.class.path")):
            return data.decode(errors="replace")
    return None


def redirect_exits(code: bytes) -> bytes:
    """The class with System.exit, and java.lang.Runtime as a whole, pointed at the warm lane's stand-ins."""
    return _redirect(code, b"exit", b"grader/Warm", _RUNTIME, _STAND_IN)


def redirect_console(code: bytes) -> bytes:
    """The class with System.console, and java.io.Console as a whole, pointed at the stand-in for pipes."""
    return _redirect(code, b"console", b"grader/Console", b"java/io/Console", b"grader/Console")


def watch_scanners(code: bytes) -> bytes:
    """The class with calls such as `in.nextInt()` made into `Scanners.nextInt(in)`, which sees a read at the end.

    The new call takes the same values from the stack and has the same length, so no other instruction changes.
    """
    pool, end = read_pool(code)
    called = called_methods(pool)
    watched = [number for number, method in called.items() if method.owner == _SCANNER and method.name in _WATCHED]
    if not watched or len(pool) + 2 + 4 * len(watched) >= FULL_POOL:
        return code
    scanners = append_class(pool, b"grader/Scanners")
    new_calls = {}
    for number in watched:
        _, name, signature = called[number]
        if signature.startswith(b"()"):
            stand_in = append_method(pool, scanners, name, b"(L%s;%s" % (_SCANNER, signature[1:]))
            new_calls[_CALL_ON_OBJECT + two_bytes(number)] = CALL_STATIC + stand_in
    changed = bytearray(code)
    for member in members(code, pool, end):
        for at in instructions(code, member.body):
            if code[at : at + 3] in new_calls:
                changed[at : at + 3] = new_calls[code[at : at + 3]]
    return write_pool(code[:8], pool) + changed[end:]


def _redirect(code: bytes, method: bytes, owner: bytes, real: bytes, stand_in: bytes) -> bytes:
    """Points one `method` of System at `owner`, and every use of the `real` class at its `stand_in`."""
    pool, end = read_pool(code)
    for number, called in called_methods(pool).items():
        if (called.owner, called.name) == (b"java/lang/System", method) and len(pool) < FULL_POOL:
            name_and_type = pool[number][1][2:]
            pool[number] = METHOD, append_class(pool, owner) + name_and_type
    rename_class(pool, real, stand_in)
    return write_pool(code[:8], pool) + code[end:]


def rename_class(pool: Pool, real: bytes, stand_in: bytes) -> None:
    """Points every mention of the `real` class in the pool at its `stand_in`."""
    for number, (tag, data) in enumerate(pool):
        if tag == UTF8 and data == real:
            pool[number] = tag, stand_in
        elif tag == UTF8 and len(data) < _LONG_TEXT:
            # Within the type of a field or method, a class is spelt "Ljava/lang/Runtime;".
            pool[number] = tag, data.replace(b"L%s;" % real, b"L%s;" % stand_in)


def has_static_state(code: bytes) -> bool:
    """Whether one run could leave something in the class for the next."""
    return any(member.is_state or member.name == _INITIALISER for member in members(code, *read_pool(code)))


def restartable(code: bytes) -> bytes | None:
    """The class with its static initialiser as an ordinary method, which may run again. None for an interface.

    Only a real initialiser may set a final field, so `static final int[] SEEN = new int[9]` loses its `final`.
    """
    pool, end = read_pool(code)
    if number_at(code, end) & _INTERFACE or len(pool) >= FULL_POOL:
        return None
    changed, new_name = bytearray(code), append(pool, UTF8, _RENAMED)
    for member in members(code, pool, end):
        if member.is_state:
            struct.pack_into(">H", changed, member.at, member.flags & ~_FINAL)
        elif member.name == _INITIALISER:
            struct.pack_into(">H", changed, member.at + 2, new_name)
    return write_pool(code[:8], pool) + changed[end:]
