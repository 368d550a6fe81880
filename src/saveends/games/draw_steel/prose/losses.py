"""Draw Steel's words for what a creature loses of its own stat block."""

from saveends.rules.language import Forbid, React
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.parts import Has, do, using
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add to the effects."""
    add = phrases.add
    add(
        "lost",
        "[{its}|all] (damage|{type}) (immunity|immunities)",
        lambda type=None, **_: Has(
            (modify("immunity", cap=0, when=(f"type:{type}",) if type else ()),)
        ),
    )
    add(
        "lost",
        "(any|all|the) nondamaging effects of {its} signature (ability|abilities)",
        Has((_before("amend", "signature", to="targets", rules=(Forbid(says="", on="effects"),)),)),
    )
    add(
        "lost",
        "[the use of] {its} {title} (ability|maneuver|triggered action)",
        lambda its, title: Has((_before("refuse", using(title)),)),
    )
    add("losses", "{lost}")
    add("losses", "{lost} [and] {losses}", lambda lost, losses: Has(lost.rules + losses.rules))
    add("effect", "loses? {losses}")


def _before(name: str, fact: str, **fields: object) -> React:
    return do(name, on="declared", when=(fact,), **fields).reaction
