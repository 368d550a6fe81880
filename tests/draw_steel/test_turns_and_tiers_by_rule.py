"""Homebrew that changes a creature's turns, its triggered actions, its tiers and its stat block."""

import json

import pytest
from kit import creature, do, play, refused, roll

from saveends.importers import import_data

SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 agility=0 free-strike=3"
MARSH = [
    {
        "name": "Reed Imp",
        "level": 1,
        "roles": ["Minion Harrier"],
        "ancestry": ["Fey"],
        "stamina": 4,
    },
    {"name": "Mud Imp", "level": 1, "roles": ["Minion Brute"], "ancestry": ["Fey"], "stamina": 5},
    {"name": "Fen Hag", "level": 1, "roles": ["Horde Hexer"], "ancestry": ["Fey"], "stamina": 20},
    {"name": "Old Hag", "level": 4, "roles": ["Horde Hexer"], "ancestry": ["Fey"], "stamina": 50},
]


@pytest.fixture
def brewed(tmp_path):
    def make(*rules):
        tables = "".join(f'[[odd.rules]]\nsays = "Odd."\n{it}\n' for it in rules)
        (path := tmp_path / "odd.toml").write_text(f'[odd]\nsummary = "Odd."\n{tables}')
        cast = (f"add Warden npc {SHEET}", f"add Ana pc {SHEET}", f"add Bo pc {SHEET}")
        fight = play("draw-steel", *cast, rules=[path])
        import_data(fight, json.dumps({"monsters": MARSH}).encode(), "marsh.json")
        return fight

    return make


def modify(on, change):
    return f'kind = "modify"\non = "{on}"\n{change}'


def on_gaining(*keys):
    return "\n".join(('kind = "react"\non = "gained"', *keys))


@pytest.mark.parametrize(
    ("change", "thrown", "tier"),
    [
        ("tiers-down = 1", "dice=9,9", 2),
        ("tiers-down = 1", "dice=10,10", 2),
        ("tiers-down = 1", "tier=1", 1),
        ("tiers-up = 1", "tier=2", 3),
        ("tiers-up = 1", "dice=1,1 banes=2", 2),
        ("dice-as = 17", "dice=1,1", 3),
        ("dice-as = 17", "dice=1,1 banes=1", 2),
        ("dice-as = 12", "dice=10,9", 3),
        ("dice-as = 17", "tier=1", 3),
    ],
)
def test_a_rule_moves_an_outcome_or_settles_the_dice(brewed, change, thrown, tier):
    fight = brewed(modify("own-roll", change))
    do(fight, "apply odd Ana")
    assert (
        roll(fight, f"attack Ana Warden bonus=0 t1=1 t2=2 t3=3 {thrown}").result == f"tier {tier}"
    )


def test_a_rule_gives_a_second_turn_and_keeps_the_two_apart(brewed):
    fight = brewed(modify("turns", "add = 1"), 'kind = "forbid"\non = "turn-again"')
    do(fight, "add Imp npc", "apply odd Warden", "start order=Ana,Bo,Warden,Imp", "next")
    do(fight, "turn Warden force")
    assert "two turns in a row" in refused(fight, "turn Warden")
    turns = [do(fight, "next") and fight._fight.scene.acting for _ in range(2)]
    assert (turns, fight._fight.scene.round) == ([("Imp",), ("Warden",)], 1)


def test_a_rule_gives_more_triggered_actions_and_another_gives_one_back(brewed):
    fight = brewed(
        modify("triggered-actions", "add = 1"), 'kind = "react"\non = "healed"\ndo = "renew"'
    )
    do(
        fight,
        "apply odd Ana",
        "start order=Warden,Ana,Bo",
        "act Ana triggered",
        "act Ana triggered",
    )
    assert "triggered action" in refused(fight, "act Ana triggered")
    do(fight, "heal Ana 1", "act Ana triggered")
    assert "triggered action" in refused(fight, "act Ana triggered")


def test_those_who_cut_in_go_one_after_another(brewed):
    fight = brewed(on_gaining('do = "cut-in"'))
    do(fight, f"add Cy pc {SHEET}", "start order=Ana,Warden,Bo,Cy", "apply odd Cy,Bo")
    turns = [do(fight, "next") and fight._fight.scene.acting for _ in range(3)]
    assert turns == [("Cy",), ("Bo",), ("Warden",)]


def test_the_table_picks_among_the_blocks_that_a_description_fits(brewed):
    fight = brewed(on_gaining('do = "summon"\namount = 2\ntext = "level 1 fey minions"'))
    do(fight, 'apply odd Warden choose="block:Reed Imp (level 1)"')
    assert [it.name for it in fight._fight.living()[3:]] == ["Reed Imp1", "Reed Imp2"]


@pytest.mark.parametrize(("keys", "stamina"), [("", 20), ('amount = 1\ntimes = "stamina"', 4)])
def test_a_minion_that_is_transformed_leaves_its_squad(brewed, keys, stamina):
    fight = brewed(on_gaining('do = "transform"\ntext = "same level non-minion fey"', keys))
    do(fight, 'add "Reed Imp" count=2', 'apply odd "Reed Imp1"')
    hag = creature(fight, "Reed Imp1")
    assert (hag.kind, hag.squad, hag.health, hag.max_health) == ("npc", None, stamina, 20)
    do(fight, "undo")
    assert creature(fight, "Reed Imp1").kind == "minion"


def test_a_ban_keeps_a_creature_in_its_own_form(brewed):
    fight = brewed(
        on_gaining('do = "transform"\ntext = "fen hag"'), 'kind = "forbid"\non = "transform"'
    )
    do(fight, "apply odd Warden")
    assert creature(fight, "Warden").max_health == 30


def test_damage_of_the_same_type_goes_to_another(brewed):
    fight = brewed(
        'kind = "react"\non = "damaged"\ndo = "damage"\nto = "source"\ntype = "same"\n'
        'amount = 1\ntimes = "other-half"'
    )
    do(fight, "set Bo immunity=fire:1", "apply odd Ana from=Bo", "damage Ana 7 type=fire")
    assert creature(fight, "Bo").health == 27
