"""What Java's launchers are told about one program."""

from dataclasses import dataclass
from typing import Literal

from grader.engine.languages.protocol import Lane


@dataclass(frozen=True, kw_only=True)
class JavaSettings:
    mode: Literal["run", "call"]
    """Whether the launcher runs `main`, or calls the methods that a case names."""
    main_class: str
    shares_loader: bool
    """Whether the warm lane may keep one class loader for all cases."""

    def arguments(self, lane: Lane) -> tuple[str, ...]:
        """The settings, in the order in which inside/Terminal.java and inside/Warm.java read them."""
        if lane == "terminal":
            return self.mode, self.main_class
        return self.mode, self.main_class, "shared" if self.shares_loader else "apart"
