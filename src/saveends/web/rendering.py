"""Templates to HTML. Every value is escaped, so users' text stays text."""

import zlib
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from litestar import Response

from saveends.basics.forms import as_text
from saveends.notation.words import quote

HUES = 12
_HUE_SEED = 15949
"""One that happens to spread each game's common conditions over the colours."""


def line(verb: str, /, *args: object, **options: object) -> str:
    """A command as it would be typed. Options with no value are left out."""
    words = [quote(as_text(arg)) for arg in args]
    words += [f"{quote(key)}={quote(as_text(it))}" for key, it in options.items() if it]
    return " ".join([verb, *words])


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


_environment = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals |= {"line": line}
_environment.filters |= {
    "sentence": _sentence,
    "heading": lambda word: _sentence(word.replace("cant-", "can't ").replace("-", " ")),
    "hue": lambda name: zlib.crc32(name.encode(), _HUE_SEED) % HUES,
    "number": as_text,
}


def render(template: str, /, **context: Any) -> str:
    """A template, filled in."""
    return _environment.get_template(template).render(context)


def page(template: str, /, status: int = 200, **context: Any) -> Response[str]:
    """A template as an answer."""
    return Response(render(template, **context), status_code=status, media_type="text/html")
