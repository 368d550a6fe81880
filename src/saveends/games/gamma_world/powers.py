"""The wording of powers: ongoing damage, half damage, aftereffects and failed saves."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.forms import read_whole
from saveends.basics.names import fold
from saveends.engine.commands import Use
from saveends.engine.grammar import Grammar, Phrase, normal
from saveends.engine.play import sheets
from saveends.engine.play.results import Blow, Damage, Forced, Impose, Manual, Part, Parts
from saveends.engine.state.messages import message
from saveends.games.common.halves import HALF_DAMAGE, HalfDamage
from saveends.games.gamma_world.aftermath import Followed, Sequel, read_sequel
from saveends.games.gamma_world.prose.clauses import split
from saveends.games.gamma_world.provisos import Provided, at_most, read_proviso
from saveends.rules.amounts import AMOUNT, read_amount
from saveends.rules.index import Rulebook
from saveends.rules.language import React
from saveends.rules.prose import links
from saveends.rules.prose.readings import Kind, Reading, Speaker

SECONDARY = " secondary"
"""After a power's name, that of the stored ability which is its secondary attack."""

_SUBJECT = re.compile(r"^(?:the target |it )?(?:is |falls |takes )?(?:instead )?")
_ATTACKERS_TURN = re.compile(
    r"the (?!target|ally|enemy|creature|trigger)"
    r"(?:(?!the |of )[\w-]+ ){0,2}[\w-]+'s? next turn"
)
_ZONE = re.compile(
    r"(?:the (?:burst|blast|attack|power|area) (?:creates|becomes)|(?:you|the [\w -]+) creates?)"
    r" a zone(?: of [\w -]+?)? (?:that lasts )?(until .+)"
)


class Prosaic(Manual, frozen=True):
    """A clause that the prose grammar reads whole."""

    for_target: bool = True
    """Whether all that it does is done to the target."""

    @property
    def automated(self) -> bool:
        return True


class SecondaryAttack(Manual, frozen=True):
    """The power's secondary attack, on the same target. With none stored, it is the table's."""

    def land(self, blow: Blow) -> None:
        fight, name = blow.fight, blow.fight.now.ability + SECONDARY
        known = {fold(it): it for it in sheets.abilities(fight, blow.actor)}
        if fold(name) not in known:
            fight.hand_over(message("unread-clause", blow.target, text=self.text))
        elif not blow.target.dead:
            who, ability, targets = blow.actor.name, known[fold(name)], (blow.target.name,)
            Use(who=who, ability=ability, targets=targets, options={"action": "free"}).run(fight)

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
        rider = partial(_reading, self.book, kind="rider")
        if provided := read_proviso(text, self.plain(text), self.sequence, rider):
            return (provided,)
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
            rf"(?:the target takes )?({AMOUNT}) ({self.type} and {self.type}) damage",
            lambda m: (Damage(read_amount(m[1]), m[2]),),
        )
        yield (
            r"(?:(?:you|the [\w -]+) )?makes? (?:a|the) (?:following )?secondary attack"
            r"(?: against (?:the (?:same |primary )?target|it))?",
            lambda m: (SecondaryAttack(m[0]),),
        )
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
        types = rf"{self.type}(?: and {self.type})?"
        for wording in re.split(rf", and |, | and (?!{self.type} damage)", match[1]):
            plain = _SUBJECT.sub("", wording)
            ongoing = re.fullmatch(rf"ongoing (\d+)(?: ({types}))?(?: damage)?", plain)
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
            sequel = read_sequel(sentence)
            if sequel is None:
                super().add_clause(clauses, sentence)
            elif clauses and clauses[-1] and (last := self._followed(clauses[-1][-1], sequel)):
                clauses[-1] = (*clauses[-1][:-1], last)
            else:
                clauses.append((Manual(sentence),))

    def _followed(self, part: Part, sequel: Sequel) -> Followed | None:
        """A part with one more sequel, or None if it leaves no effect that could have that."""
        earlier = part if isinstance(part, Followed) else Followed(part, (), whole=True)
        first, on_a_save = earlier.first, sequel.label != "aftereffect"
        if isinstance(first, Impose) and not (on_a_save and first.until not in ((), ("save",))):
            first = replace(first, until=("save",)) if on_a_save else first
        elif not (isinstance(first, Prosaic) and first.for_target) or (
            on_a_save and "(save ends" not in first.text
        ):
            return None
        whole = earlier.whole and all(it.automated for it in self.read(sequel.result))
        return Followed(first, (*earlier.sequels, sequel), whole)


class Power(Struct, frozen=True):
    """What an attack does on each result."""

    hit: Parts
    crit: Parts
    miss: Parts
    halved: bool
    """Whether a miss deals half of a hit's damage, from the same roll of the dice."""
    provided: bool
    """Whether any of its damage turns on a condition."""
    effect: Parts
    """What it does to each target, hit or miss."""
    riders: str
    """The rest of its effect, which comes once however many targets there are."""
    left_over: bool
    """Whether any of that is for the table."""
    zone_until: str | None
    """How long the zone that it makes lasts, if a clause of its own says."""

    @property
    def conditions(self) -> frozenset[str]:
        """Those that it names."""
        parts = (*self.hit, *self.miss, *self.effect)
        plain = (it.first if isinstance(it, Followed) else it for it in parts)
        return frozenset(name for it in plain if isinstance(it, Impose) for name in it.conditions)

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
    shared = tuple(part for part in hit if isinstance(part, Damage | Provided)) if halved else ()
    aimed, riders = _sorted_out(read, effect_text)
    riders, zone_until = _without_zone(book, riders)
    kind: Kind = "answer" if "triggering" in riders else "rider"
    left_over = bool(riders and _reading(book, riders, kind).shown)
    provided = any(isinstance(it, Provided) for it in hit + miss)
    return Power(
        *(hit, at_most(hit), shared + miss, halved, provided),
        *(read(aimed), riders, left_over, zone_until),
    )


def _without_zone(book: Rulebook, riders: str) -> tuple[str, str | None]:
    """The riders less the clause that makes their zone, and the duration that it gives."""
    grammar, clauses = PowerGrammar.of(book), riders.split("\n")
    for clause in clauses:
        made = _ZONE.fullmatch(grammar.plain(clause))
        if made and (until := grammar.durations.get(made[1])) in (
            "end:source",
            "start:source",
            "encounter",
        ):
            rest = "\n".join(it for it in clauses if it != clause)
            if any(getattr(it, "do", "") == "area" for it in _reading(book, rest, "rider").rules):
                return rest, until
    return riders, None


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
        elif not read_sequel(clause):
            last = aimed if all(map(_is_for_target, read(clause))) else riders
        last.append(clause)
    return "; ".join(aimed), "\n".join(riders)


def _is_for_target(part: Part) -> bool:
    if isinstance(part, Prosaic):
        return part.for_target
    if isinstance(part, Manual) and not isinstance(part, SecondaryAttack):
        return bool(part.tag) and normal(part.text).startswith("the target ")
    return True
