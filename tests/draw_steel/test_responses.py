"""A blow that has landed is amended, or reacted to, on the same dice."""

import pytest
from kit import do, play, refused, state

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.history.attempts import Offer

BLOW = 't1="3 damage" t2="9 damage; M < 1 slowed (save ends)" t3="12 damage"'
STATS = "stamina=40 might=0 agility=0 stability=0"


def answer(who, name, trigger, effect, more=""):
    """The command that stores a triggered action."""
    options = {
        "action": "triggered",
        "roll": "no",
        "effect": f"Trigger: {trigger}\nEffect: {effect}",
    }
    return {
        "verb": "ability",
        "who": [who],
        "name": name,
        "options": options | dict([more.split("=")] if more else []),
    }


DUCK = answer("Ox", "Duck", "A creature makes a strike against the ox.", "The damage is halved.")
COVER = answer(
    "Eel",
    "Cover",
    "A creature makes a strike against an ally.",
    "The eel becomes the target of the triggering strike.",
    "cost=1",
)
SPITE = answer(
    "Ox",
    "Spite",
    "The ox takes damage from a melee strike.",
    "The triggering creature takes 2 damage.",
)


@pytest.fixture
def fight():
    cast = [f"add Ash pc {STATS}", *(f"add {name} {STATS}" for name in ("Ox", "Eel"))]
    return play("draw-steel", *cast, "start order=Ash,Ox,Eel")


def health(fight):
    return [it.stats["stamina"] for it in fight]


@pytest.mark.parametrize(
    ("change", "left", "slowed"),
    [
        ("half", [36, 36], 2),
        ("Eel half", [31, 36], 2),
        ("Ox extra=3", [28, 31], 2),
        ("extra=3 half", [34, 34], 2),
        ("Ox banes=1", [37, 31], 1),
        ("edges=2", [28, 28], 0),
        ("bonus=-2", [37, 37], 0),
        ("Eel potency=-1", [31, 31], 1),
    ],
)
def test_an_amendment_changes_the_blow_for_some_targets_or_all(fight, change, left, slowed):
    do(fight, f"attack Ash Ox,Eel {BLOW} dice=6,6", f"amend {change}")
    assert health(fight)[1:] == left
    assert sum("slowed" in it.conditions for it in fight) == slowed


def test_an_amendment_is_the_same_as_the_option_would_have_been(fight):
    twin = Encounter.from_json(fight.to_json())
    do(fight, f"attack Ash Ox,Eel {BLOW} dice=6,6", "amend Eel half", "amend Ox extra=2 edges=1")
    twin.do(f"attack Ash Ox,Eel {BLOW} half=no,yes extra=2,0 edges=1,0 dice=6,6")
    assert state(fight) == state(twin)


def test_damage_is_halved_at_most_once(fight):
    do(fight, DUCK, f"attack Ash Ox {BLOW} tier=3 half", "amend half", "react Ox Duck")
    assert health(fight)[1] == 34


def test_undo_takes_back_the_latest_amendment_alone(fight):
    do(fight, f"attack Ash Ox {BLOW} tier=3", "amend extra=2", "amend half", "undo")
    assert health(fight)[1] == 26
    do(fight, "undo", "undo")
    assert health(fight)[1] == 40


def test_an_amendment_is_refused_for_one_who_was_no_target_or_a_step_that_was_no_blow(fight):
    assert "no blow" in refused(fight, "amend half")
    fight.do(f"attack Ash Ox {BLOW} tier=1")
    assert "not aimed at eel" in refused(fight, "amend Eel half")
    with pytest.raises(InvalidCommand, match="what to change"):
        fight.do("amend")


def test_a_roll_with_no_target_is_amended_on_its_roller(fight):
    fight.do("check Ash might dice=5,5")
    assert fight.do("amend bonus=3").rolls[0].total == 13


def test_a_reaction_that_changes_the_blow_is_taken_though_the_blow_had_killed(fight):
    do(fight, DUCK, 'attack Ash Ox t2="50 damage" tier=2', "react Ox Duck")
    assert (fight["Ox"].dead, health(fight)[1]) == (False, 15)
    assert "triggered" in refused(fight, "act Ox triggered")


def test_a_reaction_that_comes_after_is_refused_to_one_whom_the_blow_has_stopped(fight):
    do(fight, SPITE, 'attack Ash Ox t2="5 damage; dazed (save ends)" tier=2')
    assert fight.offers() == []
    assert "dazed" in refused(fight, "react Ox Spite")


def test_one_who_takes_the_blow_instead_meets_the_same_dice_and_pays(fight):
    do(fight, COVER, "malice 1", f"attack Ash Ox {BLOW} dice=6,6")
    assert fight.do("react Eel Cover").rolls[0].faces == (6, 6)
    assert (health(fight), fight["Eel"].conditions, fight.counters) == (
        [40, 40, 31],
        {"slowed"},
        {"Malice": 0},
    )


def test_the_last_step_offers_just_the_reactions_that_fit_and_can_be_paid_for(fight):
    do(fight, DUCK, SPITE, COVER, "malice 0", f"attack Ash Ox ranged {BLOW} tier=1")
    before = state(fight)
    assert fight.offers() == [Offer("Ox", "Duck")]
    assert state(fight) == before
    assert "trigger" in refused(fight, "react Ox Spite")
    fight.do(fight.offers()[0].command)
    assert (fight.offers(), health(fight)[1]) == ([], 39)


def test_reactions_are_kept_through_saving_and_later_retakes(fight):
    do(fight, SPITE, f"attack Ash Ox {BLOW} dice=5,5", "react Ox Spite")
    opened = Encounter.from_json(fight.to_json())
    opened.do("retake edges=1")
    assert health(opened) == [38, 31, 40]


def test_nothing_that_is_offered_holds_up_the_turn(fight):
    do(fight, DUCK, f"attack Ash Ox {BLOW} tier=1", "next")
    assert (fight.turn, fight.offers()) == ("Ox", [])


def test_a_card_sets_what_was_understood_beside_the_text_and_it_can_be_switched_off(fight):
    fight.do('trait Ox Hide "The ox has damage immunity 2."')
    assert "2" in fight["Ox"].card.traits[0].understood
    do(fight, "damage Ox 5", "reading Ox Hide off", "damage Ox 5")
    [trait] = fight["Ox"].card.traits
    assert (health(fight)[1], trait.muted, trait.shown) == (32, True, trait.text)


def test_an_effects_own_rules_are_on_its_bearers_card(fight):
    fight.do('effect Ash "a bane on their next strike" from=Ox')
    assert [line.source for line in fight["Ash"].card.rolls] == ["Ox"]


STING = "The target takes 2 damage."
JAB = 'attack {} t2="5 damage" tier=2 force'


@pytest.mark.parametrize(
    ("trigger", "aim", "blow", "left"),
    [
        ("An ally deals damage to the target.", "One creature", "Eel Ash", [33, 40, 40]),
        ("The target deals damage to the ox.", "One creature", "Ash Ox", [38, 35, 40]),
        ("A creature damages an ally or takes damage from an ally.", "The triggering creature", "Eel Ash", [33, 40, 40]),
        ("A creature damages an ally or takes damage from an ally.", "The triggering creature", "Ash Eel", [38, 40, 35]),
        ("An ally takes damage.", "One enemy", "Ash Eel", [38, 40, 35]),
        ("An ally takes damage.", "Self", "Ash Eel", [40, 38, 35]),
        ("An ally wounds the target at dusk.", "One enemy", "Eel Ash", [33, 40, 40]),
    ],
)  # fmt: skip
def test_a_reaction_lands_on_the_creature_that_its_text_means(fight, trigger, aim, blow, left):
    do(fight, answer("Ox", "Sting", trigger, STING, f"aim={aim}"), JAB.format(blow))
    do(fight, "react Ox Sting")
    assert health(fight) == left


def test_the_target_of_an_unread_trigger_is_not_guessed(fight):
    do(fight, answer("Ox", "Sting", "The target sneers at the ox.", STING, "aim=One creature"))
    do(fight, JAB.format("Ash Ox"))
    with pytest.raises(InvalidCommand, match="Say who its target is"):
        do(fight, "react Ox Sting")
    do(fight, "react Ox Sting Ash")
    assert health(fight) == [38, 35, 40]


@pytest.mark.parametrize(("blow", "named"), [("Eel Ash", ""), ("Ash Eel", "Ox")])
def test_a_guard_for_an_ally_spares_nobody_else(fight, blow, named):
    trigger, effect = "A creature makes a strike against the target.", "The damage is halved."
    do(fight, answer("Ox", "Guard", trigger, effect, "aim=Self or one ally"), JAB.format(blow))
    assert refused(fight, f"react Ox Guard {named}")
    assert bool(fight.offers()) == bool(named)


class TestAReactionWithAnArea:
    THRASH = answer("Ox", "Thrash", "A creature deals damage to the ox.", "")
    THRASH["options"] |= {
        "area": "yes",
        "effect": THRASH["options"]["effect"] + "Each target takes 4 damage.",
    }

    @pytest.fixture
    def struck(self, fight):
        do(fight, f"add Pip side=heroes {STATS}", self.THRASH, 'attack Ash Ox t2="5 damage" tier=2')
        return fight

    def test_reaches_everyone_who_is_named(self, struck):
        told = str(struck.do("react Ox Thrash Ash,Pip"))
        assert "Ash takes 4 damage" in told
        assert "Pip takes 4 damage" in told
        assert "reached only" not in told

    def test_is_offered_with_all_whom_it_could_reach(self, struck):
        [offer] = struck.offers()
        assert (offer.several, offer.choices[0]) == (True, "Ash")
        assert "Pip" in offer.choices

    def test_need_not_reach_the_attacker(self, struck):
        assert "Ash takes 4" not in str(struck.do("react Ox Thrash Pip"))

    def test_says_so_if_it_has_reached_only_the_attacker(self, struck):
        assert "Thrash has reached only Ash" in str(struck.do("react Ox Thrash"))


@pytest.mark.parametrize(
    ("trigger", "command", "likely", "unlikely"),
    [
        ("An enemy moves past a well of the ox's.", "move {} 2 force", "Ash", "Eel"),
        (
            "A creature deals damage to the ox by moonlight.",
            "attack Ash {} t2=5 tier=2",
            "Ox",
            "Eel",
        ),
        ("An ally takes damage while the ox is asleep.", "damage {} 1", "Eel", "Ox"),
        ("While gloomy, the ox sings or is made dizzy.", "apply slowed {}", "Ox", "Ash"),
    ],
)
def test_an_unread_trigger_is_shown_at_a_likely_moment(fight, trigger, command, likely, unlikely):
    do(fight, answer("Ox", "Moo", trigger, "The ox regains 1 Stamina."), command.format(unlikely))
    assert fight.offers() == []
    do(fight, "undo", command.format(likely))
    assert [it.proviso for it in fight.offers()] == [trigger]


class TestARetakeAfterAResponse:
    STRIKE = 'attack Ash Ox t2="6 damage" tier=2'
    SWAT = 'ability Ox Swat action=triggered reach=either t1=1 t2=2 t3=3 effect="Trigger: The ox takes damage."'

    def test_changes_the_amendment(self, fight):
        do(fight, self.STRIKE, "amend extra=3", "retake extra=1")
        assert health(fight) == [40, 33, 40]

    def test_changes_the_reaction_and_can_aim_it_afresh(self, fight):
        do(fight, self.SWAT, self.STRIKE, "react Ox Swat tier=2", "retake extra=5")
        assert health(fight) == [33, 34, 40]
        fight.do("retake target=Eel")
        assert health(fight) == [40, 34, 33]

    @pytest.mark.parametrize(("line", "left"), [("t2=10", 27), ("response=0 extra=1", 30)])
    def test_changes_the_action_if_that_is_what_it_names(self, fight, line, left):
        do(fight, self.STRIKE, "amend extra=3", f"retake {line}")
        assert health(fight)[1] == left

    def test_of_an_assumption_changes_whichever_made_it(self, fight):
        do(fight, "apply prone Ash,Ox", self.SWAT, f"{self.STRIKE} reach=either force")
        flips = [flip for it in fight.do("react Ox Swat tier=2").assumptions for flip in it.flips]
        mine, theirs = (it for it in flips if it.option == "reach")
        assert (mine.response, theirs.response) == (0, 1)
        left = [flip for it in fight.retake(mine).assumptions for flip in it.flips]
        assert [it.response for it in left if it.option == "reach"] == [1]


def test_extra_damage_once_a_turn_reaches_one_target(fight):
    rules = """game = "draw-steel"
        [keen]
        summary = "Sharp."
        rules = [{ kind = "modify", says = "+3.", on = "extra-damage", add = 3, once = "turn" }]"""
    fight.add_rules(rules)
    do(fight, "apply keen Ash", "attack Ash Ox,Eel t2=5 tier=2")
    assert health(fight) == [40, 32, 35]


@pytest.mark.parametrize(
    "rule",
    [
        'kind = "modify", on = "extra-damage", add = 3',
        'kind = "react", on = "used", do = "damage", to = "targets", amount = 3',
    ],
)
def test_a_fact_can_be_given_of_one_target(fight, rule):
    fight.add_rules(f"""game = "draw-steel"
        [glare]
        feature = "Glare"
        rules = [{{ {rule}, says = "3 more in the sun.", when = ["given:sun"] }}]""")
    [assumed] = fight.do("attack Ash Ox,Eel name=Glare t2=5 tier=2").assumptions
    assert [it.who for it in assumed.flips] == [None, "Ox", "Eel"]
    [assumed] = fight.retake(assumed.flips[2]).assumptions
    assert health(fight) == [40, 35, 32]
    assert "does not apply to Ox" in str(assumed)


class TestAnAnnouncedTier:
    def test_is_asked_again_for_a_target_with_other_edges(self, fight):
        fight.do(f"attack Ash Ox,Eel {BLOW} edges=0,2 tier=1", ["2"], asks=True)
        assert health(fight) == [40, 37, 31]

    def test_is_asked_again_when_an_edge_comes_late_and_then_stands(self, fight):
        fight.do(f"attack Ash Ox {BLOW} tier=1")
        fight.do("amend edges=1", ["2"], asks=True)
        fight.do("amend half", asks=True)
        assert health(fight) == [40, 36, 40]

    def test_stands_for_a_table_that_is_not_asked(self, fight):
        fight.do(f"attack Ash Ox,Eel {BLOW} edges=0,2 tier=1")
        assert health(fight) == [40, 37, 37]


def test_a_reaction_that_fits_a_crowd_does_not_crowd_out_another(fight):
    ward = answer("Ox", "Ward", "A creature takes damage.", "The target regains 1 Stamina.")
    do(fight, f"add Rat count=40 {STATS}", ward, ward | {"who": ["Eel"]})
    fight.do(f"damage {','.join(f'Rat{n}' for n in range(1, 41))} 1")
    assert {it.who for it in fight.offers()} == {"Ox", "Eel"}


def test_a_triggered_action_with_no_roll_is_no_melee_strike():
    fight = play(
        "draw-steel",
        *(
            "add Ash pc stamina=20",
            "add Bo pc stamina=20",
            "ability Ash Ward action=triggered roll=no",
        ),
        'trait Bo Spite "Whenever Bo is targeted by a melee strike, the attacker takes 2 damage."',
    )
    fight.do("use Ash Ward Bo")
    assert fight["Ash"].stats["stamina"] == 20
    fight.do('attack Ash Bo t1="1 damage" tier=1')
    assert fight["Ash"].stats["stamina"] == 18
