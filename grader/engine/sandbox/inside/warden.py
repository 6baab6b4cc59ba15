"""Starts, measures and ends the programs of one sandbox, at the word of the grader on standard input.

It knows no expected answer and reaches no verdict. When the grader goes away, by whatever means, the socket closes
and the warden ends every process and removes its folders.
"""

import _socket
import contextlib
import os
import resource
import select
import signal
import sys
import time

from . import channel, folders, kernel, processes
from .clerk import Clerk
from .confinement import Confinement

# Importing typing would add a tenth to the start of every sandbox.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class Warden:
    """The state of one sandbox, and a method for each of the grader's commands. Each returns the text of its reply.

    `root` holds the program. A run may write to `scratch`, and to `shared`, which it knows as /dev/shm.
    """

    def __init__(self, setup: "dict[str, Any]") -> None:
        self.kind: str = setup["kind"]
        self.user: int | None = setup["user"]
        self.root: str = setup["root"]
        self.scratch: str = setup["scratch"]
        self.shared: str = setup["shared"]
        self.prefix: list[str] = setup["prefix"]
        self.pid = 0
        self.status: int | None = None
        self.cpu = 0.0
        self.listener: int | None = None
        os.umask(0o022)
        kernel.guard_self()
        if self.kind != "bubblewrap":
            folders.make_private(os.path.dirname(self.root), self.user)
        folders.make_private(self.shared, self.user)
        self.load(setup["files"])
        self.first_scheduling = processes.scheduling_settings() if self.kind == "bubblewrap" else None
        self.confinement = Confinement(self.kind, [*setup["visible"], self.root], setup["hidden"], self.scratch)
        self.clerk = Clerk(self.scratch, self.shared, self.user)
        self.needs_search = self.kind == "landlock" and not all(map(folders.open_to_all, setup["visible"]))

    def obey(self, verb: str, subject: "Any", fds: list[int]) -> str:
        if verb == "start":
            return self.start(subject, fds)
        if verb == "load":
            return self.load(subject)
        if verb == "files":
            return self.files(subject)
        return {"poll": self.poll, "signal": self.send_signal, "stop": self.stop, "clear": self.clear}[verb]()

    def load(self, files: dict[str, bytes]) -> str:
        folders.lay_out(self.root, files, self.scratch, self.user)
        return ""

    def clear(self) -> str:
        """Removes the program, and says whether the sandbox is fit for someone else's."""
        self.stop()
        os.chmod(self.root, 0o700)
        folders.empty(self.root)
        return "as-new" if processes.scheduling_settings() == self.first_scheduling else "changed"

    def start(self, run: "dict[str, Any]", fds: list[int]) -> str:
        folders.write(self.scratch, run["files"], self.user)
        self.status, self.cpu = None, 0.0
        if self.user is None and not processes.counted_apart(self.kind):
            run["processes"] = 4 * run["processes"] + processes.count_own()
        if self.prefix:
            run["argv"] = [*self.prefix, "-D", f"TERMINAL={_terminal_name(fds[0])}", *run["argv"]]
        ruleset = self.confinement.prepare(fds)
        ours, theirs = _socket.socketpair()
        self.pid = os.fork()
        if not self.pid:
            self._exec_program(run, fds, ruleset, theirs)
        for fd in (*fds, theirs.detach()):
            os.close(fd)
        with contextlib.closing(ours):
            self._await_exec(ours)
        return ""

    def _await_exec(self, child: _socket.socket) -> None:
        """Waits until the forked child has started the program, and raises OSError with its reason if it cannot.

        The child may first send the clerk's listener. Its end of the socket closes as the program starts.
        """
        problem, fds = channel.receive(child, 4096)
        if fds:
            self.listener = fds[0]
            problem = child.recv(4096)
        if problem:
            raise OSError(problem.decode(errors="replace"))

    def _exec_program(
        self, run: "dict[str, Any]", fds: list[int], ruleset: int | None, warden: _socket.socket
    ) -> "NoReturn":
        """Turns the forked child into the program: sets its streams, user, limits and walls, and then executes it."""
        try:
            os.setsid()
            for target, fd in enumerate(fds):
                os.dup2(fd, target)
            os.chdir(self.scratch)
            for number in (signal.SIGINT, signal.SIGPIPE):
                signal.signal(number, signal.SIG_DFL)
            if self.user is not None:
                kernel.become(self.user, keep_search=self.needs_search)
            _limit(resource.RLIMIT_CORE, 0)
            _limit(resource.RLIMIT_NOFILE, 4096)
            _limit(resource.RLIMIT_CPU, run["cpu"])
            _limit(resource.RLIMIT_FSIZE, run["file_size"])
            _limit(resource.RLIMIT_NPROC, run["processes"])
            listener = self.confinement.enter(ruleset)
            if listener is not None:
                channel.send_file(warden, listener)
            if sys.platform == "linux":
                _limit(resource.RLIMIT_DATA, run["data"])
            os.execve(run["argv"][0], run["argv"], run["env"])
        except BaseException as error:
            warden.sendall(f"cannot start {run['argv'][0]}: {error}".encode(errors="replace"))
        finally:
            os._exit(127)

    def serve_calls_until_asked(self, grader: _socket.socket) -> None:
        """Lets the clerk answer the program's calls until the grader sends its next command.

        The clerk's time counts as the program's, as it would if the kernel had done the work.
        """
        if self.listener is None:
            return
        watch = select.poll()
        watch.register(grader, select.POLLIN)
        watch.register(self.listener, select.POLLIN)
        while True:
            events = dict(watch.poll())
            if events.get(self.listener, 0) & select.POLLIN:
                began = time.process_time()
                self.clerk.answer(self.listener)
                self.cpu += time.process_time() - began
            elif self.listener in events:
                return  # The run has no process left.
            if grader.fileno() in events:
                return

    def poll(self) -> str:
        self._reap()
        cpu, memory, tasks, busy = processes.measure(self.pid, os.getpid())
        status = "-" if self.status is None else self.status
        return f"{status} {self.cpu + cpu} {memory} {tasks} {int(busy)} {self._disk_used()}"

    def send_signal(self) -> str:
        # Once the process has been collected, its id may be another's.
        if self.pid and self.status is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(self.pid, signal.SIGURG)
        return ""

    def files(self, most: int) -> str:
        """Ends the run, and lists the scratch folder's files. A reply is one line, so they are in hexadecimal."""
        self.kill()
        files = folders.read(self.scratch, most)
        if files is None:
            return "too-large"
        return " ".join(f"{name.hex()}:{content.hex()}" for name, content in files.items())

    def stop(self) -> str:
        self.kill()
        if self.listener is not None:
            os.close(self.listener)
            self.listener = None
        used = self._disk_used()
        folders.empty(self.scratch)
        folders.empty(self.shared)
        return f"{self.status} {self.cpu} 0 0 0 {used}"

    def _disk_used(self) -> int:
        return folders.size(self.scratch) + folders.size(self.shared)

    def kill(self) -> None:
        """Kills the run's processes until none is left, since one may fork as it is being ended.

        In a namespace, the id -1 stands for all of them.
        """
        while self.pid:
            for pid in [-1] if os.getpid() == 1 else [-self.pid, *processes.descendants(os.getpid())]:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.kill(pid, signal.SIGKILL)
            if not (self._reap_one(0) and self._reap()):
                self.pid = 0

    def _reap(self) -> bool:
        """Collects the children that have ended. False when none is left."""
        while pid := self._reap_one(os.WNOHANG):
            if pid < 0:
                return True
        return False

    def _reap_one(self, flags: int) -> int:
        """Collects one child that has ended, and returns its id. It is -1 if all still run, and 0 if there are none."""
        try:
            pid, status, usage = os.wait4(-1, flags)
        except ChildProcessError:
            return 0
        if not pid:
            return -1
        self.cpu += usage.ru_utime + usage.ru_stime
        if pid == self.pid:
            self.status = os.waitstatus_to_exitcode(status)
        return pid


def _limit(which: int, value: int) -> None:
    hard = resource.getrlimit(which)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(which, (value, value))


def _terminal_name(fd: int) -> str:
    return os.ttyname(fd) if os.isatty(fd) else os.devnull


def main() -> None:
    # With no handler, the first process of a namespace cannot be signalled from inside it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    grader = _socket.socket(fileno=os.dup(0))
    warden = setup = None
    try:
        setup = channel.receive_message(grader)[0]
        warden = Warden(setup)
        reply = ""
        while True:
            grader.sendall(f"ok {reply}\n".encode())
            warden.serve_calls_until_asked(grader)
            (verb, subject), fds = channel.receive_message(grader)
            reply = warden.obey(verb, subject, fds)
    except ConnectionError:
        pass
    except OSError as error:
        with contextlib.suppress(OSError):
            grader.sendall(f"failed {error}\n".encode(errors="replace"))
    finally:
        if warden:
            warden.kill()
        if setup and setup["kind"] != "bubblewrap":
            folders.remove(os.path.dirname(setup["root"]))
        os._exit(0)
