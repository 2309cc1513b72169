"""Blocks as HTML, by the macros in `templates/blocks.html`. Whatever a template is given is escaped."""

import re
from collections.abc import Iterable
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from referee import blocks
from referee.direction import isolated
from referee.english import percent
from referee.render import pictures, wording

_QUOTED = re.compile(r"(?<!\S)`([^`\s][^`]*)`(?![\w`])")


def html(shown: Iterable[blocks.Block]) -> str:
    """A part of a page, which needs the styles in `templates/blocks.css`."""
    return templates().from_string('{% from "blocks.html" import blocks %}{{ blocks(shown) }}').render(shown=shown)


def _confined(value: object) -> object:
    """Markup is what a template has made, from values that came through here."""
    return isolated(value) if isinstance(value, str) and not hasattr(value, "__html__") else value


@cache
def templates(*packages: str) -> Environment:
    """Those of the blocks, and those in each package's folder `templates`."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in (*packages, __package__)]),
        autoescape=True,
        finalize=_confined,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.tests["a"] = isinstance
    environment.filters |= {"percent": percent, "cut": pictures.shortened, "split_at_quoted": _QUOTED.split}
    environment.globals |= {"kinds": blocks, "pictures": pictures, "wording": wording}
    return environment
