"""How a rule speaks of the creatures in a sentence, which depends on who bears it."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from saveends.rules.language import Situational
from saveends.rules.prose.parts import (
    ANOTHER,
    EVERYWHERE,
    IN_STATE,
    ME,
    THIS_WAY,
    Check,
    Term,
    Terms,
    UnclearError,
    Who,
    alternatives,
)

R = TypeVar("R", bound=Situational)

_FROM_THE_SOURCE = {"ally": "source-ally", "enemy": "source-enemy", "self": "is-source"}
_FROM_THE_BEARER = ("held", "larger", "smaller")


class Frame(Struct, frozen=True):
    """The role that each creature has in a rule."""

    roles: tuple[tuple[Who, str], ...]

    def with_role(self, who: Who | None, role: str) -> "Frame":
        """This frame, with a role for a creature that has none yet."""
        return self if who is None else Frame((*self.roles, (who.identity, role)))

    def role(self, who: Who) -> str | None:
        """What the rule calls this creature, if it has a way to."""
        return next((role for known, role in self.roles if known == who.identity), None)

    def tests(self, terms: Terms, role: str = "bearer") -> Terms:
        """The facts, asked of the creature in that role."""
        return tuple(
            self._test(term, role)
            if isinstance(term, str)
            else tuple(self._test(it, role) for it in term)
            for term in terms
            if term != EVERYWHERE
        )

    def checks(self, checks: Iterable[Check]) -> Terms:
        """The facts that these conditions come to."""
        terms: Terms = ()
        for check in checks:
            role = check.who and self.role(check.who)
            if check.place or (check.who and not role):
                raise UnclearError
            terms += self.tests(check.terms, role) if role else check.terms
        return terms

    def _test(self, term: str, role: str) -> str:
        term = "!self" if term == ANOTHER else term
        sign, probe = ("!", term[1:]) if term.startswith("!") else ("", term)
        probe = probe.replace(IN_STATE, "has:").replace(THIS_WAY, "held:")
        if probe.startswith("given:"):
            return term
        if self.role(ME) != "bearer":
            if probe.partition(":")[0] in _FROM_THE_BEARER:
                raise UnclearError
            probe = _FROM_THE_SOURCE.get(probe, probe)
        return sign + (probe if role == "bearer" else f"{role}.{probe}")


SPEAKERS = Frame(((ME, "bearer"),))
"""The frame of a rule that the speaker bears."""


def borne_by(who: Who) -> Frame:
    """The frame of a rule that the speaker has put on this creature."""
    return SPEAKERS if who.identity == ME else Frame(((who.identity, "bearer"), (ME, "source")))


def restricted(rule: R, terms: Terms) -> R:
    """The rule, bearing only where these facts hold too."""
    terms = tuple(dict.fromkeys(terms))
    facts = [term for term in terms if isinstance(term, str)]
    choices: list[Term] = [
        term for term in (rule.any, *terms) if term and not isinstance(term, str)
    ]
    if len(choices) > 1:
        raise UnclearError
    return replace(
        rule,
        when=(*rule.when, *(it for it in facts if not it.startswith("!"))),
        unless=(*rule.unless, *(it[1:] for it in facts if it.startswith("!"))),
        any=alternatives(choices[0]) if choices else (),
    )
