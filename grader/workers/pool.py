"""A pool of worker processes on this machine.

The standard library's pool fails every job when one worker dies, and its workers outlive a parent that is killed.
Here a dead worker costs one retry of one job, and a worker ends as soon as its standard input closes.
"""

import pickle
import queue
import threading
from collections.abc import Callable, Sequence, Set
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field

from grader.domain.evidence import Evidence
from grader.domain.suite import Suite
from grader.judging.job import Job
from grader.sandbox.isolation import Isolation
from grader.workers.protocol import Finished, ThisProcess, nothing
from grader.workers.worker_process import WorkerProcess

_TRIES = 2


class _Worker:
    """This end of one worker process, which starts when it is first told something. pool_worker.py is the other."""

    def __init__(self, isolation: Isolation, process: WorkerProcess | None = None) -> None:
        self._isolation, self._process = isolation, process
        self._suite: Suite | None = None
        self._lock, self._dismissed = threading.Lock(), False

    def judge(self, job: Job, *, spare_core: bool) -> Evidence:
        for _ in range(_TRIES):
            try:
                # A suite is large, so a worker is sent it only once.
                new_suite = None if job.suite is self._suite else job.suite
                self._suite = job.suite
                process = self.tell("judge", job.without_cases(), new_suite, spare_core)
                assert process.stdout
                evidence: Evidence = pickle.load(process.stdout)
                return evidence
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self._end()
        return Evidence(error="the worker process died each time that it took this submission", settled=False)

    def tell(self, verb: str, *args: object) -> WorkerProcess:
        process = self._running()
        assert process.stdin
        pickle.dump((verb, self._isolation, *args), process.stdin)
        process.stdin.flush()
        return process

    def _running(self) -> WorkerProcess:
        with self._lock:
            if self._dismissed:
                raise EOFError
            self._process = self._process or WorkerProcess()
            return self._process

    def dismiss(self) -> None:
        self._dismissed = True
        self._end()

    def _end(self) -> None:
        with self._lock:
            process = self._process
            if process:
                self._process = self._suite = None
                process.close()


@dataclass(frozen=True)
class Pool(ThisProcess):
    size: int
    _early: list[_Worker] = field(default_factory=list, init=False)

    def start_early(self, languages: Set[str], process: WorkerProcess | None) -> None:
        """Has one worker start up, with its compilers, while this process is still making the jobs."""
        self._early.append(_Worker(self.sandbox, process))
        with suppress(OSError):
            self._early[-1].tell("rehearse", languages)

    def close(self) -> None:
        while self._early:
            self._early.pop().dismiss()

    def run(self, jobs: Sequence[Job], meanwhile: Callable[[], object] = nothing) -> Finished:
        workers = [*(_Worker(self.sandbox) for _ in range(self.size - len(self._early))), *self._early]
        self._early.clear()
        idle = queue.LifoQueue[_Worker]()
        for worker in workers:
            idle.put(worker)

        def work(index: int) -> tuple[int, Evidence]:
            worker = idle.get()
            try:
                return index, worker.judge(jobs[index], spare_core=len(jobs) < self.size)
            finally:
                idle.put(worker)

        threads = ThreadPoolExecutor(self.size)
        try:
            # No list of the futures is kept, so that each piece of evidence can go once it is scored.
            finished = as_completed([threads.submit(work, index) for index in range(len(jobs))])
            meanwhile()
            for future in finished:
                yield future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.dismiss()
            threads.shutdown()
