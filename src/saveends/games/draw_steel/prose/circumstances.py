"""Draw Steel's words for how an ability is used, and for how its roll turns out."""

from saveends.rules.prose.parts import (
    ME,
    TARGET,
    Check,
    Who,
)
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add to the conditions."""
    add = phrases.add
    add("this", "{_:this_one}|the (ability|strike)|it")
    add(
        "condition",
        "{this} (gains|has|is (made|used) with) an edge [or [has] a double edge]"
        "|{speaker} (gains?|has|have) an edge [or [has] a double edge] on ({this}|the power roll)",
        Check(("edged",), after_the_roll=True),
    )
    add(
        "condition",
        "{this} (takes|has) a bane [or [has] a double bane]",
        Check(("baned",), after_the_roll=True),
    )
    add("used", "[{this} is] (used|made)|{person} (uses?|makes?) {_:this_one}", ())
    for words, fact in (
        ("(with|as part of|during) (the charge [main] action|a charge)|while charging", "charge"),
        ("as an opportunity attack", "opportunity"),
        ("as a free strike", "free-strike"),
        ("in melee|as a melee {deed}", "melee"),
        ("at range|as a ranged {deed}", "ranged"),
    ):
        add("usage", f"{{used}} ({words})", Check((fact,)))
    add("usage", "({used} (against|on)|{_:this_one} targets) {group}", _aimed_at)
    add("usage", "charging|{speaker} (charges|charged)", Check(("charge",)))
    add(
        "usage",
        "{_:speaker} (uses?|makes?) {_:this_one} while {qualities}",
        lambda qualities: Check(qualities.tests, ME),
    )
    add("condition", "{usage}")
    add("checks", "when {usage}", lambda usage: (usage,))
    add(
        "condition",
        "{this} (targets|has) only one (creature [or object]|target|enemy)"
        "|{speaker} targets? only one (creature [or object]|enemy) [with this {deed}]",
        Check(("one-target",)),
    )
    add("condition", "{speaker} is on the ground", Check(("!aloft",), ME))
    add("condition", "{person} (is|are) charging", Check(("charge",)))
    add(
        "condition",
        "{person} (has|have) high ground [against the target]",
        Check(("high-ground",)),
    )
    add("condition", "[{person} (is|are)] flanking [the target]", Check(("flanking",)))
    add(
        "condition",
        "{person} (doesn't|don't|didn't) use a [maneuver or a] move action this turn",
        Check(("given:stayed-put",)),
    )
    add(
        "condition",
        "(it 's|it is) granted by a {word} effect",
        lambda word: Check((f"given:{word}",)),
    )
    for tier in (1, 2, 3):
        add("outcome", f"a tier {tier} outcome", (f"tier-{tier}",))
    add("outcome", "a tier 2 (outcome or better|or [tier] 3 outcome)", (("tier-2", "tier-3"),))
    add("checks", "when (flanking|flanking the target)", (Check(("flanking",), ongoing=True),))
    add("outcome", "a critical hit", ("critical",))
    add("scores", "obtains?|scores?|gets?", ())
    add("checks", "on {outcome}", lambda outcome: (Check(outcome, after_the_roll=True),))
    add(
        "condition",
        "({speaker}|{_:this_one}) {scores} {outcome} [on the power roll|with {_:this_one}]",
        lambda outcome, **_: Check(outcome, after_the_roll=True),
    )


def _aimed_at(group: Who, used: object = None) -> Check | None:
    """`If this ability is used against a prone creature` asks that of its target."""
    plain = group.tests and not group.place and group.role in ("any", "target")
    return Check(group.tests, TARGET) if plain else None
