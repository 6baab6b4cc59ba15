"""The life of one of the pool's workers. Its sandboxes end their programs as soon as it is gone."""

import gc
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from grader.judging.job import Job
from grader.sandbox.isolation import Isolation
from grader.sandbox.probing import KINDS
from grader.workers.rehearsal import rehearse


def serve(likely_language: str | None) -> None:
    """Reads requests from standard input, and writes the evidence of each job to standard output, all pickled.

    A request is ("judge", isolation, job, suite, spare_core), where a suite of None means the last one that was sent,
    or else ("rehearse", isolation, languages). The jobs run in a thread, so that the end of the input is noticed during
    one.
    """
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A checker may print.
    busy = threading.Event()

    def work(job: Job, isolation: Isolation, spare_core: bool) -> None:
        try:
            reply = pickle.dumps(judge(job, isolation, spare_core=spare_core))
            busy.clear()
            replies.write(reply)
            replies.flush()
        except BaseException:
            os._exit(1)

    # One thread for all jobs: a sandbox, and so the compiler's, lasts only as long as the thread that made it.
    with ThreadPoolExecutor(1) as thread, suppress(EOFError, pickle.UnpicklingError):
        # A compiler is used for a job only if its sandbox turns out to be the one that the job asks for.
        rehearsals = [thread.submit(rehearse, Isolation(KINDS[0]), likely_language)] if likely_language else []
        # The rest of the engine loads while that compiler starts.
        from grader.judging.judge import judge

        try:
            while True:
                verb, isolation, *args = pickle.load(sys.stdin.buffer)
                if verb == "rehearse":
                    (languages,) = args
                    if likely_language not in languages:
                        rehearsals += [thread.submit(rehearse, isolation, name) for name in sorted(languages)]
                    continue
                # A job does not wait for a rehearsal that has yet to begin, which may be of another language.
                while rehearsals:
                    rehearsals.pop().cancel()
                job, new_suite, spare_core = args
                if new_suite:
                    suite = new_suite
                    gc.freeze()
                busy.set()
                thread.submit(work, replace(job, suite=suite), isolation, spare_core)
        finally:
            if busy.is_set():
                os._exit(1)
