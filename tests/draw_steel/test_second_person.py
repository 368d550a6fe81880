"""Heroes' text, which speaks to its player. Each ability here deals 5 damage at tier 2."""

import pytest
from kit import do

from saveends import NeedsInput


def use(fight, effect, more="", on="Troll"):
    fight.do(f'ability Ash Trick t1="5 damage" t2="5 damage; prone" effect="{effect}"')
    return str(fight.do(f"use Ash Trick {on} tier=2 {more}"))


def stamina(fight, *names):
    return [fight[it].stats["stamina"] for it in names]


@pytest.mark.parametrize(("more", "left"), [("", 75), ("given=Trick", 72)])
def test_revenge_counts_when_the_table_says_that_the_target_hurt_its_user(fight, more, left):
    since = "If the target dealt damage to you since the end of your last turn"
    use(fight, f"{since}, this strike deals additional damage equal to 3.", more)
    assert stamina(fight, "Troll") == [left]


@pytest.mark.parametrize(
    ("effect", "more", "left"),
    [
        ("You can have this ability deal fire damage.", "", 75),
        ("You can have this ability deal fire damage.", "choose=option:fire", 71),
        (
            "When you make this strike, choose the damage type from one of the following options:"
            " cold, fire, or sonic.",
            "choose=option:fire",
            71,
        ),
    ],
)
def test_the_user_picks_the_type_of_damage(fight, effect, more, left):
    fight.do("set Troll weakness=fire:4")
    use(fight, effect, more)
    assert stamina(fight, "Troll") == [left]


def test_hurting_oneself_for_more_damage_is_declined_unless_chosen(fight):
    effect = "You can deal 2 damage to yourself to deal an extra 4 damage to the target."
    use(fight, effect)
    assert stamina(fight, "Ash", "Troll") == [36, 75]
    use(fight, effect, "choose=option:2")
    assert stamina(fight, "Ash", "Troll") == [34, 66]


def test_a_run_up_adds_the_squares_that_the_table_gives(fight):
    run = "You can move up to 4 squares straight toward the target before this strike"
    extra = "which deals extra damage equal to the number of squares you move this way"
    use(fight, f"{run}, {extra}.", "choose=count:3")
    assert stamina(fight, "Troll") == [72]


def test_damage_that_cannot_be_reduced_passes_immunity(fight):
    fight.do("set Ash immunity=all:5")
    use(fight, "You also take 4 cold damage that can't be reduced in any way.")
    assert stamina(fight, "Ash") == [32]


def test_an_ability_that_rolls_only_against_an_enemy_helps_an_ally(fight):
    boon = "If you target an ally, they gain 4 temporary Stamina."
    use(fight, f"{boon} If you target an enemy, you make a power roll.", on="Wren,Troll")
    assert stamina(fight, "Wren", "Troll") == [21, 75]
    assert [fight[it].stats.get("temp", 0) for it in ("Wren", "Troll")] == [4, 0]
    assert [list(fight[it].conditions) for it in ("Wren", "Troll")] == [[], ["prone"]]


@pytest.mark.parametrize(("spend", "distance"), [("", 4), ("spend=1", 6)])
def test_a_bonus_to_forced_movement_is_replaced_by_its_enhancement(fight, spend, distance):
    gains = "The forced movement distance gains"
    lines = ("Trigger: The target force moves a creature.", f"Effect: {gains} a +2 bonus.")
    effect = "\n".join((*lines, f"1 Malice: {gains} a +4 bonus instead."))
    options = {"action": "triggered", "roll": "no", "effect": effect}
    fight.do({"verb": "ability", "who": ["Wren"], "name": "Gust", "options": options})
    outcome = do(fight, 'attack Ash Newt t2="push 2" tier=2', f"react Wren Gust {spend}")
    assert [it.distance for it in outcome.events if hasattr(it, "how")] == [distance]


def test_the_blow_that_leaves_a_hero_dying_offers_its_free_strike(fight):
    trigger = "Whenever a creature deals damage to you that leaves you dying"
    fight.do(f'trait Wren Spite "{trigger}, you can make a free strike against any creature."')
    fight.do('attack Troll Wren t2="20 damage" tier=2')
    assert not fight["Wren"].badges
    fight.do('attack Troll Wren t2="2 damage" tier=2')
    assert len(fight["Wren"].badges) == 1


def reaction(fight, trigger):
    options = {"action": "triggered", "roll": "no", "aim": "Self or one ally"}
    options["effect"] = f"Trigger: {trigger}\nEffect: You hum."
    fight.do({"verb": "ability", "who": ["Wren"], "name": "Hum", "options": options})


def offered(fight, *lines):
    """Whether anything is offered after each of these commands."""
    return [bool(fight.do(line) and fight.offers()) for line in lines]


def test_cutting_in_is_offered_only_as_another_heros_turn_ends_and_before_ones_own(fight):
    proviso = "That hero can't have used this ability to start their turn."
    reaction(fight, f"Another hero ends their turn. {proviso}")
    turns = ("start order=Troll,Ash,Newt,Wren", "next", "next", "next")
    assert offered(fight, *turns) == [False, False, True, False]


def test_an_answer_to_an_allys_cheap_ability_is_not_offered_for_a_foes(fight):
    cost = "costs 3 or fewer of their Heroic Resource"
    reaction(fight, f"The target uses an ability that targets only one enemy and {cost}.")
    blows = ("attack Ash Troll t1=1 tier=1", "attack Troll Ash t1=1 tier=1", "hide Ash")
    assert offered(fight, *blows) == [True, False, False]


def test_an_answer_to_a_roll_with_an_edge_waits_for_one(fight):
    leaning = "an edge, a double edge, a bane, or a double bane"
    reaction(fight, f"The target makes an ability roll that has {leaning}.")
    blows = (f"attack Ash Troll t1=1 dice=1,1 {it}" for it in ("", "edges=1", "banes=1"))
    assert offered(fight, *blows) == [False, True, True]


def test_an_answer_to_a_kill_with_a_strike_is_not_offered_for_an_area(fight):
    reaction(fight, "You reduce a creature to 0 Stamina with a strike.")
    blows = ("attack Wren Newt area t1=99 tier=1", "attack Wren Troll t1=99 tier=1")
    assert offered(fight, *blows) == [False, True]


def test_an_offer_that_waits_still_knows_who_set_off_its_action(fight):
    does = "You gain 1 surge. You can push your attacker 2 squares."
    effect = f"Trigger: A creature deals damage to you.\nEffect: {does}"
    options = {"action": "triggered", "roll": "no", "aim": "Self", "effect": effect}
    fight.do({"verb": "ability", "who": ["Wren"], "name": "Bounce", "options": options})
    outcome = do(fight, "attack Troll Wren t1=1 tier=1", "react Wren Bounce", "resolve Wren")
    assert "Troll is pushed 2" in str(outcome)


def test_hiding_at_the_end_of_a_teleport_is_offered_with_its_surge(fight):
    cover = "If you have concealment or cover at your destination, you can use the Hide maneuver"
    reward = "If you successfully hide using this maneuver, you gain 2 surges."
    use(fight, f"You teleport up to 3 squares. {cover} even if you are observed. {reward}")
    assert "hidden" not in fight["Ash"].conditions
    fight.do("resolve Ash")
    assert ("hidden" in fight["Ash"].conditions, fight["Ash"].stats["surges"]) == (True, 2)


def test_an_answer_that_repeats_its_trigger_falls_on_the_attacker(fight):
    hurt = "take damage from a creature"
    scare = "use a triggered action to make that creature frightened of you (save ends)"
    effect = f"Trigger: You {hurt}\nEffect: Whenever you {hurt}, you can {scare}."
    options = {"action": "triggered", "roll": "no", "effect": effect}
    fight.do({"verb": "ability", "who": ["Wren"], "name": "Glare", "options": options})
    do(fight, "attack Troll Wren t1=1 tier=1", "react Wren Glare")
    assert list(map(str, fight["Troll"].chips)) == ["frightened of Wren (save ends)"]


def test_a_hero_can_take_a_condition_for_more_damage(fight):
    effect = "You can become slowed (save ends) to deal an extra 4 damage to the target."
    use(fight, effect, "choose=option:slowed")
    assert (stamina(fight, "Troll"), list(fight["Ash"].conditions)) == ([71], ["slowed"])


def add_answer(fight, trigger, effect):
    text = f"Trigger: {trigger}\nEffect: {effect}"
    options = {"action": "triggered", "roll": "no", "effect": text}
    fight.do({"verb": "ability", "who": ["Wren"], "name": "Answer", "options": options})


@pytest.mark.parametrize(
    ("command", "offered"), [("attack Troll Wren t1=1 tier=1", True), ("damage Wren 1", False)]
)
def test_an_answer_to_an_attacker_is_not_offered_without_one(fight, command, offered):
    add_answer(fight, "An adjacent creature deals damage to you.", "You can push your attacker 2.")
    fight.do(command)
    assert bool(fight.offers()) is offered


@pytest.mark.parametrize(("targets", "offered"), [("Troll", True), ("Troll,Newt", False)])
def test_an_answer_to_a_single_target_is_not_offered_for_two(fight, targets, offered):
    trigger = (
        "The target uses an ability that targets only one enemy"
        " and costs 3 or fewer of their Heroic Resource."
    )
    add_answer(fight, trigger, "The target can choose one additional target.")
    fight.do(f"attack Ash {targets} t1=1 tier=1")
    assert bool(fight.offers()) is offered


def answer(fight, trigger, effect, aim="One ally", **more):
    options = {"action": "triggered", "aim": aim, **(more or {"roll": "no"})}
    options["effect"] = f"Trigger: {trigger}\nEffect: {effect}"
    fight.do({"verb": "ability", "who": ["Wren"], "name": "Answer", "options": options})


def test_whoever_steps_in_takes_the_halved_blow_and_the_ally_nothing(fight):
    steps_in = "The target is unaffected by the strike and you become the target instead."
    trigger = "A creature makes a strike against the target."
    answer(fight, trigger, f"{steps_in} You take half the damage from the strike.")
    do(fight, "attack Troll Ash t1=8 tier=1", "react Wren Answer")
    assert stamina(fight, "Ash", "Wren") == [36, 17]


def test_the_attacking_creature_is_not_taken_for_the_reactions_own_target(fight):
    answer(fight, "You take damage.", "You pull the attacking creature 3 squares.", "Self")
    lines = ("attack Troll Wren t1=1 tier=1", "react Wren Answer", "resolve Wren on=Troll")
    assert "Troll is pulled 3" in str(do(fight, *lines))


def test_an_answer_from_hiding_waits_for_that_and_leaves_its_user_hidden(fight):
    trigger = "The target takes damage while you are hidden."
    answer(fight, trigger, "The target takes half the damage. You remain hidden.")
    blow = "attack Troll Ash t1=8 tier=1"
    assert offered(fight, blow, "hide Wren", blow) == [False, False, True]
    fight.do("react Wren Answer")
    assert (stamina(fight, "Ash"), "hidden" in fight["Wren"].conditions) == ([24], True)


def test_the_target_that_moves_is_whoever_just_moved(fight):
    answer(fight, "The target moves.", "The target is slowed (EoT).", "One creature")
    do(fight, "move Newt 2", "react Wren Answer")
    assert "slowed" in fight["Newt"].conditions


def test_a_roll_against_the_triggering_creature_comes_after_its_blow_and_spares_the_ally(begun):
    rolls = "You then make a power roll against the triggering creature."
    trigger = "A creature deals damage to the target."
    answer(begun, trigger, f"The target takes half the damage. {rolls}", t2="dazed (save ends)")
    do(begun, "next", "move Troll 1", "attack Troll Ash t1=8 tier=1", "react Wren Answer tier=2")
    assert stamina(begun, "Ash") == [32]
    assert [list(begun[it].conditions) for it in ("Ash", "Troll")] == [[], ["dazed"]]


def test_using_a_triggered_action_accepts_the_one_thing_that_it_offers(fight):
    effect = (
        "Trigger: A creature deals damage to you.\nEffect: You can push your attacker 2 squares."
    )
    options = {"action": "triggered", "roll": "no", "effect": effect}
    fight.do({"verb": "ability", "who": ["Wren"], "name": "Rebuff", "options": options})
    outcome = do(fight, 'attack Newt Wren t2="3 damage" tier=2', "react Wren Rebuff")
    assert [(it.who, it.distance) for it in outcome.events if hasattr(it, "how")] == [("Newt", 2)]
    assert not fight["Wren"].badges


def test_an_ability_that_is_given_again_is_free_and_within_the_printed_cost(begun):
    again = (
        "The target uses an ability with a base Heroic Resource cost of 5 or lower that they've"
        " previously used this round, without needing to spend the base cost."
    )
    do(
        begun,
        "set Wren resource=knack",
        'ability Wren Jab cost=3 t2="6 damage"',
        'ability Wren Doom cost=7 t2="30 damage"',
        f'ability Ash Encore action=maneuver roll=no effect="{again}"',
        "use Ash Encore Wren",
        "resolve Wren on=Troll tier=2",
    )
    assert stamina(begun, "Troll") == [74]


def test_a_choice_to_hurt_oneself_is_put_in_plain_words(fight):
    effect = "You can deal 2 damage to yourself to deal an extra 4 damage to the target."
    fight.do(f'ability Ash Trick t2="5 damage" effect="{effect}"')
    with pytest.raises(NeedsInput) as asked:
        fight.do("use Ash Trick Troll tier=2", asks=True)
    assert asked.value.question.options == ("none of these", "2 damage, then +4 damage dealt")
