"""Draw Steel's words for surges, Recoveries and heroic resources."""

from msgspec.structs import replace

from saveends.games.draw_steel.heroes.traits import RESOURCE_NAMES
from saveends.games.draw_steel.sheet import SURGES
from saveends.rules.language import OWNER
from saveends.rules.prose.english.triggers import once
from saveends.rules.prose.parts import (
    SUBJECT,
    Check,
    Do,
    Moment,
    Statement,
    Statements,
    Who,
    being,
    do,
)
from saveends.rules.prose.phrases import Phrases

Measure = tuple[tuple[str, object], ...]
"""The keys of a reaction that make its amount."""

_RECOVERY = do("recovery")


def add_phrases(phrases: Phrases) -> None:
    """Add to the effects, the measures and the conditions."""
    _add_surges(phrases)
    _add_recoveries(phrases)
    _add_resources(phrases)
    _add_triggers(phrases)


def _add_surges(phrases: Phrases) -> None:
    add = phrases.add
    add("surges", "(a|an additional) surge", _surges((("amount", 1),)))
    add("surges", "{number} [additional] surges?", lambda number: _surges((("amount", number),)))
    add("surges", "[a number of] surges equal to {measure}", _surges)
    add("effect", "[each] gains? {surges}")
    add(
        "several",
        "[each] gains? ({temporary} and {surges}|{surges} and {temporary})",
        lambda temporary, surges: (Statement(do("temp", **dict(temporary))), Statement(surges)),
    )
    add(
        "clause",
        "{who} gains? a number of surges equal to the tier outcome of (your|the) power roll",
        _surges_by_tier,
    )
    add("condition", "(any|an) ally is adjacent to the target", Check(("given:ally-adjacent",)))
    add(
        "condition",
        "the target has none of your allies adjacent to them",
        Check(("given:no-ally-adjacent",)),
    )


def _surges(measure: Measure) -> Do:
    return do("counter", text=SURGES, **dict(measure))


def _surges_by_tier(who: Who) -> Statements:
    return tuple(
        Statement(_surges((("amount", n),)), who, (Check((f"tier-{n}",), after_the_roll=True),))
        for n in (1, 2, 3)
    )


def _add_recoveries(phrases: Phrases) -> None:
    add = phrases.add
    add("effect", "[each] spends? (a|an additional) recovery", _RECOVERY)
    add(
        "effect",
        "spends? {number} [additional] (recovery|recoveries)",
        lambda number: do("recovery", amount=number),
    )
    add("effect", "spends? any number of recoveries", do("recovery", amount=1, times="count"))
    add("measure", "your recovery value", (("amount", 1), ("times", OWNER + "recovery-value")))
    add("measure", "their recovery value", (("amount", 1), ("times", "recovery-value")))
    add(
        "clause",
        "you [{can}] spend a recovery (to allow|to let|and) {who} [to] regains? stamina"
        " equal to your recovery value",
        lambda who, can=False: (Statement(do("give-recovery", optional=bool(can)), who),),
    )
    # An enhancement speaks so of whoever its ability's own Effect picked.
    add(
        "sentence",
        "the chosen ally can spend a recovery",
        (Statement(_RECOVERY, Who("some", ("ally",))),),
    )


def _add_resources(phrases: Phrases) -> None:
    add = phrases.add
    add("resource", "|".join(RESOURCE_NAMES) + "|[of (their|your)] heroic resources?", ())
    add(
        "effect",
        "gains? {amount} [additional] {resource}",
        lambda amount, resource: do("gain", amount=amount),
    )
    add(
        "per_purchase",
        "(for (each|every)|per) [{digits}] (malice|{resource}) (spent|you spend)",
        (),
    )
    add(
        "sentence",
        "{per_purchase} {clauses}|{clauses} {per_purchase}",
        lambda clauses, per_purchase: tuple(replace(it, repeats=True) for it in clauses),
    )
    for name in ("marked", "judged"):
        add("caused", f"{name} by you|you have {name}", being(f"held:{name}"))
    for name in ("marked", "judged"):
        picked = being(f"held:{name}")
        add("who", f"(a|an|any) (target|creature) {name} by you", replace(picked, role="any"))
        add("fact", f"(is|are) {name} by you", picked)
    add("effect", "(is|are) marked by you", do("mark-too"))
    add("clause", "you mark {who}", lambda who: (Statement(do("mark-too"), who),))


def _add_triggers(phrases: Phrases) -> None:
    """What earns the benefits of a growing resource."""
    add = phrases.add
    add("deed", "heroic (ability|abilities)", ("has-cost",))
    for words, how in (("push|pushes", "push"), ("slides?", "slide"), ("pulls?", "pull")):
        add(
            "event",
            f"({words}) {{who}}",
            lambda who, how=how: Moment("force-moved", (how,), who, SUBJECT, other_first=True),
        )
    add(
        "moments",
        "the first time {happening} {period}",
        lambda happening, period: once(happening, period),
    )
