"""The rule language. Conditions, traits, riders and areas are all made of these rules."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from saveends.basics.forms import Number, Positive, Quantity, doc

UNRESISTED = " unresisted"
"""After `push` and the like in a `force` reaction: nothing of the target's own shortens it."""
UNREDUCED = "unreduced"
"""The `text` of a `damage` reaction whose amount nothing changes."""
SAME_TYPE = "same"
"""The `type` of a reaction that takes its type from the damage which set it off."""
ENDS_IT = "ending"
"""The `id` of a rule by which its effect ends early."""
GIVEN = "given"
"""The name of every fact that only the table knows. Its argument says which it is."""
EVERYONE = "everyone"
"""The table of a rules file whose rules bear on every creature, always."""

Words = tuple[str, ...]

CreatureKind = Literal["pc", "npc", "minion"]
KINDS: tuple[CreatureKind, ...] = get_args(CreatureKind)

Role = Literal["bearer", "source", "actor", "target", "affected", "triggerer"]
"""One creature, as a rule speaks of it. `affected` is the one to whom an event happened, and
`triggerer` the one who set off a triggered action."""

Whom = Role | Literal["targets", "allies", "enemies", "everyone", "named"]
"""Whom a reaction reaches. For `named`, it waits until the table says."""

Aim = Role | Literal["targets", "named"]
"""Whom an action that a reaction gives is used on."""


class Rule(Struct, frozen=True, kw_only=True, rename="kebab", tag_field="kind", omit_defaults=True):
    """One thing that a condition does."""

    says: Annotated[str, doc("The rule in one plain sentence, shown as its reason.")]
    id: Annotated[str, doc("Its name within its condition, which outlasts any rewording.")] = ""


class Situational(Rule, frozen=True, kw_only=True, dict=True):
    """A rule that bears at certain moments, given certain facts."""

    on: Annotated[str | Words, doc("What it bears on.")] = ()
    when: Annotated[Words, doc("Facts that must all be true.")] = ()
    any: Annotated[Words, doc("Facts of which one must be true.")] = ()
    unless: Annotated[Words, doc("Facts that must all be false.")] = ()
    each: Annotated[bool, doc("Count once for each effect, not once in all.")] = False
    once: Annotated[
        Literal["action", "turn", "round", "fight"] | None, doc("At most once a...")
    ] = None
    shares: Annotated[str | None, doc("Rules with this same word have one `once` in all.")] = None
    uses_up: Annotated[bool, doc("Its effect ends once this rule has counted.")] = False

    @cached_property
    def subjects(self) -> Words:
        """Everything that it is `on`."""
        return as_words(self.on)

    @cached_property
    def givens(self) -> int:
        """How many of its facts are for the table to state."""
        return sum(GIVEN in it for it in (*self.when, *self.any, *self.unless))

    @cached_property
    def once_keys(self) -> tuple[str, str]:
        """What tells it from other rules that count `once`: in a condition, and anywhere else."""
        if self.shares:
            return self.shares, self.shares
        on = "+".join(self.subjects)
        if not isinstance(self, React):
            return f"modify/{on}/{self.says}", f"modify/{on}/{self.says}"
        key = f"{self.do}/{on}"
        whole = f"{key}/{self.to}/{self.condition or self.text}/{self.says}"
        return whole if self.text or self.to != "bearer" else key, whole


class Modify(Situational, frozen=True, kw_only=True, tag="modify"):
    """Change a roll or a stat. All additions come first, then scales, then caps."""

    add: Annotated[Number | Literal["amount"], doc("Add this, or the effect's amount.")] = 0
    scale: Annotated[Quantity, doc("Multiply by this.")] = 1
    cap: Annotated[Number | None, doc("Allow no more than this.")] = None
    dice: Annotated[str | None, doc("Dice to add to a roll, or to extra damage: 1d4 or -1d4.")] = (
        None
    )
    times: Annotated[str | None, doc("A measure, such as `amount`, to multiply `add` by.")] = None
    type: Annotated[str | None, doc("The type of extra damage; else that of the blow.")] = None
    result: Annotated[str | None, doc("The result that a roll has, whatever its dice.")] = None
    stacking: Annotated[
        str | None, doc("Of rules with this same word, only the strongest counts.")
    ] = None
    counts: dict[str, int] = field(default_factory=dict)
    """The game's own kinds of modifier, which a file writes as keys of the rule."""


class Forbid(Situational, frozen=True, kw_only=True, tag="forbid"):
    """Refuse an attempt."""


class Limit(Situational, frozen=True, kw_only=True, tag="limit"):
    """Allow only so many actions in a turn, among the kinds listed in `any`."""

    most: Annotated[Positive, doc("How many are allowed. For none, use forbid.")]


class React(Situational, frozen=True, kw_only=True, tag="react"):
    """Do something when an event happens."""

    do: Annotated[str, doc("The named reaction.")]
    of: Annotated[
        Literal["bearer", "source", "ally", "enemy", "anyone"], doc("To whom the event happens.")
    ] = "bearer"
    to: Annotated[Whom, doc("Whom it is done to.")] = "bearer"
    only: Annotated[Words, doc("Facts that must be true of each one that it is done to.")] = ()
    against: Annotated[Aim | None, doc("Whom an action that it gives is aimed at.")] = None
    up_to: Annotated[Positive | None, doc("How many can be named, if it is `to` them.")] = None
    per_target: Annotated[bool, doc("That many can be named for each of the targets.")] = False
    against_up_to: Annotated[Positive | None, doc("The same, if it is `against` them.")] = None
    condition: Annotated[str | None, doc("The condition to apply or end.")] = None
    text: Annotated[str | None, doc("The name of a counter or a state, or a way to move.")] = None
    rules: Annotated[tuple["AnyRule", ...], doc("The rules of what it applies or makes.")] = ()
    until: Annotated[str | Words, doc("How long what it applies or makes lasts.")] = ()
    amount: Annotated[str | Number | None, doc("A number or dice; else the effect's.")] = None
    times: Annotated[str | None, doc("A measure, such as `level`, to multiply it by.")] = None
    scale: Annotated[Quantity, doc("Then multiply it by this, and round down.")] = 1
    least: Annotated[Number | None, doc("Then raise it to at least this.")] = None
    most: Annotated[Number | None, doc("Then lower it to at most this.")] = None
    save: Annotated[str | Words, doc("The facts of a save, such as what it is made with.")] = ()
    dc: Annotated[Number | None, doc("What a roll must reach, to end what it applies.")] = None
    plus: Annotated[str | None, doc("A stat of the bearer to add to the amount.")] = None
    type: Annotated[str | None, doc("The type of damage; else the effect's.")] = None
    then: Annotated[tuple["React", ...], doc("More to do on the same occasion.")] = ()
    optional: Annotated[bool, doc("It waits as a badge, for the table to take or drop.")] = False
    fleeting: Annotated[bool, doc("Left as a badge, it goes when its condition does.")] = False
    logged: Annotated[bool, doc("It hangs on logged actions, so `mode remind` waits.")] = False
    after_death: Annotated[bool, doc("In a trait, it goes on while its bearer is dead.")] = False

    @cached_property
    def sequel(self) -> "React":
        """The first of `then`, with the rest to follow it."""
        first, *rest = self.then
        return replace(first, says=first.says or self.says, then=(*first.then, *rest))


class Area(Rule, frozen=True, kw_only=True, tag="area"):
    """An aura round the bearer. Whoever the table says is inside has its rules."""

    rules: Annotated[tuple["AnyRule", ...], doc("Their source is the aura's owner.")]


class Imply(Rule, frozen=True, kw_only=True, tag="imply"):
    """Bring another condition for exactly as long as this one lasts."""

    condition: Annotated[str, doc("The condition that comes with this one.")]


class While(Rule, frozen=True, kw_only=True, tag="while"):
    """Put the condition in force for as long as a base stat is in a range."""

    stat: Annotated[str, doc("The stat to watch.")]
    above: Annotated[Number | str | None, doc("A number, or another stat.")] = None
    at_most: Annotated[Number | str | None, doc("A number, or another stat.")] = None
    kinds: Annotated[tuple[CreatureKind, ...], doc("Who can have it.")] = KINDS


class Note(Rule, frozen=True, kw_only=True, tag="note"):
    """A rule that is shown on the card and in the reference, and changes nothing by itself."""


AnyRule = Modify | Forbid | Limit | React | Area | Imply | While | Note


class Condition(Struct, frozen=True, kw_only=True, rename="kebab"):
    """A named state, with the rules that it brings."""

    summary: Annotated[str, doc("What it means, in a line.")] = ""
    label: Annotated[str | None, doc("How it reads on a creature: `afraid of {source}`.")] = None
    aliases: Annotated[Words, doc("Other wordings that ability text may use.")] = ()
    source: Annotated[
        Literal["optional", "required"], doc("Whether to ask for a source that is not given.")
    ] = "optional"
    repeat: Annotated[
        Literal["keep", "merge", "replace", "ignore", "highest", "stack", "move"],
        doc(
            "What a second copy does. keep: both run, unless source and duration are the same."
            " merge: as keep, but copies that are save ends, or untimed, are one whatever their"
            " source. replace: a new source displaces"
            " the old. ignore: nothing. highest: of each type, only the largest amount counts."
            " stack: its amount is a level, and the new one adds to it. move: as replace, and it"
            " also leaves whoever else had it from that source."
        ),
    ] = "keep"
    levels: Annotated[Positive | None, doc("The highest level that it stacks to.")] = None
    until: Annotated[str | Words, doc("Its duration when none is stated.")] = "removed"
    otherwise: Annotated[
        str | None, doc("Its duration when `until` needs a source or a fight, and has none.")
    ] = None
    link: Annotated[str | None, doc("What its source has meanwhile. They end together.")] = None
    leaves: Annotated[str | None, doc("The condition that follows when it ends.")] = None
    role: Annotated[bool, doc("It is only ever the other end of a link.")] = False
    minor: Annotated[bool, doc("It is a rider or a state, to be listed after the rest.")] = False
    lasting: Annotated[bool, doc("The end of a fight does not end it.")] = False
    after_death: Annotated[bool, doc("A creature that dies with it still shows it.")] = False
    feature: Annotated[
        str | None, doc("It is no condition, but the rules of this trait or ability.")
    ] = None
    phrase: Annotated[str | None, doc("What it does, in the game's own words: `-2 to speed`.")] = (
        None
    )
    offers: Annotated[Words, doc("The commands that it brings to the bearer's card.")] = ()
    gives_way: Annotated[
        bool, doc("A file that gives this name a summary defines its own, and does not amend it.")
    ] = False
    in_text: Annotated[bool, doc("Printed text that uses its name means this condition.")] = True
    remove: Annotated[bool, doc("Homebrew: take this condition out of the game.")] = False
    replace: Annotated[bool, doc("Homebrew: start afresh instead of amending.")] = False
    without: Annotated[Words, doc("Homebrew: drop the rules with these ids or words.")] = ()
    rules: Annotated[tuple[AnyRule, ...], doc("What it does.")] = ()

    @property
    def has_details(self) -> bool:
        """Whether it reads with an amount, a type or a text, which whoever applies it gives."""
        return any(blank in (self.label or "") for blank in ("{amount}", "{text}", "{type}"))


def ends_itself(name: str, rule: Rule) -> bool:
    """Whether this rule of the named condition is a way for that condition to end."""
    return isinstance(rule, React) and rule.do == "end" and rule.condition in (None, name)


OFFER = "offer"
"""The reaction that says when a triggered action may be taken. It does nothing by itself."""


def is_offer(rule: Rule) -> bool:
    """Whether a rule is a triggered action's trigger."""
    return isinstance(rule, React) and rule.do == OFFER


def chain(rule: React) -> Iterator[React]:
    """A reaction, and all that follow it."""
    yield rule
    for sequel in rule.then:
        yield from chain(sequel)


def as_words(value: str | Words) -> Words:
    """A key that holds one word or several, as several."""
    return (value,) if isinstance(value, str) else value


def reads_detail(condition: Condition, key: str) -> bool:
    """Whether anything in a condition uses its effect's `amount`, or its `type`."""

    def reads(rule: Rule) -> bool:
        match rule, key:
            case Modify(add="amount"), _:
                return True
            case React(do="damage" | "lose" | "heal", amount=None), "amount":
                return True
            case React(do="lower", condition=None, text=None), "amount":
                return True
            case React(do="damage", type=None), "type":
                return True
        return False

    texts = (condition.label or "", *(rule.says for rule in condition.rules))
    shown = any(f"{{{key}}}" in text for text in texts)
    levelled = key == "amount" and (
        condition.repeat == "stack"
        or any(getattr(it, "times", None) == "amount" for it in condition.rules)
    )
    return shown or levelled or condition.repeat == "highest" or any(map(reads, condition.rules))


MEASURES = (
    *("amount", "dealt", "taken", "other-half", "uses", "targets", "distance"),
    *("inflicted", "count", "squares"),
)
"""What `times` may name besides a stat. The last two are numbers that the table gives."""
OWNER = "owner."
"""Before a stat in `times`: it is the effect's source's, or else the rule's bearer's."""

BLANKS = ("bearer", "source", "amount", "type", "text")
BLANK = re.compile(r"\{(\w*)\}( ?)")
