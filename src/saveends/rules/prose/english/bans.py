"""What a creature cannot do or suffer, alone or in a list: `can't shift or be made prone`."""

from saveends.rules.language import Forbid
from saveends.rules.prose.frames import restricted
from saveends.rules.prose.parts import (
    SUBJECT,
    Action,
    Aside,
    Changes,
    Has,
    Statement,
    Terms,
    Who,
    alternatives,
    being,
)
from saveends.rules.prose.phrases import Phrases


def forbid(on: str, *when: str) -> Has:
    """The effect of being unable to do something."""
    return Has((Forbid(says="", on=on, when=when),))


def add_phrases(phrases: Phrases) -> None:
    """Add to `effect`."""
    add = phrases.add
    add("cannot", "can't|cannot|{be} unable to", ())
    add("effect", "{cannot} {bans}", lambda cannot, bans: bans)
    add(
        "clause",
        "no {group} can {bans}",
        lambda group, bans: (Statement(bans, group),) if group.role == "any" else None,
    )
    add("bans", "{ban}")
    add("bans", "{ban} [or] {bans}", lambda ban, bans: Has(ban.rules + bans.rules))
    add("ban", "regain [any] {health} [by any means|in any way]", forbid("heal"))
    add("ban", "gain temporary {health}", forbid("temp"))
    add("ban", "shift", forbid("move", "shift"))
    add("ban", "teleport [or be teleported]", forbid("move", "teleport"))
    add("ban", "stand [up]", forbid("rise"))
    add("ban", "(use|make|take) [any|a|an] {deeds}", _unable)
    add("ban", "(be|become) {sufferings} [again]")
    add(
        "effect",
        "{cannot} ((use|make) {deeds} {aimed}|target {aimed:who} with {deeds})",
        _not_against,
    )
    add(
        "predicates",
        "{start:here} {cannot} communicate {end:here} or {bans}",
        lambda start, cannot, end, bans: (Statement(Aside((start, end))), Statement(bans)),
    )

    add("suffering", "[made|knocked] {qualities}", _immune)
    add("suffering", "force moved", forbid("forced-move"))
    add("suffering", "pushed pulled or slid", forbid("forced-move"))
    add("sufferings", "{suffering}")
    add("sufferings", "{suffering} [or] {sufferings}", _neither)
    add("effect", "{be} immune to being {sufferings}", lambda be, sufferings: sufferings)
    add("effect", "{be} immune to forced movement", forbid("forced-move"))
    add(
        "effect",
        "{be} immune to the {names} conditions?",
        lambda be, names: _immune(being(tuple(f"has:{it}" for it in names))),
    )


def _unable(deeds: Terms) -> Has | None:
    if not deeds or sum(not isinstance(term, str) for term in deeds) > 1:
        return None
    return Has((restricted(Forbid(says="", on="act"), deeds),))


def _not_against(cannot: object, deeds: Terms, aimed: Who) -> Changes:
    return Changes(Forbid(says="", on="act"), Action(deeds, by=SUBJECT, against=aimed))


def _immune(qualities: Who) -> Has | None:
    facts = alternatives(qualities.tests[0])
    if not all(fact.startswith("has:") for fact in facts):
        return None
    gaining = tuple(fact.replace("has:", "gaining:") for fact in facts)
    return Has((Forbid(says="", on="gain", any=gaining),))


def _neither(suffering: Has, sufferings: Has) -> Has | None:
    """Two bans. A run of conditions is one ban already."""
    both = suffering.rules + sufferings.rules
    return None if all(isinstance(it, Forbid) and it.on == "gain" for it in both[:2]) else Has(both)
