"""Templates to HTML. Every value is escaped, so users' text stays text."""

import zlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from litestar import Response
from platformdirs import user_cache_dir

from saveends.basics.forms import as_text
from saveends.engine.game.bestiary import Bestiary
from saveends.views.charts import give_or_take, percent
from saveends.views.display import display_of
from saveends.views.sentences import capitalised
from saveends.views.wording import flip_label, reason_text

HUES = 12
_HUE_SEED = 15949
"""One that happens to spread each game's common conditions over the colours."""
_CACHE = user_cache_dir("saveends", appauthor=False, version=version("saveends"))


def _fields(verb: str, /, **options: object) -> str:
    """The fields that a one-tap button sends, as JSON. Options with no value are left out."""
    given = [(f"options.{key}", as_text(it)) for key, it in options.items() if it]
    return msgspec.json.encode([("verb", verb), *given]).decode()


class CompiledTemplates(FileSystemBytecodeCache):
    """Kept between runs if the disk allows: they are not worth failing a page for."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # a damaged file can raise almost anything
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


_environment = Environment(
    bytecode_cache=CompiledTemplates(_CACHE),
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals |= {"command_fields": _fields, "accent": lambda it: display_of(it).accent}
_environment.globals["read_bestiary"] = Bestiary.read
_environment.filters |= {
    "sentence": capitalised,
    "heading": lambda word: capitalised(word.replace("cant-", "can't ").replace("-", " ")),
    "hue": lambda name: zlib.crc32(name.encode(), _HUE_SEED) % HUES,
    "number": as_text,
    "plainly": lambda reason: reason_text(reason, tips=False),
    "flip_label": flip_label,
    "percent": percent,
    "give_or_take": give_or_take,
}


def render(template: str, /, **context: Any) -> str:
    """A template, filled in."""
    return _environment.get_template(template).render(context)


def page(template: str, /, status: int = 200, **context: Any) -> Response[str]:
    """A template as an answer."""
    return Response(render(template, **context), status_code=status, media_type="text/html")
