"""The wording of tier results: potencies, characteristics in damage, and printed variations."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle

from msgspec.structs import replace

from saveends.basics.forms import read_whole
from saveends.basics.names import title
from saveends.engine.grammar import Grammar, Phrase, listed_states, normal, read_result
from saveends.engine.play import effects, health, results
from saveends.engine.play.results import Blow, Choice, Damage, Forced, Impose, Manual, Part, Parts
from saveends.engine.state.messages import Reason, because, message
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel import resources
from saveends.games.draw_steel.potency import BELOW_HIGHEST, needed, takes_hold
from saveends.games.draw_steel.sheet import (
    CHARACTERISTICS,
    Characteristic,
    Creature,
    Fight,
    best,
)
from saveends.rules.amounts import AMOUNT, Amount, read_amount
from saveends.rules.language import UNRESISTED, Forbid, Modify

_BY_LETTER = {name[0]: name for name in CHARACTERISTICS}
_STAT = rf"(?:{'|'.join(CHARACTERISTICS)}|[marip])"
POTENCY = rf"(?P<stat>{_STAT}) ?< ?\[?(?P<needs>[-−–]?\d+|weak|average|strong)\]?,?"
_GATED = re.compile(rf"[*_]*{POTENCY}[*_]* +(?P<rest>.+)", re.IGNORECASE)
_INSTEAD = re.compile(
    rf"(?P<or>or )?if (?:the target has )?{POTENCY}"
    r" (?:they are (?P<instead>instead )?)?(?P<rest>.+)"
)
_ITSELF = r"the (?!target|ally|creature|enemy|other|trigger|nearest)[\w'-]+(?: (?!until)[\w'-]+)?"
_HINDRANCE = re.compile(
    r"can't shift|can't regain stamina|has speed 0"
    r"|(?:takes a|has a double) bane on"
    r" (?:power rolls|strikes|(?P<once>their next (?:strike|power roll)))"
)
"""What a tier may list among its conditions, and the grammar of prose turns into rules."""
_HARD_TO_ESCAPE = "takes a bane on the Escape Grab maneuver"


class Potency(Part, frozen=True):
    """What lands if the target's characteristic is below a number, and what lands otherwise."""

    stat: Characteristic
    needs: int | str
    then: Parts
    otherwise: Parts = ()

    def land(self, blow: Blow) -> None:
        fight, target = blow.fight, blow.target
        if target.dead:
            return
        needs = needed(fight, blow.actor, self.needs)
        holds = takes_hold(fight, blow.actor, target, self.stat, needs, blow.at)
        results.land(self.then if holds else self.otherwise, blow)

    @property
    def automated(self) -> bool:
        return all(part.automated for part in (*self.then, *self.otherwise))


class HeroDamage(Damage, frozen=True):
    """Damage that adds the best of some characteristics."""

    stats: tuple[Characteristic, ...] = ()

    def roll(self, blow: Blow) -> int:
        plus = best(blow.fight, blow.actor, self.stats)
        return blow.fight.amount(blow.actor, "damage", self.amount, plus)


class Weakness(Part, frozen=True):
    """A weakness to one type of damage or to all, until a save unless it says otherwise."""

    amount: int
    type: str | None
    until: tuple[str, ...]

    def land(self, blow: Blow) -> None:
        text = f"{self.type or 'damage'} weakness {self.amount}"
        when = (f"type:{self.type}",) if self.type else ()
        rule = Modify(says=f"{title(text)}.", on="weakness", when=when, add=self.amount)
        until = self.until or ("save",)
        effects.apply(blow.fight, blow.target, (), blow.actor.name, until, text=text, rules=(rule,))


class Shift(Part, frozen=True):
    """The attacker may shift, if its conditions let it."""

    distance: int
    where: str

    def minds_its_target(self, blow: Blow) -> bool:
        return bool(self.where)

    def land(self, blow: Blow) -> None:
        fight, actor = blow.fight, blow.actor
        toward = blow.target.name if "toward" in self.where else None
        bans = fight.rules(
            Forbid, actor, "move", Situation(frozenset({"shift"}), actor.name, toward)
        )
        if bans or fight.game.sheets.stats(fight, actor)["speed"] == 0:
            why: Sequence[Reason] = bans or [message("draw-steel.halted")]
            fight.note(because(message("cannot.move", actor, mode="shift"), why))
        else:
            fight.note(
                message("draw-steel.may-shift", actor, distance=self.distance, where=self.where)
            )


class OneTarget(Part, frozen=True):
    """What happens to just one of an ability's targets, picked by its user."""

    parts: Parts
    text: str
    """What that target is, as printed: `grabbed`."""
    number: int = 1
    """Which of its result's such clauses it is. The usual pick for each is the next target."""

    def land(self, blow: Blow) -> None:
        fight, names = blow.fight, blow.at.targets or (blow.target.name,)
        key = "target" if self.number == 1 else f"target-{self.number}"
        if key in fight.fired:
            return
        fight.fired += (key,)
        usual = (names.index(blow.target.name) + self.number - 1) % len(names)
        options = (*names[usual:], *names[:usual])
        prompt = message("draw-steel.ask-target", blow.actor, text=self.text)
        name = fight.choose(key, prompt, options) if options[1:] else options[0]
        results.land(self.parts, replace(blow, target=fight.creatures[name]))


class LostRecoveries(Part, frozen=True):
    """Recoveries lost, with no healing."""

    amount: Amount

    def land(self, blow: Blow) -> None:
        fight, target = blow.fight, blow.target
        lost = fight.amount(blow.actor, "Recoveries lost", self.amount)
        if target.recoveries is None:
            fight.hand_over(message("draw-steel.recoveries-uncounted", target, count=lost))
        else:
            cause = message("draw-steel.recoveries-lost", target, count=lost)
            resources.lose_recoveries(fight, target, lost, cause)


class GainedMalice(Part, frozen=True):
    """Malice for the Director."""

    amount: int

    def minds_its_target(self, blow: Blow) -> bool:
        return False

    def land(self, blow: Blow) -> None:
        resources.change_malice(blow.fight, self.amount, message("draw-steel.malice-gained"))


class StrikesItself(Part, frozen=True):
    """The ability deals the damage of its target's own melee free strike, at a set tier."""

    tier: int

    def land(self, blow: Blow) -> None:
        text = free_strike_tiers(blow.fight, blow.target, "melee")[self.tier - 1]
        blow.fight.note(message("draw-steel.strikes-itself", blow.target))
        own = replace(blow, actor=blow.target)
        amounts = {
            it.type: it.roll(own) for it in read_result(blow.fight, text) if isinstance(it, Damage)
        }
        for harm in results.harms_of(blow, amounts):
            health.hurt(blow.fight, blow.target, harm)


def once_for_the_user(arrivals: list[tuple[Blow, Parts]], chosen: int) -> list[tuple[Blow, Parts]]:
    """What tiers do for their user is done once, as the result in the `chosen` place has it."""
    return [
        (blow, parts if place == chosen else tuple(it for it in parts if it.minds_its_target(blow)))
        for place, (blow, parts) in enumerate(arrivals)
    ]


def free_strike_tiers(fight: Fight, striker: Creature, reach: str) -> list[str]:
    """A free strike's three results. A monster's are all the one flat number."""
    if striker.kind != "pc":
        return [f"{fight.need(striker, 'free_strike')} damage"] * 3
    is_ranged = reach == "ranged"
    bonuses = cycle((striker.ranged_bonus if is_ranged else striker.melee_bonus) or (0,))
    bases = (2, 4, 6) if is_ranged else (2, 5, 7)
    return [f"{max(0, base + next(bonuses))} + M or A damage" for base in bases]


class TierGrammar(Grammar):
    """Reads `5 fire damage; M < 1 slowed (save ends)`."""

    def phrases(self) -> Iterator[Phrase]:
        kind = self.type
        yield (
            rf"({AMOUNT}) ?\+ ?({_STAT}(?:(?:, or |, | or ){_STAT})*)(?: ({kind}))?(?: damage)?",
            lambda m: (HeroDamage(read_amount(m[1]), m[3], _stats(m[2])),),
        )
        yield rf"({AMOUNT}) ({kind}(?:(?:, or |, | or ){kind})+) damage", _either_type
        yield (
            r"(vertical )?(push|pull|slide) (\d+)( toward the center of the \w+)?",
            lambda m: (Forced((m[1] or "") + m[2], read_whole(m[2], m[3]), m[4] or ""),),
        )
        yield (
            r"((?:vertical )?(?:push|pull|slide)) (\d+),? \(?ignor(?:ing|es) stability\)?",
            lambda m: (Forced(m[1] + UNRESISTED, read_whole("distance", m[2])),),
        )
        yield (
            rf"{_ITSELF} (?:shifts|can shift)(?: up to)? (\d+) squares?"
            r"( away from the target| toward the target)?",
            lambda m: (Shift(read_whole("shift", m[1]), m[2] or ""),),
        )
        yield (
            rf"(?:the targets? )?regains? ({AMOUNT}) stamina",
            lambda m: (results.Healing(read_amount(m[1])),),
        )
        yield (
            rf"(?:the target has )?(?:({kind})|damage) weakness (\d+){self.lasting}",
            lambda m: (Weakness(read_whole("weakness", m[2]), m[1], self.until(m)),),
        )
        yield (
            rf"(?:the target )?{_HARD_TO_ESCAPE.lower()}",
            lambda _: (Manual(f"A target grabbed this way {_HARD_TO_ESCAPE}."),),
        )
        yield (
            rf"(?:the target )?loses ({AMOUNT}) recover(?:y|ies)",
            lambda m: (LostRecoveries(read_amount(m[1])),),
        )
        yield (
            r"(?:the target )?(?:is )?(vertical )?(?:(push|pull)ed|slid)(?: up to)? (\d+) squares?",
            lambda m: (Forced((m[1] or "") + (m[2] or "slide"), read_whole("distance", m[3])),),
        )
        yield (
            r"the director gains (\d+) malice",
            lambda m: (GainedMalice(read_whole("Malice", m[1])),),
        )
        yield (
            r"the target makes a free strike \(tier ([123]) result\) against themself",
            lambda m: (StrikesItself(int(m[1])),),
        )
        # A result's source is its user, which is how a stat block speaks of itself.
        yield (
            rf"frightened of {_ITSELF}{self.lasting}",
            lambda m: (Impose(("frightened",), self.until(m)),),
        )
        yield rf"(.+?) and the target is ([a-z]+ed){self.lasting}", self._with_a_state
        yield rf"(.+?){self.lasting}", self._hindrances
        yield from super().phrases()

    def _with_a_state(self, match: re.Match[str]) -> Parts | None:
        """`slowed and the target is hexed (save ends)`, as a sentence, so that it is one effect."""
        name = self.wordings.get(match[1])
        if not (name and match["until"]) or name in self.untimed or match[2] in self.wordings:
            return None
        return (Manual(f"the target is {name} and {match[2]} {match['until']}"),)

    def _hindrances(self, match: re.Match[str]) -> Parts | None:
        """`slowed and can't shift`, as a sentence. Like a condition, it lasts until a save."""
        items = listed_states(match[1].replace("the target's speed is 0", "has speed 0"))
        hindrances = [found for it in items if (found := _HINDRANCE.fullmatch(it))]
        conditions = [self.wordings.get(it, "") for it in items if not _HINDRANCE.fullmatch(it)]
        if not (hindrances and all(conditions)):
            return None
        if not match["until"] and items[1:] and any(it["once"] for it in hindrances):
            return None  # each has a duration of its own
        until = match["until"] or ("" if hindrances[0]["once"] else "(save ends)")
        apart = tuple(it for it in conditions if it in self.untimed)
        said = [f"is {it}" for it in conditions if it not in apart] + [it[0] for it in hindrances]
        sentence = Manual(f"the target {' and '.join(said)} {until}".strip())
        return (Impose(apart), sentence) if apart else (sentence,)

    def clause(self, text: str) -> Parts:
        if gated := _GATED.fullmatch(text):
            return (_potency(gated, super().clause(gated["rest"])),)
        # In "prone or M < 2 dazed", the user picks between a sure thing and a potency.
        sure, _, risky = normal(text).partition(" or ")
        second = _GATED.fullmatch(risky)
        if second and (first := self.sequence(sure)) and (then := self.sequence(second["rest"])):
            return (Choice(((sure, first), (risky, (_potency(second, then),)))),)
        return super().clause(text)

    def add_clause(self, clauses: list[Parts], text: str) -> None:
        """Some clauses say what happens in place of the one before, if a potency holds."""
        plain = normal(text)
        last = clauses[-1] if clauses else ()
        instead = _INSTEAD.fullmatch(plain)
        if last and instead and (instead["or"] or instead["instead"]):
            clauses[-1] = (_potency(instead, self.clause(instead["rest"]), last),)
        elif plain.startswith("one target is ") and (parts := self.sequence(plain[11:])):
            earlier = sum(isinstance(part, OneTarget) for clause in clauses for part in clause)
            clauses.append((OneTarget(parts, plain.removeprefix("one target is "), earlier + 1),))
        else:
            super().add_clause(clauses, text)


def _potency(match: re.Match[str], then: Parts, otherwise: Parts = ()) -> Potency:
    word = match["needs"].lower()
    needs = word if word in BELOW_HIGHEST else read_whole("a potency", word)
    return Potency(_BY_LETTER[match["stat"][0].lower()], needs, then, otherwise)


def _stats(text: str) -> tuple[Characteristic, ...]:
    return tuple(_BY_LETTER[word[0]] for word in re.split(", or |, | or ", text))


def _either_type(match: re.Match[str]) -> Parts:
    amount, kinds = read_amount(match[1]), re.split(", or |, | or ", match[2])
    options = {kind: (Damage(amount, kind),) for kind in kinds}
    return (Choice(tuple(options.items())),) if len(options) > 1 else options[kinds[0]]
