import json

import pytest
import yaml
from kit import do, play, refused

from saveends.basics.errors import InvalidCommand, InvalidFile
from saveends.importers import import_data, import_file
from saveends.simulation import simulate


def ability(name, *effects, **more):
    plain = {
        "keywords": ["Melee", "Strike", "Weapon"],
        "usage": "Main Action",
        "target": "One creature",
    }
    return (
        {"type": "feature", "feature_type": "ability", "name": name, "effects": list(effects)}
        | plain
        | more
    )


def trait(name, text):
    return {"type": "feature", "feature_type": "trait", "name": name, "effects": [{"effect": text}]}


def block(*features, **more):
    sheet = {
        "name": "Bog Hag",
        "level": 2,
        "roles": ["Elite Hexer"],
        "stamina": "40",
        "speed": 5,
        "size": "1M",
    }
    return (
        {"type": "statblock", "free_strike": 3, "might": 1, "features": list(features)}
        | sheet
        | more
    )


CLAW = {
    "roll": "Power Roll + 2",
    "tier1": "3 damage",
    "tier2": "5 damage; M < 1 bleeding (save ends)",
    "tier3": "7 damage; the target smells of peat",
}
HAG = block(
    ability(
        "Hag’s Claw", CLAW, {"name": "Effect", "effect": "The hag **cackles**."}, cost="2 Malice"
    )
)


def bring(fight, *blocks):
    return import_data(fight, json.dumps(list(blocks)).encode(), "monsters.json")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("one.json", json.dumps(HAG)),
        ("many.JSON", json.dumps({"monsters": [HAG, block(name="Other")]})),
        ("one.yaml", yaml.safe_dump(HAG)),
        ("many.yml", yaml.safe_dump_all([block(name="Other"), HAG])),
        ("note.md", f"# Bog\n\n```ds-statblock\n{yaml.safe_dump(HAG)}```\nShe lives here."),
        ("callout.md", "> ~~~ds-sb\n> " + yaml.safe_dump(HAG).replace("\n", "\n> ") + "~~~\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_block_is_read_however_it_is_kept(fight, name, text, encoding):
    import_data(fight, text.replace("\n", "\r\n").encode(encoding), name)
    do(fight, 'add "bog hag" count=2', "use bh2 hag's Wren dice=5,5")
    assert (fight["Wren"].stats["stamina"], fight["Wren"].conditions) == (16, {"bleeding"})


def test_a_folder_is_read_whole_and_what_is_left_out_is_named(fight, tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "hag.yaml").write_text(yaml.safe_dump(HAG), encoding="utf-8")
    (tmp_path / "eel.json").write_text(json.dumps(block(name="Eel")), encoding="utf-8")
    (tmp_path / "index.md").write_text("# Monsters", encoding="utf-8")
    report = str(import_file(fight, tmp_path))
    assert "Bog Hag and Eel" in report
    assert "index.md has no ds-statblock fence" in report


def test_the_import_reports_how_much_is_automated(fight):
    assert "2 of 3 tier results (66%)" in str(bring(fight, HAG))


def test_riders_and_unread_tiers_are_shown_as_the_tables(fight):
    bring(fight, HAG)
    outcome = do(fight, "add Gran like=bog", "use Gran claw Ash tier=3")
    shown = [str(event.message) for event in outcome.events if event.kind == "table"]
    assert shown == ["The hag cackles.", "Ash: the target smells of peat"]


def test_an_ability_costs_its_malice_and_a_weapon_bleeds(fight):
    bring(fight, block(ability("Jab", CLAW, usage="Maneuver", cost="2 Malice")))
    do(
        fight,
        "add Gran like=bog",
        "apply bleeding Gran",
        "start order=Gran",
        "use Gran Jab Ash dice=1,1,1",
    )
    assert (fight.status["Malice"], fight["Gran"].stats["stamina"]) == ("1", 37)


def test_a_table_with_no_roll_is_a_test_that_each_target_makes(fight):
    wail = {
        "effect": "Each target makes a **Reason test**.",
        "tier1": "9 damage",
        "tier2": "4 damage",
        "tier3": "No effect",
    }
    bring(
        fight,
        block(ability("Wail", wail, keywords=["Area"], usage="-", ability_type="Villain Action 1")),
    )
    outcome = do(fight, "add Gran like=bog", "use Gran Wail Ash,Wren dice=5,5,5,5")
    assert [(it.who, it.result) for it in outcome.rolls] == [("Ash", "tier 1"), ("Wren", "tier 2")]


def test_end_effect_turns_and_immunities_are_read_from_prose(fight):
    ends = (
        "At the end of each of her turns, the hag can take 8 damage to end one effect on her that can be"
        " ended by a saving throw."
    )
    features = [
        trait("End Effect", ends),
        trait("Solo", "The hag can take two turns each round."),
        trait("Rooted", "The hag can’t be made slowed or knocked prone."),
        trait("Stubborn", "While winded, the hag can't be dazed."),
    ]
    bring(fight, block(*features))
    fight.do('add "Bog Hag"')
    sheet = fight["Bog Hag"].sheet
    assert (sheet["end-effect"], sheet["turns"], sheet["immune"]) == (8, 2, ("slowed", "prone"))
    assert [it.name for it in fight["Bog Hag"].card.traits] == ["Stubborn"]


def test_the_rest_of_a_trait_that_sets_the_sheet_is_read_as_prose(fight):
    text = "The hag can't be dazed. Strikes against the hag take a bane."
    bring(fight, block(trait("Slippery", text)))
    fight.do("add Gran like=bog")
    assert fight["Gran"].sheet["immune"] == ("dazed",)
    assert [it.text for it in fight["Gran"].card.traits] == ["Strikes against the hag take a bane."]
    assert fight.do("attack Ash Gran dice=5,5").rolls[0].total == 10


def test_a_trait_that_does_not_run_is_shown_at_its_moment_and_no_other(fight):
    text = "When the hag is reduced to 0 Stamina, she melts."
    bring(fight, block(trait("Odd", text)))
    assert text not in str(do(fight, "add Gran like=bog", "start order=Gran", "damage Gran 1"))
    assert f"For the table to apply: Odd (Gran): {text}" in str(fight.do("damage Gran 39"))


def test_the_report_counts_what_the_prose_runs(fight):
    tiers = {"tier1": "3 damage", "tier2": "the target can't shift (EoT)", "tier3": "it gets warts"}
    swipe = ability("Swipe", {"roll": "Power Roll + 2"} | tiers, {"effect": "The hag hums a tune."})
    sheet = block(swipe, trait("Slippery", "Strikes against the hag take a bane."))
    report = str(import_data(fight, json.dumps(sheet).encode(), "hag.json"))
    assert "2 of 3 tier results (66%) run whole. 1 of 2 passages (50%) of traits" in report


def test_the_report_of_a_large_import_says_that_it_sampled(fight):
    slippery = trait("Slippery", "Strikes against the hag take a bane.")
    sheets = [block(slippery, name=f"Hag {'x' * n}") for n in range(1, 31)]
    sheets = [sheet | {"level": level} for sheet in sheets for level in range(1, 5)]
    report = str(import_data(fight, json.dumps(sheets).encode(), "hags.json"))
    assert "100 of 100 passages (100%)" in report
    assert "in a sample of the 120" in report


def test_what_has_no_plain_value_is_shown_rather_than_guessed(fight):
    bring(
        fight,
        block(size="2 or 3", weaknesses=["Acid 5", "fire"], immunities=["Damage 2"], lair="A hut"),
    )
    shown = str(fight.do('add "Bog Hag"'))
    assert all(
        words in shown for words in ('"2 or 3", and taken as 2', "Weakness: fire", "lair: A hut")
    )
    assert (fight["Bog Hag"].sheet["weakness"], fight["Bog Hag"].sheet["immunity"]) == (
        {"acid": 5},
        {"all": 2},
    )


def test_a_name_with_several_levels_needs_one_picked(fight):
    bring(fight, block(), block(level=10, stamina="1,200"))
    with pytest.raises(InvalidCommand, match="level 2 and level 10"):
        fight.do('add "Bog Hag"')
    fight.do('add "Bog Hag" level=10')
    assert fight["Bog Hag"].stats["stamina"] == 1200


def test_minions_come_as_a_squad(fight):
    bring(fight, block(roles=["Minion Brute"], stamina="3"))
    fight.do('add "Bog Hag" count=4')
    assert "minions" in refused(fight, "heal hags 1")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", '[\n{"name": }]', "a.json:2: This is not JSON"),
        ("a.md", "x\n```ds-sb\nname: Eel\n  stamina: [\n```", r"a.md:\d: This is not YAML"),
        ("a.yaml", "name: A\nstamina: 5\nname: B", '"name" is given twice. Put a line of ---'),
        ("a.json", json.dumps(block(name="Eel", speed=-1)), "Eel: speed must be at least 0"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.yaml", "[" * 60 + "]" * 60, "nests too deeply"),
        (
            "a.yaml",
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n},*a{n}]\n" for n in range(60)),
            "aliases",
        ),
        ("a.yaml", "title: Notes", "no creature"),
        ("a.pdf", "", "not a kind of file"),
    ],
    ids=range(9),
)
def test_a_bad_file_names_its_fault_and_imports_nothing(fight, name, text, message):
    with pytest.raises(InvalidFile, match=message):
        import_data(fight, text.encode(), name)
    assert fight.complete("add ") == []


def test_the_compendiums_older_keys_are_read_too(fight):
    tiers = {"roll": "Power Roll + 2", "t1": "3 damage", "12-16": "5 damage", "17+": "7 damage"}
    bring(
        fight,
        {
            "name": "Eel",
            "stamina": 9,
            "abilities": [{"name": "Nip", "type": "Main action", "effects": [tiers]}],
        },
    )
    do(fight, "add Eel", "start order=Eel", "use Eel Nip Ash dice=5,5")
    assert (fight["Ash"].stats["stamina"], "main action" in fight["Eel"].card.can) == (31, False)


def test_every_word_of_a_trait_is_kept(fight):
    aura = {
        "name": "Reek",
        "distance": "3 aura",
        "effects": [{"name": "Worse", "cost": "2 Malice", "effect": "It spreads."}],
    }
    bring(fight, block(aura, {"name": "Lonely"}))
    shown = str(fight.do('add "Bog Hag"'))
    assert all(words in shown for words in ("3 aura", "Worse, 2 Malice: It spreads.", "Lonely"))


def test_a_simulation_counts_as_not_modelled_only_what_does_not_run():
    fight = play("draw-steel", "add Ash pc stamina=10 might=2 agility=0")
    tiers = {"roll": "Power Roll + 2", "tier1": "1", "tier2": "2", "tier3": "can't shift (EoT)"}
    runs = ability("Swipe", tiers, {"effect": "The hag regains 2 Stamina."})
    shown = ability("Hum", tiers, {"effect": "The hag's Stamina is swapped with the moon's."})
    slippery = trait("Slippery", "Strikes against the hag take a bane.")
    bring(fight, block(runs, shown, slippery, trait("Damp", "The hag is always damp.")))
    fight.do('add "Bog Hag"')
    assert simulate(fight, 1, seed=1).not_modelled[1:] == [
        "Bog Hag, used with some text that does not run: Hum.",
        "Bog Hag, traits with text that does not run: Damp.",
    ]


def test_a_roll_that_comes_later_is_not_made_as_its_ability_is_used():
    fuse = "A seed sticks to the target. When it sprouts, make the following power roll."
    fight = play("draw-steel", "add Ash pc stamina=30 might=3")
    bring(fight, block(ability("Sow", {"effect": fuse}, CLAW)))
    do(fight, 'add Hag like="Bog Hag"', "use Hag Sow Ash")
    assert fight["Ash"].stats["stamina"] == 30
    do(fight, 'use Hag "Sow 2" Ash tier=2')
    assert fight["Ash"].stats["stamina"] == 25
