"""Text from other people's notes, made plain: no links, markup or control characters."""

import html
import re
from functools import lru_cache

from saveends.basics.characters import harmless

_WIKILINK = re.compile(r'(!?)\[\[([^\[\]{}"\n]{1,300})\]\]')
_LINK = re.compile(r"(!?)\[([^\[\]\n]{0,300})\]\((?:<[^<>\n]*>|(?:[^()\s]|\([^()\s]*\))*)\)")
_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp|svg|avif|bmp)$", re.IGNORECASE)
_ATTRIBUTES = r"""(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[\w#-]+))*\s*/?"""
_BREAK = re.compile(rf"(?i)</?(?:br|p|div|ul|ol|li|hr){_ATTRIBUTES}>")
_STYLE = re.compile(
    rf"(?i)</?(?:[abiu]|em|strong|span|code|mark|font|small|sup|sub){_ATTRIBUTES}>|\*\*|__|==|`"
)
_ESCAPED = re.compile(r"\\([-+*_<>|.\[\]()#])|&#?\w+;")
_MARKED = re.compile(r"[\[<*_=`\\&]")
_UNSAYABLE = str.maketrans({'"': "'", "“": "'", "”": "'", "„": "'", ",": " "})


def unlinked(text: str) -> str:
    """Text with each link, Obsidian's or Markdown's, as the words that it shows."""
    return _LINK.sub(lambda link: "" if link[1] else link[2], _WIKILINK.sub(_shown, text))


def _shown(link: re.Match[str]) -> str:
    target, _, label = link[2].partition("|")
    target = target.rstrip("\\ ")
    if link[1] and _PICTURE.search(target):
        return ""
    note, *headings = target.split("#")
    heading = next((it for it in reversed(headings) if not it.startswith("^")), "")
    return (label or heading or note.rpartition("/")[2].removesuffix(".md")).strip()


@lru_cache(maxsize=512)  # Stat blocks repeat their keywords, distances and targets.
def plain(text: str) -> str:
    """Harmless text, as a reader of the note sees it."""
    text = harmless(text)
    if not _MARKED.search(text):
        return text
    text = _STYLE.sub("", _BREAK.sub(" ", unlinked(text)))
    return harmless(_ESCAPED.sub(lambda found: found[1] or html.unescape(found[0]), text))


def sayable(name: str) -> str:
    """A name without the commas and double quotes that would end it in a command."""
    return " ".join(name.translate(_UNSAYABLE).split())
