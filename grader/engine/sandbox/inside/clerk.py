"""The calls that the warden makes on a program's behalf, because only a file's path says whether they are safe.

A seccomp filter sees no path, and Landlock does not cover a file's mode, owner and times. Yet every `shutil.copy`
ends in a chmod. So the filter holds such a call and hands it to the clerk, which opens the file that it names, sees
that this lies in the scratch folder, and changes the open file. The program cannot swap the path in between.

Under Landlock, /dev/shm is the whole machine's and stays shut, but multiprocessing keeps its locks there. The clerk
gives the program files of those names from a folder of the run's own. It lets other calls to open, link and unlink
go on to the kernel, where Landlock judges them as usual.
"""

import ctypes
import errno
import os
import struct

from . import kernel, seccomp

_RECEIVE, _SEND, _ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40182103
_NOTICE = struct.Struct("=QIIiIQ6q")
_GO_ON = 1
_AT_FDCWD, _AT_SYMLINK_NOFOLLOW, _AT_EMPTY_PATH = -100, 0x100, 0x1000
_LONGEST_PATH, _TWO_TIMES = 4096, 32
_SHARED_MEMORY = b"/dev/shm/"


class _Call:
    """The next system call that the filter has handed over. The program waits in it until `reply`."""

    def __init__(self, listener: int) -> None:
        notice = ctypes.create_string_buffer(_NOTICE.size)
        kernel.call("ioctl", listener, _RECEIVE, notice)
        self._listener = listener
        self._id, self._thread, _, number, _, _, *arguments = _NOTICE.unpack(notice.raw)
        self.name, self.arguments = _in_general_form(seccomp.name_of(number), arguments)

    def read(self, address: int, most: int) -> bytes:
        """Reads up to `most` bytes of the program's memory."""
        if address <= 0:
            raise OSError(errno.EFAULT, "no address")
        with open(f"/proc/{self._thread}/mem", "rb", buffering=0) as memory:
            return os.pread(memory.fileno(), most, address)

    def text(self, address: int) -> bytes:
        return self.read(address, _LONGEST_PATH).partition(b"\0")[0]

    def find(self, folder: int, address: int, flags: int) -> int:
        """Opens the file that the program means. With no path, that is the open file `folder` itself."""
        process, folder = b"/proc/%d/" % self._thread, ctypes.c_int(folder).value
        start = process + (b"cwd" if folder == _AT_FDCWD else b"fd/%d" % folder)
        path = self.text(address) if address else b""
        if not path:
            if address and not flags & _AT_EMPTY_PATH:
                raise OSError(errno.ENOENT, "an empty path")
            return os.open(start, os.O_PATH)
        if path.startswith(b"/proc/self/"):
            path = process + path.removeprefix(b"/proc/self/")
        follow = os.O_NOFOLLOW if flags & _AT_SYMLINK_NOFOLLOW else 0
        return os.open(os.path.join(start, path), os.O_PATH | follow)

    def give(self, fd: int) -> int:
        """Hands the program a copy of this open file, and returns the number that it has there."""
        request = struct.pack("=QIIII", self._id, 0, fd, 0, os.O_CLOEXEC)
        return kernel.call("ioctl", self._listener, _ADD_DESCRIPTOR, request)

    def reply(self, result: int = 0, error: int = 0, flags: int = 0) -> None:
        kernel.call("ioctl", self._listener, _SEND, struct.pack("=QqiI", self._id, result, -error, flags))


def _in_general_form(name: str, arguments: list[int]) -> tuple[str, list[int]]:
    """Rewrites a call in its newest form: chmod(path, mode) becomes fchmodat2(AT_FDCWD, path, mode, 0)."""
    first, second, third = arguments[:3]
    forms = {
        "chmod": ("fchmodat2", [_AT_FDCWD, first, second, 0]),
        "fchmod": ("fchmodat2", [first, 0, second, 0]),
        "fchmodat": ("fchmodat2", [first, second, third, 0]),
        "chown": ("fchownat", [_AT_FDCWD, first, second, third, 0]),
        "lchown": ("fchownat", [_AT_FDCWD, first, second, third, _AT_SYMLINK_NOFOLLOW]),
        "fchown": ("fchownat", [first, 0, second, third, 0]),
        "open": ("openat", [_AT_FDCWD, first, second]),
        "link": ("linkat", [_AT_FDCWD, first, _AT_FDCWD, second]),
        "unlink": ("unlinkat", [_AT_FDCWD, first]),
    }
    return forms.get(name, (name, arguments))


class Clerk:
    """Answers the calls of one sandbox's programs. `user` is whom they run as, if not as the warden's own user."""

    def __init__(self, scratch: str, shared: str, user: int | None) -> None:
        self._scratch, self._shared, self._user = scratch, os.fsencode(shared), user

    def answer(self, listener: int) -> None:
        """Serves the next call. Its program may be ended at any moment, and then needs no reply."""
        self._act_as(self._user)
        try:
            call = _Call(listener)
            try:
                if call.name in seccomp.ATTRIBUTE_CALLS:
                    self._change_attributes(call)
                else:
                    self._use_shared_memory(call)
            except OSError as error:
                call.reply(error=error.errno or errno.EPERM)
        except OSError:
            pass
        finally:
            self._act_as(0)

    def _act_as(self, user: int | None) -> None:
        if self._user is not None and user is not None:
            kernel.use_files_as(user, dies_with_parent=os.getpid() == 1)

    def _change_attributes(self, call: _Call) -> None:
        folder, address, value, *rest = call.arguments
        flags = rest[1] if call.name == "fchownat" else rest[0]
        fd = call.find(folder, address, flags)
        try:
            # This name stands for the very file that was opened, even if that is a link.
            file = f"/proc/self/fd/{fd}"
            if not os.readlink(file).startswith(self._scratch + "/"):
                raise OSError(errno.EPERM, "outside the scratch folder")
            if call.name == "fchmodat2":
                os.chmod(file, value & 0o1777)
            elif call.name == "fchownat":
                kernel.call("chown", file.encode(), value, rest[0])
            else:
                times = call.read(value, _TWO_TIMES).ljust(_TWO_TIMES, b"\0") if value else None
                kernel.call("utimensat", _AT_FDCWD, file.encode(), times, 0)
        finally:
            os.close(fd)
        call.reply()

    def _use_shared_memory(self, call: _Call) -> None:
        path = self._private_path(call, call.arguments[1])
        if not path:
            call.reply(flags=_GO_ON)
        elif call.name == "openat":
            wishes = call.arguments[2] & (os.O_CREAT | os.O_EXCL | os.O_TRUNC)
            fd = os.open(path, os.O_RDWR | os.O_NOFOLLOW | wishes, 0o600)
            try:
                call.reply(call.give(fd))
            finally:
                os.close(fd)
        elif call.name == "linkat":
            new_path = self._private_path(call, call.arguments[3])
            if not new_path:
                raise OSError(errno.EXDEV, "a link out of /dev/shm")
            os.link(path, new_path)
            call.reply()
        else:
            os.unlink(path)
            call.reply()

    def _private_path(self, call: _Call, address: int) -> bytes | None:
        """The run's own file for a path directly under /dev/shm, and None for any other path."""
        try:
            path = call.text(address)
        except OSError:
            return None
        name = path.removeprefix(_SHARED_MEMORY)
        if not path.startswith(_SHARED_MEMORY) or b"/" in name or name in (b"", b".", b".."):
            return None
        return os.path.join(self._shared, name)
