"""What the terminal lane asks of the connection to a program's keyboard and screen."""

from typing import Any, Protocol


class Connection(Protocol):
    child: Any
    """Pexpect's view of the screen."""

    def pieces(self, answer: bytes) -> list[bytes]:
        """What to send for an answer and its line break: a piece for each of the program's reads."""

    def send(self, data: bytes) -> None: ...

    def end_input(self) -> None:
        """Lets the next READS_AT_THE_END reads, at least, meet the end of the file."""

    def has_more(self) -> bool:
        """Whether a program that has ended left anything on the screen, if only its end."""

    def needs_answer(self) -> bool:
        """Asked when the launcher announces a read. False if an answer is already there for it."""

    def is_awaited(self, quiet: float, more_to_type: bool) -> bool:
        """Whether a program that has slept `quiet` seconds since its last answer waits in an unannounced read."""

    def close(self) -> None: ...
