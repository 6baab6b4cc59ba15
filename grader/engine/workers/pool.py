"""A pool of worker processes on this machine.

The standard library's pool fails every job when one worker dies, and its workers outlive a parent that is killed.
Here a dead worker costs one retry of one job, and a worker ends as soon as its standard input closes.
"""

import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass

from grader.base.values.evidence import Evidence
from grader.engine.judging.job import Job
from grader.engine.sandbox.isolation import Isolation
from grader.engine.workers.protocol import Finished, ThisProcess

_TRIES = 2
_START = (
    "import gc, sys; gc.set_threshold(150_000); sys.path[:] = sys.argv[1:]; "
    "from grader.engine.workers.pool_worker import serve; serve()"
)


class _Worker:
    """This end of one worker process, which starts with its first job. pool_worker.py is the other end."""

    def __init__(self, isolation: Isolation) -> None:
        self._isolation = isolation
        self._process: subprocess.Popen[bytes] | None = None
        self._suites_sent: set[int] = set()
        self._lock, self._dismissed = threading.Lock(), False

    def judge(self, job: Job) -> Evidence:
        """Has the process work on a job. If it dies, the job is tried again in a new one."""
        for _ in range(_TRIES):
            try:
                process = self._running()
                assert process.stdin and process.stdout
                # A suite is large, so a worker is sent each only once.
                number = id(job.suite)
                new_suite = None if number in self._suites_sent else job.suite
                self._suites_sent.add(number)
                pickle.dump((self._isolation, job.without_cases(), number, new_suite), process.stdin)
                process.stdin.flush()
                evidence: Evidence = pickle.load(process.stdout)
                return evidence
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                ending = self._let_go()
                if ending:
                    ending.wait()
        return Evidence(error="the worker process died each time that it took this submission", settled=False)

    def _running(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._dismissed:
                raise EOFError
            if not self._process:
                # It has a session of its own, so that Ctrl-C reaches only the parent, which then ends it.
                command, pipe = [sys.executable, "-c", _START, *sys.path], subprocess.PIPE
                self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
            return self._process

    def dismiss(self) -> "subprocess.Popen[bytes] | None":
        """Like `_let_go`, but no other process will start."""
        self._dismissed = True
        return self._let_go()

    def _let_go(self) -> "subprocess.Popen[bytes] | None":
        """Tells the process to end, even in the middle of a job. Returns it, if there is one, to be waited for."""
        with self._lock:
            process, self._process, self._suites_sent = self._process, None, set()
            if process:
                for pipe in filter(None, (process.stdin, process.stdout)):
                    with suppress(OSError):
                        pipe.close()
            return process


@dataclass(frozen=True)
class Pool(ThisProcess):
    """Workers that are `size` processes on this machine. They last for one call of `run`."""

    size: int

    def run(self, jobs: Sequence[Job]) -> Finished:
        workers = [_Worker(self.sandbox) for _ in range(self.size)]
        idle = queue.LifoQueue[_Worker]()
        for worker in workers:
            idle.put(worker)

        def work(index: int) -> tuple[int, Evidence]:
            worker = idle.get()
            try:
                return index, worker.judge(jobs[index])
            finally:
                idle.put(worker)

        threads = ThreadPoolExecutor(self.size)
        try:
            # No list of the futures is kept, so that each piece of evidence can go once it is scored.
            for future in as_completed([threads.submit(work, index) for index in range(len(jobs))]):
                yield future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            # Each takes a moment to close its sandboxes, so all are told before any is waited for.
            for process in [worker.dismiss() for worker in workers]:
                if process:
                    process.wait()
            threads.shutdown()
