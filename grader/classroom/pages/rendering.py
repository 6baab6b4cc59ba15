"""Filling in a template. Its styles and scripts go inside the page, under a security policy that admits no others."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from grader.base.text import one_line, plural, points_text, printable, shorten
from grader.base.values import cells
from grader.base.values.finding import Finding
from grader.base.values.results import fingerprint
from grader.engine.feedback.override_wording import override_note
from grader.engine.feedback.text import place_of, which_cases

if TYPE_CHECKING:
    from jinja2 import Environment

_TEMPLATES = Path(__file__).with_name("templates")
_SHELL_WORD = re.compile(r"""(?:'[^']*'|"[^"]*"|[^ ])+""")


def render(
    page: str, *, styles: tuple[str, ...] = (), scripts: tuple[str, ...] = (), served: bool = False, **values: object
) -> str:
    """Fills PAGE.html. It gets the shared style sheets and its `styles`, or else PAGE.css.

    Only a page that is `served` may make requests, and only to its own server.
    """
    style, style_hash = _inline(*(f"{name}.css" for name in ("base", "case", *(styles or (page,)))))
    script, script_hash = _inline(*(f"{name}.js" for name in scripts)) if scripts else ("", "none")
    policy = (
        f"default-src 'none'; style-src '{style_hash}'; script-src '{script_hash}'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    if served:
        policy += "; connect-src 'self'"
    return _environment().get_template(f"{page}.html").render(values, style=style, script=script, policy=policy)


@cache
def _inline(*names: str) -> tuple[str, str]:
    """The joined text of these files, and the hash by which the page's policy admits it."""
    text = "\n".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in names)
    return text, "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    from grader.classroom.pages.template_cache import CompiledTemplates

    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        finalize=_disarmed,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        # The settings here are compiled into each template, so a change to this file must be a miss.
        bytecode_cache=CompiledTemplates(Path(__file__).read_bytes()),
    )
    environment.filters.update(
        override_note=override_note,
        which_cases=which_cases,
        place_of=place_of,
        link_words=_link_words,
        fingerprint=fingerprint,
        one_line=one_line,
        plural=plural,
        shorten=shorten,
        command_words=_SHELL_WORD.findall,
        points=points_text,
        thousands="{:,}".format,
    )
    return environment


def _disarmed(value: object) -> object:
    """Spells out the characters that HTML escaping leaves and that would do harm.

    A direction override would reorder the page, and a lone surrogate cannot be saved.
    """
    return printable(value) if type(value) is str else value


def _link_words(finding: Finding) -> str:
    """What a link to the finding's place in the source calls it."""
    if not finding.line:
        return "the file"
    return "the cell" if str(finding.file).endswith(cells.SUFFIX) else f"line {finding.line}"
