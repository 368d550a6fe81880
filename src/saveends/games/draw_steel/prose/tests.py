"""Draw Steel's words for what changes the test that an ability asks for."""

from msgspec.structs import replace

from saveends.rules.language import Modify
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.english.terms import for_this_action
from saveends.rules.prose.parts import TARGET, Check, Has, Statements, Who
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add to the sentences."""
    add = phrases.add
    add("the_test", "(the|this|that) [{tested}] test", ())
    add("on_the_test", "{gets} {change} (on|to) {the_test}", lambda change, **_: change)
    add("settled_tier", "automatically obtains? a tier {digits} outcome", _settled)
    add("on_the_test", "{settled_tier} on {the_test}", lambda settled_tier, the_test: settled_tier)
    # Only in a test does a target obtain an outcome.
    add(
        "sentence",
        "{who:group} {change:settled_tier}",
        lambda who, change: _tested(change, who) if who.role == "target" and who.tests else None,
    )
    add(
        "sentence",
        "[if {any_condition}] ({who} {change:on_the_test}|{the_test} {gets} {change})"
        "|{who} {change:on_the_test} if {any_condition}",
        _tested,
    )


def _settled(digits: int) -> Modify | None:
    return modify("own-roll", result=f"tier {digits}") if 1 <= digits <= 3 else None


def _tested(
    change: Modify, who: Who = TARGET, any_condition: Check | None = None, **_: object
) -> Statements | None:
    """Whoever makes the test stands as a target, however the text came to speak of them."""
    checks = (any_condition,) if any_condition else ()
    subjects = [who, *(it.who for it in checks if it.who)]
    if change.on != "own-roll" or any(
        it.place or it.role in ("speaker", "some") for it in subjects
    ):
        return None
    tests = tuple(term for it in subjects for term in it.tests if "called:" not in term)
    tested = for_this_action(Has((replace(change, when=("test",)),)), replace(TARGET, tests=tests))
    asked = tuple(replace(it, who=it.who and TARGET, topic=None) for it in checks)
    return (replace(tested, checks=asked),)
