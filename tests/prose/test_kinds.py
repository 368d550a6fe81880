"""Printed text that frees, shares, summons, transforms, follows up, or changes turns and tiers."""

import json

import pytest
from kit import creature, do, play, refused, roll

from saveends.encounter import Encounter
from saveends.games.draw_steel.prose.reader import DrawSteelProse
from saveends.importers import import_data
from saveends.rules.prose.readings import Speaker

PROSE = DrawSteelProse.of(Encounter("draw-steel")._fight.book)
SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 agility=0 presence=0 free-strike=3"
MARSH = [
    {"name": "Reed Imp", "level": 1, "roles": ["Minion"], "ancestry": ["Fey"], "stamina": 4},
    {"name": "Peat Imp", "level": 4, "roles": ["Minion"], "ancestry": ["Fey"], "stamina": 8},
    {"name": "Fey Hag", "level": 1, "roles": ["Horde"], "ancestry": ["Fey"], "stamina": 20},
]
START = "start order=Warden,Ana,Bo,Imp"


def bog(*lines):
    cast = (f"add Warden npc {SHEET}", f"add Imp npc {SHEET}")
    fight = play("draw-steel", *cast, f"add Ana pc {SHEET}", f"add Bo pc {SHEET}")
    import_data(fight, json.dumps({"monsters": MARSH}).encode(), "marsh.json")
    do(fight, *lines)
    return fight


def ability(name, **options):
    return {"verb": "ability", "who": ["Warden"], "name": name, "options": options}


def lash(effect, result="4 damage"):
    return ability("Lash", t1=result, effect=effect)


def parry(effect, trigger="The warden takes damage."):
    text = f"Trigger: {trigger}\nEffect: {effect}"
    return ability("Parry", action="triggered", roll="no", effect=text)


def knack(text):
    return f'trait Warden Knack "{text}"'


def health(fight, *names):
    return [creature(fight, name).health for name in names]


def test_a_neighbor_frees_a_creature_for_an_action_and_a_price():
    text = (
        "A target restrained this way or a creature adjacent to them can use a main action to hack"
        " at the roots, dealing 3 damage to the target and ending this effect."
    )
    fight = bog(lash(text, "restrained (save ends)"), START, "use Warden Lash Ana tier=1")
    do(fight, "next", "next saved=no", "resolve Ana on=Bo")
    assert (creature(fight, "Ana").conditions, health(fight, "Ana")) == ((), [27])
    assert "no main action" in refused(fight, "act Bo main")


def test_the_offer_to_wake_a_creature_goes_when_damage_does_that():
    text = (
        "A target dazed this way has speed 0. The dazed condition ends if they take damage,"
        " or if someone else uses a maneuver to pinch them."
    )
    fight = bog(lash(text, "dazed (save ends)"), START, "use Warden Lash Ana tier=1", "next")
    assert not creature(fight, "Ana").pending
    do(fight, "next saved=no")
    assert creature(fight, "Ana").pending
    do(fight, "damage Ana 1")
    assert (creature(fight, "Ana").conditions, creature(fight, "Ana").pending) == ((), [])


def test_a_captive_takes_the_other_half_of_a_blow_and_of_its_type():
    text = (
        "The warden halves the damage. If the warden has a creature grabbed, that creature takes"
        " the remaining damage."
    )
    fight = bog(parry(text), "apply grabbed Bo from=Warden", "set Bo weakness=fire:2")
    do(fight, 'attack Ana Warden t1="7 fire damage" tier=1', "react Warden Parry")
    assert health(fight, "Warden", "Bo", "Ana") == [27, 24, 30]


def test_healing_is_split_with_the_one_who_steals_it():
    text = "The target regains only half the Stamina, and the warden regains the other half."
    fight = bog(parry(text, "An enemy regains Stamina."), "damage Ana,Warden 10", "heal Ana 9")
    do(fight, "react Warden Parry")
    assert health(fight, "Ana", "Warden") == [24, 25]


def test_an_immunity_is_to_the_type_that_set_it_off():
    text = "Whenever the warden takes damage, they gain immunity 3 to that damage type this round."
    fight = bog(knack(text), START, "damage Warden 4", "damage Warden 4 type=fire")
    do(fight, "damage Warden 4 type=fire", "damage Warden 4 type=cold")
    assert health(fight, "Warden") == [30 - 4 - 4 - 1 - 4]


def test_a_weakness_grows_with_each_use():
    text = (
        "The warden has damage weakness 2 until the end of the encounter. This damage weakness"
        " increases by 2 each time the warden uses this ability."
    )
    fight = bog(lash(text), *["use Warden Lash Ana tier=1"] * 2, "damage Warden 1")
    assert health(fight, "Warden") == [25]


def test_only_damage_of_the_stated_type_is_drunk():
    text = "The warden regains Stamina equal to any acid damage dealt."
    fight = bog(lash(text, "3 acid damage; 4 cold damage"), "damage Warden 10")
    do(fight, "use Warden Lash Ana tier=1")
    assert health(fight, "Warden") == [23]


def test_an_enhancement_summons_others_in_place_of_the_usual_ones():
    text = (
        "Two level 1 fey minions appear within distance.\n"
        "2 Malice: Three level 4 fey minions (most commonly peat imps) appear instead."
    )
    fight = bog(lash(text), "use Warden Lash Ana tier=1 spend=2", "resolve Warden")
    assert [it.name for it in fight._fight.living()[4:]] == [f"Peat Imp{n}" for n in (1, 2, 3)]


def test_a_minion_turns_into_another_creature_and_keeps_its_stamina():
    text = "One fey minion turns into a fey hag, keeping their current Stamina."
    fight = bog(lash(text), 'add Reed like="Reed Imp"', "use Warden Lash Ana tier=1")
    do(fight, "resolve Warden on=Reed")
    assert (creature(fight, "Reed").max_health, health(fight, "Reed")) == (20, [4])


def test_a_triggered_action_lowers_an_announced_tier():
    text = "The outcome of the triggering strike is reduced by one tier."
    fight = bog(parry(text, "A creature targets the warden with a strike."))
    do(fight, "attack Ana Warden t1=1 t2=5 t3=9 tier=3", "react Warden Parry")
    assert health(fight, "Warden") == [25]


def test_what_the_next_strike_does_besides_is_for_all_its_targets_and_no_later_ones():
    fight = bog(lash("The warden's next strike also knocks the target prone."))
    do(fight, "use Warden Lash Ana tier=1")
    assert not creature(fight, "Ana").conditions
    do(fight, "attack Warden Ana,Bo t1=1 tier=1", "attack Warden Imp t1=1 tier=1")
    assert [creature(fight, it).conditions for it in ("Ana", "Bo", "Imp")] == [
        *[("prone",)] * 2,
        (),
    ]


@pytest.mark.parametrize(("lines", "spreads"), [((), True), (("remove weakened Bo",), False)])
def test_a_condition_spreads_only_while_a_target_has_it(lines, spreads):
    text = "Any enemy who starts their turn adjacent to a target weakened this way is slowed (EoT)."
    fight = bog(lash(text, "weakened (save ends)"), START, "use Warden Lash Bo tier=1")
    do(fight, "enter Ana Lash", *lines, "next")
    assert ("slowed" in creature(fight, "Ana").conditions) == spreads


def test_a_guard_is_offered_a_strike_at_whoever_comes_near():
    text = (
        "Until the start of their next turn, the warden can make a free strike against each enemy"
        " who comes within 2 squares of them."
    )
    fight = bog(lash(text), START, "use Warden Lash Ana tier=1", "enter Bo Lash", "resolve Bo")
    assert health(fight, "Bo") == [27]


def test_a_creature_that_was_hurt_makes_no_opportunity_attack_on_that_turn():
    text = (
        "Whenever the warden damages a creature, they don't provoke opportunity attacks from that"
        " creature this turn."
    )
    fight = bog(knack(text), START, "free-strike Warden Ana")
    assert "knack" in refused(fight, "free-strike Ana Warden opportunity tier=1")
    do(fight, "free-strike Bo Warden opportunity tier=1")


def test_a_maneuver_that_is_given_has_its_edge():
    fight = bog(lash("Each target can use the Grab maneuver with an edge.", "no effect"), START)
    do(fight, "use Warden Lash Imp tier=1")
    assert roll(fight, "grab Imp Ana dice=1,1").total == 4


def test_a_trait_gives_a_second_turn():
    fight = bog(knack("The warden can take two turns each round."), START, *["next"] * 4)
    assert (fight._fight.scene.round, fight._fight.scene.acting) == (1, ("Warden",))


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (
            "rider",
            "A creature restrained this way can use a maneuver to attempt to end the effect.",
        ),
        (
            "rider",
            "A creature slowed this way can use a maneuver to fall prone and end this effect.",
        ),
        ("rider", "The dazed condition ends if the target takes damage from an ally."),
        ("rider", "The warden halves the damage, and the target takes the other half."),
        ("rider", "The warden summons two demon minions who each have 1 Stamina."),
        ("rider", "The warden summons two demon minions in spaces adjacent to each target."),
        ("rider", "One target turns into a goblin warrior until the end of the encounter."),
        ("rider", "Each target takes their turn immediately."),
        (
            "rider",
            "Until the end of the round, strikes against the warden push the target 2 squares.",
        ),
        (
            "rider",
            "The warden has damage weakness 5 until the end of the encounter. This damage weakness"
            " increases by 2 each time the warden uses this ability.",
        ),
    ],
)
def test_a_limit_that_no_rule_holds_leaves_the_text_shown(kind, text):
    reading = PROSE.read(text, kind, Speaker("Bog Warden"))
    assert (reading.understood, reading.shown) == ("", text)


@pytest.mark.parametrize(
    ("trigger", "miss", "hit"),
    [
        (
            "An enemy makes a strike against the warden that isn't a critical hit.",
            "attack Ana Warden t1=1 t2=1 t3=1 bonus=0 dice=10,10",
            "attack Ana Warden t1=1 t2=1 t3=1 bonus=0 dice=9,9",
        ),
        (
            "An ally is made slowed by an enemy.",
            "apply slowed Imp from=Warden",
            "apply slowed Imp from=Ana",
        ),
        ("An enemy is reduced to 0 Stamina but doesn't die.", "damage Ana 29", "damage Ana 5"),
    ],
)
def test_a_trigger_is_met_only_on_its_terms(trigger, miss, hit):
    fight = bog(parry("The warden regains 1 Stamina.", trigger), miss)
    assert "trigger" in refused(fight, "react Warden Parry")
    do(fight, hit, "react Warden Parry")


def charm(*tiers):
    text = "Trigger: A creature targets the warden with a strike."
    tested = dict(zip(("t1", "t2", "t3"), tiers, strict=True))
    return ability("Charm", action="triggered", test="presence", effect=text, **tested)


@pytest.mark.parametrize(
    ("dice", "left"), [("1,1", [30, 21]), ("6,7", [26, 30]), ("9,9", [25, 30])]
)
def test_the_tier_of_a_test_changes_the_strike_that_it_answers(dice, left):
    fight = bog(
        charm(
            "The warden chooses a new target for the strike.",
            "The warden halves the triggering damage.",
            "The target takes a bane on the strike.",
        ),
        "attack Ana Warden bonus=0 t1=1 t2=5 t3=9 dice=9,8",
        f"react Warden Charm dice={dice}",
    )
    assert health(fight, "Warden", "Bo") == left


@pytest.mark.parametrize(("dice", "left"), [("6,6", 27), ("7,7", 30)])
def test_what_follows_a_lowered_strike_depends_on_how_that_comes_out(dice, left):
    text = (
        "The triggering strike takes a bane. If the strike obtains a tier 1 outcome, the triggering"
        " creature takes 3 damage."
    )
    fight = bog(parry(text, "A creature targets the warden with a strike."))
    do(fight, f"attack Ana Warden bonus=0 t1=1 t2=5 t3=9 dice={dice}", "react Warden Parry")
    assert health(fight, "Ana") == [left]


def test_each_point_spent_moves_the_target_that_the_table_picks():
    text = "1+ Malice: For each Malice spent, one target can be pushed 1 additional square."
    fight = bog(lash(text, "push 1"))
    done = do(fight, "use Warden Lash Ana,Bo tier=1 spend=3 choose=target-2:Bo")
    assert "Ana is pushed 3" in str(done)
    assert "Bo is pushed 2" in str(done)


def test_an_aura_feeds_its_owner_what_it_deals():
    text = (
        "Any enemy who starts their turn adjacent to the warden takes 4 acid damage, and the warden"
        " regains an equal amount of Stamina."
    )
    fight = bog(knack(text), START, "damage Warden 10", "set Ana immunity=acid:1", "temp Ana 2")
    do(fight, "enter Ana Knack", "next")
    assert health(fight, "Ana", "Warden") == [29, 23]


def test_a_feature_rests_for_a_round():
    text = "This ability can't be used two rounds in a row."
    fight = bog(lash(text), START, "use Warden Lash Ana tier=1", *["next"] * 4)
    assert "two rounds" in refused(fight, "use Warden Lash Ana tier=1")
    do(fight, *["next"] * 4, "use Warden Lash Ana tier=1")


def test_a_second_use_offers_no_third():
    fight = bog(lash("The warden uses this ability a second time."), START)
    do(fight, "use Warden Lash Ana tier=1", "resolve Warden on=Bo tier=1")
    assert (health(fight, "Ana", "Bo"), creature(fight, "Warden").pending) == ([26, 26], [])


def test_a_life_buys_the_end_of_an_effect():
    text = (
        "At the end of their turn, the warden can devour an adjacent ally to end one effect on them"
        " that can be ended by a saving throw."
    )
    fight = bog(knack(text), START, "apply slowed Warden", "next saved=no", "resolve Warden on=Imp")
    assert (creature(fight, "Warden").conditions, creature(fight, "Imp").dead) == ((), True)


def test_a_condition_from_a_named_ability_is_not_one_from_elsewhere():
    text = "Each target slowed by the warden's Mire ability takes 5 damage."
    fight = bog(lash(text, "no effect"), ability("Mire", t1="slowed (save ends)"))
    do(fight, "use Warden Mire Ana tier=1", "apply slowed Bo from=Imp")
    do(fight, "use Warden Lash Ana,Bo tier=1")
    assert health(fight, "Ana", "Bo") == [25, 30]


def test_one_tap_knocks_down_and_strikes_whoever_is_landed_on():
    text = (
        "If the warden lands on an enemy, that enemy is knocked prone and the warden can make a"
        " free strike against them."
    )
    fight = bog(lash(text), "use Warden Lash Ana tier=1")
    assert len(creature(fight, "Warden").pending) == 1
    do(fight, "resolve Warden on=Bo")
    assert (creature(fight, "Bo").conditions, health(fight, "Bo")) == (("prone",), [27])
