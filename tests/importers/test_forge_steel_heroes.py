"""Heroes from Forge Steel: their sheets, abilities and traits, and importing one again."""

import pytest
from forging import (
    ability,
    bonus,
    bring,
    choice,
    feature,
    fight_with,
    heading,
    hero,
    kit,
    kits,
    monster,
    power,
    resource,
    roll,
    text,
)
from kit import play, state

SWING = ability("Swing", roll("3 + M damage", "6 + M damage", "9 + M damage"))


def sheet(*features, **more):
    return state(fight_with(hero(*features, **more)))["creatures"]["Isolde"]


def block(*features, **more):
    fight = play("draw-steel")
    bring(fight, hero(*features, **more))
    return fight.known_blocks()[0]


def traits(*features, **more):
    return {it.name: it.text for it in block(*features, **more).traits}


def dealt(fight, line):
    before = fight["Post"].stats["stamina"]
    fight.do(line)
    return before - fight["Post"].stats["stamina"]


@pytest.mark.parametrize(("level", "stamina"), [(1, 24), (3, 36), (4, 48), (9, 84), (10, 96)])
def test_stamina_grows_by_the_level_and_the_best_kits_by_the_echelon(level, stamina):
    both = kits(kit("Tin", stamina=3), kit("Oak", stamina=6))
    assert sheet(both, level=level)["max-stamina"] == stamina


def test_a_bonus_adds_the_best_of_its_characteristics_after_their_own_bonuses():
    grown = feature("Characteristic Bonus", characteristic="Agility", value=3)
    rooted = bonus(
        "Stability", 1, valueCharacteristics=["Might", "Agility"], valueCharacteristicMultiplier=2
    )
    found = sheet(rooted, grown)
    assert (found["agility"], found["stability"]) == (4, 9)


def test_speed_is_the_fastest_base_plus_the_best_kit_and_every_bonus():
    bases = [feature("Speed", speed=it) for it in (6, 7)]
    assert (
        sheet(*bases, kits(kit("Tin", speed=1), kit("Oak", speed=2)), bonus("Speed", 1))["speed"]
        == 10
    )


def test_only_what_is_chosen_and_reached_is_in_force():
    def subclass(selected, speed):
        levels = [{"level": 1, "features": [bonus("Speed", speed)]}]
        return {"name": "Wick", "selected": selected, "featuresByLevel": levels}

    found = sheet(
        choice(bonus("Speed", 1), options=[bonus("Speed", 100)]),
        feature("Tagged Feature", tag="x", feature=bonus("Speed", 100)),
        later=[bonus("Speed", 100)],
        subclasses=[subclass(False, 100), subclass(True, 2)],
    )
    assert (found["speed"], found["role"]) == (8, "Lamplighter (Wick)")


FAST = bonus("Speed", 2)
TITLE = {"features": [FAST, bonus("Stability", 5)], "selectedFeatureID": "Speed"}
BOOTS = {"name": "Boots", "featuresByLevel": [{"level": n, "features": [FAST]} for n in (1, 5)]}
SWITCH = feature(
    "Switch Options", switch="gait", options=[{"value": "run", "feature": FAST}], defaultOption=None
)


@pytest.mark.parametrize(
    "holder",
    [
        *(choice(FAST, kind=it) for it in ("Perk", "Domain Feature", "Tagged Feature Choice")),
        feature("Multiple Features", features=[choice(FAST)]),
        feature("Ancestry Feature Choice", selected=FAST),
        feature("Complication", selected={"name": "Hunted", "features": [FAST]}),
        feature("Domain", selected=[{"name": "Life", "defaultFeatures": [FAST]}]),
        feature("Title", selected=[TITLE]),
        feature("Item Choice", selected=[BOOTS]),
        feature("Toggle", condition="You run", checked=True, featureChecked=FAST),
        feature("Toggle", condition="You sit", checked=False, featureUnchecked=FAST),
        feature(
            "Multiple Features",
            features=[SWITCH, feature("Switch Value", switch="gait", value="run")],
        ),
        feature("Switch Options", switch="gait", options=[], defaultOption=FAST),
        feature("Companion", selected=monster("Pup", feature("For Controller", feature=FAST))),
        kits(kit("Tin", FAST)),
    ],
    ids=lambda it: it["type"],
)
def test_a_feature_brings_those_inside_it(holder):
    found = sheet(holder)
    assert (found["speed"], found["stability"]) == (7, 0)


def test_titles_and_items_in_the_inventory_count_and_imbuing_adds_its_own_bonuses():
    marks = [{"level": n, "feature": feature("Text", "Glow", "It glows.")} for n in (1, 5)]
    items = [
        {"name": "Coat", "type": "Imbued Armor", "imbuements": marks},
        {"name": "Pike", "type": "Imbued Weapon", "imbuements": marks},
    ]
    fight = fight_with(hero(SWING, state={"titles": [TITLE], "inventory": [BOOTS, *items]}))
    stats = fight["Isolde"].stats
    assert (stats["speed"], stats["max-stamina"]) == (9, 30)
    assert dealt(fight, "use Isolde Swing Post tier=1") == 7


def test_a_toggle_that_is_off_is_shown_with_what_it_would_do():
    small = feature("Size", size={"value": 1, "mod": "T"})
    toggle = feature(
        "Toggle", "Moth", condition="You are a moth", checked=False, featureChecked=small
    )
    assert traits(toggle)["Moth"] == "Only while you are a moth: Size 1T."
    assert sheet(toggle)["size"] == "1M"


@pytest.mark.parametrize(("name", "totals"), [("Ferocity", [10, 12]), ("Rampage", [10, 10])])
def test_a_threshold_runs_only_once_its_resource_is_known_to_have_reached_it(name, totals):
    sure = feature("Roll Modifier", "Surge", modifier="Edge", rollType="Test")
    threshold = feature("Heroic Resource Threshold", resource=name, value=4, feature=sure)
    fight = fight_with(hero(resource(name), threshold))
    before = fight.do("check Isolde might dice=4,4").rolls[0].total
    fight.do(f"counter Isolde {name} 4")
    assert [before, fight.do("check Isolde might dice=4,4").rolls[0].total] == totals


def test_what_a_threshold_would_add_to_the_sheet_is_shown():
    threshold = feature("Heroic Resource Threshold", value=4, feature=FAST)
    assert traits(resource("Focus"), threshold)["Speed (Focus 4)"] == "Speed +2."


def test_an_item_in_the_pack_is_shown_and_does_nothing_by_itself():
    potion = {"name": "Tonic", "count": 2, "effect": "You gain a +2 bonus to speed."}
    fight = fight_with(hero(state={"inventory": [potion]}))
    assert fight["Isolde"].stats["speed"] == 5
    assert [it.name for it in fight["Isolde"].card.traits] == ["Tonic ×2"]


def test_a_former_life_gives_its_size_and_nothing_else():
    small = feature("Size", size={"value": 1, "mod": "S"})
    found = sheet(feature("Ancestry Choice", selected={"name": "Gnat", "features": [small, FAST]}))
    assert (found["size"], found["speed"]) == ("1S", 5)


def test_the_best_immunity_counts_and_a_weakness_of_its_type_cancels_it():
    def modifier(kind, damage, value):
        return {"type": kind, "damageType": damage, "value": value, "valuePerLevel": 1}

    listed = [("Immunity", "Fire", 2), ("Immunity", "Fire", 6), ("Weakness", "Fire", 1)]
    listed += [("Weakness", "Damage", 1)]
    found = sheet(
        feature("Damage Modifier", modifiers=[modifier(*it) for it in listed]),
        feature("Condition Immunity", conditions=["Slowed"]),
        feature("Save Threshold", value=5),
        level=2,
    )
    assert (found["immunity"], found["weakness"]) == ({"fire": 5}, {"all": 2})
    assert (found["immune"], found["save-on"]) == (["slowed"], 5)


def test_a_hero_arrives_as_its_file_left_it():
    conditions = [
        {"type": "Frightened", "text": "", "ends": "Save ends"},
        {"type": "Custom Condition", "text": "On fire", "ends": "Until removed"},
    ]
    stands = {"staminaDamage": 10, "staminaTemp": 4, "recoveriesUsed": 3, "surges": 2}
    stands |= {"victories": 1, "conditions": conditions}
    found = sheet(resource("Focus", value=3), state=stands)
    assert (found["stamina"], found["temp"], found["recoveries"]) == (8, 4, 5)
    assert (found["victories"], found["counters"]) == (1, {"surges": 2, "focus": 3})
    assert {"frightened", "winded"} <= set(found["conditions"])
    fear, fire = found["effects"]
    assert (fear["until"], fire["text"]) == ([{"kind": "save"}], "On fire")


def test_a_recovery_heals_with_its_bonus():
    fight = fight_with(hero(bonus("Recovery Value", 2), state={"staminaDamage": 15}))
    fight.do("recovery Isolde")
    assert fight["Isolde"].stats["stamina"] == 11


def test_a_later_gain_replaces_the_one_that_it_names_and_an_unknown_gain_is_a_trait():
    gains = [("start", "Start of your turn", "2"), ("sneeze", "You sneeze", "1")]
    better = feature("Heroic Resource Gain", tag="start 2", value="1d3 + 1", replacesTags=["start"])
    found = block(resource("Focus", *gains), better)
    assert (found.fields["resource"], found.fields["gains"]) == ("focus", "start:1d3+1")
    said = "The first time each combat round that you sneeze, you gain 1 focus."
    assert said in [it.text for it in found.traits]


def test_a_homebrew_domains_gain_is_a_trait_and_a_known_ones_is_on_the_sheet():
    def domain(name, trigger):
        gain = {"resource": "Piety", "trigger": trigger, "value": "2", "frequency": "Per Encounter"}
        return {"name": name, "resourceGains": [gain]}

    both = feature("Domain", selected=[domain("Life", "A friend heals"), domain("Tea", "You sip")])
    found = sheet(resource("Piety"), both)
    assert (found["domains"], found["gains"]) == (["life"], {"domain": "2"})
    assert "that you sip, you gain 2 piety" in traits(resource("Piety"), both)["Gaining Piety"]


def test_a_kits_bonus_goes_to_weapon_abilities_of_its_reach_and_to_free_strikes():
    spell = ability("Zap", roll("3 + M fire damage"), keywords="Melee Magic")
    whirl = ability("Whirl", roll("3 damage"), keywords="Melee Weapon Area", reach="Burst")
    fight = fight_with(hero(SWING, spell, whirl, kits(kit("Oak", melee=(1, 2, 4)))))
    lines = ["use Isolde Swing", "use Isolde Zap", "use Isolde Whirl", "free-strike Isolde"]
    assert [dealt(fight, f"{it} Post tier=3") for it in lines] == [15, 5, 3, 13]
    assert dealt(fight, "free-strike Isolde Post ranged tier=3") == 8


def test_an_ability_with_two_distances_has_each_ones_damage_and_distance():
    toss = ability("Toss", roll("3 damage"), keywords="Melee Ranged Weapon", reach="Melee Ranged")
    features = [toss, kits(kit("Oak", melee=(2, 2, 2), ranged=(1, 1, 1), rangedDistance=5))]
    fight = fight_with(hero(*features))
    assert dealt(fight, "use Isolde Toss Post tier=1") == 5
    assert dealt(fight, "use Isolde Toss Post tier=1 ranged") == 4
    assert block(*features).abilities["Toss"]["aim"] == "Melee 1 or Ranged 10; One creature"


def test_of_two_kits_the_better_counts_and_with_no_better_the_player_is_told_to_pick():
    tin, oak, elm = (
        kit("Tin", melee=(1, 1, 1)),
        kit("Oak", melee=(2, 2, 2)),
        kit("Elm", melee=(0, 0, 4)),
    )
    assert block(SWING, kits(tin, oak)).abilities["Swing"]["t1"] == "7 damage"
    outcome = fight_with(hero(SWING, kits(oak, elm))).do("use Isolde Swing Post tier=1")
    assert "takes 5 damage" in str(outcome)
    assert "+2/+2/+2 (Oak) or +0/+0/+4 (Elm)" in str(outcome)


def test_features_change_the_damage_keywords_and_cost_of_abilities_that_have_all_their_keywords():
    found = block(
        ability("Zap", roll("3 damage"), keywords="Magic Ranged", reach="Ranged", cost=5),
        ability("Jab", roll("3 damage"), cost=5),
        feature("Ability Keyword", keywords=["Magic"], toAdd=["Fire"], toRemove=[]),
        feature("Ability Damage", keywords=["Magic", "Fire"], value=2),
        feature("Ability Cost", keywords=["Magic"], modifier=-1),
        bonus("Rolled Damage", 1),
    ).abilities
    assert [(it["t1"], it["cost"]) for it in found.values()] == [
        ("6 damage", "4"),
        ("4 damage", "5"),
    ]


def test_a_players_own_changes_to_an_ability_count():
    changes = {"abilityID": "Swing", "name": "Big Swing", "damageBonus": 2, "costModifier": 1}
    changes |= {"characteristic": "Presence", "notes": "Shout."}
    found = block(SWING, abilityCustomizations=[changes]).abilities["Big Swing"]
    assert (found["t1"], found["cost"], found["stat"]) == ("7 damage", "1", "presence")
    assert found["effect"] == "Notes: Shout."


@pytest.mark.parametrize(
    ("printed", "worked_out"),
    [
        ("3 + M or A cold damage", "6 cold damage"),
        ("3 + A, R, I, or P damage", "5 damage"),
        ("3 damage + M or A damage", "6 damage"),
        ("2d6 + 3 + I damage", "2d6 + 3 damage"),
        ("1 + 2 x Might damage", "6 damage"),
        ("3 fire damage; push 1; 2 fire damage", "6 fire damage; push 1"),
        ("3 fire damage; 2 cold damage; ", "4 fire damage; 2 cold damage"),
        ("3 damage; P < [weak], dazed (save ends)", "4 damage; P < 0 dazed (save ends)"),
        ("A < [average] , prone", "A < 1 prone"),
        ("M<strong. dazed", "M < 2 dazed"),
        ("M < [strong]; prone", "M < 2 prone"),
        ("Slide 2 + M", "Slide 4"),
        ("Sonic damage equal to 4 + your level", "5 sonic damage"),
        ("weakness equal to 5 + your Might score (EoT)", "weakness 7 (EoT)"),
        (
            "damage equal to your Might score times two",
            "damage equal to your Might score times two",
        ),
    ],
)
def test_a_tier_is_put_in_numbers(printed, worked_out):
    found = block(ability("Jab", roll(printed)), kits(kit("Tin", melee=(1, 1, 1))))
    assert found.abilities["Jab"]["t1"] == worked_out


@pytest.mark.parametrize(
    ("printed", "worked_out"),
    [
        ("Push a number of squares equal to twice your Might score.", "Push 4 squares."),
        ("It gains a bonus equal to your Agility score instead.", "It gains a +1 bonus instead."),
        (
            "Add damage equal to your Agility or Might score (your choice).",
            "Add damage equal to 2.",
        ),
        ("Cut it by an amount equal to 2 + your level.", "Cut it by 3."),
        ("Go a number of squares equal to your Might score + 3.", None),
    ],
)
def test_prose_has_numbers_for_its_distances_and_flat_bonuses(printed, worked_out):
    assert traits(feature("Text", "Knack", printed))["Knack"] == (worked_out or printed)


def test_a_stormwights_abilities_deal_the_type_that_its_kit_states():
    storm = feature("Text", "Squall", "Your primordial damage type is cold.")
    howl = ability(
        "Howl", roll("3 damage"), text("This ability deals your primordial damage type.")
    )
    fight = fight_with(hero(howl, kits(kit("Gull", storm))))
    assert "3 cold damage" in str(fight.do("use Isolde Howl Post tier=1"))


def test_an_ability_keeps_its_trigger_its_headings_and_what_other_features_add_to_it():
    sections = [
        text("You **duck**.\n\n* Twice, if the foe has M < [weak]."),
        heading("Spend", "Again.", 1, repeatable=True),
        heading("Persist", "Stay down.", 2),
        heading("Strained", "Ow."),
        {"type": "package", "tag": "duck"},
    ]
    duck = ability(
        "“Duck!”", *sections, usage="Triggered Action", free=True, trigger="A foe swings."
    )
    found = block(duck, feature("Package Content", "Roll Away", "You roll.", tag="duck"))
    assert found.abilities["Duck!"]["action"] == "free-triggered"
    assert found.abilities["Duck!"]["effect"].splitlines() == [
        "Trigger: A foe swings.",
        "Effect: You duck. - Twice, if the foe has M < 0.",
        "Spend 1+: Again.",
        "Persistent 2: Stay down.",
        "Strained: Ow.",
        "Roll Away: You roll.",
    ]
    assert "Roll Away" not in [it.name for it in found.traits]


def test_class_abilities_are_found_by_id_and_one_from_another_class_is_named():
    picks = feature("Class Ability", selectedIDs=["Jab", "Late", "other-class-3"])
    late = choice(options=[ability("Late", text("Wait."))])
    document = hero(picks, listed=[power("Jab", roll("1")), power("Cut", roll("1"))], later=[late])
    fight = play("draw-steel")
    assert "other-class-3" in bring(fight, document)
    assert list(fight.known_blocks()[0].abilities) == ["Jab", "Late"]


def test_features_that_are_data_run_as_traits():
    sure = feature("Roll Modifier", "Sure", modifier="Edge", rollType="Strike")
    fight = fight_with(hero(sure, SWING, bonus("Save", 1)))
    assert fight.do("use Isolde Swing Post dice=4,4").rolls[0].total == 12
    fight.do("apply slowed Isolde")
    fight.do("save Isolde dice=5")
    assert "slowed" not in fight["Isolde"].conditions


def test_an_edge_with_a_limit_never_runs_without_it():
    sly = feature("Roll Modifier", "Sly", modifier="Edge", rollType="Test", skills=["Lie"])
    keen = feature(
        "Roll Modifier", "Keen", modifier="Edge", rollType="Test", condition="When awake"
    )
    fight = fight_with(hero(sly, keen))
    assert fight.do("check Isolde might dice=4,4").rolls[0].total == 10


def test_adding_a_hero_names_its_unread_traits_but_not_its_kit_or_skills():
    skills = feature("Skill Choice", selected=["Swim"])
    fight = play("draw-steel")
    bring(
        fight,
        hero(
            skills,
            kits(kit("Oak", melee=(0, 0, 4))),
            feature("Text", "Hum", "You hum in your sleep."),
        ),
    )
    assert str(fight.do("add Isolde")).endswith("for the table to apply: Hum.")
    assert [it.name for it in fight["Isolde"].card.traits] == ["Hum", "Kit", "Skills"]


def test_the_description_of_a_bonus_is_kept_and_does_not_count_again():
    swift = feature("Bonus", "Swift", "You gain a +2 bonus to speed.", field="Speed", value=2)
    assert fight_with(hero(swift))["Isolde"].stats["speed"] == 7
    assert traits(swift)["Behind the Numbers"] == "Swift: You gain a +2 bonus to speed."


def test_a_feature_of_an_unknown_type_is_named_and_shown():
    fight = play("draw-steel")
    report = bring(fight, hero(feature("Quantum Leap", "Blink", "You are elsewhere.")))
    assert 'Blink (of type "Quantum Leap")' in report
    assert "You are elsewhere." in [it.text for it in fight.known_blocks()[0].traits]


def test_a_summon_is_imported_on_the_heroes_side_and_borrows_its_heros_numbers():
    borrowed = bonus("Stamina", valueFromController="Recovery Value", valuePerLevel=1)
    summon = feature("Summon", summons=[{"monster": monster("Wisp", borrowed, stamina=0)}])
    fight = fight_with(hero(summon, level=3))
    fight.do("add Wisp")
    assert (fight["Wisp"].side, fight["Wisp"].stats["stamina"]) == ("heroes", 12)


def test_a_hero_with_no_name_is_called_by_its_ancestry_and_class():
    assert "called Mothkin Lamplighter" in bring(play("draw-steel"), hero(name=""))


def test_importing_a_hero_again_updates_it_and_keeps_its_wounds():
    ward = feature("Condition Immunity", conditions=["Dazed"])
    fight = fight_with(hero(ward))
    for line in ("damage Isolde 11", "recovery Isolde", "apply prone Isolde", "set Isolde speed=9"):
        fight.do(line)
    before = state(fight)["creatures"]
    report = bring(fight, hero(level=2, later=[SWING, bonus("Recoveries", 2)]))
    found = state(fight)["creatures"]["Isolde"]
    assert "keeps its wounds" in report
    assert (found["level"], found["stamina"], found["max-stamina"]) == (2, 19, 24)
    assert (found["recoveries"], found["max-recoveries"], found["speed"]) == (9, 10, 9)
    assert (found["conditions"], found.get("immune")) == (["prone"], None)
    assert dealt(fight, "use Isolde Swing Post tier=1") == 5
    fight.undo()
    fight.undo()
    assert state(fight)["creatures"] == before


def test_the_wounds_in_a_second_file_are_not_those_of_a_hero_in_play():
    fight = fight_with(hero())
    fight.do("damage Isolde 3")
    bring(fight, hero(state={"staminaDamage": 12}))
    assert fight["Isolde"].stats["stamina"] == 15
