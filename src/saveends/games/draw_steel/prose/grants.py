"""Draw Steel's words for an action that one ability gives: a free strike, or another ability."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from saveends.basics.forms import as_key
from saveends.rules.prose.english.adjuncts import checking, govern
from saveends.rules.prose.english.basics import COUNTS
from saveends.rules.prose.english.clauses import Verdicts, said_of
from saveends.rules.prose.english.terms import THIS
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    TARGET,
    THIS_WAY,
    Changes,
    Check,
    Do,
    Effect,
    Statement,
    Statements,
    Who,
    being,
    do,
)
from saveends.rules.prose.phrases import Match, Phrases
from saveends.rules.prose.words import Words

Manner = Callable[[Do], Do]
"""What some words change in an action that is given."""
_STANDARD = ("Grab", "Knockback", "Escape Grab", "Hide", "Dig", "Stand Up", "Aid Attack", "Charge")
"""What anyone can do, and so is no stored ability."""
_GRANTS = ("free-strike", "use")
_DRAINING = Statement(do("heal", amount=1, times="dealt"), ME)
_MOST_TIMES = 5
_SO_MANY = re.compile(
    rf"(?:(?:up to |one or )?(?P<count>{'|'.join(COUNTS)})|an?|another|the same)\b"
    r"(?!.*\b(?:more|each|per|and|number|squad)\b)"
)


def add_phrases(phrases: Phrases) -> None:
    """Add to the effects, and to the sentences that go on from them."""
    add = phrases.add
    add("granted", "makes? a [melee|ranged] free strike", do("free-strike"))
    add(
        "granted",
        "uses? {usable}",
        lambda usable: do("use", text=usable),
    )
    add(
        "granted",
        "uses? the charge main action and {title}",
        lambda title: do("use", text=title, type="charge"),
    )
    add("for_free", "a free (triggered action|maneuver)", ())
    add("effect", "uses? {for_free} to {effect}", _at_will)
    add(
        "predicate",
        "can {step} as {for_free}",
        lambda step, for_free: (it := _at_will(step.effect, for_free)) and replace(step, effect=it),
    )
    add("usable", "(a|{its}) signature ability", "signature")
    add(
        "usable",
        "[{its}|the] {title} [ability|maneuver|feature|trait|villain action]",
        lambda title, its=None: None if title in _STANDARD else title.removesuffix(" Malice"),
    )

    add("manner", "as a free (triggered action|maneuver)|again", lambda: lambda grant: grant)
    add(
        "manner",
        "after {triggering} (resolves|is resolved)",
        lambda triggering: lambda grant: grant,
    )
    add(
        "manner",
        "making (one|a single) power roll [(against|for) (all [the] targets|each target|both)]",
        lambda: lambda grant: grant,
    )
    add("manner", "at no cost|without spending malice", lambda: _free)
    add("manner", "after {whose} {deed} (resolves|is resolved)", lambda **_: lambda grant: grant)
    add(
        "manner",
        "(and|then) regains? {_:health} equal to the damage (dealt|they deal|they dealt)",
        lambda: lambda grant: replace(grant, riders=(*grant.riders, _DRAINING)),
    )
    add("bettered", "(that|which) {verdicts}")
    add(
        "bettered",
        "(and {_:gets}|with|gaining|taking) {change} [(on|with) ({_:that_action}|the [power] roll)]"
        "|dealing {change:extra}",
        lambda change: ((change, None),),
    )
    add("manner", "{bettered} [{checks}]", _bettering)
    add("effect", "{granted} [{first:manner}] against {who:settled} [{manner}]", _aimed)
    add("settled", "{person}")
    add("settled", "each target", TARGET)
    add(
        "settled",
        "each target [who|that] (they|{speaker}) knocks? prone",
        Who("target", (THIS_WAY + "prone",)),
    )
    # Where the text does not settle whom it is against, the table says as it takes the offer.
    add(
        "effect",
        "{granted} [{first:manner}] [(against|targeting) {head_of_aim} ({_:aim}|{_:placed})]"
        " [{manner}]",
        _offered,
    )
    phrases.scan("head_of_aim", _head_of_aim)
    add(
        "effect",
        "{granted} against (that creature [or object]|that enemy) [{manner}]",
        _offered,
    )
    add("placed", "{group}", lambda group: group if group.place else None)

    add(
        "several",
        "[can] makes? [up to] {number} free strikes [[each] against {aim}]",
        lambda number, aim=None: _repeated(_offered(do("free-strike")), number),
    )
    add(
        "several",
        "{effect} ([up to] {number} times|twice) [{manner}] [each [time] against {_:aim}]",
        _repeated,
    )
    add(
        "several",
        "{granted} ({number} times|twice) against {aim}",
        lambda granted, aim, number=2: _repeated(_offered(granted), number),
    )
    add("travels", "uses? the dig maneuver")
    add("spare", "(a|an additional|one additional) main action", "main action")
    add("spare", "(a|an additional|one additional) maneuver", "maneuver")
    add("spare", "(a|an additional|one additional) move action", "move action")
    add("spare", "the charge [main] action", "Charge action")
    for name in ("Grab", "Knockback", "Escape Grab", "Aid Attack"):
        add("spare", f"the {name.lower()} maneuver", f"{name} maneuver")
    add("spare", "the grab or [the] knockback maneuver", "Grab or Knockback maneuver")
    add("spare", "the defend [main] action", "Defend action")
    add(
        "effect",
        "(takes?|uses?|gains?) {spare} [or {other:spare}] [against ({person}|{aim})]"
        " [[on|during] this turn|as a free (maneuver|triggered action)]",
        lambda spare, other=None, **_: replace(
            do("extra-action", text=f"{spare} or {other}" if other else spare), offers=True
        ),
    )
    add(
        "predicates",
        "[can] (takes?|uses?|gains?) {first:spare} and {second:spare} [this turn|on {_:its} turn]",
        lambda **both: tuple(
            Statement(replace(do("extra-action", text=it), offers=True)) for it in both.values()
        ),
    )
    add(
        "clause",
        "{person} takes an additional main action on {its} turn",
        lambda person, its: (
            (Statement(do("extra-action", text="main action"), ME),) if person == ME else None
        ),
    )
    # A feature takes no action, so being dazed does not stop it.
    add(
        "sentence",
        "{clauses} . {person} can use this feature even if {same:person} {be} dazed",
        lambda clauses, **_: clauses,
    )
    add(
        "sentence",
        "if (a|any|the) target hasn't used their own {title} [ability|maneuver] [on] this turn"
        " they can use it [immediately] [{manner}]",
        _in_chorus,
    )
    add("that_action", "(that|the|this) (ability|free strike|strike)|each [free] strike", ())
    add("that_action", "[(each|one|any) of] (these|those) (abilities|[free] strikes)", ())
    add("giving", "{clauses}|{continued}")
    add(
        "sentence",
        "{clauses} . {checks} the target of {that_action} {predicates}",
        lambda clauses, checks, that_action, predicates: _riding(
            clauses, govern(checking(checks), said_of(0, TARGET, 0, predicates)) or ()
        ),
    )
    add(
        "sentence",
        "{giving} . (a|an|any|each) {noun} (who takes damage from|[who is] damaged by)"
        " (a free strike [this way]|{_:that_action})"
        " [and [who] {facts}] {predicates}",
        lambda giving, noun, predicates, facts=SUBJECT: _if_its_target(
            giving, (), being(*noun.tests, *facts.tests), predicates
        ),
    )
    add(
        "sentence",
        "{clauses} . if the target {facts} {that_action} makes them {status} [{duration}]",
        lambda status, duration=None, **rest: _if_its_target(
            predicates=(Statement(status, until=duration),), **rest
        ),
    )
    add(
        "sentence",
        "{clauses} (. [{checks}]|and) {that_action} {verdicts}",
        lambda clauses, that_action, verdicts, checks=(): (
            None
            if any(it.who not in (None, ME) for it in checks) and not _is_at_the_target(clauses)
            else _riding(clauses, govern(checking(checks), _changes(verdicts)) or ())
        ),
    )
    add(
        "sentence",
        "{clauses} . if the target of {that_action} {facts} they {predicates}",
        _if_its_target,
    )


def _changes(verdicts: Verdicts) -> Statements:
    return tuple(Statement(Changes(rule, replace(THIS, against=who)), ME) for rule, who in verdicts)


def _at_will(effect: Effect, for_free: object) -> Do | None:
    """What takes a free action is offered, since its user may be unable to take one."""
    if not isinstance(effect, Do):
        return None
    return (
        effect
        if effect.offers
        else replace(effect, reaction=replace(effect.reaction, optional=True))
    )


def _repeated(
    effect: Effect, number: int = 2, manner: Manner = lambda grant: grant
) -> Statements | None:
    """An offer, so many times over."""
    if not (isinstance(effect, Do) and effect.offers and 0 < number <= _MOST_TIMES):
        return None
    return (Statement(manner(effect)),) * number


def _in_chorus(title: str, manner: Manner = lambda grant: grant) -> Statements:
    """Each target is offered its own copy of the ability, which none may use twice in a turn."""
    offer = _offered(do("use", text=title), manner=manner)
    others = replace(TARGET, tests=(f"yet-to-use:{as_key(title)}",))
    return Statement(do("note-use", text=title), ME), Statement(offer, others)


def _free(grant: Do) -> Do:
    return replace(grant, reaction=replace(grant.reaction, amount=0))


def _bettering(bettered: Verdicts, checks: tuple[Check, ...] = ()) -> Manner | None:
    if any(it.who not in (None, TARGET) or it.after_the_roll for it in checks):
        return None
    riders = tuple(replace(it, checks=checks) for it in _changes(bettered))
    return lambda grant: replace(grant, riders=grant.riders + riders)


def _aimed(granted: Do, who: Who, **manners: Manner) -> Do:
    """A free strike at one creature is made at once. An ability waits, as it takes dice."""
    for manner in manners.values():
        granted = manner(granted)
    return replace(granted, against=who, offers=granted.reaction.do == "use")


def _head_of_aim(sentence: Words, place: int) -> list[Match]:
    """Finds, in no words, how many targets the next ones speak of. 0 stands for any number."""
    found = _SO_MANY.match(" ".join(sentence.words[place:]))
    return [(place, COUNTS.index(found["count"] or "one") + 1 if found else 0)]


def _offered(granted: Do, head_of_aim: int | None = None, **manners: Manner) -> Do:
    """With no word of whom it is against, a free strike is at one creature."""
    for manner in manners.values():
        granted = manner(granted)
    most = granted.reaction.do == "free-strike" if head_of_aim is None else head_of_aim
    offer = replace(granted.reaction, against="named", against_up_to=int(most) or None)
    return replace(granted, reaction=offer, offers=True)


def _riding(clauses: Statements, riders: Statements) -> Statements | None:
    """The clauses, with more that holds for the one action that they give."""
    grants = [
        it for it in clauses if isinstance(it.effect, Do) and it.effect.reaction.do in _GRANTS
    ]
    if len(grants) != 1 or not riders or not isinstance(grant := grants[0].effect, Do):
        return None
    changed = replace(grants[0], effect=replace(grant, riders=grant.riders + riders))
    return tuple(changed if it is grants[0] else it for it in clauses)


def _is_at_the_target(clauses: Statements) -> bool:
    return any(isinstance(it.effect, Do) and it.effect.against == TARGET for it in clauses)


def _if_its_target(
    clauses: Statements, that_action: object, facts: Who, predicates: Statements
) -> Statements | None:
    check = Check(facts.tests, TARGET)
    riders = tuple(replace(it, checks=(check,)) for it in said_of(0, TARGET, 0, predicates))
    return None if facts.place or any(it.checks for it in predicates) else _riding(clauses, riders)
