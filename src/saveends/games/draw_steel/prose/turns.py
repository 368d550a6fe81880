"""Draw Steel's words for how many turns and triggered actions there are, and who goes next."""

from msgspec.structs import replace

from saveends.basics.limits import EFFECTS
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.parts import ME, Duration, Has, Statement, Statements, Who, do
from saveends.rules.prose.phrases import Phrases

_CUTS_IN = Statement(do("cut-in"))


def add_phrases(phrases: Phrases) -> None:
    """Add to the effects and the bans."""
    add = phrases.add
    add("a_round", "(each|every|per|a|in a|in each|during each) round", ())
    add("allowance", "turns?", "turns")
    add("allowance", "triggered actions?", "triggered-actions")
    add(
        "effect",
        "[can] (takes?|uses?|has|have) [up to] {number} {allowance} {a_round}",
        lambda number, allowance, a_round: Has((modify(allowance, add=number, cap=number),)),
    )
    add(
        "one_more",
        "[can] (takes?|uses?|gains?|has|have) (an|one) (additional|extra) {allowance}",
        lambda allowance: Has((modify(allowance, add=1),)),
    )
    add("effect", "{one_more} {a_round}", lambda one_more, a_round: one_more)
    add(
        "predicate",
        "{one_more} ([during|in] this|(during|in) the current) round",
        lambda one_more: Statement(one_more, until=Duration("round")),
    )
    add(
        "ban",
        "take ([{its}|those|these|two] turns (consecutively|in a row)|[two] consecutive turns)",
        forbid("turn-again"),
    )
    add("effect", "regains? [the use of] ({its}|a|one) triggered action", do("renew"))
    # Anywhere but in a triggered action, `at once` might be in the middle of this turn.
    add(
        "predicate",
        "[can] [then] takes? {its} turns? (immediately|next)",
        replace(_CUTS_IN, interrupts=True),
    )
    add("predicate", "takes? {its} turns in a row", _CUTS_IN)
    add("predicate", "[can] takes? {its} turns? after {person}", _after)
    add(
        "clause",
        "{speaker} can choose one or more effects {own} {savable} . (the|those) effects instead end"
        " at the end of {whose} turn",
        _sooner,
    )


def _after(its: object, person: Who) -> Statement | None:
    """The speaker's turn is under way, and the triggering creature's has just ended."""
    if person.role == "triggerer":
        return replace(_CUTS_IN, interrupts=True)
    return Statement(do("cut-in", optional=True)) if person == ME else None


def _sooner(savable: str, whose: Who, **_: object) -> Statements | None:
    shed = do("end-effect", amount=EFFECTS, until="eot", optional=True)
    return None if savable or whose.role not in ("speaker", "they") else (Statement(shed, ME),)
