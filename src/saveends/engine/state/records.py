"""Everything that a fight remembers. Records refer to each other by name, never by object."""

from typing import Annotated, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from saveends.basics.forms import Count, about
from saveends.rules.language import AnyRule, Imply, React


class Until(Struct, frozen=True, omit_defaults=True):
    """One way for an effect to end.

    `at` is absolute: how many turns `who` will have begun, the round, or the clock's second.
    For `while`, it is the id of the effect of `who`'s that this one hangs on.
    """

    kind: Literal["save", "start", "end", "round", "time", "down", "encounter", "while"]
    who: str = ""
    at: int = 0


SAVE = Until("save")


class Effect(Struct, frozen=True, omit_defaults=True, gc=False):
    """Conditions, or a tag, on one creature. With no `until` it lasts until removed."""

    id: int
    conditions: tuple[str, ...] = ()
    source: str | None = None
    until: tuple[Until, ...] = ()
    in_fight: bool = False
    linked: bool = False
    """Whether the source bears the other end of a link: an effect with this same id."""
    amount: int | None = None
    type: str | None = None
    text: str | None = None
    hidden: bool = False
    after: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    rules: tuple[AnyRule, ...] = ()
    """Rules that it carries itself, besides those of its conditions."""
    origin: str | None = None
    """The trait, ability or area that those rules come from."""
    inside: bool = False
    """Whether it says that its bearer is inside the area `origin`, which its source owns."""
    save: tuple[str, ...] = ()
    dc: int | None = None
    """The facts of a save against it, and what that save or an escape must reach."""
    holds: tuple[str, ...] = ()
    """Who may bear an effect that hangs on this one."""
    upkeep: bool = False
    """Whether it is there only for what hangs on it, and so ends with the last of that."""
    named: bool = False
    """Whether `text` and `origin` are a name that the table gave it, and no ability's."""

    @property
    def name(self) -> str:
        """Its first condition, or else its text."""
        return self.conditions[0] if self.conditions else self.text or ""

    @property
    def supplies(self) -> tuple[str, ...]:
        """Its conditions, and those that its own rules imply."""
        names = self.conditions
        for rule in self.rules:
            if type(rule) is Imply:
                names += (rule.condition,)
        return names


WITH_EFFECT = ("save", "end")
"""The reactions whose badges mean nothing once their effect is gone."""


class PendingReaction(Struct, frozen=True, omit_defaults=True):
    """A badge: a save or a reaction that waits for the table."""

    rule: React
    condition: str
    effect: int | None = None
    actor: str | None = None
    feature: str = ""
    targets: tuple[str, ...] = ()
    affected: str | None = None
    facts: tuple[str, ...] = ()
    """Those of its moment, if the rule will ask."""
    taken: int = 0
    dealt: int = 0
    """The damage of its moment, if the rule measures by that."""
    triggerer: str | None = None


class Trait(Struct, frozen=True, omit_defaults=True):
    """Printed text that belongs to a creature. It is read as rules only if it is `standing`."""

    name: str
    text: str
    standing: bool = False
    """Whether it always holds, rather than for a cost or under a heading that limits it."""


class Zone(Struct, frozen=True, omit_defaults=True):
    """An area that someone has made, or an aura that someone has entered."""

    name: str
    owner: str | None
    rules: tuple[AnyRule, ...]
    until: tuple[Until, ...] = ()
    condition: str | None = None
    """The condition of its owner's that it lasts no longer than."""
    aura: bool = False
    """Whether it goes round its owner."""


class Creature(Struct, kw_only=True, rename="kebab", omit_defaults=True):
    """A creature's sheet and state. Each game adds its own fields; None is `not entered`."""

    name: str
    kind: Annotated[Literal["pc", "npc", "minion"], about("what it is", bare=True)] = "npc"
    side: Annotated[str, about("heroes for a pc, else foes")] = ""
    group: Annotated[
        str | None, about("the group or squad that it belongs to", takes_none=True)
    ] = None
    hidden: Annotated[bool, about("players do not see it")] = False
    companion: Annotated[bool, about("it is no pc, but travels with the party")] = False
    immune: Annotated[tuple[str, ...], about("conditions it ignores", names="condition")] = ()
    speed: Annotated[Count | None, about("how far one move takes it")] = None

    # A game that has health declares these two again, under its own word for it.
    health: int | None = None
    max_health: int | None = None
    temp: int = 0
    tally: int = 0
    """The damage taken by a creature whose health nobody entered."""

    squad: str | None = None
    """The name of the minions with whom it fights as one, in a game that has squads."""
    like: str | None = None
    abilities: dict[str, dict[str, str]] = field(default_factory=dict)

    traits: tuple[Trait, ...] = ()
    """Its own, besides those of the stat block that it is `like`."""
    muted: tuple[str, ...] = ()
    """The traits and abilities whose text the table has chosen to apply itself."""
    counters: dict[str, int] = field(default_factory=dict)

    effects: list[Effect] = field(default_factory=list)
    conditions: tuple[str, ...] = ()
    """What is in force, as last worked out from the effects and the sheet."""
    waived: tuple[str, ...] = ()
    """Derived conditions that the game master has removed by force."""
    pending: list[PendingReaction] = field(default_factory=list, name="due")
    timers: tuple[str, ...] = ()
    """Who may bear an effect that is timed on this creature."""
    dead: bool = False
    gone: bool = False
    """Dismissed. It counts as dead, and keeps its place in the order for the sake of `timers`."""
    left: Literal["alive", "dead"] | None = None
    """How a hero was when dismissed, if that was after the fight began."""

    score: int | float | None = None
    """Its initiative in this fight."""
    begun: int = 0
    """How many turns it has ever begun."""
    went: int = 0
    """The last round in which it had a turn; `taken` is how many it had then."""
    taken: int = 0
    spent: tuple[str, ...] = ()
    """The kinds of action it has taken since its turn began."""
    moved: int | float | None = None
    """What its last move action has used up, if that can be continued."""
    marks: dict[str, int] = field(default_factory=dict)
    """Things that can be done only so often, and when each last was. Cleared by every fight."""

    def store(self, old: Effect, new: Effect | None) -> None:
        """Put a changed effect in the place of the old one. With None, its badges go too."""
        if new is not None:
            self.effects = [new if it.id == old.id else it for it in self.effects]
            return
        self.effects = [it for it in self.effects if it.id != old.id]
        if self.pending:
            self.pending = [
                replace(badge, effect=None) if badge.effect == old.id else badge
                for badge in self.pending
                if badge.effect != old.id or badge.rule.do not in WITH_EFFECT
            ]

    def level_in(self, name: str) -> int:
        """Its counter of this name, or its level in this condition."""
        amounts = (it.amount or 0 for it in self.effects if name in it.conditions)
        return self.counters.get(name) or max(amounts, default=0)

    @property
    def is_hero(self) -> bool:
        """Whether it is a player's own character."""
        return self.kind == "pc" and self.side == "heroes"

    @property
    def is_of_the_party(self) -> bool:
        """Whether it goes on from one fight to the next."""
        return self.kind == "pc" or self.companion


class Scene(Struct, kw_only=True, rename="kebab", omit_defaults=True):
    """The state that belongs to no creature. Each game adds its own fields."""

    seed: int = 0
    rolled: int = 0
    effects: int = 0
    remind: bool = False
    time: int = 0
    round: int = 0
    """0 before `start` and after `finish`."""
    turns: int = 0
    """How many turns have ever been opened."""
    finished: bool = False
    """Whether a fight has been fought to its end here, with none begun since."""
    acting: tuple[str, ...] = ()
    """Who shares the open turn."""
    last: str | None = None
    """Who had the latest turn of this round."""
    ordered: bool = False
    """Whether the table has set the order itself."""
    cursor: int = 0
    """Nobody before this place in the order has a turn left this round."""
    zones: tuple[Zone, ...] = ()


class Roster(Struct, frozen=True, omit_defaults=True):
    """The long lists. They are replaced whole, so only a command that changes them saves them."""

    names: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    stated: tuple[str, ...] = ()
    """Those who were given their place in the order, rather than left where they were added."""
    homebrew: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()
    """The keys of the blocks that are lists of shared abilities."""
    listeners: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each subject, who may have a reaction or an area with a rule on it for someone else."""


class Affliction(Struct, frozen=True, omit_defaults=True):
    """A condition, or else a tag, that a creature arrives with. It has no source."""

    condition: str | None = None
    text: str | None = None
    until: str = "removed"


class Arrival(Struct, frozen=True, omit_defaults=True):
    """How an imported creature stood when its file was saved."""

    fields: dict[str, str] = field(default_factory=dict)
    """Those that play changes, such as its current health."""
    temp: int = 0
    afflictions: tuple[Affliction, ...] = ()


class Place(Struct, frozen=True, omit_defaults=True):
    """One `add` of a prepared encounter: a block, and how each creature made from it stands."""

    key: str
    arrivals: tuple[Arrival, ...]
    fields: dict[str, str] = field(default_factory=dict)
    ties: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The fields that name another creature of the encounter, by its place and its number there."""


_SHARED = " (shared)"


class Block(Struct, frozen=True, omit_defaults=True):
    """An imported creature: options for `add`, and for `ability`, as they would be typed."""

    name: str
    fields: dict[str, str] = field(default_factory=dict)
    abilities: dict[str, dict[str, str]] = field(default_factory=dict)
    traits: tuple[Trait, ...] = ()
    level: str | None = None
    """Set where one name can belong to several levels, to tell them apart."""
    like: str | None = None
    """Another block that supplies whatever this one lacks. Importing folds it in."""
    count: int | None = None
    members: tuple[str, ...] = ()
    """If this is a whole roster, the keys of its creatures."""
    shared_by: str | None = None
    """If this is no creature but a list of abilities, the kind of creature that has them."""
    source_id: str | None = None
    """What the builder that it came from calls it, in files that only refer to it."""
    arrival: Arrival | None = None
    """Set for a creature whose sheet a builder keeps: importing it again updates those in play."""
    places: tuple[Place, ...] = ()
    """If this is a prepared encounter, how its `members` are added."""

    @property
    def key(self) -> str:
        """What it is filed under."""
        key = f"{self.name} (level {self.level})" if self.level else self.name
        return key + _SHARED if self.shared_by else key

    @property
    def is_hero(self) -> bool:
        """Whether it says that it is a player's character."""
        return self.fields.get("kind", "").lower() == "pc"

    @property
    def is_companion(self) -> bool:
        """Whether its creature travels with the party, though it is no player's character."""
        return self.fields.get("companion") == "yes"

    @staticmethod
    def is_shared(key: str) -> bool:
        """Whether a key is that of a list of shared abilities, which `add` cannot use."""
        return key.endswith(_SHARED)

    @staticmethod
    def name_in(key: str) -> str:
        """The name that a key starts with."""
        return key.removesuffix(_SHARED).partition(" (level ")[0]

    @staticmethod
    def level_in(key: str) -> str:
        """The level that a key states, if it does."""
        return key.removesuffix(_SHARED).partition(" (level ")[2].removesuffix(")")
