"""The wordings of tier results that heroes' abilities add to monsters'."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from saveends.basics.forms import read_whole
from saveends.engine.grammar import Phrase, normal
from saveends.engine.play import health, results
from saveends.engine.play.results import Blow, Choice, Forced, Part, Parts
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Teleported
from saveends.games.draw_steel.tiers import POTENCY, GainedMalice, Potency, TierGrammar
from saveends.rules.language import UNRESISTED, Modify, React

_POTENCY = rf"(?:the target has )?(?P<potency>{POTENCY})"
_OR_IF = re.compile(rf"(?P<usual>.+?), or if {_POTENCY} (?P<rest>.+)")
_AND_IF = re.compile(rf"(?:(?P<usual>.+?), and )?if {_POTENCY} they (?P<rest>(?:are|can't) .+)")
_CHANGED_SHOVE = re.compile(
    rf"{_POTENCY} (?:(?P<vertical>the forced movement is vertical)"
    r"|this (?:push|pull|slide) ignores the target's stability)"
)
_FREELY = "as a free triggered action"


class Reactions(Part, frozen=True):
    """Rules that run at once, as the user's."""

    rules: tuple[React, ...]

    def land(self, blow: Blow) -> None:
        name, fight = blow.target.name, blow.fight
        at = replace(blow.at, target=name, targets=(name,))
        results.run_now(fight, blow.actor, fight.now.ability, self.rules, at)


class Teleport(Part, frozen=True):
    """The target is teleported, which frees it from whatever holds it."""

    def land(self, blow: Blow) -> None:
        if not blow.target.dead:
            blow.fight.tell(Teleported(blow.target.name))
            fire(blow.fight, blow.target, "teleported")


class Dies(Part, frozen=True):
    """The target dies if its Stamina is at most this."""

    most: int

    def land(self, blow: Blow) -> None:
        target = blow.target
        health.ask_maximum(blow.fight, target)
        if not target.dead and target.health is not None and target.health <= self.most:
            health.kill(blow.fight, target, blow.at)


class HeroTierGrammar(TierGrammar):
    """Also reads `slowed (EoT), or if M < 1, slowed (save ends)`."""

    def phrases(self) -> Iterator[Phrase]:
        yield r"you (can )?teleport the target (?:up to )?\d+ squares?", _teleport
        yield (
            r"the director loses (\d+) malice",
            lambda m: (GainedMalice(-read_whole("Malice", m[1])),),
        )
        yield (
            r"any target whose stamina is equal to or less than (\d+) dies",
            lambda m: (Dies(read_whole("Stamina", m[1])),),
        )
        yield (
            rf"(?:{_FREELY}, )?(?:one ally|two allies) within \d+ squares of (?:you|the target) can"
            r" (?:each )?use a strike signature ability( that gains an edge)? against the target"
            rf"(?: {_FREELY})?",
            _signature_strike,
        )
        yield (
            r"the target (?:takes a|has a (double)) bane on ability rolls made to harm you or your"
            rf" allies{self.lasting}",
            self._spares_the_heroes,
        )
        yield from super().phrases()

    def _spares_the_heroes(self, match: re.Match[str]) -> Parts:
        bane = Modify(
            says=_sentence(match),
            on="own-roll",
            when=("ability",),
            any=("against-source", "target.source-ally"),
            counts={"bane": 2 if match[1] else 1},
        )
        tag = f"{'double ' if match[1] else ''}bane against its foes"
        until = self.until(match) or ("save",)
        rule = React(says=bane.says, on="used", do="apply", to="target", text=tag, until=until)
        return (Reactions((replace(rule, rules=(bane,)),)),)

    def add_clause(self, clauses: list[Parts], text: str) -> None:
        """Some clauses hold a second one behind a potency, or change an earlier forced move."""
        plain = normal(text)
        if (found := _OR_IF.fullmatch(plain)) and "damage" not in found["usual"]:
            gated = self._gated(found["potency"], found["rest"])
            clauses.append((replace(gated, otherwise=self.clause(found["usual"])),))
        elif (found := _AND_IF.fullmatch(plain)) and "instead" not in plain:
            clauses += [self.clause(found["usual"])] if found["usual"] else []
            rest = re.sub("^are ", "is ", found["rest"])
            clauses.append((self._gated(found["potency"], f"the target {rest}"),))
        elif (found := _CHANGED_SHOVE.fullmatch(plain)) and (place := _last_shove(clauses)):
            at, shove = place
            how = f"vertical {shove.how}" if found["vertical"] else shove.how + UNRESISTED
            gated = self._gated(found["potency"], "nothing")
            clauses[at] = (replace(gated, then=(replace(shove, how=how),), otherwise=(shove,)),)
        else:
            super().add_clause(clauses, text)

    def _gated(self, potency: str, text: str) -> Potency:
        (gated,) = self.clause(f"{potency} {text}")
        assert isinstance(gated, Potency)
        return gated


def _sentence(match: re.Match[str]) -> str:
    return f"{match[0].capitalize()}."


def _teleport(match: re.Match[str]) -> Parts:
    parts = (Teleport(), Reactions((React(says=_sentence(match), on="used", do="say"),)))
    return (Choice((("teleport", parts), ("nothing", ()))),) if match[1] else parts


def _signature_strike(match: re.Match[str]) -> Parts:
    says = _sentence(match)
    edge = (Modify(says=says, on="own-roll", counts={"edge": 1}),) if match[1] else ()
    offer = React(says=says, on="used", do="use", text="signature", to="named", only=("ally",))
    return (Reactions((replace(offer, against="target", rules=edge),)),)


def _last_shove(clauses: list[Parts]) -> tuple[int, Forced] | None:
    """The latest clause that is only a forced move, and its place."""
    shoves = (
        (at, parts[0])
        for at, parts in reversed(list(enumerate(clauses)))
        if len(parts) == 1 and isinstance(parts[0], Forced)
    )
    return next(shoves, None)
