"""The wordings of tier results that heroes have. The Troll has Might 2 and Agility 0."""

import pytest
from kit import do, worded


def hit(fight, text, more=""):
    return str(fight.do(f'attack Ash Troll tier=1 t1="{text}" {more}'))


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("slowed (save ends), or if A < 1, dazed (save ends)", ["dazed (save ends)"]),
        ("The target is slowed (save ends), or if M < 1, dazed (EoT).", ["slowed (save ends)"]),
        ("prone, and if A < 1 they are weakened (save ends)", ["prone", "weakened (save ends)"]),
        ("prone, and if M < 1 they are weakened (save ends)", ["prone"]),
        ("if A < 1, they are weakened (save ends)", ["weakened (save ends)"]),
    ],
)
def test_a_potency_inside_a_clause_guards_only_what_follows_it(fight, text, chips):
    assert "For the table" not in hit(fight, text)
    assert worded(fight["Troll"].chips) == chips


@pytest.mark.parametrize(
    ("text", "distance", "how"),
    [
        ("slide 3; prone; A < 1 the forced movement is vertical", 1, "vertical slide"),
        ("slide 3; A < 1 this slide ignores the target's stability", 3, "slide"),
        ("slide 3; M < 1 this slide ignores the target's stability", 1, "slide"),
    ],
)
def test_a_potency_can_change_an_earlier_forced_move(fight, text, distance, how):
    fight.do("set Troll stability=2")
    events = fight.do(f'attack Ash Troll tier=1 t1="{text}"').events
    assert [(it.how, it.distance) for it in events if hasattr(it, "how")] == [(how, distance)]


def test_a_teleport_frees_its_target_unless_the_user_declines(fight):
    fight.do("apply restrained Troll")
    hit(fight, "you can teleport the target up to 3 squares", "choose=result:nothing")
    assert "restrained" in fight["Troll"].conditions
    assert "up to 3 squares" in hit(fight, "you can teleport the target up to 3 squares")
    assert "restrained" not in fight["Troll"].conditions


def test_the_director_can_lose_malice(fight):
    fight.do("malice 5")
    assert "Malice is 3" in hit(fight, "the Director loses 2 Malice")


def test_only_a_target_with_so_little_stamina_dies(fight):
    text = "Any target whose Stamina is equal to or less than 12 dies."
    fight.do(f'attack Ash Troll,Newt tier=1 t1="{text}"')
    assert (fight["Troll"].dead, fight["Newt"].dead) == (False, True)


def test_an_ally_is_offered_its_signature_strike_at_the_target(fight):
    fight.do('ability Wren Jab keywords=Signature,Strike t1="1 damage" t2="5 damage"')
    offer = "use a strike signature ability that gains an edge against the target"
    hit(fight, f"one ally within 10 squares of you can {offer} as a free triggered action")
    do(fight, "resolve Ash on=Wren", "resolve Wren dice=4,4")
    assert fight["Troll"].stats["stamina"] == 75


def test_a_bane_against_the_heroes_spares_other_rolls(fight):
    hit(
        fight,
        "the target takes a bane on ability rolls made to harm you or your allies (save ends)",
    )
    rolls = fight.do("attack Troll Ash,Wren,Newt t1=1 t2=1 dice=5,5").rolls
    assert [it.total for it in rolls] == [10, 10, 12]
