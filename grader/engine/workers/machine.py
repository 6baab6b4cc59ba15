"""How much this machine can run at once."""

import math
import os
from contextlib import suppress
from pathlib import Path

_MEMORY_FOR_A_WORKER = 768 << 20


def machine_size() -> int:
    """The number of workers that the cores, the memory and a container's quotas allow."""
    sizes = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    # Windows has no sysconf.
    with suppress(AttributeError, OSError, ValueError):
        sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // _MEMORY_FOR_A_WORKER)
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        sizes.append(math.ceil(quota / period))
    with suppress(OSError, ValueError):
        sizes.append(int(Path("/sys/fs/cgroup/memory.max").read_text()) // _MEMORY_FOR_A_WORKER)
    return max(1, min(sizes))
