"""Whatever nine heroes and their foes do, the counts stay sound and undo is exact."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from kit import play, state

from saveends.encounter import Encounter
from saveends.engine.state.questions import Refused

CLASSES = {
    "Cen": "wrath subclass=paragon",
    "Con": "piety domains=war,love",
    "Ele": "essence",
    "Fur": "ferocity subclass=berserker",
    "Nul": "discipline subclass=metakinetic",
    "Sha": "insight",
    "Tac": "focus",
    "Tal": "clarity",
    "Tro": "drama",
}
REACTIONS = {
    "Tac": "Parry",
    "Con": "Word of Judgment",
    "Cen": "My Life for Yours",
    "Tal": "Feedback Loop",
}
SCORES = "might=2 agility=2 reason=2 intuition=2 presence=2 stability=0 size=1M level=1"
TIERS = 't1="3 damage" t2="7 fire damage; push 1" t3="12 damage; M < 3 dazed (save ends)"'

hero, foe = st.sampled_from([*CLASSES]), st.sampled_from(["Troll", "Newt"])
LINES = st.one_of(
    st.just("next"),
    st.just("amend half"),
    st.builds(
        f"attack {{}} {{}} action=none cost={{}} surges={{}} {TIERS}".format,
        hero,
        foe,
        st.integers(0, 4),
        st.integers(0, 1),
    ),
    st.builds(f"attack {{}} {{}} cost={{}} force {TIERS}".format, foe, hero, st.integers(0, 1)),
    st.builds(
        "apply {}".format, st.sampled_from(["marked Troll from=Tac", "judged Troll from=Cen"])
    ),
    st.builds("damage {} {}".format, hero, st.integers(1, 25)),
    st.builds("counter {} surges +2".format, hero),
    st.integers(0, 5),
)


@settings(max_examples=12)
@given(st.lists(LINES, min_size=15, max_size=25))
def test_resources_keep_their_floors_and_undo_restores_everything(lines):
    fight = play(
        "draw-steel",
        *(
            f"add {name} pc stamina=20 recoveries=2 {SCORES} resource={it}"
            for name, it in CLASSES.items()
        ),
        *(f'ability {who} "{name}" action=triggered roll=no' for who, name in REACTIONS.items()),
        f"add Troll stamina=90 {SCORES}",
        f"add Newt stamina=9 {SCORES}",
        "start order=Troll",
        table_dice="none",
    )
    before, steps = state(fight), fight.steps
    for line in lines:
        if isinstance(line, str):
            with suppress(Refused):
                fight.do(line)
        elif offers := [it for it in fight.offers() if not it.choices]:
            fight.do(offers[line % len(offers)].command)
        for creature in fight:
            assert all(n >= -3 * (name == "clarity") for name, n in creature.counters.items())
    reopened = Encounter.from_json(fight.to_json())
    assert state(reopened) == state(fight)
    if taken := reopened.steps - steps:
        reopened.undo(taken)
    assert state(reopened) == before
