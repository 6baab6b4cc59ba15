"""Reading and rewriting class files, for the warm lane and for runs on pipes.

A class file begins with its constant pool: a numbered list of every name that the class uses. Instructions hold only
those numbers, so a call can be sent elsewhere without touching any code. For `System.exit(1)` the pool holds

    #7  method  of class #8, with name and type #9 (exit)
    #8  class   named #10
    #10 text    java/lang/System

Appending `#40 text grader/Warm` and `#41 class named #40`, and changing #7 to "of class #41", makes it `Warm.exit(1)`.
`System.out` still goes through #8. The format is that of chapter 4 of the Java Virtual Machine Specification.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

_UTF8, _LONG, _DOUBLE, _CLASS, _METHOD = 1, 5, 6, 7, 10
# The size of each other kind of entry, by its tag.
_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}
# Entries are numbered in two bytes, and so is the length of a text, which a rewriting may lengthen.
_FULL_POOL, _LONG_TEXT = 0xFFFD, 0x8000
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

_STATIC, _FINAL, _INTERFACE = 0x8, 0x10, 0x200
_INITIALISER, _RENAMED = b"<clinit>", b"grader$initialise"

_Pool = list[tuple[int, bytes]]
"""The tag and the content of each entry."""


@dataclass(frozen=True)
class _Member:
    """A field or method. Its flags, and then its name's number, stand `at` this place in the file."""

    at: int
    flags: int
    name: bytes
    is_state: bool


def _number(data: bytes, at: int = 0) -> int:
    """Class files count in two bytes."""
    return int.from_bytes(data[at : at + 2], "big")


def _two_bytes(number: int) -> bytes:
    return number.to_bytes(2, "big")


def _read_pool(code: bytes) -> tuple[_Pool, int]:
    """The entries by their own numbers, and where the pool ends. Tag 0 fills the numbers that are not used."""
    pool: _Pool = [(0, b"")]
    count, at = _number(code, 8), 10
    while len(pool) < count:
        tag = code[at]
        if tag == _UTF8:
            start, size = at + 3, _number(code, at + 1)
        else:
            start, size = at + 1, _SIZES[tag]
        at = start + size
        pool.append((tag, code[start:at]))
        if tag in (_LONG, _DOUBLE):
            # These take two numbers.
            pool.append((0, b""))
    return pool, at


def _name(pool: _Pool, number: int) -> bytes:
    """The name of the class, or of the name-and-type, with this number."""
    _, entry = pool[number]
    _, text = pool[_number(entry)]
    return text


def _methods(pool: _Pool) -> dict[int, tuple[bytes, bytes]]:
    """The class and the name of each method that is called, by the number of its entry."""
    return {
        number: (_name(pool, _number(data)), _name(pool, _number(data, 2)))
        for number, (tag, data) in enumerate(pool)
        if tag == _METHOD
    }


def inimitable(code: bytes) -> str | None:
    """Something that the class uses and that only a fresh process can give it."""
    pool, _ = _read_pool(code)
    for owner, name in _methods(pool).values():
        if owner == b"java/lang/System" and name in _COLD_METHODS:
            return f"System.{name.decode()}"
        if owner == _RUNTIME and name not in _STOOD_IN_FOR:
            return f"Runtime.{name.decode()}"
    for number, (tag, data) in enumerate(pool):
        if tag == _CLASS and _name(pool, number).startswith(_COLD_CLASSES):
            return _name(pool, number).decode(errors="replace").replace("/", ".")
        if tag == _UTF8 and data.startswith((b"/dev/std", b"/dev/tty", b"/dev/fd")):
            return data.decode(errors="replace")
    return None


def redirect_exits(code: bytes) -> bytes:
    """The class with System.exit, and java.lang.Runtime as a whole, pointed at the warm lane's stand-ins."""
    return _redirect(code, b"exit", b"grader/Warm", _RUNTIME, _STAND_IN)


def redirect_console(code: bytes) -> bytes:
    """The class with System.console, and java.io.Console as a whole, pointed at the stand-in for pipes."""
    return _redirect(code, b"console", b"grader/Console", b"java/io/Console", b"grader/Console")


def _redirect(code: bytes, method: bytes, owner: bytes, real: bytes, stand_in: bytes) -> bytes:
    """Points one `method` of System at `owner`, and every use of the `real` class at its `stand_in`."""
    pool, end = _read_pool(code)
    for number, called in _methods(pool).items():
        if called == (b"java/lang/System", method) and len(pool) < _FULL_POOL:
            owners_name = _append(pool, _UTF8, owner)
            owners_class = _append(pool, _CLASS, _two_bytes(owners_name))
            name_and_type = pool[number][1][2:]
            pool[number] = _METHOD, _two_bytes(owners_class) + name_and_type
    for number, (tag, data) in enumerate(pool):
        if tag == _UTF8 and data == real:
            pool[number] = tag, stand_in
        elif tag == _UTF8 and len(data) < _LONG_TEXT:
            # Within the type of a field or method, a class is spelt "Ljava/lang/Runtime;".
            pool[number] = tag, data.replace(b"L%s;" % real, b"L%s;" % stand_in)
    return _write_pool(code[:8], pool) + code[end:]


def _append(pool: _Pool, tag: int, data: bytes) -> int:
    """Returns the new entry's number."""
    pool.append((tag, data))
    return len(pool) - 1


def _write_pool(head: bytes, pool: _Pool) -> bytes:
    parts = [head, _two_bytes(len(pool))]
    for tag, data in pool:
        if tag == _UTF8:
            parts += [bytes([tag]), _two_bytes(len(data)), data]
        elif tag:
            parts += [bytes([tag]), data]
    return b"".join(parts)


def _members(code: bytes, pool: _Pool, end: int) -> Iterator[_Member]:
    """After the pool come the class's flags, name and superclass, its interfaces, its fields and its methods."""
    interfaces = _number(code, end + 6)
    at = end + 8 + 2 * interfaces
    for is_field in (True, False):
        count = _number(code, at)
        at += 2
        for _ in range(count):
            start, is_constant = at, False
            flags, name, _, attributes = struct.unpack_from(">4H", code, at)
            at += 8
            for _ in range(attributes):
                kind, size = struct.unpack_from(">HI", code, at)
                is_constant |= pool[kind][1] == b"ConstantValue"
                at += 6 + size
            is_static_field = is_field and bool(flags & _STATIC)
            yield _Member(start, flags, pool[name][1], is_state=is_static_field and not is_constant)


def has_static_state(code: bytes) -> bool:
    return any(member.is_state or member.name == _INITIALISER for member in _members(code, *_read_pool(code)))


def restartable(code: bytes) -> bytes | None:
    """The class with its static initialiser as an ordinary method, which may run again. None for an interface.

    Only a real initialiser may set a final field, so `static final int[] SEEN = new int[9]` loses its `final`.
    """
    pool, end = _read_pool(code)
    if _number(code, end) & _INTERFACE or len(pool) >= _FULL_POOL:
        return None
    changed, new_name = bytearray(code), _append(pool, _UTF8, _RENAMED)
    for member in _members(code, pool, end):
        if member.is_state:
            struct.pack_into(">H", changed, member.at, member.flags & ~_FINAL)
        elif member.name == _INITIALISER:
            struct.pack_into(">H", changed, member.at + 2, new_name)
    return _write_pool(code[:8], pool) + changed[end:]
