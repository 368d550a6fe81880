"""What a game tells the engine: its words, its types, and the steps that it does its own way."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from msgspec import Struct

from saveends.basics.errors import InvalidCommand
from saveends.engine.play import actions, health, saving_throws, standard, turns
from saveends.engine.play.dice import Deferred, SavingThrow
from saveends.engine.play.effects import Label
from saveends.engine.play.fight import C, Fight, S
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import fire
from saveends.engine.state.reasons import Situation, modified
from saveends.engine.state.records import Block, Effect
from saveends.rules.index import Rulebook, Test
from saveends.rules.language import Modify, React

if TYPE_CHECKING:
    from saveends.analysis.tactics import Tactics
    from saveends.engine.commands import Command
    from saveends.engine.grammar import Grammar


class Preset(Struct, frozen=True):
    """A ready way to fill in a command's options, and why it is closed now, if it is."""

    label: str
    about: str
    options: dict[str, str]
    closed: str | None = None


class Game(Generic[C, S]):
    """Subclass this, and name an instance in the entry point group `saveends.games`.

    The defaults are those of a game with initiative, health and one turn each.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    """The statement to show wherever the app says what it is."""
    rules: str
    """The text of its conditions.toml."""
    creature: type[C]
    scene: type[S]
    commands: Sequence[type["Command"]]
    """Where two have one verb, the later is used."""
    grammar: type["Grammar"]
    """Reads the text of an ability's result."""

    tactics: type["Tactics"]
    """How its creatures play in a simulation."""
    fences: ClassVar[tuple[str, ...]] = ()
    """The kinds of Markdown fence that hold its stat blocks."""

    health: ClassVar[str] = "health"
    defaults: Mapping[str, object] = {}
    """The value assumed for each attribute of the sheet that nobody entered."""
    calls: Mapping[str, str] = {"total": "the roll's final total", "saved": "yes, no or later"}
    """What may be announced in place of dice."""
    results: Sequence[str] = ()
    """Words that may stand alone for `result=WORD`, in a game that has that call."""
    actions: Sequence[str] = ()
    slots: Mapping[str, tuple[str, ...]] = {}
    """For each action that needs one's own turn, the slots that can pay for it, best first."""
    costs: Mapping[str, str] = {}
    """The kind of action that the shared commands `hit`, `move`, `stand` and `lie` take."""
    carried: Sequence[str] = ()
    """The attributes of its scene that go with the party into the next fight."""
    round_seconds: ClassVar[int] = 0
    save_dice: ClassVar[tuple[int, ...]] = ()

    # What its rules files may name.
    values: Sequence[str] = standard.VALUES
    attempts: Sequence[str] = standard.ATTEMPTS
    events: Sequence[str] = standard.EVENTS
    facts: Sequence[str] = standard.FACTS
    tests: Mapping[str, Test] = standard.TESTS
    standing: Sequence[str] = standard.STANDING
    """The `tests` that need no situation, by which a card leaves out rules that cannot apply."""
    reactions: Mapping[str, standard.Reaction] = standard.REACTIONS
    counters: Sequence[str] = ()
    measures: Mapping[str, Callable[[Any], float | None]] = {}
    tables: Mapping[str, type[Struct]] = {}
    """Top-level tables that are not conditions, and the type of each one's rows."""

    @cached_property
    def verbs(self) -> dict[str, type["Command"]]:
        """Its commands, by verb."""
        return {command.verb(): command for command in self.commands}

    def check_tables(self, book: Rulebook) -> Iterable[tuple[str, str]]:
        """The place and message of each mistake in `tables` that their types cannot show."""
        return ()

    def read_block(self, raw: Mapping[str, Any]) -> Block:
        """A creature from a stat block in the game's published format."""
        raise InvalidCommand(f"{self.title} has no stat block format.")

    def automation(self, book: Rulebook, blocks: Sequence[Block]) -> str:
        """How much of these creatures the engine runs by itself."""
        return ""

    def describe_ability(self, user: C, options: Mapping[str, str]) -> str:
        """A stored or imported ability in a line, for the card."""
        return ", ".join(
            key if value == "yes" else f"{key} {value}" for key, value in options.items()
        )

    # Sheets

    def sheet_changed(self, fight: Fight[C, S], creature: C, changed: Mapping[str, Any]) -> None:
        """Check or complete a sheet after `add` or `set` has given it these attributes."""

    def organize(
        self, fight: Fight[C, S], creatures: Sequence[C], changed: Mapping[str, Any]
    ) -> None:
        """Settle who belongs with whom, once one `add` or `set` has changed all these sheets."""

    def stats(self, fight: Fight[C, S], creature: C) -> dict[str, float]:
        """A creature's numbers as they stand now. One that nobody entered is left out."""
        base = self.defaults.get("speed") if creature.speed is None else creature.speed
        stats: dict[str, float] = {"damage-taken": creature.tally}
        if creature.health is not None:
            key = self.health.lower()
            stats = {key: creature.health, f"max-{key}": creature.max_health or 0}
        stats["temp"] = creature.temp
        if isinstance(base, int | float):
            stats["speed"] = fight.value(creature, "speed", base)
        return stats

    def gauge(self, fight: Fight[C, S], creature: C) -> str:
        """A creature's health in a few characters, for a board."""
        stats, key = self.stats(fight, creature), self.health.lower()
        temp = f" +{creature.temp}" if creature.temp else ""
        if key in stats:
            return f"{stats[key]}/{stats[f'max-{key}']}{temp}"
        return (f"-{creature.tally}" if creature.tally else "") + temp

    def offers(self, fight: Fight[C, S], creature: C) -> list[str]:
        """The verbs of the commands that a creature's conditions bring to its card."""
        return [verb for name in creature.conditions for verb in fight.book.conditions[name].offers]

    def ways(self, fight: Fight[C, S], verb: str, who: C, target: C) -> Sequence[Preset]:
        """The ready ways for one creature to use a command on another, the best first."""
        return ()

    def status(self, fight: Fight[C, S]) -> dict[str, int]:
        """The numbers that belong to the whole table."""
        return {}

    def rounded(self, number: float) -> float:
        """How the game treats fractions."""
        return math.floor(number)

    def read_face(self, word: str, sides: int) -> int:
        """A typed face of a die."""
        if word in ("0", "00") and sides in (10, 100):
            return sides
        if not (word.isdecimal() and len(word) < 4 and 1 <= int(word) <= sides):
            raise InvalidCommand(f'A d{sides} has no face "{word}". Give 1 to {sides}.')
        return int(word)

    # Turns

    def open_fight(self, fight: Fight[C, S], surprised: Sequence[C]) -> bool:
        """Settle the order. Return whether the first turn opens without the table's pick."""
        if not fight.scene.ordered:
            for creature in fight.living():
                if creature.score is None:
                    creature.score = self.initiative(fight, creature, creature in surprised)
            turns.reorder(fight, sorted(fight.living(), key=lambda it: self.rank(fight, it)))
            fight.events.append(turns.ordering(fight))
        return True

    def initiative(self, fight: Fight[C, S], creature: C, surprised: bool) -> float | None:
        """Roll a creature's initiative, in a game that has it."""
        return None

    def rank(self, fight: Fight[C, S], creature: C) -> tuple[float, ...]:
        """Sorts creatures by initiative, first to last."""
        score = -math.inf if creature.score is None else creature.score
        return (-score, fight.roster.names.index(creature.name) if not creature.gone else 0)

    def begin_round(self, fight: Fight[C, S]) -> None:
        """Do what the start of a round brings."""

    def turns_in_round(self, fight: Fight[C, S], creature: C) -> int:
        """How many turns a creature has this round."""
        return 1

    def next_up(self, fight: Fight[C, S], first: C) -> C:
        """Whose turn `next` opens, given the first in the order with one left."""
        return first

    def out_of_turn(self, fight: Fight[C, S], creature: C, first: C) -> str | None:
        """Why the table may not pick this creature, which has a turn left, to go now."""
        return None if creature is first else f"{first.name} is next in the order."

    def crew(self, fight: Fight[C, S], creature: C) -> Sequence[C]:
        """This creature, then any who share its turn."""
        return (creature,)

    def end_turn(self, fight: Fight[C, S], creature: C) -> None:
        """Do what the end of a turn brings, in the game's order."""
        saving_throws.roll_saves(fight, creature)
        fire(fight, creature, "turn-end")
        turns.lapse_at_turn_end(fight, creature)

    def ends_with_fight(self, effect: Effect) -> bool:
        """Whether an effect gained in a fight ends with it: here, if it needs turns to end."""
        return any(until.kind in ("save", "start", "end") for until in effect.until)

    def close_fight(self, fight: Fight[C, S]) -> None:
        """Do what the end of a fight brings."""

    # Actions

    def cannot_afford(self, fight: Fight[C, S], actor: C, kind: str, at: Situation) -> str | None:
        """Why the action budget has no room for this, if it has none."""
        return actions.over_budget(fight, actor, kind, at)

    def pay(self, fight: Fight[C, S], actor: C, kind: str, at: Situation) -> None:
        """Record an action as taken."""
        actor.spent += (kind,)

    def resist_force(self, fight: Fight[C, S], target: C, distance: float) -> tuple[float, str]:
        """How far forced movement really takes a creature, and why if that is less."""
        return distance, ""

    def save_target(self, creature: C) -> int:
        """The total that a saving throw must reach."""
        return 0

    def saving_throw(self, fight: Fight[C, S], bearer: C, effect: Effect) -> bool:
        """Roll a save against an effect. In a game with no such roll the table announces it."""
        reasons = fight.rules(Modify, bearer, "save")
        what = f"save against {Label(fight.book, bearer.name, effect)}"
        bonus, target = int(modified(0, reasons)), self.save_target(bearer)
        check = SavingThrow(bearer, what, self.save_dice, bonus, target, reasons=reasons)
        if not self.save_dice and not fight.table.called.get("saved"):
            raise Deferred
        return fight.roll(check).result == "success"

    # Health

    def hurt_together(self, fight: Fight[C, S], harms: Sequence[tuple[C, Harm]]) -> None:
        """Deal all the damage of one blow."""
        for creature, harm in harms:
            health.hurt(fight, creature, harm)

    def mitigate(self, fight: Fight[C, S], creature: C, harm: Harm) -> None:
        """Change damage before it lands, giving the harm a reason for each change."""
        health.apply_modifiers(fight, creature, harm)

    def wound(self, fight: Fight[C, S], creature: C, harm: Harm) -> None:
        """Land damage that nothing further will reduce."""
        health.wound(fight, creature, harm)

    def heal(self, fight: Fight[C, S], creature: C, amount: int) -> None:
        """Restore health."""
        health.heal(fight, creature, amount)

    def is_slain(self, creature: C) -> bool:
        """Whether a creature's health is low enough to kill it."""
        return creature.health is not None and creature.health <= 0

    def down(self, fight: Fight[C, S], creature: C) -> None:
        """Drop a creature at the table's word, as running out of health would."""
        if creature.health is not None:
            creature.health = min(creature.health, 0)
            health.check_death(fight, creature)
        elif fight.rules(React, creature, "dropped"):
            fire(fight, creature, "dropped")
        else:
            health.kill(fight, creature)


AnyGame = Game[Any, Any]
