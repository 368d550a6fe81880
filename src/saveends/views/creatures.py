"""What callers see of a fight. Nothing here changes it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.forms import as_text, form_of
from saveends.engine.play import actions, effects, sheets, triggers, turns
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.events import Assumed, Event, Roll
from saveends.engine.state.reasons import AppliedRule, Situation
from saveends.engine.state.records import SAVE, Block, Trait
from saveends.rules.language import Forbid, Limit, Modify, Note, React, ends_itself


class Outcome(Struct, frozen=True):
    """What a command did. `str()` tells it in plain words."""

    events: Sequence[Event]

    @property
    def rolls(self) -> list[Roll]:
        """Every roll, in order."""
        return [event for event in self.events if isinstance(event, Roll)]

    @property
    def assumptions(self) -> list[Assumed]:
        """Where the engine took the usual case."""
        return [event for event in self.events if isinstance(event, Assumed)]

    def __str__(self) -> str:
        return "\n".join(map(str, self.events))


class Chip(Struct, frozen=True):
    """An effect, or a condition that a stat or another condition supplies."""

    conditions: tuple[str, ...]
    label: str
    ending: str = ""
    source: str | None = None
    hidden: bool = False
    save: bool = False
    derived: bool = False

    def __str__(self) -> str:
        return f"{self.label} ({self.ending})" if self.ending else self.label


class Card(Struct, frozen=True):
    """What a creature can and cannot do, and what will happen to it."""

    can: list[str]
    """The kinds of action open to it now."""
    cannot: list[str]
    rolls: list[str]
    """What is changed about its rolls and stats, and about rolls against it."""
    coming: list[str]
    """What will hit it, the saves that it will make, and the badges that wait."""
    ends: list[str]
    """What else would end its conditions."""
    offers: list[str]
    """The verbs of the commands that its conditions bring."""
    abilities: Mapping[str, str]
    traits: Sequence[Trait]


class CreatureView:
    """A read-only window on one creature, always as it stands now."""

    def __init__(self, fight: AnyFight, name: str) -> None:
        self._fight = fight
        self.name = name

    def __repr__(self) -> str:
        return f"<CreatureView {self.name}>"

    @property
    def _creature(self) -> Creature:
        known = self._fight.creatures.has(self.name)
        creature: Creature = (self._fight.creatures.peek if known else self._fight.find)(self.name)
        return creature

    @property
    def dead(self) -> bool:
        """Whether it is out of the fight for good."""
        return self._creature.dead

    @property
    def conditions(self) -> frozenset[str]:
        """The names in force, implied ones too. The other ends of links are among `chips`."""
        book = self._fight.book
        return frozenset(n for n in self._creature.conditions if not book.conditions[n].role)

    @property
    def stats(self) -> dict[str, float]:
        """Its numbers, with its conditions counted in. One that nobody entered is absent."""
        return self._fight.game.stats(self._fight, self._creature)

    @property
    def gauge(self) -> str:
        """Its health in a few characters, such as `21/30`."""
        return self._fight.game.gauge(self._fight, self._creature)

    @property
    def sheet(self) -> dict[str, str]:
        """Its fields that have a value, as `add` and `set` take them."""
        creature = self._creature
        form = form_of(type(creature))
        values = {key: getattr(creature, field.name) for key, field in form.fields.items()}
        values |= getattr(creature, form.rest.name) if form.rest else {}
        return {key: as_text(value) for key, value in values.items() if value not in (None, (), {})}

    @property
    def acting(self) -> bool:
        """Whether the open turn is its own, alone or shared."""
        return self.name in self._fight.scene.acting

    @property
    def turns_left(self) -> int:
        """How many turns it has yet to begin this round."""
        return turns.turns_left(self._fight, self._creature) if self._fight.scene.round else 0

    @property
    def chips(self) -> list[Chip]:
        """Its effects, with their sources and endings, then its derived conditions."""
        fight, creature = self._fight, self._creature
        chips = [
            Chip(
                effect.conditions,
                fight.book.label(self.name, effect),
                str(effects.ending(fight, effect)),
                effect.source,
                effect.hidden,
                SAVE in effect.until,
            )
            for effect in creature.effects
        ]
        shown = {name for chip in chips for name in chip.conditions}
        return chips + [
            Chip((name,), name, derived=True) for name in creature.conditions if name not in shown
        ]

    @property
    def badges(self) -> list[str]:
        """The saves and reactions that wait for the table."""
        creature = self._creature
        reasons = [triggers.reason_for(creature, due) for due in creature.pending]
        return [triggers.due_text(self._fight, reason) for reason in reasons]

    @property
    def card(self) -> Card:
        """Everything that the table needs to run its turn."""
        fight, creature, game = self._fight, self._creature, self._fight.game
        saves = [chip for chip in self.chips if chip.save]
        return Card(
            can=[
                actions.action_name(kind)
                for kind in game.actions
                if not actions.obstacle(fight, creature, kind, Situation(frozenset({kind})))
            ],
            cannot=self._sentences(Forbid, Limit),
            rolls=self._sentences(Modify, Note),
            coming=[
                *self._sentences(React),
                *(f"A save against {chip.label} as its turn ends." for chip in saves),
                *(f"Waiting: {badge}" for badge in self.badges),
            ],
            ends=self._sentences(React, ending=True),
            offers=list(dict.fromkeys(game.offers(fight, creature))),
            abilities={
                name: game.describe_ability(creature, options)
                for name, options in sheets.abilities(fight, creature).items()
            },
            traits=fight.blocks.peek(creature.like).traits if creature.like else (),
        )

    def _sentences(self, *kinds: type, ending: bool = False) -> list[str]:
        """What the rules of these kinds say, but for those that cannot bear on this creature."""
        fight, creature = self._fight, self._creature
        return list(
            dict.fromkeys(
                f"{reason.says} ({name.replace('-', ' ')})"
                for name in creature.conditions
                for rule in fight.book.conditions[name].rules
                for effect in (*effects.having(creature, name),) or (None,)
                if isinstance(rule, kinds)
                and ends_itself(name, rule) == ending
                and fight.could_bear(reason := AppliedRule(rule, name, self.name, effect))
            )
        )

    @property
    def public(self) -> "CreatureView":
        """The same creature without its hidden tags, or any trace of a hidden creature."""
        return _PublicView(self._fight, self.name)

    def as_block(self) -> Block:
        """Its sheet at full health, with its abilities, for a library to keep."""
        return sheets.as_block(self._fight, self._creature)

    def summary(self) -> dict[str, object]:
        """Its name, conditions, stats and whether it is dead, ready for JSON."""
        conditions = sorted(self.conditions)
        return {"name": self.name, "conditions": conditions, "stats": self.stats, "dead": self.dead}


class _PublicView(CreatureView):
    @property
    def _creature(self) -> Creature:
        creature, creatures = super()._creature, self._fight.creatures

        def unseen(name: str | None) -> bool:
            return name is not None and creatures.has(name) and creatures.peek(name).hidden

        shown = [
            replace(
                effect,
                source=None if unseen(effect.source) else effect.source,
                linked=effect.linked and not unseen(effect.source),
                until=tuple(until for until in effect.until if not unseen(until.who)),
            )
            for effect in creature.effects
            if not effect.hidden
        ]
        ids = {None, *(effect.id for effect in shown)}
        return replace(
            creature, effects=shown, pending=[it for it in creature.pending if it.effect in ids]
        )
