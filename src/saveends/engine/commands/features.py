"""Commands that give creatures rules of their own: effects, traits, counters and areas."""

from typing import Annotated, Literal

from msgspec import field
from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import about, as_key, form_of, read_whole
from saveends.basics.names import fold, matches, pick, require_name
from saveends.engine.commands.base import Command, Durations, Whom
from saveends.engine.commands.conditions import Source, source_for
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers, unless_spending
from saveends.engine.play import areas, durations, effects, matching, sheets
from saveends.engine.play.auras import is_own_aura
from saveends.engine.play.counters import least, set_counter
from saveends.engine.play.dice import AmountRoll
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import fire, react
from saveends.engine.state import records
from saveends.engine.state.messages import AppliedRule, Message, message
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.rules.amounts import read_amount
from saveends.rules.language import EVERYONE, Imply, React, as_words, chain
from saveends.rules.prose.readings import Speaker

AreaName = Annotated[str, about("the trait or ability that made it", names="area")]
Owner = Annotated[str | None, about("whose it is", names="creature")]


class UnreadText(Refused, InvalidCommand):
    """The command is well formed, but the engine will not run text that it does not understand."""

    def __init__(self, typed: Message, in_a_form: Message) -> None:
        super().__init__(typed)
        self._plain = str(in_a_form)


class Roll(Command, frozen=True, kw_only=True):
    """Roll plain dice into the log."""

    args = ("amount",)
    amount: Annotated[str, about("dice, such as 1d3+1")]

    def run(self, fight: AnyFight) -> None:
        amount = read_amount(self.amount)
        if not amount.dice:
            raise InvalidCommand(f'"{self.amount}" has no dice in it. Try 1d6.')
        table = fight.game.creature(name="The table")
        fight.roll(
            AmountRoll(table, message("roll.amount", what=self.amount), amount.dice, amount.flat)
        )


class Counter(Command, frozen=True, kw_only=True):
    """Raise, lower or set a named number on creatures."""

    args = ("who", "name", "amount")
    for_players = ForPlayers("name", "amount", obstacle=unless_spending)
    who: Whom
    name: Annotated[str, about("the number's name", names="counter")]
    amount: Annotated[str | int, about("N, +N or -N")]

    def run(self, fight: AnyFight) -> None:
        name, text = as_key(require_name(self.name)), str(self.amount)
        for creature in fight.find_all(self.who):
            if (
                name in fight.game.sheets.stats(fight, creature)
                or name in form_of(type(creature)).fields
                or name in fight.book.names
            ):
                raise InvalidCommand(f"{creature.name}'s {name} is no counter. Pick another name.")
            old = creature.counters.get(name, 0)
            new = read_whole(name, text) + (old if text.startswith(("+", "-", "−")) else 0)
            if new < min(old, floor := least(fight, creature, name)):
                said = message("counter.below-zero", creature, counter=name, value=old, least=floor)
                fight.refuse(said)
            set_counter(fight, creature, name, new)


class Effect(Command, frozen=True, kw_only=True):
    """Put a phrase in the game's own words on creatures, and run it. Part several with `;`."""

    args = ("who", "text")
    who: Whom
    text: Annotated[str, about('such as "-2 to speed"')]
    source: Source = field(default=None, name="from")
    until: Durations = ()
    name: Annotated[str | None, about("what to call it; else its text")] = None

    def run(self, fight: AnyFight) -> None:
        for bearer in living(fight, self.who):
            source = source_for(fight, self.source, bearer)
            speaker = fight.creature(source) or bearer
            rules = self._rules(fight, bearer, fight.readings.speaker(speaker))
            if self.name:
                rules = self._as_one(fight, rules, source)
            if not any(it.do in ("apply", "area") for rule in rules for it in chain(rule)):
                self.reject("until", because="this is over at once")
            at = Situation(frozenset(), source, bearer.name, (bearer.name,))
            # A rule's own effect tells who is behind it, and that may be a thing or nobody.
            behind = records.Effect(0, source=source, named=bool(self.name))
            for rule in rules:
                applied = AppliedRule(rule, EVERYONE, bearer.name, behind, self._name)
                clauses = fight.book.clauses(rule, bearer.conditions, at.facts)
                if matching.passes(fight, clauses, applied, bearer, at):
                    react(fight, bearer, applied, at)

    @property
    def _name(self) -> str:
        return require_name(self.name) if self.name else ""

    def _rules(self, fight: AnyFight, bearer: Creature, speaker: Speaker) -> list[React]:
        """What the phrases do. All that last alike and are no condition make one effect."""
        rules: list[React] = []
        for text in filter(None, map(str.strip, self.text.split(";"))):
            sentence = fight.readings.prose.phrase(text, speaker)
            if sentence.shown and text[0].isdecimal():  # as in "2 damage at the end of their turn"
                sentence = fight.readings.prose.phrase(f"takes {text}", speaker)
            if not sentence.rules or sentence.shown:
                raise UnreadText(
                    message("unread.effect", text=text),
                    message("unread.effect-in-a-form", text=text),
                )
            fight.note(message("understood", bearer, text=sentence.understood))
            for rule in (self._timed(it) for it in sentence.rules if isinstance(it, React)):
                if rule.do != "apply" or rule.condition or rule.then:
                    rules.append(rule)
                    continue
                label = self._name or text
                lasting = not any(getattr(it, "uses_up", False) for it in rule.rules)
                alike = [
                    it for it in rules if lasting and (it.text, it.until) == (label, rule.until)
                ]
                earlier = rules.pop(rules.index(alike[0])).rules if alike else ()
                rules.append(replace(rule, text=label, rules=earlier + rule.rules))
        if not rules:
            raise InvalidCommand("An effect needs some text.")
        return rules

    def _as_one(self, fight: AnyFight, rules: list[React], source: str | None) -> list[React]:
        """The conditions of a named effect are part of it, and so have one chip and one end."""
        parts = [it for it in rules if _is_a_plain_state(it)]
        names = [it.condition for it in parts if it.condition]
        names += [it.condition for part in parts for it in part.rules if isinstance(it, Imply)]
        stated = {as_words(it.until) for it in parts if it.until}
        if not names or len(stated) > 1:
            return rules
        first, *others = dict.fromkeys(names)
        own = (it for part in parts for it in part.rules if not isinstance(it, Imply))
        usual = as_words(fight.book.conditions[first].until)
        if not durations.can_time(fight, usual, source):
            usual = as_words(fight.book.conditions[first].otherwise or ())
        whole = replace(
            parts[0],
            condition=first,
            text=self._name,
            rules=(*(Imply(says=self._name, condition=it) for it in others), *own),
            until=stated.pop() if stated else usual or ("removed",),
        )
        return [whole, *(it for it in rules if it not in parts)]

    def _timed(self, rule: React) -> React:
        then = tuple(map(self._timed, rule.then))
        return replace(rule, until=self.until or rule.until, then=then, to="bearer")


def _is_a_plain_state(rule: React) -> bool:
    """Whether a reaction only puts on something that lasts, and that no one use would end."""
    has_terms = rule.then or rule.amount or rule.dc or rule.when or rule.any or rule.unless
    is_used_up = any(getattr(it, "uses_up", False) for it in rule.rules)
    return rule.do == "apply" and not (has_terms or is_used_up)


class Trait(Command, frozen=True, kw_only=True):
    """Give creatures a lasting trait, as a stat block would print it. With no text, remove it."""

    args = ("who", "name", "text")
    who: Whom
    name: Annotated[str, about("the trait's name", names="trait")]
    text: Annotated[str, about("what it says")] = ""

    def run(self, fight: AnyFight) -> None:
        name = require_name(self.name)
        for creature in fight.find_all(self.who):
            kept = tuple(it for it in creature.traits if fold(it.name) != fold(name))
            for old in fight.readings.printed_traits(creature):
                if fold(old.name) == fold(name):
                    areas.close_aura(fight, creature, old.name)
            if not self.text.strip():
                if kept == creature.traits:
                    raise InvalidCommand(
                        f"{creature.name} was given no trait called {name}. Say what it does."
                    )
                creature.traits = kept
                fight.note(message("trait-gone", creature, name=name))
                fight.subjects.note_all(creature)
                continue
            limits.within(len(kept) + 1, limits.EFFECTS, "traits on a creature")
            creature.traits = (
                *kept,
                trait := records.Trait(name, self.text.strip(), standing=True),
            )
            reading = fight.readings.of_trait(creature, trait)
            fight.note(message("trait-gained", creature, name=name, understood=reading.understood))
            if reading.shown:
                fight.hand_over(
                    message("trait", creature, owner=creature.name, name=name, text=reading.shown)
                )
            fight.subjects.note_all(creature)
            fire(fight, creature, "changed")


class Reading(Command, frozen=True, kw_only=True):
    """Switch off how a trait's or an ability's text was read, for the table to apply it instead."""

    args = ("who", "name", "state")
    who: Whom
    name: Annotated[str, about("the trait or ability", names="feature")]
    state: Annotated[Literal["off", "on"], about("whether its text runs")] = "off"

    def run(self, fight: AnyFight) -> None:
        for creature in fight.find_all(self.who):
            traits = (it.name for it in fight.readings.printed_traits(creature))
            known = dict.fromkeys((*traits, *sheets.abilities(fight, creature)))
            name = pick(f"trait or ability of {creature.name}", self.name, known)
            others = tuple(it for it in creature.muted if it != name)
            creature.muted = (*others, name) if self.state == "off" else others
            fight.subjects.note_all(creature)
            fight.note(message("reading", creature, name=name, runs=self.state == "on"))
            if self.state == "off":
                areas.close_aura(fight, creature, name)


class Area(Command, frozen=True, kw_only=True):
    """Make an aura or a zone, for creatures to enter."""

    args = ("name", "text")
    name: Annotated[str, about("its name")]
    text: Annotated[str, about("what it does to those inside")]
    of: Owner = None
    until: Durations = ()

    def run(self, fight: AnyFight) -> None:
        owner = fight.find(self.of) if self.of else None
        speaker = fight.readings.speaker(owner) if owner else Speaker()
        reading = fight.readings.prose.read(self.text, "area", speaker)
        if not reading.rules:
            raise UnreadText(
                message("unread.area", text=self.text),
                message("unread.area-in-a-form", text=self.text),
            )
        is_aura = owner and "aura" in fold(self.text).replace(",", " ").replace(".", " ").split()
        name = require_name(self.name)
        areas.make(fight, name, owner, reading.rules, self.until, aura=bool(is_aura))
        if reading.shown:
            fight.hand_over(message("text", owner, text=reading.shown))


class Enter(Command, frozen=True, kw_only=True):
    """Say that creatures are inside an aura or a zone."""

    args = ("who", "area")
    who: Whom
    area: AreaName
    of: Owner = None

    def run(self, fight: AnyFight) -> None:
        zone = areas.find(fight, self.area, self.of, areas.open_to(fight))
        entering = living(fight, self.who)
        for creature in entering:
            # A side or a group may well include the aura's own creature.
            if not (entering[1:] and is_own_aura(creature, zone)):
                areas.enter(fight, creature, zone)


class Leave(Command, frozen=True, kw_only=True):
    """Say that creatures are no longer inside an aura or a zone."""

    args = ("who", "area")
    who: Whom
    area: AreaName
    of: Owner = None

    def run(self, fight: AnyFight) -> None:
        every = areas.open_to(fight)
        for creature in fight.find_all(self.who):
            inside = [zone for zone in every if areas.membership(creature, zone)]
            named = matches(self.area, tuple(zone.name for zone in inside))
            zone = areas.find(fight, self.area, self.of, inside if named else every)
            if effect := areas.membership(creature, zone):
                effects.end(fight, creature, effect, message("ended.left-area"))
            else:
                fight.note(message("not-inside", creature, name=zone.name))
