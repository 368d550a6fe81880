"""The printed words of what a sentence leaves to the table."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from saveends.rules.prose.parts import Aside, Statement
from saveends.rules.prose.words import Span

_FINITE = re.compile(r"(?:can|can[’']t|must|are|the|an?|\w+s)\b", re.IGNORECASE)
"""How an aside starts, if it reads well straight after its subject."""
_MODAL = re.compile(r" (can|must) (?:each |either |then )?(?=move|shift|fly|jump|teleport)")
"""After a subject, the `can` of `can move or make a strike`, which both its verbs share."""
_LONGEST_JOIN = 2
"""So few words between two asides, such as `and then`, are shown with them."""


def quoted(text: str, asides: Sequence[Statement], places: Sequence[Span]) -> str:
    """The asides as sentences of their own, in the printed words."""

    def quote(span: Span) -> str:
        return text[places[span[0]][0] : places[span[1] - 1][1]]

    said_alone = []
    for setting, group in groupby(asides, key=lambda it: it.setting):
        before = ", ".join(quote(span) for span in setting if span[0] < span[1])
        spans = [it.effect.span for it in group if isinstance(it.effect, Aside)]
        said = quote(spans[0])
        for (_, stop), (start, end) in pairwise(spans):
            joined = text[places[stop - 1][1] : places[start][0]]
            said += (joined if start - stop <= _LONGEST_JOIN else " ... ") + quote((start, end))
        follows = not setting or setting[-1][1] == spans[0][0] or _FINITE.match(said)
        if not follows and (modal := _MODAL.match(text, places[setting[-1][1] - 1][1])):
            said, follows = f"{modal[1]} {said}", True
        gap = "" if follows and not said.startswith(("and ", "then ")) else "... "
        words = f"{before} {gap}{said}".strip()
        said_alone.append(f"{words[0].upper()}{words[1:]}.")
    return " ".join(said_alone)
