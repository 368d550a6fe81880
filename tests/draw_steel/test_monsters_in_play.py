"""Monsters' own text at the table: hindrances in tiers, dying blows and reactions."""

from fractions import Fraction

import pytest
from kit import play, refused

from saveends.engine.state.questions import NeedsInput

BURST = "When the mite is reduced to 0 Stamina, each adjacent enemy takes 2 damage."
SNAP = "When the mite is reduced to 0 Stamina, they can make a melee free strike before dying."


def reaction(who, trigger, effect, aim):
    """The command that stores a triggered action called Snatch."""
    text = f"Trigger: {trigger}\nEffect: {effect}"
    options = {"action": "triggered", "roll": "no", "aim": aim, "effect": text}
    return {"verb": "ability", "who": [who], "name": "Snatch", "options": options}


def mites(trait):
    return play(
        "draw-steel",
        "add Ash pc stamina=30",
        "add Mite minion count=4 stamina=3 free-strike=2 group=Swarm",
        f'trait Swarm Spite "{trait}"',
    )


@pytest.mark.parametrize("text", ["can't shift", "2 damage, can't shift", "dazed and can't shift"])
def test_a_hindrance_with_no_duration_lasts_until_one_save(begun, text):
    begun.do(f'attack Ash Troll t2="{text}" tier=2')
    begun.do("next")
    assert "shift" in refused(begun, "move Troll 1 shift").lower()
    begun.do("next dice=9")
    for command in ("next", "next", "next", "move Troll 1 shift"):
        begun.do(command)
    assert not begun["Troll"].conditions


def test_a_tier_can_stop_its_target(fight):
    fight.do('attack Ash Troll t2="the target\'s speed is 0" tier=2')
    assert fight["Troll"].stats["speed"] == 0


def test_resolving_a_squad_reaches_its_dead():
    fight = mites(BURST)
    fight.do("damage Mite1 6")
    assert "Nothing" not in str(fight.do("resolve Swarm Spite on=Ash"))
    assert fight["Ash"].stats["stamina"] == 26


def test_resolving_a_trait_that_is_not_waiting_says_so():
    assert "Nothing is waiting" in str(mites(BURST).do("resolve Mite1 Spite"))


def test_a_strike_before_dying_waits_for_its_target():
    fight = mites(SNAP)
    fight.do("damage Mite1 3")
    assert fight["Ash"].stats["stamina"] == 30
    fight.do("resolve Mite1 on=Ash")
    assert fight["Ash"].stats["stamina"] == 28
    assert fight["Mite1"].dead


def test_a_squad_is_offered_a_reaction_one_minion_at_a_time(fight):
    fight.do("add Mite minion count=3 stamina=3 group=Swarm")
    trigger = "An ally deals damage to the target."
    fight.do(reaction("Swarm", trigger, "The target takes 3 damage.", "One creature"))
    fight.do('attack Newt Ash t2="1 damage" tier=2')
    assert [it.who for it in fight.offers()] == ["Mite1"]
    fight.do("react Mite1 Snatch")
    assert [it.who for it in fight.offers()] == ["Mite2"]


@pytest.mark.parametrize(
    ("subject", "aim"), [("The target", "One creature"), ("A creature", "The triggering creature")]
)
def test_an_unread_trigger_that_opens_with_its_target_aims_at_the_attacker(fight, subject, aim):
    trigger = f"{subject} makes a soggy strike against an ally."
    fight.do(reaction("Troll", trigger, "The target is knocked prone.", aim))
    fight.do('attack Ash Newt t2="1 damage" tier=2')
    fight.do("react Troll Snatch")
    assert "prone" in fight["Ash"].conditions


def test_the_odds_count_what_a_target_deals_back(fight):
    text = "Whenever an enemy deals damage to the troll, that enemy takes 1d3 damage."
    fight.do(f'trait Troll Warts "{text}"')
    damage = fight.preview('attack Ash Troll t1=nothing t2="1 damage" t3="1 damage"').damage
    assert damage == {"Troll": Fraction(64, 100), "Ash": Fraction(64, 100) * 2}


def test_a_trait_that_has_had_its_one_use_assumes_nothing():
    fight = play("draw-steel", "add Ox stamina=5")
    fight.add_rules("""game = "draw-steel"
        [[stubborn.rules]]
        kind = "react"
        says = "Once, unless in the sun, it lives."
        on = "dropping"
        unless = ["given:sun"]
        do = "survive"
        once = "fight"
        amount = 1
        [stubborn]
        feature = "Stubborn"
        """)
    fight.do('trait Ox Stubborn "It will not die."')
    assert [len(fight.do("damage Ox 9").assumptions) for _ in range(2)] == [1, 0]


def test_only_those_of_the_right_side_are_put_forward_to_be_named():
    blast = "When the ox is reduced to 0 Stamina, each adjacent enemy takes 4 damage."
    cast = ("add Ash pc", "add Ox stamina=5", "add Eel")
    fight = play("draw-steel", *cast, f'trait Ox Burst "{blast}"', "damage Ox 5")
    with pytest.raises(NeedsInput) as need:
        fight.do("resolve Ox", asks=True)
    assert need.value.question.among == ("Ash",)
    assert "Nobody is reached" in str(fight.do("resolve Ox", ["nobody"], asks=True))
