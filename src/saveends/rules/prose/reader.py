"""The grammar of traits, riders and effects."""

from functools import lru_cache

from saveends.rules.index import Rulebook
from saveends.rules.prose.readings import Kind, Reading, Sentence, Speaker, Trigger


class Prose:
    """Reads prose. A game subclasses it to add its own phrases."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book

    @classmethod
    @lru_cache(maxsize=64)
    def of(cls, book: Rulebook) -> "Prose":
        """The grammar that knows these conditions."""
        return cls(book)

    def read(self, text: str, kind: Kind, speaker: Speaker) -> Reading:
        """What a passage comes to."""
        return Reading((Sentence(text, shown=text),))

    def phrase(self, text: str, speaker: Speaker) -> Sentence:
        """A phrase such as `-2 to speed`, as rules on `used` that put it on the `target`."""
        return Sentence(text, shown=text)

    def trigger(self, text: str, speaker: Speaker) -> Trigger | None:
        """When a triggered action may be taken, if all of the text is understood."""
        return None
