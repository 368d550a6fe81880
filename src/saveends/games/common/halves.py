"""The words `half damage`, in a result that is the lesser of two."""

from saveends.engine.grammar import Phrase
from saveends.engine.play.results import Manual


class HalfDamage(Manual, frozen=True):
    """Half of the other result's damage. With no roll to fall short of, it is for the table."""


HALF_DAMAGE: Phrase = r"half(?: damage)?(?: on a miss| only)?", lambda m: (HalfDamage(m[0]),)
