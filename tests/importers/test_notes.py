"""Stat blocks as people's notes have them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import do, play

from saveends.basics.errors import InvalidFile
from saveends.basics.markup import plain
from saveends.importers import import_data, import_file

EEL = "name: Eel\nstamina: 9\nmight: 1\nagility: 2\nreason: 3\npresence: -1\n"
TIERS = "t1: 1 damage, t2: 2 damage, t3: 3 damage"


def bring(text, name="a.yaml"):
    """A fight with Ash and the file's Eel, and what importing and adding the Eel said."""
    fight = play("draw-steel", "add Ash kind=pc stamina=30 might=0")
    report = import_data(fight, text.encode(), name)
    return fight, f"{report}\n{fight.do('add Eel')}"


def nip(body):
    return bring(f"{EEL}abilities:\n- {{name: Nip, type: Action, {body}}}")


@pytest.mark.parametrize(
    "written",
    [
        *("[[slowed]]", "[[Slow|slowed]]", "[[Rules#Slow|slowed]]", "[[Rules#slowed]]"),
        *("[[rules/slowed]]", "![[slowed]]", r"[[Slow\|slowed]]", "[[slowed#^a1]]"),
        *("[slowed](a/b_(c).md)", "<b>slowed</b><br>", "![[eel.png|200]] slowed&nbsp;"),
    ],
)
@pytest.mark.parametrize("quote", ["", '"'])
def test_links_and_markup_are_read_as_the_words_they_show(written, quote):
    assert plain(written) == "slowed"
    fight, _ = bring(
        f"{EEL}abilities:\n- name: Nip\n  roll: 2d10\n  t2: {quote}{written} (EoT){quote}"
    )
    fight.do("use Eel Nip Ash tier=2")
    assert fight["Ash"].conditions == {"slowed"}


def test_a_potency_is_not_taken_for_html():
    assert (
        plain("A<strong slowed; I < 2 dazed if size > 1")
        == "A<strong slowed; I < 2 dazed if size > 1"
    )


@pytest.mark.parametrize(
    "note",
    [
        "> [!info]- Stats\n> > ```ds-sb\n> > name: Eel\n> > stamina: 9\n> > ```",
        "<div>\n```ds-sb wide\nname: [[Eel]]\nstamina: 9\n```\n</div>",
        "````ad-note\n```ds-statblock\nname: Eel\nstamina: 9\n```\n````",
        "```ds-sb\nname: [\n```\n\n\t```ds-sb\n\tname: Eel\n\tstamina: 9\n\t```",
    ],
)
def test_a_fence_is_found_wherever_it_is(note):
    assert bring(note, "a.md")[0]["Eel"].stats["stamina"] == 9


@pytest.mark.parametrize("name", ["No", "Off", "020", "1e3", "2024-02-30", "12:30", "Null", "1.50"])
def test_yaml_scalars_are_as_they_were_written(name):
    fight, _ = bring(
        f'{EEL}level: !!int "1"\nspeed: 010\nsize: ~\nabilities: [{{name: {name}, type: Action}}]'
    )
    assert f"uses {name}" in str(fight.do(f"use Eel {name}"))
    assert (fight["Eel"].sheet["level"], fight["Eel"].sheet["speed"]) == (1, 10)


def test_yaml_can_merge_one_block_into_another():
    fight, _ = bring(
        "- &base {name: Elver, stamina: 4, speed: 6}\n- {<<: *base, name: Eel, stamina: 9}"
    )
    assert (fight["Eel"].stats["stamina"], fight["Eel"].stats["speed"]) == (9, 6)


@pytest.mark.parametrize(
    "keys",
    [
        ("t1", "t2", "t3"),
        ("Tier 1", "tier_2", "tier3"),
        ("≤11", "12–16", "17+"),
        ("<=11", "12-16", "17 or higher"),
        ("11 or lower", "12 - 16", ">=17"),
    ],
)
@pytest.mark.parametrize(
    "shape",
    [
        "roll: 2d10 + 2, {}, {}, {}",
        "effects: [{{roll: 2d10 + 2, {}, {}, {}}}]",
        "roll: 2d10 + 2, effects: [{{{}}}, {{{}}}, {{{}}}]",
        "power_roll: {{formula: +2, tiers: {{{}, {}, {}}}}}",
        "effects: [{{features: [{{effects: [{{roll: 2d10 + 2, {}, {}, {}}}]}}]}}]",
    ],
)
def test_tiers_are_read_in_every_spelling_and_place(keys, shape):
    fight, said = nip(shape.format(*(f'"{key}": {n} damage' for n, key in enumerate(keys, 1))))
    do(fight, *(f"use Eel Nip Ash dice={dice}" for dice in ("4,5", "5,5", "7,8")))
    assert (fight["Ash"].stats["stamina"], "3 of 3" in said) == (24, True)


@pytest.mark.parametrize(
    ("body", "share", "shown"),
    [
        (f"roll: 2d10, {TIERS}, nat 19-20: it sings", "3 of 4", "nat 19-20: it sings"),
        ("roll: 2d10, poor: 1 damage, fair: 2 damage, 17+: 3 damage", "1 of 3", "fair: 2 damage"),
        (f"roll: 2d10 + Luck, {TIERS}", "0 of 3", "2d10 + Luck"),
        (f"roll: 2d10 - M, {TIERS}", "0 of 3", "3: 3 damage"),
        (f"roll: 2d10 + Reason or Intuition, {TIERS}", "0 of 3", "1: 1 damage"),
    ],
)
def test_a_tier_that_does_not_run_is_shown_and_counted(body, share, shown):
    fight, said = nip(body)
    assert share in said
    assert shown in str(fight.rehearse("use Eel Nip Ash" + " tier=1" * (share[0] != "0")))


@pytest.mark.parametrize(
    ("roll", "total"),
    [
        ("2d10 + R", 13),
        ("2d10+P", 9),
        ("2d10 − 1", 9),
        ("2d10 + M + 1", 12),
        ("Power Roll + Might or Agility", 12),
        ("Power Roll + Might, Reason, or Presence", 13),
        ("Power Roll + your highest characteristic score", 13),
    ],
)
def test_a_roll_adds_what_it_names(roll, total):
    fight, _ = nip(f'roll: "{roll}", {TIERS}')
    assert fight.do("use Eel Nip Ash dice=5,5").rolls[0].total == total


def test_nested_features_run_at_any_depth():
    inner = f"{{name: Snap, usage: Maneuver, effects: [{{roll: 2d10, {TIERS}}}]}}"
    middle = f"{{name: Coil, effects: [{{effect: It coils., features: [{inner}]}}]}}"
    fight, said = nip(f"effects: [{{features: [{middle}]}}]")
    fight.do("use Eel Snap Ash tier=3")
    assert (fight["Ash"].stats["stamina"], "It coils." in said, "{" in said) == (27, True, False)


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("weakness: Holy 3", "weakness", {"holy": 3}),
        ("immunities: [Fire 5, 'fire 2, cold 1']", "immunity", {"fire": 5, "cold": 1}),
        ("immunity: {fire: 2}\nimmunities: 5 fire; Damage 1", "immunity", {"fire": 5, "all": 1}),
        ("weaknesses: [{type: acid, value: 4}, {cold: 2}]", "weakness", {"acid": 4, "cold": 2}),
        ("characteristics: {I: +2}", "intuition", 2),
        ("characteristics: I −2", "intuition", -2),
        ("stats: [{name: Speed, value: 7}]", "speed", 7),
        ("freeStrike: 1+M", "free-strike", 2),
        ("free_strike: Reason + 2", "free-strike", 5),
        ("stability: -2", "stability", -2),
        ("speed: 5 (fly, hover)", "hover", True),
        *((f"speed: {it}", "speed", None) for it in ("2d6", "1e3", "12:30", "2.5", "3 + I", "4-6")),
    ],
)
def test_a_stat_is_read_in_any_form_or_left_blank(line, key, value):
    fight, said = bring(EEL + line)
    assert fight["Eel"].sheet.get(key) == value
    assert value or "left blank" in said


@pytest.mark.parametrize("joint", [". - ", ".<br>", "\n- ", ".\n\n"])
def test_a_solos_rules_can_share_a_trait(joint):
    rules = [
        "**Solo Turns**: The eel takes two turns each round",
        "**End Effect:** At the end of their turn, the eel can take 5 damage to end one save ends effect affecting them",
    ]
    fight, _ = bring(f"{EEL}traits: [{{name: Solo, effect: {json.dumps(joint.join(rules))}}}]")
    assert (fight["Eel"].sheet["turns"], fight["Eel"].sheet["end-effect"]) == (2, 5)


@pytest.mark.parametrize("heading", ["cost: 2 Malice", "name: While winded"])
def test_what_holds_only_at_times_stays_off_the_sheet(heading):
    fight, said = bring(
        f"{EEL}traits: [{{effects: [{{{heading}, effect: The eel can't be dazed.}}]}}]"
    )
    assert (fight["Eel"].sheet.get("immune"), "can't be dazed" in said) == (None, True)


@pytest.mark.parametrize("cost", ["3 Ferocity", "3", "3 Villain Power"])
def test_only_malice_is_paid_in_malice(cost):
    fight, _ = nip(f"cost: {cost}")
    said = str(do(fight, "malice 7", "use Eel Nip"))
    assert (fight.status["Malice"], f"Cost: {cost}" in said, "(main)" in said) == ("7", True, True)


def test_bad_notes_are_named_in_the_log_and_the_rest_import(tmp_path):
    notes = {
        "good.yaml": f"{EEL}---\nname: [\n---\nname: Newt\nstamina: 2",
        "list.yaml": "name: Toad\nstamina: [1, 2]",
        "many.json": '[{"name": "Slug", "speed": -1}, {"name": "Tick", "speed": 1, "speed": 2}, {"name": "Carp", "speed": 1}]',
        "words.yaml": "name: Crab\nstamina: 1\nfeatures: lots",
        "broken.json": "{",
        "map.png": "",
    }
    for name, text in notes.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "binary.md").write_bytes(b"\x81\x00\x01\x02\x9d")
    fight = play("draw-steel")
    import_file(fight, tmp_path)
    log = "\n".join(map(str, fight.log()[-1].lines))
    for words in (
        *("Imported Eel, Newt and Carp", "good.yaml:9: This is not YAML", "broken.json:1"),
        *('list.yaml: Toad: "stamina" takes one value', "Slug: speed must be at least 0"),
        *('Tick: "speed" is given twice', 'Crab: "features" takes a list', "map.png", "binary.md"),
    ):
        assert words in log


@pytest.mark.parametrize(
    "kind",
    [
        "type: featureblock\nfeatureblock_type: Hazard Hexer",
        "type: dynamic-terrain",
        "type: Siege Engine Artillery",
        "type: statblock\nstatblock_kind: fixture",
    ],
)
def test_terrain_is_named_and_left_out(kind):
    _, said = bring(f"{EEL}---\nname: Tar Pit\nlevel: 1\nstamina: 3 per square\n{kind}")
    assert "Imported Eel from" in said
    assert "Tar Pit is terrain" in said


def test_hundreds_that_are_left_out_are_counted():
    pits = [{"name": f"Pit {n}", "type": "dynamic-terrain"} for n in range(300)]
    _, said = bring(json.dumps([*pits, {"name": "Eel", "stamina": 9}]), "a.json")
    assert "Pit 59 and 240 more is terrain" in said


KEYS = ["name", "stamina", "type", "features", "effects", "effect", "roll", "t1", "tiers", "immunity", "stats", "characteristics", "cost", "value"]  # fmt: skip
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "2d10 + R", "[[a|b]]", "\x1b[2J", "fire 3"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
)  # fmt: skip


@given(st.dictionaries(st.sampled_from(KEYS[2:]), VALUES))
def test_any_shape_of_block_is_imported_or_refused_in_plain_words(more):
    try:
        _, said = bring(json.dumps({"name": "Eel", "speed": 5} | more), "a.json")
    except InvalidFile as error:
        said = str(error)
        assert "Eel" in said
    assert not any(mark in said for mark in ("{", "['", "`", "None", "\x1b"))
