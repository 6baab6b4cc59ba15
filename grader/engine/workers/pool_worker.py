"""The main loop of a worker process of the pool. Its sandboxes end their programs as soon as it is gone."""

import gc
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from grader.base.values.suite import Suite
from grader.engine.judging.job import Job
from grader.engine.sandbox.isolation import Isolation
from grader.engine.workers.work import work_on


def serve() -> None:
    """Reads requests from standard input, and writes the evidence of each job to standard output, all pickled.

    A request holds the isolation, the job, the number of its suite, and that suite unless it was sent before. The jobs
    run in a thread, so that the end of the input is noticed during one.
    """
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A checker may print.
    busy = threading.Event()
    suites: dict[int, Suite] = {}

    def work(job: Job, isolation: Isolation) -> None:
        try:
            reply = pickle.dumps(work_on(job, isolation))
            busy.clear()
            replies.write(reply)
            replies.flush()
        except BaseException:
            os._exit(1)

    # One thread for all jobs: a sandbox, and so the compiler's, lasts only as long as the thread that made it.
    with ThreadPoolExecutor(1) as thread, suppress(EOFError, pickle.UnpicklingError):
        try:
            while True:
                isolation, job, number, new_suite = pickle.load(sys.stdin.buffer)
                if new_suite:
                    suites[number] = new_suite
                    gc.freeze()
                busy.set()
                thread.submit(work, replace(job, suite=suites[number]), isolation)
        finally:
            if busy.is_set():
                os._exit(1)
