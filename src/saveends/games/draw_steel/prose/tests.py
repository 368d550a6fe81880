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
    add(
        "on_the_test",
        "automatically obtains? {outcome} [on {the_test}]",
        lambda outcome, the_test=None: (
            modify("own-roll", result=outcome[0].replace("-", " "))
            if the_test is not None and str(outcome[0]).startswith("tier-")
            else None
        ),
    )
    add(
        "sentence",
        "[if {any_condition}] ({who} {change:on_the_test}|{the_test} {gets} {change})"
        "|{who} {change:on_the_test} if {any_condition}",
        _tested,
    )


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
