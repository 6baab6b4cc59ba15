"""Rewriting a class file so that its sources of chance are the seeded ones of inside/Chance.java.

bytecode.py explains the constant pool, and how a call is sent elsewhere. No instruction here changes its length.
"""

from grader.engine.languages.java.bytecode import CALL_STATIC, FULL_POOL, rename_class
from grader.engine.languages.java.classfile import (
    METHOD,
    append_class,
    append_method,
    called_methods,
    instructions,
    members,
    read_pool,
    two_bytes,
    write_pool,
)

_CHANCE = b"grader/Chance"
_SPLITTABLE = b"java/util/SplittableRandom"
_STATIC_CALLS = {
    (b"java/lang/Math", b"random", b"()D"),
    (b"java/lang/StrictMath", b"random", b"()D"),
    (b"java/util/Collections", b"shuffle", b"(Ljava/util/List;)V"),
    (b"java/util/UUID", b"randomUUID", b"()Ljava/util/UUID;"),
    (b"java/util/random/RandomGenerator", b"getDefault", b"()Ljava/util/random/RandomGenerator;"),
}
_SUBCLASSES = {b"java/util/Random": b"grader/Chance$Seeded", b"java/security/SecureRandom": b"grader/Chance$Secure"}
_NEW, _DUP, _CONSTRUCT, _NOTHING = b"\xbb", b"\x59", b"\xb7", b"\0"
_MOST_NEW_ENTRIES = 40


def seed_chance(code: bytes) -> bytes:
    """The class with its sources of chance replaced. A class that uses none keeps the very same bytes."""
    if not any(sign in code for sign in (b"Random", b"random", b"shuffle")):
        return code
    pool, end = read_pool(code)
    if len(pool) + _MOST_NEW_ENTRIES >= FULL_POOL:
        return code
    methods, changed = called_methods(pool), bytearray(code)
    superclass = slice(end + 4, end + 6)
    replacements: dict[bytes, bytes] = {}
    stand_ins: dict[bytes, bytes] = {}

    def stand_in(name: bytes) -> bytes:
        if name not in stand_ins:
            stand_ins[name] = append_class(pool, name)
        return stand_ins[name]

    for number, (owner, name, signature) in methods.items():
        real, name_and_type = pool[number][1][:2], pool[number][1][2:]
        if (owner, name, signature) in _STATIC_CALLS:
            pool[number] = METHOD, stand_in(_CHANCE) + name_and_type
        elif owner in _SUBCLASSES and name == b"<init>":
            # Both `new Random()` and `extends Random` get the subclass. Variables keep their type.
            subclass = stand_in(_SUBCLASSES[owner])
            pool[number] = METHOD, subclass + name_and_type
            replacements[_NEW + real] = _NEW + subclass
            if code[superclass] == real:
                changed[superclass] = subclass
        elif (owner, name, signature) == (_SPLITTABLE, b"<init>", b"()V"):
            # That class is final, so the three instructions that make one become a call.
            making = _NEW + real + _DUP + _CONSTRUCT + two_bytes(number)
            call = CALL_STATIC + append_method(pool, stand_in(_CHANCE), b"splittable", b"()L%s;" % _SPLITTABLE)
            replacements[making] = call.ljust(len(making), _NOTHING)
    for member in members(code, pool, end) if replacements else ():
        for at in instructions(code, member.body):
            for old, new in replacements.items():
                if code.startswith(old, at):
                    changed[at : at + len(old)] = new
    rename_class(pool, b"java/util/concurrent/ThreadLocalRandom", b"grader/Chance$Local")
    return write_pool(code[:8], pool) + changed[end:]
