"""The warm lane: one long-lived runtime for a submission, with fresh program state for each case."""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace

from grader.base.errors import GraderFault
from grader.base.values.case import Input
from grader.base.values.transcript import Transcript
from grader.engine.running.run import Run
from grader.engine.running.wire import READS_AT_THE_END, Recorder, arguments
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.service import NoReply, Service, pack, unpack

# Reports take room beside the output that they carry.
_FRAMING = 8
_SECONDS_BETWEEN_LOOKS = 0.25


def run_warm(
    box: Box, command: Command, inputs: Sequence[Input], patience: Callable[[], float], seed: int | None = None
) -> Generator[Run | None, None, None]:
    """Runs the inputs in order until the runtime ends, which it does after a case that it cannot recover from.

    At least one result comes. None stands for a first case that took the runtime down with it. `patience` gives the
    share of the CPU and wall limits that the next case may use. `seed` is the suite's, for a program that uses chance.
    """
    command = replace(command, argv=(*command.argv, str(box.limits.output)))
    with closing(Service(box, command, pack(*(_request(input, command, seed) for input in inputs)))) as runtime:
        meter, limits = runtime.meter, box.limits
        try:
            runtime.receive(0)
        except NoReply:
            raise GraderFault(f"the runtime did not start: {runtime.errors() or 'it gave no reason'}") from None
        spent = looked = 0.0
        for number in range(len(inputs)):
            share = patience()
            meter.cpu_limit, meter.wall_limit = limits.cpu * share, limits.wall * share
            try:
                recorder = Recorder()
                for report in unpack(runtime.receive(limits.output * _FRAMING)):
                    recorder.take(report[:1], report[1:])
                transcript = recorder.with_files(inputs[number], command.files)
            except NoReply as no_reply:
                if no_reply.limit:
                    yield Run(Transcript(ending="stopped", limit=no_reply.limit), meter.cpu + meter.asleep)
                elif not number:
                    yield None
                return
            # The cost of quick cases is only known in bulk, so it falls on whichever one is next after a look.
            if time.monotonic() - looked > _SECONDS_BETWEEN_LOOKS:
                meter.look()
                looked = time.monotonic()
            cost, spent = max(0, meter.usage.cpu - spent), max(spent, meter.usage.cpu)
            yield Run(transcript, cost + meter.asleep, lasted=meter.cpu + meter.asleep)


def _request(input: Input, command: Command, seed: int | None) -> bytes:
    """Packs one case as the warm launchers read it.

    A request has four parts: the answers, the arguments, the files, and how many reads may meet the end of the input. A
    fifth, which most cases lack, has the seed, whether to report the files, and any whole input.
    """
    given: dict[str, bytes | str] = {**command.files, **input.files}
    files = (field for item in given.items() for field in item)
    reads_at_the_end = READS_AT_THE_END if input.ends else 0
    request = pack(pack(*input.answers), pack(*arguments(input)), pack(*files), str(reads_at_the_end))
    if seed is None and input.stdin is None and not input.writes:
        return request
    extras = ["" if seed is None else str(input.seed(seed)), "files" if input.writes else ""]
    if input.stdin is not None:
        extras.append(input.stdin)
    return request + pack(pack(*extras))
