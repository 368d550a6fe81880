"""The wording of powers: ongoing damage, half damage, aftereffects and failed saves."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.forms import read_whole
from saveends.engine.grammar import Grammar, Phrase, normal
from saveends.engine.play import effects
from saveends.engine.play.results import Blow, Damage, Forced, Impose, Manual, Part, Parts
from saveends.engine.play.triggers import effect_of
from saveends.games.common.halves import HALF_DAMAGE, HalfDamage
from saveends.games.gamma_world.prose.clauses import split
from saveends.rules.amounts import Amount
from saveends.rules.index import Rulebook
from saveends.rules.language import React
from saveends.rules.prose import links
from saveends.rules.prose.readings import Kind, Reading, Speaker

_JOINT = re.compile(r", and |, | and ")
_SUBJECT = re.compile(r"^(?:the target |it )?(?:is |falls |takes )?(?:instead )?")
_SEQUEL = re.compile(
    r"(?:(?P<after>aftereffect)|(?:first )?failed sav(?:e|ing throw)):? (?P<rest>.+)"
)
_ATTACKERS_TURN = re.compile(
    r"the (?!target|ally|enemy|creature|trigger)"
    r"(?:(?!the |of )[\w-]+ ){0,2}[\w-]+'s? next turn"
)
_INSTEAD = re.compile(r" instead(?: of [a-z]+(?: and [a-z]+)*)?(?= \(|$)")


class Prosaic(Manual, frozen=True):
    """A clause that the prose grammar reads whole."""

    for_target: bool = True
    """Whether all that it does is done to the target."""
    after: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()

    def land(self, blow: Blow) -> None:
        imposed = blow.fight.now.imposed
        before = len(imposed)
        super().land(blow)
        for name, number in imposed[before:][-1:] if self.after or self.failed else ():
            if name == blow.target.name and (effect := effect_of(blow.target, number)):
                sequels = replace(effect, after=self.after, failed=self.failed)
                effects.store(blow.target, effect, sequels)

    @property
    def automated(self) -> bool:
        return True


class PowerGrammar(Grammar):
    """Reads `2d6+4 fire damage; dazed (save ends); aftereffect: slowed (save ends)`."""

    durations = Grammar.durations | {
        "until the end of the target's next turn": "end:bearer",
        "until the start of the target's next turn": "start:bearer",
    }

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        # Without an amount, the word is for the table.
        self.wordings.pop("ongoing", None)

    def plain(self, text: str) -> str:
        """A stat block calls the attacker "the badder" where a hero's power says "you"."""
        return _ATTACKERS_TURN.sub("your next turn", normal(text))

    def clause(self, text: str) -> Parts:
        return tuple(map(self._in_prose, super().clause(text)))

    def _in_prose(self, part: Part) -> Part:
        """A clause with no short form may still be one that the prose grammar runs."""
        if type(part) is Manual:
            reading = _reading(self.book, part.text, "result")
            rules = [it for it in reading.rules if isinstance(it, React) and it.on == "used"]
            if rules and len(rules) == len(reading.rules) and not reading.shown:
                return Prosaic(part.text, for_target=all(it.to == "target" for it in rules))
        return part

    def phrases(self) -> Iterator[Phrase]:
        yield HALF_DAMAGE
        yield (
            r"(?:you )?(push|pull|slide) (?:the target|it) (?:up to )?(\d+)(?: squares?)?",
            lambda m: (Forced(m[1], read_whole(m[1], m[2])),),
        )
        yield rf"(.+?){self.lasting}", self._effect
        yield from super().phrases()

    def _effect(self, match: re.Match[str]) -> Parts | None:
        """Conditions and ongoing damage under one duration, which prone does not share."""
        names: list[str] = []
        amount = kind = None
        for wording in _JOINT.split(match[1]):
            plain = _SUBJECT.sub("", wording)
            ongoing = re.fullmatch(rf"ongoing (\d+)(?: ({self.type}))?(?: damage)?", plain)
            if ongoing and amount is None:
                amount, kind = read_whole("ongoing damage", ongoing[1]), ongoing[2]
                names.append("ongoing")
            elif name := self.wordings.get(plain):
                names.append(name)
            else:
                return None
        until = self.until(match)
        alone = ("prone",) if until else ("prone", "ongoing")
        apart = [(name,) for name in names if name in alone]
        together = tuple(name for name in names if name not in alone)
        groups = [*apart, together] if together else apart
        parts = [Impose(it, (), amount, kind) if "ongoing" in it else Impose(it) for it in groups]
        return (*parts[:-1], replace(parts[-1], until=until))

    def add_clause(self, clauses: list[Parts], text: str) -> None:
        """Printed powers run to several sentences, and a sequel amends the effect before it."""
        for sentence in split(text):
            sequel = _SEQUEL.fullmatch(normal(sentence))
            if sequel is None:
                super().add_clause(clauses, sentence)
            elif clauses and (amended := self._amended(clauses[-1], sequel)):
                clauses[-1] = amended
            else:
                clauses.append((Manual(sentence),))

    def _amended(self, parts: Parts, sequel: re.Match[str]) -> Parts | None:
        """The clause with a sequel on its last effect, or None if there can be none."""
        match parts, self.phrase(_INSTEAD.sub("", sequel["rest"])):
            case [*before, Impose() as last], [Impose(names, () | ("save",), None)]:
                if sequel["after"]:
                    return (*before, replace(last, after=names))
                if last.until in ((), ("save",)):
                    return (*before, replace(last, failed=names, until=("save",)))
            case [*before, Prosaic(for_target=True) as timed], [
                Impose(names, () | ("save",), None)
            ]:
                if "(save ends" in timed.text:
                    sequels = {"after" if sequel["after"] else "failed": names}
                    return (*before, replace(timed, **sequels))
        return None


class Power(Struct, frozen=True):
    """What an attack does on each result."""

    hit: Parts
    crit: Parts
    miss: Parts
    halved: bool
    """Whether a miss deals half of a hit's damage, from the same roll of the dice."""
    effect: Parts
    """What it does to each target, hit or miss."""
    riders: str
    """The rest of its effect, which comes once however many targets there are."""
    left_over: bool
    """Whether any of that is for the table."""

    @property
    def automated(self) -> bool:
        """Whether it leaves nothing for the table to apply."""
        parts = (*self.hit, *self.miss, *self.effect)
        return all(part.automated for part in parts) and not self.left_over


@lru_cache(maxsize=4096)
def read_power(book: Rulebook, hit_text: str, miss_text: str, effect_text: str) -> Power:
    """The power that these texts describe."""
    read = PowerGrammar.of(book).read
    halved = any(isinstance(part, HalfDamage) for part in (*read(hit_text), *read(miss_text)))
    hit, miss = (
        tuple(part for part in read(text) if not isinstance(part, HalfDamage))
        for text in (hit_text, miss_text)
    )
    crit = tuple(
        Damage(Amount((), part.amount.most), part.type) if isinstance(part, Damage) else part
        for part in hit
    )
    shared = tuple(part for part in hit if isinstance(part, Damage)) if halved else ()
    aimed, riders = _sorted_out(read, effect_text)
    kind: Kind = "answer" if "triggering" in riders else "rider"
    left_over = bool(riders and _reading(book, riders, kind).shown)
    return Power(hit, crit, shared + miss, halved, read(aimed), riders, left_over)


def _reading(book: Rulebook, text: str, kind: Kind) -> Reading:
    from saveends.games.gamma_world.prose.reader import GammaProse

    return GammaProse.of(book).read(text, kind, Speaker())


def _sorted_out(read: Callable[[str], Parts], effect: str) -> tuple[str, str]:
    """The clauses of an effect that are for each target, and the others."""
    aimed: list[str] = []
    riders: list[str] = []
    last = aimed
    for clause in split(effect):
        if any(map(links.brings_another_action, riders)):
            last = riders
        elif not _SEQUEL.fullmatch(normal(clause)):
            last = aimed if all(map(_is_for_target, read(clause))) else riders
        last.append(clause)
    return "; ".join(aimed), "\n".join(riders)


def _is_for_target(part: Part) -> bool:
    if isinstance(part, Prosaic):
        return part.for_target
    if isinstance(part, Manual):
        return bool(part.tag) and normal(part.text).startswith("the target ")
    return True
