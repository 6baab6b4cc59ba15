"""The walls that the warden puts round each run, by the kind of sandbox."""

from . import kernel, seccomp
from .landlock import Landlock, restrict_self


class Confinement:
    """The Landlock rules and seccomp filters that a kind of sandbox needs.

    The other walls are not made here: bubblewrap's namespaces are there already, and sandbox-exec is a command that
    goes before the program's.
    """

    def __init__(self, kind: str, visible: list[str], hidden: list[str], scratch: str) -> None:
        self._landlock = Landlock(visible, hidden, scratch) if kind == "landlock" else None
        self._refusals = self._referrals = b""
        if kind in ("bubblewrap", "landlock"):
            filtered = seccomp.knows_processor()
        else:
            filtered = kind == "user" and seccomp.is_supported()
        if not filtered:
            return
        if self._landlock:
            local_sockets, truncate = self._landlock.covers_local_sockets, self._landlock.covers_truncate
        else:
            local_sockets = truncate = kind == "bubblewrap"
        # A run is ended by its process group, unless it has a namespace of processes.
        new_groups = kind == "bubblewrap"
        self._refusals = seccomp.refusals(local_sockets=local_sockets, truncate=truncate, new_groups=new_groups)
        self._referrals = seccomp.referrals(shared_memory=kind == "landlock")

    def prepare(self, streams: list[int]) -> int | None:
        """Returns the Landlock ruleset, if any, for a run on these three streams. It is called before the fork."""
        return self._landlock.ruleset(streams) if self._landlock else None

    def enter(self, ruleset: int | None) -> int | None:
        """Confines this process for good. Returns the descriptor on which the clerk gets its calls, if any."""
        kernel.bind_to_parent()
        if ruleset is not None:
            restrict_self(ruleset)
        if not self._refusals:
            return None
        listener = seccomp.install_referrals(self._referrals)
        seccomp.install(self._refusals)
        return listener
