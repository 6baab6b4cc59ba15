"""The filters on a program's system calls: which are refused, and which the warden's clerk answers.

A filter is a classic BPF program. Here it is a row of rules, each for one call, and a call with no rule is allowed.
"""

import ctypes
import errno
import os
import struct

from . import kernel

# Call numbers on x86-64 and on 64-bit Arm.
_PROCESSORS = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_ALWAYS_REFUSED = {
    # It makes calls that no filter sees.
    "io_uring_setup": (425, 425),
    # A filter of the program's own could take the clerk's place.
    "seccomp": (317, 277),
    # Changes to a file's attributes, which Landlock does not cover and no standard library depends on.
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "setxattrat": (463, 463),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
    "removexattrat": (466, 466),
    "open_by_handle_at": (304, 265),
    # Memory that no limit counts, and state that would outlast the run.
    "shmget": (29, 194),
    "msgget": (68, 186),
    "semget": (64, 190),
    "mq_open": (240, 180),
    "memfd_create": (319, 279),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # New namespaces, and other processes.
    "unshare": (272, 97),
    "setns": (308, 268),
    "ptrace": (101, 117),
    "ioprio_set": (251, 30),
}
_CONDITIONAL = {
    "socket": (41, 198),
    "socketpair": (53, 199),
    "connect": (42, 203),
    "truncate": (76, 45),
    "setsid": (112, 157),
    "setpgid": (109, 154),
    "clone": (56, 220),
    "clone3": (435, 435),
    "prlimit": (302, 261),
}
ATTRIBUTE_CALLS = {
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "fchmodat2": (452, 452),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utimensat": (280, 88),
}
_SHARED_MEMORY_CALLS = {
    "open": (2, None),
    "openat": (257, 56),
    "link": (86, None),
    "linkat": (265, 37),
    "unlink": (87, None),
    "unlinkat": (263, 35),
}
_NUMBERS = {**_ALWAYS_REFUSED, **_CONDITIONAL, **ATTRIBUTE_CALLS, **_SHARED_MEMORY_CALLS}

Step = tuple[int, int, int, int]
"""An operation, how many steps to skip if its test holds, how many if not, and its operand."""

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x45, 0x06
_ALLOW, _ASK_CLERK = (_RETURN, 0, 0, 0x7FFF0000), (_RETURN, 0, 0, 0x7FC00000)
_REFUSE, _NO_SUCH_CALL = (_RETURN, 0, 0, 0x50000 | errno.EPERM), (_RETURN, 0, 0, 0x50000 | errno.ENOSYS)
_LOAD_NUMBER, _LOAD_PROCESSOR = (_LOAD, 0, 0, 0), (_LOAD, 0, 0, 4)

_FIRST_X32_CALL, _CLONE_NEWUSER = 0x40000000, 0x10000000
_AF_UNIX, _SOCK_STREAM, _SOCK_TYPE_MASK = 1, 1, 0xF
_PR_SET_SECCOMP, _MODE_FILTER = 22, 2
_SET_MODE_FILTER, _NEW_LISTENER, _WAIT_KILLABLE = 1, 1 << 3, 1 << 5


def is_supported() -> bool:
    """Whether the numbers of this processor are listed, and the kernel takes filters.

    A kernel that takes them complains of the missing filter, rather than of the request.
    """
    try:
        kernel.prctl(_PR_SET_SECCOMP, _MODE_FILTER, 0)
    except OSError as error:
        return error.errno == errno.EFAULT and knows_processor()
    return False


def knows_processor() -> bool:
    return os.uname().machine in _PROCESSORS


def _number(call: str) -> int | None:
    return _NUMBERS[call][_PROCESSORS[os.uname().machine][0]]


def name_of(number: int) -> str:
    return next(call for call in (*ATTRIBUTE_CALLS, *_SHARED_MEMORY_CALLS) if _number(call) == number)


def _load_argument(index: int) -> Step:
    return _LOAD, 0, 0, 16 + 8 * index


def _assemble(rules: dict[str, list[Step]]) -> bytes:
    """Joins the rules into a BPF program, which also refuses any call in another processor's numbering.

    The steps of each rule must end in a verdict.
    """
    steps = [_LOAD_PROCESSOR, (_IF_EQUAL, 1, 0, _PROCESSORS[os.uname().machine][1]), _REFUSE]
    steps += [_LOAD_NUMBER, (_IF_AT_LEAST, 0, 1, _FIRST_X32_CALL), _REFUSE]
    for call, rule in rules.items():
        number = _number(call)
        if number is not None:
            steps += [(_IF_EQUAL, 0, len(rule), number), *rule]
    return b"".join(struct.pack("HBBI", *step) for step in (*steps, _ALLOW))


def refusals(*, local_sockets: bool, truncate: bool, new_groups: bool) -> bytes:
    """The filter that refuses calls. Each keyword allows something that the rest of the sandbox is known to contain.

    A connected pair of stream sockets is always allowed, as asyncio and multiprocessing need one. Unlike a datagram
    socket it cannot send to any other address, so the calls that send need no rule.
    """
    only_local_streams = [
        *(_load_argument(0), (_IF_EQUAL, 1, 0, _AF_UNIX), _REFUSE),
        *(_load_argument(1), (_AND, 0, 0, _SOCK_TYPE_MASK), (_IF_EQUAL, 1, 0, _SOCK_STREAM), _REFUSE, _ALLOW),
    ]
    rules = {call: [_REFUSE] for call in _ALWAYS_REFUSED}
    rules["socketpair"] = rules["socket"] = only_local_streams
    if not local_sockets:
        rules["socket"] = rules["connect"] = [_REFUSE]
    if not truncate:
        rules["truncate"] = [_REFUSE]
    if not new_groups:
        rules["setsid"] = rules["setpgid"] = [_REFUSE]
    # The filter cannot see clone3's flags. Told that it is missing, the C library falls back to clone.
    rules["clone3"] = [_NO_SUCH_CALL]
    rules["clone"] = [_load_argument(0), (_IF_ANY_BIT, 0, 1, _CLONE_NEWUSER), _REFUSE, _ALLOW]
    # Process 0 is the caller itself.
    rules["prlimit"] = [_load_argument(0), (_IF_EQUAL, 1, 0, 0), _REFUSE, _ALLOW]
    return _assemble(rules)


def referrals(*, shared_memory: bool) -> bytes:
    """The filter that hands calls to the clerk. Of all the ways to open a file, it picks those of shared memory."""
    rules = {call: [_ASK_CLERK] for call in ATTRIBUTE_CALLS}
    if shared_memory:
        rules |= {call: [_ASK_CLERK] for call in _SHARED_MEMORY_CALLS}
        for call, flags in (("open", 1), ("openat", 2)):
            carefully = (_IF_ANY_BIT, 0, 1, os.O_EXCL | os.O_NOFOLLOW)
            rules[call] = [_load_argument(flags), (_IF_ANY_BIT, 0, 2, os.O_RDWR), carefully, _ASK_CLERK, _ALLOW]
    return _assemble(rules)


def install_referrals(program: bytes) -> int | None:
    """Installs the filter from `referrals`, and returns the descriptor on which its calls arrive.

    Where the kernel gives no descriptor, the calls that change a file's attributes are refused instead.
    """
    for flags in (_NEW_LISTENER | _WAIT_KILLABLE, _NEW_LISTENER):
        try:
            return kernel.call("syscall", _number("seccomp"), _SET_MODE_FILTER, flags, _describe(program))
        except OSError:
            continue
    install(_assemble({call: [_REFUSE] for call in ATTRIBUTE_CALLS}))
    return None


def install(program: bytes) -> None:
    kernel.prctl(_PR_SET_SECCOMP, _MODE_FILTER, _describe(program))


def _describe(program: bytes) -> bytes:
    """The kernel's struct sock_fprog. It points into `program`, which must outlive it."""
    return struct.pack("HP", len(program) // 8, ctypes.c_void_p.from_buffer(ctypes.c_char_p(program)).value)
