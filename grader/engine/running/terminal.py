"""The terminal lane: a fresh process on a pseudo-terminal, or else on pipes, answered as a person would answer it."""

import secrets
import signal
import time
from contextlib import closing, suppress
from dataclasses import replace

import pexpect

from grader.base.errors import GraderFault
from grader.base.values.case import Input
from grader.engine.running.connection import Connection
from grader.engine.running.locating import Locator
from grader.engine.running.playing import Player
from grader.engine.running.run import Run
from grader.engine.running.wire import READS_AT_THE_END, Recorder
from grader.engine.sandbox.box import Box, Command
from grader.engine.sandbox.meter import TICK, Meter
from grader.engine.sandbox.streams import Spool
from grader.engine.sandbox.supervisor import Usage

_CPU_SIGNAL = getattr(signal, "SIGXCPU", None)
# What pexpect met, by its place in the list that `_listen` gives it.
_CLOSED, _NOTHING_YET = 1, 2


def run_in_terminal(box: Box, command: Command, input: Input, locator: Locator, player: Player | None = None) -> Run:
    mark = secrets.token_hex(8)
    command = replace(command, argv=(*command.argv, mark))
    with closing(Spool()) as errors, closing(_start(box, command, input, errors.fd)) as connection:
        run = _Session(box, command, connection, errors, mark, input).run(locator, player)
    return replace(run, cost=run.cost + player.cost) if player else run


def _start(box: Box, command: Command, input: Input, errors: int) -> Connection:
    if input.stdin is not None:
        from grader.engine.running.redirection import Redirection

        return Redirection(box, command, input, errors)
    if box.on_pipes:
        from grader.engine.running.pipes import Pipes

        return Pipes(box, command, input, errors)
    from grader.engine.running.pseudoterminal import Pseudoterminal

    return Pseudoterminal(box, command, input, errors)


class _Session:
    """One run, from the launcher's first report to the program's end.

    Reports come on the screen itself, among the output: the mark, a tag, some text in hexadecimal, and BEL. So the
    session listens for the mark and for BEL in turn. A program that prints "N: ", reads, and prints 9 shows

        <mark>b<BEL>  N:   <mark>r<BEL>  9

    and the next answer is typed at the "r". Every tick the meter is asked whether the program has ended, has passed a
    limit, or sleeps in a read that its launcher did not announce.
    """

    def __init__(self, box: Box, command: Command, connection: Connection, errors: Spool, mark: str, input: Input):
        self._box, self._connection, self._errors, self._child = box, connection, errors, connection.child
        self._command, self._input = command, input
        self._player: Player | None = None
        self._child.delayafterread = None
        self._mark, self._answers = f"\x1b_{mark}".encode(), list(input.answers)
        self._input_ends, self._reads_at_the_end = input.ends, 0
        self._rest_of_answer: list[bytes] = []
        self._meter = Meter(box, command, box.limits.cpu, box.limits.wall)
        self._recorder = Recorder()
        self._begun = self._closed = self._over = self._in_report = False
        self._printed = self._errors_read = self._looks_blocked = 0
        self._asleep_at_answer = 0.0

    def run(self, locator: Locator, player: Player | None) -> Run:
        self._player = player
        try:
            while not self._over and not self._recorder.limit:
                self._listen()
                if self._closed or self._meter.due():
                    self._look()
            if self._can_be_located():
                return self._located(locator)
            if self._input.writes and not self._recorder.limit:
                self._take_files()
        finally:
            usage = self._box.stop()
        self._finish(usage)
        transcript = self._recorder.with_files(self._input, self._command.files)
        if not self._begun:
            said = (transcript.errors or transcript.output).strip()[:500]
            end = f"it ended with status {usage.status}"
            if transcript.limit:
                end = f"it passed the {transcript.limit} limit"
            raise GraderFault(f"the runtime did not start: {said or end}")
        cost = usage.cpu + self._meter.asleep
        return Run(transcript, cost, lasted=cost)

    def _take_files(self) -> None:
        files = self._box.files()
        if files is None:
            self._recorder.limit = "disk"
        else:
            self._recorder.files = files

    def _can_be_located(self) -> bool:
        can_answer = self._begun and not self._closed and not self._box.on_pipes
        return can_answer and self._recorder.limit in ("cpu", "wall", "output")

    def _located(self, locator: Locator) -> Run:
        """The run ends here, for its transcript and its cost. The program lives a little longer, to say where it is."""
        self._take_unmatched_output()
        self._take_errors()
        cost = self._box.poll().cpu + self._meter.asleep
        place = locator.locate(self._box, self._command, self._child, self._mark)
        return Run(replace(self._recorder.transcript(), stopped_at=place), cost, lasted=cost)

    def _listen(self) -> None:
        """Takes output up to the next report or the end of it, for one tick at most."""
        if self._closed:
            time.sleep(0.001)
            return
        outcome = self._child.expect_exact(
            [b"\x07" if self._in_report else self._mark, pexpect.EOF, pexpect.TIMEOUT], TICK
        )
        heard: bytes = self._child.before or b""
        # A flood on standard error must not end the run before the launcher's first report has been read.
        errors = self._errors.size() if self._begun else 0
        if self._printed + len(heard) + errors > self._box.limits.output:
            self._recorder.take(b"l", b"")
        if outcome == _NOTHING_YET:
            return
        self._closed = outcome == _CLOSED
        self._printed += len(heard)
        if self._in_report:
            self._report(heard)
        elif self._reads_at_the_end <= READS_AT_THE_END:
            self._recorder.take(b"o", heard)
        self._in_report = not self._in_report

    def _report(self, report: bytes) -> None:
        tag = report[:1]
        self._take_errors()
        if tag == b"b":
            self._begun, self._asleep_at_answer = True, self._meter.asleep
        elif tag == b"r":
            self._serve_announced_read()
        elif tag in (b"v", b"a", b"k", b"c", b"m"):
            with suppress(ValueError):
                self._recorder.take(tag, bytes.fromhex(report[1:].decode()))

    def _take_errors(self) -> None:
        data = self._errors.head(self._box.limits.output)
        self._recorder.take(b"e", data[self._errors_read :])
        self._errors_read = len(data)

    def _serve_announced_read(self) -> None:
        if self._recorder.met_end:
            self._reads_at_the_end += 1
            if self._reads_at_the_end > READS_AT_THE_END:
                self._refuse_read()
        elif not self._over and self._connection.needs_answer():
            self._answer()

    def _answer(self) -> None:
        """Gives a waiting read the rest of a long answer, or else the next answer, or else the end of the input."""
        self._looks_blocked, self._asleep_at_answer = 0, self._meter.asleep
        if self._player and not self._answers and not self._rest_of_answer:
            self._ask_player(self._player)
        if self._answers and not self._rest_of_answer:
            answer = self._answers.pop(0).encode()
            self._recorder.take(b"t", answer)
            self._rest_of_answer = self._connection.pieces(answer)
        if self._rest_of_answer:
            self._connection.send(self._rest_of_answer.pop(0))
        elif self._input_ends and not self._recorder.met_end:
            self._recorder.take(b"z", b"")
            self._reads_at_the_end = 1
            self._connection.end_input()
        else:
            self._refuse_read()

    def _ask_player(self, player: Player) -> None:
        if player.has_given_up or self._recorder.limit:
            return
        began = time.monotonic()
        answer = player.answer(self._recorder.transcript())
        self._meter.excuse(time.monotonic() - began)
        if answer is None:
            self._player, self._input_ends = None, True
        else:
            self._answers.append(answer)

    def _refuse_read(self) -> None:
        self._recorder.wants_input = self._over = True

    def _look(self) -> None:
        limit = self._meter.look()
        usage = self._meter.usage
        if usage.status is not None:
            self._recorder.status, self._over = usage.status, True
        elif limit:
            self._recorder.limit = self._recorder.limit or limit
        elif self._begun and not usage.busy and not self._closed and not self._over:
            self._serve_unannounced_read()

    def _serve_unannounced_read(self) -> None:
        """Answers a program that reads around the launcher, as Java's Console does on a terminal."""
        more_to_type = bool(self._answers or self._rest_of_answer or self._input_ends or self._player)
        awaited = self._connection.is_awaited(self._meter.asleep - self._asleep_at_answer, more_to_type)
        waiting = awaited and self._mark not in self._child.buffer and not self._in_report
        self._looks_blocked = self._looks_blocked + 1 if waiting else 0
        if self._looks_blocked >= 2:
            self._take_unmatched_output()
            self._take_errors()
            self._answer()

    def _take_unmatched_output(self) -> None:
        self._child.expect(rb"(?s).*", 0)
        heard = self._child.after
        if isinstance(heard, bytes) and not self._in_report:
            self._printed += len(heard)
            self._recorder.take(b"o", heard.partition(self._mark)[0][: self._box.limits.output])

    def _finish(self, usage: Usage) -> None:
        """Every process is gone, so whatever the terminal still holds can be read to its end."""
        self._over, recorder, limits = True, self._recorder, self._box.limits
        while not self._closed and recorder.limit != "output" and self._connection.has_more():
            self._listen()
        if not self._closed:
            self._take_unmatched_output()
        self._take_errors()
        if recorder.status is not None and not recorder.limit:
            # The kernel's own limits end a program that outruns the meter.
            if usage.cpu > limits.cpu or -recorder.status == _CPU_SIGNAL:
                recorder.limit = "cpu"
            elif usage.disk >= limits.disk:
                recorder.limit = "disk"
