"""A run's output as turns: what it printed before the first answer, and after each."""

import re
from dataclasses import replace

from grader.base.text import plain
from grader.base.values.transcript import Event, Stream, Transcript

REQUEST = re.compile(r"\W*(?:please|enter|choose|select|press|type (?:in|an?|the|your))\s", re.IGNORECASE)
DIGIT = re.compile(r"\d")
WORD = re.compile(r"[^\W\d]{2,}")


def printed(transcript: Transcript, stream: Stream = "out") -> list[str]:
    """The text that came on one stream before the first answer, and after each answer."""
    turns: list[list[str]] = [[]]
    for event in transcript.events:
        if event.stream == "typed":
            turns.append([])
        elif event.stream == stream:
            turns[-1].append(event.text)
    return [plain("".join(texts)) for texts in turns]


def with_last_words(transcript: Transcript) -> Transcript:
    """The transcript with a parting message on standard error moved into the output.

    So a program may refuse bad input on either stream. It must have printed nothing else after its last answer, and if
    it exits with status 0, the message must be a single line.
    """
    reply = transcript.reply
    if transcript.ending != "exited" or transcript.returned:
        return transcript
    only_on_standard_error = not reply.output.strip() and reply.errors.strip()
    if not only_on_standard_error:
        return transcript
    if not transcript.status and "\n" in reply.errors.strip():
        return transcript
    earlier = transcript.events[: len(transcript.events) - len(reply.events)]
    end = [event for event in reply.events if event.stream == "end"]
    return replace(transcript, events=(*earlier, *end, Event("out", reply.errors)))


def lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def asks(line: str) -> bool:
    """Whether the line may be a prompt. "Total:" may be one, though it requests nothing."""
    return line.rstrip().endswith((":", ">", "=")) or requests(line)


def requests(line: str) -> bool:
    """Whether the line is a question, or begins with a word such as "Enter"."""
    return line.rstrip().endswith("?") or bool(REQUEST.match(line))


def is_filter(transcript: Transcript) -> bool:
    """Whether the program printed nothing before its first read, and read to the end of its input."""
    first = next((event.stream for event in transcript.events if event.stream != "err"), None)
    return first != "out" and transcript.met_end


def around_reads(transcript: Transcript) -> tuple[list[str], list[str]]:
    """Splits the output into the stretches after which the program read, and what it printed after its last read.

    The second list is empty if the program still wants input. The end of the input splits the output as an answer does.
    A filter's output is taken whole, as a pipe would carry it.
    """
    turns = printed(transcript)
    if is_filter(transcript):
        return [""], ["".join(turns)]
    if transcript.met_end:
        end = transcript.events.index(Event("end", ""))
        before = printed(replace(transcript, events=transcript.events[:end]))[-1]
        after = turns[-1][len(before) :]
        # Nobody pressed Enter, so the program may close its prompt's line itself.
        if before and not before.endswith("\n") and after.startswith("\n"):
            after = after[1:]
        turns[-1:] = before, after
    if transcript.ending == "wants-input":
        return turns, []
    return turns[:-1], turns[-1:]
