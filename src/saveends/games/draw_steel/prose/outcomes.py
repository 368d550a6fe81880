"""Draw Steel's words for what moves a roll's outcome by a tier, or settles its dice."""

from msgspec.structs import replace

from saveends.rules.language import Modify
from saveends.rules.prose.english.clauses import said_of_action
from saveends.rules.prose.english.effects import HALF_DAMAGE, TRIGGERING, modify
from saveends.rules.prose.english.modifiers import own
from saveends.rules.prose.parts import Changes, do
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add to the changes to an action."""
    add = phrases.add
    add("tiers", "(one|1|a) tier", 1)
    add("tiers", "(two|2) tiers", 2)
    for way, moved, move, than in (
        ("tiers-down", "reduced|lowered|decreased", "reduces?|lowers?|decreases?", "lower|worse"),
        ("tiers-up", "increased|raised|improved", "increases?|raises?|improves?", "higher|better"),
    ):
        add("tier_moved", f"[is|are] ({moved})|{move}", way)
        add("moves_tier", move, way)
        add("tier_way", than, way)
    add("tier_shift", "{way:tier_moved} by {tiers}|is {tiers} {way:tier_way}", _shift)
    add("its_outcome", "[tier] (outcome|result)", ())
    add("action", "the [triggering] {deed} 's power roll", replace(TRIGGERING, against=None))
    add(
        "full_clause",
        "(the {its_outcome} of {action}|{action} 's {its_outcome}) {tier_shift} [{duration}]",
        lambda action, tier_shift, its_outcome, duration=None: said_of_action(
            action, ((tier_shift, None),), duration
        ),
    )
    add(
        "verdict",
        "(has|have) (its|their) {its_outcome} {way:tier_moved} by {tiers}"
        "|(has|have|obtains?) (an|a) {its_outcome} [that is] {tiers} {way:tier_way}",
        lambda way, tiers, its_outcome: (_shift(way, tiers), None),
    )
    add(
        "effect",
        "{way:moves_tier} the {its_outcome} of {action} by {tiers}"
        "|treats? the {its_outcome} of {action} as {tiers} {way:tier_way}",
        lambda way, tiers, action, its_outcome: (
            Changes(_shift(way, tiers), action)
            if action.scope == "trigger"
            else own(_shift(way, tiers), action)
        ),
    )
    add(
        "verdict",
        "treats? (its|their) initial power roll as (a|an) {digits}",
        lambda digits: (modify("own-roll", counts={"dice-as": digits}), None),
    )
    # The dice are thrown all the same.
    add(
        "sentence",
        "{clauses} . (the creature using the ability|{person}) can still roll to determine"
        " (if|whether) {same:person} scores? a critical hit",
        lambda clauses, **_: clauses,
    )
    add(
        "effect",
        "(halves?|takes? half) the damage (from|of|on) {outcome}",
        lambda outcome: (
            Changes(replace(HALF_DAMAGE, when=outcome), TRIGGERING)
            if isinstance(outcome[0], str)
            else None
        ),
    )
    add(
        "effect",
        "[must] makes? a test (using|with) {its} highest characteristic [score]",
        do("test", unless=("tested",)),
    )


def _shift(way: str, tiers: int) -> Modify:
    return modify("own-roll", counts={way: tiers})
