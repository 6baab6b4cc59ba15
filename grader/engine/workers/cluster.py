"""Jobs on dask.distributed workers, which share nothing with this machine but the grader's version."""

import asyncio
import pickle
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any

from grader.base.disk.engine_digest import engine_digest
from grader.base.errors import GraderFault, InputError
from grader.base.values.evidence import Evidence
from grader.engine.judging.job import Job
from grader.engine.sandbox.isolation import Isolation
from grader.engine.sandbox.probing import choose
from grader.engine.workers.protocol import Finished, local_toolchain
from grader.engine.workers.work import work_on

_ROUNDS = 3
_SECONDS_WITHOUT_WORKERS = 60


def _checked_isolation(engine: str) -> Isolation:
    """Chooses this worker's sandbox. Raises GraderFault if it has none, or has another version of the grader."""
    if engine != engine_digest():
        raise GraderFault("it has another version of the grader")
    return choose()


def _describe_worker(engine: str) -> tuple[str, str]:
    """Runs on a worker, and returns its kind of sandbox and its toolchain. It raises if the worker may not grade."""
    isolation = _checked_isolation(engine)
    return isolation.kind, local_toolchain(isolation)


def _work(job: bytes, suite: bytes, engine: str) -> Evidence:
    """Runs one job on a worker. The arguments come pickled, or Dask would take them apart in search of tasks."""
    isolation = _checked_isolation(engine)
    return work_on(replace(pickle.loads(job), suite=pickle.loads(suite)), isolation)


class Cluster:
    """The Workers of a Dask scheduler. `refusals` says, for each worker that may not grade, why not."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "--scheduler needs the cluster extra. In the checkout, run: pip install '.[cluster]'"
            ) from None
        self._dask: Any = distributed
        try:
            with ThreadPoolExecutor(1) as thread:  # This one may have an event loop already, as in a notebook.
                thread.submit(asyncio.run, self._greet(address)).result()
            self._client = self._dask.Client(address, set_as_default=False, direct_to_workers=False)
        except (OSError, ValueError, TypeError, RuntimeError, AssertionError) as error:
            raise InputError(f"Cannot reach a scheduler at {address}: {str(error) or 'no answer'}") from None
        self.refusals: dict[str, str] = {}
        try:
            with suppress(TimeoutError):
                self._client.wait_for_workers(1, timeout=_SECONDS_WITHOUT_WORKERS)
            self._fit = self._fit_workers()
            if not self._fit:
                raise GraderFault(self._why_no_worker())
        except BaseException:
            self.close()
            raise

    async def _greet(self, address: str) -> None:
        """Makes sure that a scheduler answers.

        Dask's client waits for ever on another port, such as the dashboard's.
        """
        from dask import config, utils

        patience = utils.parse_timedelta(config.get("distributed.comm.timeouts.connect"))
        security = self._dask.Security().get_connection_args("client")
        (await asyncio.wait_for(self._dask.comm.connect(address, **security), patience + 1)).abort()

    def _fit_workers(self) -> dict[str, tuple[str, str]]:
        """The workers that may grade, each with its sandbox and toolchain. The others go into `refusals`."""
        answers = self._client.run(_describe_worker, engine_digest(), on_error="return")
        self.refusals = {worker: str(answer) for worker, answer in answers.items() if isinstance(answer, Exception)}
        return {worker: answer for worker, answer in answers.items() if worker not in self.refusals}

    def _why_no_worker(self) -> str:
        reasons = "; ".join(f"{worker} refuses the work: {why}" for worker, why in self.refusals.items())
        return f"the cluster has no worker that can grade ({reasons or 'none is connected'})"

    def isolation(self) -> str:
        return ", ".join(sorted({kind for kind, _ in self._fit.values()}))

    def toolchain(self) -> str:
        return "; ".join(sorted({toolchain for _, toolchain in self._fit.values()}))

    def run(self, jobs: Sequence[Job]) -> Finished:
        """Runs the jobs in a few rounds. A job that no round finishes gets an error as its evidence.

        Dask moves a lost worker's jobs by itself. A further round takes those that were refused or given up.
        """
        left = dict.fromkeys(range(len(jobs)), "no worker finished it")
        try:
            for _ in range(_ROUNDS):
                if not left:
                    break
                workers = list(self._fit_workers())
                if not workers:
                    raise GraderFault(self._why_no_worker())
                yield from self._round(jobs, left, workers)
        except (OSError, GraderFault) as error:
            left = dict.fromkeys(left, str(error))
        for index, why in left.items():
            yield index, Evidence(error=f"the cluster did not judge it: {why}", settled=False)

    def _round(self, jobs: Sequence[Job], left: dict[int, str], workers: list[str]) -> Finished:
        """Submits every job that is left, and yields the evidence as it comes.

        `left` maps the index of each job that has no evidence yet to the reason. A job that ends is taken out.
        """
        # Each suite is a task of its own, so that it travels once, and is made again if its worker is lost.
        # Workers that join later may help, unless one that refuses is there: being idle, it would take every job.
        place = {"workers": workers, "allow_other_workers": not self.refusals, "pure": False}
        distinct = {id(job.suite): job.suite for job in jobs}
        suites = {key: self._client.submit(bytes, pickle.dumps(suite), **place) for key, suite in distinct.items()}
        pending = {}
        for index in left:
            job, suite = pickle.dumps(jobs[index].without_cases()), suites[id(jobs[index].suite)]
            pending[self._client.submit(_work, job, suite, engine_digest(), **place)] = index
        worker_seen_at = time.monotonic()
        while pending:
            with suppress(TimeoutError, self._dask.client.FuturesCancelledError), self._client.as_current():
                self._dask.wait(list(pending), timeout=1, return_when="FIRST_COMPLETED")
            for future in [future for future in pending if future.done()]:
                index = pending.pop(future)
                try:
                    evidence = future.result(timeout=_SECONDS_WITHOUT_WORKERS)
                except Exception as error:
                    left[index] = str(error)
                else:
                    del left[index]
                    yield index, evidence
            if self._client.status != "running":
                raise GraderFault("the scheduler was lost")
            usable = workers if self.refusals else None
            if self._client.nthreads(usable):
                worker_seen_at = time.monotonic()
            elif time.monotonic() - worker_seen_at > _SECONDS_WITHOUT_WORKERS:
                raise GraderFault("every worker was lost")

    def close(self) -> None:
        self._client.close()
