"""The wordings of heroes' text, which speaks to its player, apart from resources and surges."""

from msgspec.structs import replace

from saveends.games.draw_steel.passages import ROLLS_BACK
from saveends.games.draw_steel.prose.effects import UNAFFECTED
from saveends.games.draw_steel.sheet import SURGES
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.english.terms import for_this_action, on_this
from saveends.rules.prose.english.triggers import happening_to
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    SUBJECT,
    TARGET,
    Aside,
    Check,
    Moment,
    Statement,
    Statements,
    Who,
    being,
    do,
)
from saveends.rules.prose.phrases import Phrases

_NOTHING = (Statement(do("nothing"), ME),)


def add_phrases(phrases: Phrases) -> None:
    """Add to the triggers, the effects and the sentences."""
    _add_triggers(phrases)
    _add_whole_triggers(phrases)
    _add_damage(phrases)
    add = phrases.add
    add(
        "sentence",
        "the next ability roll an ally makes against the target"
        " before the start of your next turn gains an edge",
        (Statement(do("apply", condition="aid-attack"), TARGET),),
    )
    add(
        "clause",
        "{start:here} the size of the {expanse} increases by {digits} {end:here}",
        lambda start, end, **_: (Statement(Aside((start, end)), ME),),
    )
    # Which abilities it has used is the table's word, as it picks one.
    add(
        "sentence",
        "the target uses an ability with a base heroic resource cost of {digits} or lower"
        " that they have previously used this round without needing to spend the base cost",
        lambda digits: (
            Statement(do("use", text=f"any ability up to cost {digits}", amount=0), TARGET),
        ),
    )
    add(
        "sentence",
        "you target {number} allies instead of one",
        lambda number: on_this("most-targets", add=number, cap=number),
    )
    add(
        "sentence",
        "if you have concealment or cover at your destination you can use the hide maneuver even if"
        " you are observed"
        " . if you successfully hide using this maneuver you gain {digits} surges?",
        _slips_away,
    )
    add(
        "sentence",
        "whenever you take damage from a creature you can use a triggered action"
        " to make that creature {status} {duration}",
        lambda status, duration: (Statement(status, Who("triggerer"), until=duration),),
    )
    add(
        "sentence",
        "the target is unaffected by the strike and you become the target instead"
        " [even if you aren't a valid target for it]",
        (Statement(do("redirect"), ME),),
    )
    add("sentence", f"you {ROLLS_BACK}", _NOTHING)
    add("sentence", "you remain hidden", (Statement(do("apply", condition="hidden"), ME),))
    add("travels", "enter your animal form or hybrid form")
    add(
        "sentence",
        "you make a power roll then {predicates}",
        lambda predicates: said_of(0, ME, 0, predicates),
    )
    add(
        "moments",
        "at the end of (this|your current) turn",
        (Moment("turn-end", who=ME, next_only=True),),
    )
    add("condition", "you target an ally", Check(("ally",), TARGET))
    add(
        "sentence",
        "if you target an enemy you make a power roll",
        (for_this_action(UNAFFECTED, replace(TARGET, tests=("!enemy",))),),
    )


def _add_triggers(phrases: Phrases) -> None:
    add = phrases.add
    add(
        "event",
        "takes? damage from another creature 's ability",
        Moment("damaged", ("any-ability",)),
    )
    add(
        "event",
        "reduces? {who} to 0 stamina with {one_deed}",
        lambda who, one_deed: Moment("killed", one_deed, other=who, other_role="target"),
    )
    add(
        "event",
        "deals? damage to you that leaves you dying",
        Moment("damaged", (), replace(ME, tests=("spent",)), SUBJECT, other_first=True),
    )
    add(
        "event",
        "loses? stamina and (is|are) not dying",
        Moment("damaged", who=being("!spent")),
    )


_SINGLE_STRIKE = ("strike", "one-target")


def _add_whole_triggers(phrases: Phrases) -> None:
    """What a trigger says besides its moment is left to whoever takes up the offer."""
    add = phrases.add
    add("happening", "whenever you {events}", lambda events: happening_to(ME, events))
    add(
        "happening",
        "{who} {events} while you are hidden",
        lambda who, events: _while_hidden(happening_to(who, events)),
    )
    add(
        "happening",
        "another hero ends their turn . that hero can't have used this ability to start their turn",
        (Moment("turn-end", ("!went",), Who("any", ("pc", "ally"))),),
    )
    add(
        "happening",
        "the target uses an ability that targets only one enemy"
        " and costs {digits} or fewer of their heroic resource",
        (Moment("targeted", _SINGLE_STRIKE, Who("any", ("enemy",)), TARGET, other_first=True),),
    )
    add(
        "happening",
        "an adjacent creature deals damage to you",
        (Moment("damaged", (), ME, Who("any", (("enemy", "ally"),)), other_first=True),),
    )
    add(
        "happening",
        "the target makes an ability roll that has an edge a double edge a bane or a double bane",
        (Moment("rolled-against", (("edged", "baned"),), ANYONE, TARGET, other_first=True),),
    )


def _while_hidden(moments: tuple[Moment, ...] | None) -> tuple[Moment, ...] | None:
    return moments and tuple(replace(it, terms=(*it.terms, "has:hidden")) for it in moments)


def _add_damage(phrases: Phrases) -> None:
    add = phrases.add
    add(
        "extra",
        "(extra|additional) [{type}] damage equal to {digits}",
        lambda digits, type=None: modify("extra-damage", add=digits, type=type),
    )
    add(
        "harm_once",
        "[{type}] damage equal to {digits}",
        lambda digits, type=None: do("damage", amount=digits, type=type),
    )
    add(
        "condition",
        "the target dealt damage to you since the end of your last turn",
        Check(("given:hurt-you",)),
    )
    add(
        "sentence",
        "{start:here} you can move {squares} straight toward the target before this strike"
        " {end:here} which deals extra damage equal to the number of squares you move this way",
        lambda start, squares, end: (
            Statement(Aside((start, end)), ME),
            *on_this("extra-damage", add=1, times="count"),
        ),
    )


def _slips_away(digits: int) -> Statements:
    """An offer to hide, which the table takes up if there is cover."""
    reward = do("counter", text=SURGES, amount=digits).reaction
    return (Statement(do("apply", condition="hidden", optional=True, then=(reward,)), ME),)
