"""The parts of a class file, as chapter 4 of the Java Virtual Machine Specification lays them out."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

UTF8, _LONG, _DOUBLE, CLASS, METHOD, _INTERFACE_METHOD, _NAME_AND_TYPE = 1, 5, 6, 7, 10, 11, 12
# The size of each other kind of entry, by its tag.
_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}
_STATIC = 0x8

_TABLE_SWITCH, _LOOKUP_SWITCH, _WIDE, _INCREMENT = 0xAA, 0xAB, 0xC4, 0x84
# The length of each instruction that has operands, but for the switches and "wide".
_LENGTHS = {
    **dict.fromkeys([0x10, 0x12, *range(0x15, 0x1A), *range(0x36, 0x3B), 0xA9, 0xBC], 2),
    **dict.fromkeys([0x11, 0x13, 0x14, 0x84, *range(0x99, 0xA9), *range(0xB2, 0xB9), 0xBB, 0xBD], 3),
    **dict.fromkeys([0xC0, 0xC1, 0xC6, 0xC7], 3),
    0xC5: 4,
    **dict.fromkeys([0xB9, 0xBA, 0xC8, 0xC9], 5),
}

Pool = list[tuple[int, bytes]]
"""The tag and the content of each entry."""


@dataclass(frozen=True)
class FieldOrMethod:
    """A member of a class. `at` is the offset of its flags in the file, which the number of its name follows.

    `body` holds the offsets of its instructions. It `is_state` if it is a static field, and no constant.
    """

    at: int
    flags: int
    name: bytes
    is_state: bool
    body: range


class CalledMethod(NamedTuple):
    """A method that a class calls, such as java/lang/System, exit and (I)V."""

    owner: bytes
    name: bytes
    signature: bytes


def number_at(data: bytes, at: int = 0) -> int:
    """Reads a two-byte number, the size in which class files count."""
    return int.from_bytes(data[at : at + 2], "big")


def two_bytes(number: int) -> bytes:
    return number.to_bytes(2, "big")


def read_pool(code: bytes) -> tuple[Pool, int]:
    """Reads the constant pool, and returns it with the offset of its end.

    An entry's index is its number. Tag 0 fills the numbers that are not used.
    """
    pool: Pool = [(0, b"")]
    count, at = number_at(code, 8), 10
    while len(pool) < count:
        tag = code[at]
        if tag == UTF8:
            start, size = at + 3, number_at(code, at + 1)
        else:
            start, size = at + 1, _SIZES[tag]
        at = start + size
        pool.append((tag, code[start:at]))
        if tag in (_LONG, _DOUBLE):
            # These take two numbers.
            pool.append((0, b""))
    return pool, at


def name_of(pool: Pool, number: int) -> bytes:
    """The name of the class, or of the name-and-type, with this number."""
    _, entry = pool[number]
    _, text = pool[number_at(entry)]
    return text


def called_methods(pool: Pool) -> dict[int, CalledMethod]:
    """The methods that the pool refers to, by the numbers of their entries."""
    found = {}
    for number, (tag, data) in enumerate(pool):
        if tag in (METHOD, _INTERFACE_METHOD):
            name_and_type = number_at(data, 2)
            _, signature = pool[number_at(pool[name_and_type][1], 2)]
            found[number] = CalledMethod(name_of(pool, number_at(data)), name_of(pool, name_and_type), signature)
    return found


def append(pool: Pool, tag: int, data: bytes) -> int:
    """Adds an entry to the pool, and returns its number."""
    pool.append((tag, data))
    return len(pool) - 1


def append_class(pool: Pool, name: bytes) -> bytes:
    """Adds a class to the pool. Returns its number in two bytes, as instructions and other entries hold it."""
    return two_bytes(append(pool, CLASS, two_bytes(append(pool, UTF8, name))))


def append_method(pool: Pool, owner: bytes, name: bytes, signature: bytes) -> bytes:
    """Adds a method of the class `owner` to the pool. Both `owner` and the result are numbers in two bytes."""
    texts = two_bytes(append(pool, UTF8, name)) + two_bytes(append(pool, UTF8, signature))
    return two_bytes(append(pool, METHOD, owner + two_bytes(append(pool, _NAME_AND_TYPE, texts))))


def write_pool(head: bytes, pool: Pool) -> bytes:
    """A class file up to the end of its pool. `head` is its first eight bytes."""
    parts = [head, two_bytes(len(pool))]
    for tag, data in pool:
        if tag == UTF8:
            parts += [bytes([tag]), two_bytes(len(data)), data]
        elif tag:
            parts += [bytes([tag]), data]
    return b"".join(parts)


def members(code: bytes, pool: Pool, end: int) -> Iterator[FieldOrMethod]:
    """The fields, and then the methods, of a class whose pool ends at `end`.

    After the pool come the class's flags, name and superclass, its interfaces, its fields and its methods.
    """
    interfaces = number_at(code, end + 6)
    at = end + 8 + 2 * interfaces
    for is_field in (True, False):
        count = number_at(code, at)
        at += 2
        for _ in range(count):
            start, is_constant, body = at, False, range(0)
            flags, name, _, attributes = struct.unpack_from(">4H", code, at)
            at += 8
            for _ in range(attributes):
                kind, size = struct.unpack_from(">HI", code, at)
                is_constant |= pool[kind][1] == b"ConstantValue"
                if pool[kind][1] == b"Code":
                    # The sizes of the stack and of the locals come first, and then the length of the instructions.
                    (length,) = struct.unpack_from(">I", code, at + 10)
                    body = range(at + 14, at + 14 + length)
                at += 6 + size
            is_static_field = is_field and bool(flags & _STATIC)
            yield FieldOrMethod(start, flags, pool[name][1], is_state=is_static_field and not is_constant, body=body)


def instructions(code: bytes, body: range) -> Iterator[int]:
    """The offset of each instruction in a body. Only a walk from the first can tell an instruction from an operand."""
    at = body.start
    while at < body.stop:
        yield at
        # A switch's table begins at a multiple of four, with its default.
        table = at + 4 - (at - body.start) % 4
        if code[at] == _TABLE_SWITCH:
            low, high = struct.unpack_from(">ii", code, table + 4)
            at = table + 12 + 4 * (high - low + 1)
        elif code[at] == _LOOKUP_SWITCH:
            (pairs,) = struct.unpack_from(">i", code, table + 4)
            at = table + 8 + 8 * pairs
        elif code[at] == _WIDE:
            at += 6 if code[at + 1] == _INCREMENT else 4
        else:
            at += _LENGTHS.get(code[at], 1)
