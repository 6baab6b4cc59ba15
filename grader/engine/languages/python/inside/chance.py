"""Seeding the standard sources of chance, so that a case comes out the same in every run and in both lanes.

Each source gets the next seed of one stream, which starts from the case's own. That holds for a source that the
program seeds itself, too, unless it chooses the seed: `seed(42)` stays, while `seed()` and `seed(time.time())` do not.
"""

import random
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SEED = random.Random.seed
_seeds = random.Random()
_NEAR_SECONDS = 60
_BUILT_ON_NUMPY = {"numpy", "pandas", "scipy", "sklearn"}
_taken_over: set[str] = set()


def begin(seed: int, imports: list[str]) -> None:
    """Seeds every source of chance for one case. `imports` are the libraries that the program names."""
    _SEED(_seeds, seed)
    if "random" not in _taken_over:
        _take_over_random()
    random.seed()
    if not _BUILT_ON_NUMPY.isdisjoint(imports):
        _seed_numpy()


def _is_left_to_chance(seed: object) -> bool:
    """Whether a seed is None, or the present time in seconds or in a smaller unit."""
    if not isinstance(seed, int | float):
        return seed is None
    now = time.time()
    return any((now - _NEAR_SECONDS) * unit < seed < (now + _NEAR_SECONDS) * unit for unit in (1, 1e3, 1e6, 1e9))


def _take_over_random() -> None:
    def seed(self: "Any", a: "Any" = None, version: int = 2) -> None:
        _SEED(self, _seeds.getrandbits(64) if _is_left_to_chance(a) else a, version)

    _taken_over.add("random")
    random.Random.seed = seed  # type: ignore[method-assign]
    # SystemRandom and `secrets` draw from `_urandom`.
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=_seeds.randbytes)


def _seed_numpy() -> None:
    try:
        module = __import__("numpy.random").random
    except ImportError:
        return
    # `default_rng()` and `seed()` take their entropy from here.
    if hasattr(module, "bit_generator"):
        module.bit_generator.randbits = _seeds.getrandbits
    # Importing it may have drawn from the stream, and the warm lane imports it only once.
    _SEED(_seeds, random.getrandbits(64))
    module.seed(_seeds.getrandbits(32))
