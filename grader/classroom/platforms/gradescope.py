"""Gradescope: a folder `submission_id` for each hand-in, and `submission_metadata.yml` to say whose it is."""

import base64
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from grader.base.errors import InputError
from grader.base.text import byte_size, decode, one_line
from grader.base.values.limits import MB
from grader.base.values.submission import Origin
from grader.classroom.platforms.platform import LearningPlatform, Signature
from grader.classroom.platforms.upload import Upload, label
from grader.engine.hand_in.size_limits import Refused
from grader.engine.hand_in.tree import File, Folder, Node, folder_of

METADATA_SIZE = 256 * MB
METADATA = "submission_metadata.yml"
_WANTED = {"submitters", "created_at", "name", "sid", "email"}
_DEEPEST = 100


class Gradescope(LearningPlatform):
    name = "gradescope"
    has_a_row_for_each_member = True

    def uploads(self, nodes: list[Node], programs: tuple[str, ...]) -> list[Upload]:
        items = {node.name: node for node in nodes}
        metadata = items.get(METADATA)
        if not isinstance(metadata, File):
            return []
        result = []
        for key, record in _records(metadata).items():
            submitters = record.get("submitters") if isinstance(record, dict) else None
            if not isinstance(submitters, list):
                continue
            item = items.get(key) or items.get(f"submission_{key}")
            doubt = None if item else f"{METADATA} lists {one_line(key)}, but the download does not hold it."
            item = item or folder_of(key, [])
            submitted, order = _time(_text(record, "created_at"))
            for person in submitters:
                name, sid, email = (_text(person, field) for field in ("name", "sid", "email"))
                if name or sid or email:
                    origin = Origin("gradescope", name, sid, email, submitted)
                    own_name = None if isinstance(item, Folder) else item.name
                    # The key comes last, to part two submissions of one moment; a longer number is a later one.
                    attempt = f"{order} {key:>40}"
                    result.append(Upload(label(name, sid or email), origin, item, own_name, attempt, doubt=doubt))
        return result

    def signature(self, origin: Origin) -> Signature:
        return Signature((origin.name,), handles=(origin.id, origin.email))


def _text(record: object, key: str) -> str | None:
    value = record.get(key) if isinstance(record, dict) else None
    return (one_line(value.strip()[:200]) or None) if isinstance(value, str) else None


def _time(text: str | None) -> tuple[str | None, str]:
    """The time to show, and the same in UTC to sort by."""
    try:
        moment = datetime.fromisoformat(re.sub(r" (?=Z$|[-+][\d:]+$)", "", text or ""))
        return moment.isoformat(timespec="seconds"), (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat()
    except (ValueError, OverflowError):
        return text, ""


def _records(metadata: File) -> dict[str, object]:
    """The record of each submission in the metadata file, by its key."""
    import yaml

    try:
        if metadata.size > METADATA_SIZE:
            raise ValueError(f"it is larger than {byte_size(METADATA_SIZE)}")
        # Events, not a loaded document: the file holds every autograder result, and `0123` must stay text.
        events = yaml.parse(metadata.read(metadata.size), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        start = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        records = _value(start, events, {}, 0) if start else {}
        if not isinstance(records, dict):
            raise ValueError("it does not map submissions to their submitters")
    except (yaml.YAMLError, ValueError, Refused) as error:
        reason = one_line(" ".join(str(error).split()))
        raise InputError(f"Cannot read {METADATA}: {reason}. Export the submissions from Gradescope again.") from error
    return records


def _value(event: Any, events: Iterator[Any], anchors: dict[str, object], depth: int) -> object:
    """Builds the YAML value that starts at this event, with only the keys that are wanted.

    Aliases share their value and nothing here walks one, so nested aliases cannot use up the memory.
    """
    import yaml

    if depth > _DEEPEST:
        raise ValueError(f"it is nested more than {_DEEPEST} deep")
    if isinstance(event, yaml.AliasEvent):
        return anchors.get(event.anchor or "")
    value: object
    if isinstance(event, yaml.ScalarEvent):
        value = None if not event.style and event.value in ("~", "null") else event.value
        if (event.tag or "").endswith("binary"):
            value = decode(base64.b64decode(event.value))
    else:
        items = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            items.append(_value(inner, events, anchors, depth + 1))
        value = items
        if isinstance(event, yaml.MappingStartEvent):
            pairs = zip(items[::2], items[1::2], strict=True)
            named = ((key.lstrip(":"), item) for key, item in pairs if isinstance(key, str))
            value = {key: item for key, item in named if depth == 0 or key in _WANTED}
    if event.anchor:
        anchors[event.anchor] = value
    return value
