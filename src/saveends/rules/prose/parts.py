"""The parts of a sentence: subject, trigger, condition, effect and duration."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.forms import as_key
from saveends.rules.language import AnyRule, Modify, React
from saveends.rules.prose.words import Span

Rules = tuple[AnyRule, ...]
Term = str | tuple[str, ...]
"""A fact, negated by a leading `!`, or several of which one must hold."""
Terms = tuple[Term, ...]

THIS_WAY = "this-way:"
"""Before a condition: the creature has it from the ability whose text this is."""
IN_STATE = "in-state:"
"""Before a state that the text invents: the creature has it."""
BY_DAMAGE = "!loss"
"""It is brought to 0 health by damage, and not by bleeding or the like."""
EVERYWHERE = "in-fight"
"""The text says outright that it means all such creatures, wherever they are."""
ANOTHER = "another"
"""It is not the creature that the clause is about, which is mostly the speaker."""
CALLED = "called:"
"""Before the noun of a pronoun, as in `that ally`. It is no test, but may tell who is meant."""
FRESH = "fresh:"
"""Before a condition: the action under way has just put it on the creature."""

Place = Literal["adjacent", "near", "in-range", "area", "elsewhere"]
"""Where a creature is: beside the speaker, within a short way of it, within a long way, in the
feature's area, or somewhere else that only the table knows."""


class UnclearError(Exception):
    """The words were parsed, but no rule is sure to mean the same."""


class Who(Struct, frozen=True):
    """A creature, or several.

    speaker, target, triggerer  The one whose text it is, its target, the triggering creature.
    any, each, some             Whoever fits, all who fit, or those whom the table picks.
    they, that                  One named before. `that` is never the speaker.
    subject                     The subject of the clause, as in `while prone`.
    attacker                    Whoever is behind the blow that the trigger speaks of.
    """

    role: Literal[
        "speaker",
        "target",
        "triggerer",
        "any",
        "each",
        "some",
        "they",
        "that",
        "subject",
        "attacker",
    ]
    tests: Terms = ()
    """What is true of it. `ally`, `held:` and the like are from the speaker's side."""
    place: Place | None = None
    up_to: int | None = None
    """How many the table picks, if the text says."""

    def that_is(self, other: "Who") -> "Who | None":
        """This creature, with another's tests and place too."""
        if self.place and other.place:
            return None
        return Who(self.role, self.tests + other.tests, self.place or other.place, self.up_to)

    @property
    def identity(self) -> "Who":
        """What all mentions of this creature have in common."""
        return self if self.role in ("any", "each", "some") else Who(self.role)


ME, TARGET, ANYONE = Who("speaker"), Who("target"), Who("any")
THEY, SUBJECT = Who("they"), Who("subject")


def being(*tests: Term, place: Place | None = None) -> Who:
    """A description, such as `prone` or `in the area`, that can be put to any creature."""
    return Who("subject", tests, place)


def so_many(number: int, *tests: Term) -> Who:
    """Up to this many creatures, whom the table picks."""
    return Who("some", tests, up_to=number or None)


class Check(Struct, frozen=True):
    """A condition: facts about a creature, or with no `who`, about what is happening."""

    terms: Terms
    who: Who | None = None
    place: Place | None = None
    after_the_roll: bool = False
    """Its facts are about how the roll went, for each target."""
    speaker_first: bool = False
    """Its words name the speaker before `who`, so a later `they` may be either."""
    ongoing: bool = False
    """It says `while`, so it is asked for as long as the effect lasts."""
    upkeep: tuple[React, ...] = ()
    """Rules that the speaker needs, to keep track of these facts."""
    topic: Who | None = None
    """Whom a fact that only the table knows is about."""


class Moment(Struct, frozen=True):
    """A trigger: an event that happens to a creature, perhaps with another in a role."""

    event: str
    terms: Terms = ()
    who: Who = SUBJECT
    other: Who | None = None
    other_role: Literal["actor", "target"] = "actor"
    once: Literal["action", "turn", "round", "fight"] | None = None
    other_first: bool = False
    """The sentence is about the other: `an enemy strikes the ogre`."""
    fleeting: bool = False
    """The creature that enters an area is out of it again at once."""
    next_only: bool = False
    """It counts the next time that it happens, and never again."""
    next_turn: bool = False
    """It has that one turn to happen in."""


class Duration(Struct, frozen=True):
    """A word for `until`. With a `whose`, it is the `start` or `end` of that creature's turn."""

    word: str
    whose: Who | None = None
    or_down: bool = False
    """It ends sooner if the speaker drops."""
    ending: tuple[Moment, ...] = ()
    """It ends sooner at any of these."""


SAME_TIME = Duration("same")
"""As long as the last duration that the text gave."""
THIS_ACTION = Duration("action")
"""For as long as the ability whose text this is takes to resolve."""


class Action(Struct, frozen=True):
    """The rolls or blows that a modifier bears on.

    any      Every one that fits.           next     Only the first.
    this     The ability with this text.    trigger  The one that set off this rule.
    unsaid   The text does not say, as in `whoever strikes it gains an edge`.
    """

    terms: Terms = ()
    scope: Literal["any", "next", "this", "trigger", "unsaid"] = "any"
    by: Who | None = None
    against: Who | None = None
    once: str | None = None
    """Only the first in each such period counts."""


class Do(Struct, frozen=True):
    """An effect of one moment, done to the subject."""

    reaction: React
    against: Who | None = None
    """Whom the action that it gives is aimed at."""
    offers: bool = False
    """All that the reaction does is to leave a choice, which the table may drop."""
    parting: bool = False
    """The speaker does it as it dies, to whomever the table names."""
    riders: tuple["Statement", ...] = ()
    """What holds for the action that it gives, as that action's own Effect text would."""


class Has(Struct, frozen=True):
    """An effect that lasts: rules that the subject bears."""

    rules: tuple[AnyRule, ...]


UNHURT = Has((Modify(says="", on="damage-taken", scale=0),))


class Changes(Struct, frozen=True):
    """A change to some actions. The subject is whichever of `by` and `against` is SUBJECT."""

    rule: AnyRule
    action: Action
    defends: bool = False
    """The rule is on a stat of the action's target, such as its armor."""
    may_last: bool = False
    """The words name no action, so with a duration they mean every one."""


class Becomes(Struct, frozen=True):
    """The subject gains a condition, or a state that the text invents."""

    name: str
    invented: bool = False
    timeless: bool = False
    """A duration after a later effect does not reach back to this one, as with `prone`."""
    optional: bool = False


class Aside(Struct, frozen=True):
    """Words that are left to the table, and that the rest of their sentence can do without."""

    span: Span
    scenery: bool = True
    """They are only about the map or the story. If not, they give a creature an action to take."""
    optional: bool = False
    """They start with a `can`, which may also govern the verb after them."""
    names: Who | None = None
    """Whom they name besides the speaker: TARGET for that one alone, or else ANYONE."""


class Choice(Struct, frozen=True):
    """The subject has one of these, by the table's choice."""

    options: tuple[tuple["Statement", ...], ...]
    optional: bool = False
    """It may have none of them, so the choice waits as an offer."""


Effect = Do | Has | Changes | Becomes | Choice | Aside


class Statement(Struct, frozen=True):
    """One effect, with all that its sentence says of it."""

    effect: Effect
    who: Who = SUBJECT
    checks: tuple[Check, ...] = ()
    moments: tuple[Moment, ...] = ()
    """It happens at each of these."""
    until: Duration | None = None
    during: Duration | None = None
    """For how long its moments count."""
    setting: tuple[Span, ...] = ()
    """The words that an aside needs before it, to make sense when shown alone."""
    early: bool = False
    """An ability does it before its roll."""
    interrupts: bool = False
    """A triggered action does it before the action that it answers."""
    instead: bool = False
    """It takes the place of something, which has yet to be found."""
    agent: Who | None = None
    """Who does it to the subject, which has to be the speaker."""
    repeats: bool = False
    """It counts once for each time that it is paid for."""
    price: React | None = None
    """It is only done if the table chooses to pay this."""
    of_whoever: bool = False
    """Its moments are in its subject: `any enemy who enters the area`."""


Statements = tuple[Statement, ...]


def do(name: str, **fields: object) -> Do:
    """The effect that is this named reaction."""
    return Do(replace(React(says="", do=name), **fields))


def is_scenery(it: Statement) -> bool:
    """Whether it is only about the map or the story."""
    return isinstance(it.effect, Aside) and it.effect.scenery


def is_done_at_once(it: Statement) -> bool:
    """Whether it happens at one moment, though what it brings may then last."""
    if isinstance(it.effect, Changes):
        return bool(it.until) or it.effect.action.scope == "next"
    if isinstance(it.effect, Becomes):
        return bool(it.until) or it.effect.timeless
    return bool(it.until) if isinstance(it.effect, Has) else not isinstance(it.effect, Aside)


def is_unqualified(it: Statement) -> bool:
    """Whether its effect and its duration are all that it says, so both can be put to another."""
    return it == Statement(it.effect, until=it.until) and isinstance(it.effect, Do | Becomes)


def is_offer(it: Statement) -> bool:
    """Whether nothing comes of it unless the table takes it up."""
    if it.price:
        return True
    if isinstance(it.effect, Choice):
        return it.effect.optional
    return isinstance(it.effect, Do) and (it.effect.reaction.optional or it.effect.offers)


def using(title: str) -> str:
    """The fact that the ability under way has this name."""
    return f"using:{as_key(title)}"


def negated(term: str) -> str:
    """The opposite fact."""
    return term[1:] if term.startswith("!") else f"!{term}"


def opposite(terms: Terms) -> Terms | None:
    """The facts that hold just when these do not, if that can be said."""
    match terms:
        case (str(term),):
            return (negated(term),)
        case (tuple(choices),):
            return tuple(map(negated, choices))
        case (_, _, *_) if all(isinstance(term, str) for term in terms):
            return (tuple(negated(str(term)) for term in terms),)
    return None


def either(first: Terms, second: Terms) -> Terms | None:
    """One fact or another."""
    if len(first) != 1 or len(second) != 1:
        return None
    return (tuple(it for term in first + second for it in alternatives(term)),)


def mentions(terms: Terms, prefix: str | tuple[str, ...]) -> bool:
    """Whether any of these facts, or its opposite, is of this kind."""
    return any(it.lstrip("!").startswith(prefix) for term in terms for it in alternatives(term))


def alternatives(term: Term) -> tuple[str, ...]:
    """The facts of which one is enough."""
    return (term,) if isinstance(term, str) else term
