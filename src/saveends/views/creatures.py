"""One creature, as an audience sees it. Nothing here changes it."""

from collections.abc import Sequence
from copy import copy
from typing import Literal

from msgspec import Struct

from saveends.basics.forms import as_text, form_of
from saveends.engine.commands.abilities import AttackCommand, Spend, attack_from
from saveends.engine.play import sheets, turns
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Block, Creature
from saveends.views.audience import GAME_MASTER, ROOM, Audience, Screen
from saveends.views.cards import Badge, Card, Chip, badges_of, card_of, chips_of
from saveends.views.display import display_of
from saveends.views.sentences import capitalised

FieldValue = str | int | float | bool | tuple[str, ...] | dict[str, int]

_TALLY = "Damage"


class Meter(Struct, frozen=True):
    """A number, and what it is out of if anybody entered that."""

    label: str
    value: float
    most: float | None = None
    temp: float = 0


class Summary(Struct, frozen=True):
    """A creature as `saveends run --json` and the HTTP API list it."""

    name: str
    conditions: list[str]
    stats: dict[str, float]
    dead: bool


class CreatureState(Struct, frozen=True):
    """All that a `CreatureView` gives, at one moment, ready for JSON."""

    name: str
    kind: Literal["pc", "npc", "minion"]
    side: str
    hidden: bool
    dead: bool
    acting: bool
    turns_left: int
    conditions: list[str]
    stats: dict[str, float]
    sheet: dict[str, FieldValue]
    chips: list[Chip]
    badges: list[Badge]
    card: Card


class CreatureView:
    """A read-only window on one creature, always as it stands now."""

    def __init__(self, fight: AnyFight, name: str, viewer: Audience | Screen = GAME_MASTER) -> None:
        """A `Screen` is for one moment only, so what it shows is looked up only once."""
        self._fight = fight
        self._name = name
        self._viewer = viewer
        self._shown: Creature | None = None
        if isinstance(viewer, Screen):
            self._shown = self._creature

    def __repr__(self) -> str:
        return f"<CreatureView {self.name}>"

    @property
    def _screen(self) -> Screen:
        viewer = self._viewer
        return viewer if isinstance(viewer, Screen) else Screen(self._fight, viewer)

    @property
    def _creature(self) -> Creature:
        if self._shown:
            return self._shown
        known = self._fight.creatures.has(self._name)
        creature: Creature = (self._fight.creatures.peek if known else self._fight.find)(self._name)
        return creature if self._screen.shows(creature) else type(creature)(name="", hidden=True)

    @property
    def name(self) -> str:
        """What the audience calls it."""
        return self._screen.name(self._name) or ""

    @property
    def kind(self) -> Literal["pc", "npc", "minion"]:
        """Whether it is a player's character, a minion, or anyone else."""
        return self._creature.kind

    @property
    def side(self) -> str:
        """Its side. For players, every side but the heroes' is `foes`."""
        side = self._creature.side
        return side if self._screen.is_open or side == "heroes" else "foes"

    @property
    def is_hero(self) -> bool:
        """Whether it is a player's own character."""
        return self._creature.is_hero

    @property
    def is_of_the_party(self) -> bool:
        """Whether it goes on from one fight to the next."""
        return self._creature.is_of_the_party

    @property
    def hidden(self) -> bool:
        """Whether it is kept from the players."""
        return self._creature.hidden

    @property
    def dead(self) -> bool:
        """Whether it is out of the fight for good."""
        return self._creature.dead

    @property
    def acting(self) -> bool:
        """Whether the open turn is its own, alone or shared."""
        return self._creature.name in self._fight.scene.acting

    @property
    def turns_left(self) -> int:
        """How many turns it has yet to begin this round."""
        fight, creature = self._fight, self._creature
        return turns.turns_left(fight, creature) if fight.scene.round and creature.name else 0

    @property
    def is_in_line(self) -> bool:
        """Whether the rules would let it go next, between two turns. Players are not told."""
        fight = self._fight
        if not (self._screen.is_open and self.turns_left):
            return False
        order = map(fight.creatures.peek, fight.roster.order)
        first = next(it for it in order if turns.turns_left(fight, it))
        return not fight.game.turns.out_of_turn(fight, self._creature, first)

    @property
    def action_kinds(self) -> Sequence[str]:
        """The kinds of action that it has, whether or not they are spent."""
        return self._fight.game.budget.kinds_of(self._fight, self._creature)

    @property
    def conditions(self) -> frozenset[str]:
        """The names in force, implied ones too. The other ends of links are among `chips`."""
        known, shows = self._fight.book.conditions, self._screen.shows_condition
        return frozenset(it for it in self._creature.conditions if not known[it].role and shows(it))

    @property
    def stats(self) -> dict[str, float]:
        """Its numbers, with its conditions counted in. One that nobody entered is absent."""
        creature = self._creature
        if not self._screen.shows_numbers(creature):
            return {}
        conditions, shows = self._fight.book.conditions, self._screen.shows_condition
        stacking = (
            it for it in creature.conditions if conditions[it].repeat == "stack" and shows(it)
        )
        own = self.counters | {name: creature.level_in(name) for name in stacking}
        return self._fight.game.sheets.stats(self._fight, creature) | own

    @property
    def counters(self) -> dict[str, int]:
        """Its named numbers, which `counter` changes. Those of its game's own are there at 0."""
        creature, screen = self._creature, self._screen
        if not screen.shows_numbers(creature):
            return {}
        every = dict.fromkeys(self._fight.game.sheets.own_counters(creature), 0) | creature.counters
        return {name: it for name, it in every.items() if screen.text(name)}

    @property
    def sheet(self) -> dict[str, FieldValue]:
        """Its fields that have a value, by the keys that `add` and `set` take."""
        creature, screen = self._creature, self._screen
        form = form_of(type(creature))
        values = {key: getattr(creature, field.name) for key, field in form.fields.items()}
        values |= getattr(creature, form.rest.name) if form.rest else {}
        if not screen.is_open:
            # Typed text could name anyone. Numbers, and words from a fixed list, cannot.
            free = [
                key
                for key, it in form.fields.items()
                if not it.choices and isinstance(values[key], str | tuple | dict)
            ]
            values = {
                key: it
                for key, it in values.items()
                if key not in free and screen.shows_numbers(creature)
            }
        return {key: copy(value) for key, value in values.items() if value not in (None, (), {})}

    @property
    def meters(self) -> list[Meter]:
        """Its health. With none entered, that is the damage it has taken."""
        stats, meters = self.stats, display_of(self._fight.game).meters
        temp = stats.get("temp", 0)
        found = [
            Meter(label, stats[stat], stats.get(most), 0 if place else temp)
            for place, (label, stat, most) in enumerate(meters)
            if stat in stats
        ]
        return found or [Meter(_TALLY, stats["damage-taken"], None, temp)] if stats else []

    @property
    def dials(self) -> dict[str, str]:
        """The fields that the game shows beside its name, such as a stance."""
        creature, keys = self._creature, display_of(self._fight.game).dials
        known = keys if self._screen.shows_numbers(creature) else ()
        return {key: value for key in known if (value := getattr(creature, key))}

    @property
    def gauge(self) -> str:
        """Its health in a few characters, such as `21/30`."""
        if not (meters := self.meters):
            return ""
        stats, beside = self.stats, display_of(self._fight.game).beside_health
        health = [
            _reading(meters[0]),
            *(it.replace("#", as_text(stats[key])) for key, it in beside.items() if stats.get(key)),
        ]
        others = [f"{it.label.lower()} {_reading(it)}" for it in meters[1:] if it.value or it.most]
        parts = [" ".join(health).strip(), *others, *map(capitalised, self.dials.values())]
        return " · ".join(filter(None, parts))

    @property
    def chips(self) -> list[Chip]:
        """Its effects, with their sources and endings, then its derived conditions."""
        return chips_of(self._screen, self._creature)

    @property
    def badges(self) -> list[Badge]:
        """The saves and reactions that wait for the table."""
        return badges_of(self._screen, self._creature)

    @property
    def card(self) -> Card:
        """Everything that the table needs to run its turn."""
        creature = self._creature
        return card_of(self._screen, creature) if creature.name else Card()

    @property
    def public(self) -> "CreatureView":
        """The same creature as the room sees it: a blank, while it is unseen."""
        return CreatureView(self._fight, self._name, ROOM)

    def state(self) -> CreatureState:
        """All of this as one value."""
        return CreatureState(
            *(
                self.name,
                self.kind,
                self.side,
                self.hidden,
                self.dead,
                self.acting,
                self.turns_left,
            ),
            *(sorted(self.conditions), self.stats, self.sheet, self.chips, self.badges, self.card),
        )

    def summary(self) -> Summary:
        """The least that a program needs."""
        return Summary(self.name, sorted(self.conditions), self.stats, self.dead)

    def options_of(self, ability: str) -> dict[str, str]:
        """A stored ability's options, as text by key. Players get none."""
        known = sheets.abilities(self._fight, self._creature) if self._screen.is_open else {}
        form = form_of(self._fight.game.verbs["attack"])
        values = form.read(known.get(ability, {}))
        return {
            key: as_text(values[it.name]) for key, it in form.fields.items() if it.name in values
        }

    def spends(self, verb: str, ability: str | None = None) -> Sequence[Spend]:
        """What it could now put into a kind of attack, or with `use`, into a stored ability."""
        fight, creature = self._fight, self._creature
        kind = fight.game.verbs["attack" if verb == "use" else verb]
        if not (self._screen.is_open and issubclass(kind, AttackCommand)):
            return ()
        if verb != "use":
            return kind(who=creature.name, targets=()).spends(fight, creature)
        attack = self._ability(ability)
        return attack.spends(fight, creature) if attack else ()

    def idle_options(self, ability: str | None) -> frozenset[str]:
        """The options of `use` that could change nothing about a stored ability."""
        attack = self._ability(ability)
        return attack.idle_options(self._fight, self._creature) if attack else frozenset()

    def unfit_targets(self, ability: str | None) -> set[str]:
        """Those whom a stored ability's printed target leaves out."""
        attack, user = self._ability(ability), self._creature
        others = map(self._fight.creatures.peek, self._fight.roster.names)
        return {it.name for it in others if attack and not attack.may_target(user, it)}

    def _ability(self, name: str | None) -> AttackCommand | None:
        fight, creature = self._fight, self._creature
        known = sheets.abilities(fight, creature) if self._screen.is_open else {}
        if (options := known.get(name or "")) is None:
            return None
        return attack_from(fight, options, name=name, who=creature.name, targets=())

    def as_block(self) -> Block:
        """Its sheet at full health, with its abilities, for a library to keep."""
        is_open = self._screen.is_open
        return sheets.as_block(self._fight, self._creature) if is_open else Block(self.name)


def _reading(meter: Meter) -> str:
    temp = f" +{as_text(meter.temp)}" if meter.temp else ""
    if meter.label == _TALLY:
        return (f"-{as_text(meter.value)}" if meter.value else "") + temp
    return as_text(meter.value) + ("" if meter.most is None else f"/{as_text(meter.most)}") + temp
