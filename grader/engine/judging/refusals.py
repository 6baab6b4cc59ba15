"""Signs that a run failed because its sandbox refused it something that a student's own computer allows."""

import re

from grader.base.text import shorten
from grader.engine.languages.protocol import Outline
from grader.engine.languages.registry import all_traits

_WORDINGS = [traits.system_errors for traits in all_traits()]
# The bare words could be a program's own, as in a login exercise. A shell writes them after a colon.
_LEAD_IN = "|".join([": ", *(words for wording in _WORDINGS for words in wording.lead_ins)])
_FROM_THE_SYSTEM = f"(?:{_LEAD_IN})(?:Operation not permitted|Permission denied|Read-only file system)"
_REFUSED = [_FROM_THE_SYSTEM, *(words for wording in _WORDINGS for words in wording.refused)]
_OWN_FILE = [words for wording in _WORDINGS for words in wording.own_file]
_NOT_FOUND = ["No such file or directory", *(words for wording in _WORDINGS for words in wording.not_found)]
_SYSTEM_PATH = re.compile(r"/(?:tmp|var|etc|usr|opt|proc|sys|dev)/[^\s'\"():]+")
_SCRATCH = re.compile(r"/grader-[0-9a-f]+/")
_NETWORK = tuple(name for traits in all_traits() for name in traits.network_libraries)
_LONGEST_QUOTE = 200


def refusal(outline: Outline, said: str, isolation: str) -> str | None:
    """What the sandbox does not allow, in words, if the source or what the run `said` shows that it was tried."""
    return _network(outline) or _reported(said) or _written_path(outline, isolation)


def _network(outline: Outline) -> str | None:
    """Where the source uses the network. The output cannot tell, as programs catch such errors and reword them."""
    for use in outline.uses:
        if use.kind in ("call", "construct", "type"):
            for name in (use.name, *use.guesses):
                if any(name == known or name.startswith(f"{known}.") for known in _NETWORK):
                    return f"the network, and {use.file}:{use.line} uses {name}"
    return None


def _reported(said: str) -> str | None:
    """The first line in which the run reports an error of the kind that a sandbox causes."""
    refused, own_file, not_found = (re.compile("|".join(patterns)) for patterns in (_REFUSED, _OWN_FILE, _NOT_FOUND))
    for line in said.splitlines():
        forbidden = refused.search(line) and not own_file.search(line)
        # Under bubblewrap, what is shut away is simply not there.
        unseen = not_found.search(line) and _SYSTEM_PATH.search(line) and not _SCRATCH.search(line)
        if forbidden or unseen:
            return f'what led to "{shorten(line.strip(), _LONGEST_QUOTE)}"'
    return None


def _written_path(outline: Outline, isolation: str) -> str | None:
    """A system path that is written in the source, for a program that hides the error behind a message of its own."""
    provided = ("/dev/", "/tmp/") if isolation == "bubblewrap" else ("/dev/",)
    for use in outline.uses:
        if use.kind == "string" and _SYSTEM_PATH.match(use.name) and not use.name.startswith(provided):
            path = shorten(use.name, _LONGEST_QUOTE)
            return f'most files outside the program\'s folder, and {use.file}:{use.line} names "{path}"'
    return None
