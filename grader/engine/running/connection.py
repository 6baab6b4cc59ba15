"""What the terminal lane asks of the connection to a program's keyboard and screen."""

from typing import Any, Protocol


class Connection(Protocol):
    """A started program's standard input and output. Making one starts the program."""

    child: Any
    """Pexpect's view of the screen."""

    def pieces(self, answer: bytes) -> list[bytes]:
        """Splits an answer and its line break into the pieces to send, one for each of the program's reads."""

    def send(self, data: bytes) -> None: ...

    def end_input(self) -> None:
        """Lets the next READS_AT_THE_END reads, at least, meet the end of the file."""

    def has_more(self) -> bool:
        """Whether a program that has ended left anything to read on the screen, be it only the end of the file."""

    def needs_answer(self) -> bool:
        """Whether a read that the launcher has announced needs an answer. False if one is already there for it."""

    def is_awaited(self, quiet: float, more_to_type: bool) -> bool:
        """Whether a program that has slept `quiet` seconds since its last answer waits in an unannounced read."""

    def close(self) -> None: ...
