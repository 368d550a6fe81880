"""Commands for plain Saves, fire, concentration and panic."""

from typing import Annotated, Any, Literal

from msgspec import field

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, about
from saveends.engine import commands
from saveends.engine.commands import ActionCommand, Command, Whom
from saveends.engine.commands.conditions import Source, source_for
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import actions, effects
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import Message, message
from saveends.engine.state.questions import Refused
from saveends.engine.state.situation import Situation
from saveends.games.common.checks import CheckCommand
from saveends.games.glass_empires import rolls
from saveends.games.glass_empires.reactions import Occasion
from saveends.games.glass_empires.sheet import Creature, Fight
from saveends.rules.language import EVERYONE, React

_CONCENTRATION = "concentration"


class Check(CheckCommand, frozen=True, kw_only=True):
    """Make a Save. It costs no action."""

    args = ("who",)
    for_players = ForPlayers("agility", "bonus")
    who: Whom
    agility: Annotated[bool, about("it is a Save of agility")] = False
    dexterity: Annotated[bool, about("the same as agility")] = False
    bonus: rolls.Bonus = 0

    def roll_for(self, fight: Fight, creature: Creature) -> None:
        nimble = self.agility or self.dexterity
        at = Situation(frozenset(["agility"] if nimble else []), creature.name)
        purpose = message("glass-empires.save", agility=nimble)
        rolls.roll_now(fight, rolls.prepare(fight, creature, purpose, at, self.bonus))


class Apply(commands.Apply, frozen=True, kw_only=True):
    """Put conditions on creatures. Several conditions make one effect."""

    task: Annotated[str | None, about("with concentration: what it is busy with")] = None

    def impose(self, fight: Fight, bearer: Any, names: list[str], source: str | None) -> None:
        # Concentration is kept apart: it has a text, and panic never doubles its duration.
        if others := [name for name in names if name != _CONCENTRATION]:
            super().impose(fight, bearer, others, source)
        if _CONCENTRATION in names:
            task = (self.task or "").strip() or "a task"
            effects.apply(fight, bearer, (_CONCENTRATION,), source, self.until, text=task)
        elif self.task:
            raise InvalidCommand(
                "task= goes with concentration.", plain="Only concentration has a task."
            )


class Extinguish(ActionCommand, frozen=True, kw_only=True):
    """Roll on the ground for a whole turn, for a Save to put out the fire."""

    for_players = ForPlayers("bonus")
    bonus: rolls.Bonus = 0

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        if all(reason.condition == EVERYONE for reason in fight.rules(React, who, "rolled")):
            raise Refused(message("glass-empires.not-burning", who))
        with actions.take(fight, who, "full-turn", message("glass-empires.rolls"), by=self.by):
            fire(fight, who, "rolled", Occasion(bonus=self.bonus))


class Submerge(Command, frozen=True, kw_only=True):
    """Go under water, at no cost. It puts out a fire."""

    args = ("who",)
    for_players = ForPlayers()
    who: Whom

    def run(self, fight: Fight) -> None:
        for who in living(fight, self.who):
            fight.note(message("glass-empires.submerged", who))
            fire(fight, who, "submerged")


class Jolt(Command, frozen=True, kw_only=True):
    """Violent motion or weather: those concentrating Save, once a round at most."""

    args = ("who",)
    who: Whom
    bonus: rolls.Bonus = 0

    def run(self, fight: Fight) -> None:
        for who in living(fight, self.who):
            if not _answers(fight, who, "jolted", Occasion(bonus=self.bonus)):
                busy = fight.rules(React, who, "jolted")
                fight.note(message("glass-empires.not-jolted", who, busy=bool(busy)))


class Panic(Command, frozen=True, kw_only=True):
    """Something frightening happens. Those who must, Save against panic."""

    args = ("who",)
    who: Whom
    cause: Annotated[Literal["trample", "spectacle", "spell"], about("what happens", bare=True)] = (
        "spectacle"
    )
    hd: Annotated[Count | None, about("the hostile spell's HD")] = None
    source: Source = field(default=None, name="from")
    bonus: rolls.Bonus = 0

    def run(self, fight: Fight) -> None:
        if self.cause == "spell" and self.hd is None:
            raise InvalidCommand("Give the spell's HD, as in hd=3.", plain="Give the spell's HD.")
        if self.cause != "spell":
            self.reject("hd", because="only a spell has HD")
        for who in fight.find_all(self.who):
            excuse = _excuse(who)
            facts: frozenset[str] = frozenset()
            if self.cause == "spell" and not excuse:
                own = fight.need(who, "hd")
                facts = frozenset(["more-hd"] if self.hd > own else [])
                excuse = message("glass-empires.outranks-spell", who, own=own, hd=self.hd)
            at = Occasion(facts, source_for(fight, self.source, who), bonus=self.bonus)
            if not _answers(fight, who, self.cause, at):
                fight.note(excuse or message("glass-empires.spared", who, state="unmoved"))


def _excuse(who: Creature) -> Message | None:
    """For the log, what would spare a character any Save against panic."""
    states = {
        "dead": who.dead,
        "unconscious": "unconscious" in who.conditions,
        "already panicked": "panicked" in who.conditions,
        "immune to panicked": "panicked" in who.immune,
    }
    state = next((state for state, holds in states.items() if holds), None)
    return message("glass-empires.spared", who, state=state) if state else None


def _answers(fight: Fight, who: Creature, event: str, at: Situation) -> bool:
    """Fire an event, and return whether anything came of it."""
    before = len(fight.events)
    fire(fight, who, event, at)
    return len(fight.events) > before
