"""Draw Steel's words for how an ability is used, and for how its roll turns out."""

from saveends.rules.prose.parts import (
    Check,
)
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add to the conditions."""
    add = phrases.add
    add("this", "this (ability|strike)|the (ability|strike)|it")
    add(
        "condition",
        "{this} (gains|has) an edge [or [has] a double edge]",
        Check(("edged",), after_the_roll=True),
    )
    add(
        "condition",
        "{this} (takes|has) a bane [or [has] a double bane]",
        Check(("baned",), after_the_roll=True),
    )
    add(
        "condition",
        "[{this} is] used (with|as part of) (the charge main action|a charge)",
        Check(("charge",)),
    )
    add("condition", "[{this} is] (made|used) as an opportunity attack", Check(("opportunity",)))
    add(
        "condition",
        "[{this} is] (made|used) (in melee|as a melee {deed})",
        Check(("melee",)),
    )
    add("condition", "[{this} is] (made|used) (at range|as a ranged {deed})", Check(("ranged",)))
    add(
        "condition",
        "{this} (targets|has) only one (creature [or object]|target|enemy)"
        "|{speaker} targets? only one (creature [or object]|enemy) [with this {deed}]",
        Check(("one-target",)),
    )
    add("condition", "charging|{person} (is|are) charging", Check(("charge",)))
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
        "({speaker}|this ability) {scores} {outcome} [on the power roll|with this ability]",
        lambda outcome, **_: Check(outcome, after_the_roll=True),
    )
