"""Forge Steel's monsters and encounters, and the files that cannot be used."""

import json
from collections import Counter

import pytest
from forging import (
    ability,
    bonus,
    bring,
    choice,
    encounter,
    feature,
    heading,
    hero,
    kit,
    kits,
    monster,
    power,
    resource,
    roll,
    slot,
    text,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import play, state

from saveends.basics.errors import InvalidFile
from saveends.importers import import_data, import_file
from saveends.store import Store

BITE = ability(
    "Bite",
    roll("3 damage; M<1 prone", scores=(), plus=2),
    heading("Spend", "The target is slowed (save ends).", 2),
    cost="signature",
)
NEWT = monster("Mire Newt", BITE)
EFT = monster("Eft", BITE, id="newt-2", organization="Minion", stamina=3)


def copies(of, count, *states):
    """The monsters of a slot in a started encounter."""
    stands = [*states, *[{}] * count]
    name = of["name"]
    return [
        of | {"id": f"{name}{n}", "name": f"{name} {n + 1}", "state": stands[n]}
        for n in range(count)
    ]


def creatures(fight):
    return state(fight)["creatures"]


def refusal(data, name, game="draw-steel"):
    fight = play(game)
    with pytest.raises(InvalidFile) as error:
        import_data(fight, data if isinstance(data, bytes) else json.dumps(data).encode(), name)
    assert not fight.known_blocks()
    return str(error.value)


def test_a_monster_has_its_sheet_and_its_abilities_run():
    rules = (
        "At the end of each of their turns, the newt can take 5 damage to end one save-ends effect."
    )
    damp = feature(
        "Damage Modifier", modifiers=[{"type": "Immunity", "damageType": "Acid", "value": 4}]
    )
    fight = play("draw-steel", "add Ash pc stamina=30 might=0")
    bring(fight, monster("Mire Newt", BITE, damp, feature("Text", "Shed", rules)), "n.ds-monster")
    for line in ('add "Mire Newt"', "malice 5", "use Newt Bite Ash tier=1 spend=2"):
        fight.do(line)
    newt, ash = creatures(fight)["Mire Newt"], creatures(fight)["Ash"]
    assert (newt["role"], newt["ev"], newt["size"]) == ("Horde Harrier", "3", "1S")
    assert (newt["immunity"], newt["end-effect"], newt["free-strike"]) == ({"acid": 4}, 5, 2)
    assert (ash["stamina"], set(ash["conditions"])) == (27, {"prone", "slowed"})


def test_a_monsters_table_after_a_call_for_a_test_is_rolled_by_its_targets():
    spray = ability(
        "Spray", text("Each target makes an **Agility test**."), roll("6", scores=["Agility"])
    )
    fight = play("draw-steel")
    bring(fight, monster("Mire Newt", spray), "n.ds-monster")
    assert fight.known_blocks()[0].abilities["Spray"]["test"] == "agility"


def test_a_retainer_grows_with_its_level():
    levels = [{"level": n, "feature": bonus("Speed", 1)} for n in (4, 7)]
    fight = play("draw-steel")
    bring(fight, NEWT | {"retainer": {"level": 4, "featuresByLevel": levels}}, "n.ds-monster")
    (block,) = fight.known_blocks()
    assert [block.fields[it] for it in ("stamina", "speed", "free-strike")] == ["39", "7", "4"]
    assert [block.abilities["Bite"][it][0] for it in ("t1", "t2", "t3")] == ["5", "6", "6"]


def test_a_started_encounter_adds_its_monsters_in_their_groups_as_they_stood():
    hurt = {"staminaDamage": 5, "hidden": True, "conditions": [{"type": "Prone", "ends": ""}]}
    newts = copies(NEWT, 3, {"defeated": True}, hurt)
    squad = {"staminaDamage": 4, "captainID": "Mire Newt2"}
    efts = copies(EFT, 4, {"defeated": True})
    document = encounter(
        [slot("newt-1", 3, newts), slot("newt-2", 1, efts, squad)],
        terrain=[{"terrainID": "pit", "terrain": [{"name": "Tar Pit"}]}],
    )
    fight = play("draw-steel")
    assert "its terrain (Tar Pit)" in bring(fight, document, "raid.ds-encounter")
    fight.do('add "Bog Raid"')
    found = creatures(fight)
    assert {name: it["stamina"] for name, it in found.items()} == {
        "Mire Newt1": 7,
        "Mire Newt2": 12,
        "Eft1": 2,
        "Eft2": 3,
        "Eft3": 3,
    }
    assert (found["Mire Newt1"]["hidden"], found["Mire Newt1"]["conditions"]) == (True, ["prone"])
    assert {it["group"] for it in found.values()} == {"Bog Raid 1"}
    assert found["Eft3"]["captain"] == "Mire Newt2"


def test_a_monster_that_was_altered_for_an_encounter_leaves_the_usual_one_be():
    fight = play("draw-steel")
    bring(fight, NEWT, "newt.ds-monster")
    big = copies(NEWT | {"stamina": 20}, 1)
    bring(fight, encounter([slot("newt-1", 1, big, staminaAdjustment=8)]), "raid.ds-encounter")
    stamina = {it.name: it.fields.get("stamina") for it in fight.known_blocks()}
    assert (stamina["Mire Newt"], stamina["Mire Newt of Bog Raid"]) == ("12", "20")


def test_an_unstarted_encounter_finds_its_monsters_in_the_library_and_names_the_rest(tmp_path):
    document = encounter(
        [slot("newt-1", staminaAdjustment=3), slot("newt-2", 2, minionCountAdjustment=-1)],
        [slot("newt-9")],
    )
    with Store(tmp_path) as store:
        for it in (NEWT, EFT):
            bring(store.add(play("draw-steel")), it, "newt.ds-monster")
        fight = store.add(play("draw-steel"))
        assert "only by id: newt-9" in bring(fight, document, "raid.ds-encounter")
        fight.do('add "Bog Raid"')
        found = creatures(fight)
    assert list(found) == ["Mire Newt", *(f"Eft{n}" for n in range(1, 8))]
    assert (found["Mire Newt"]["stamina"], found["Eft7"]["captain"]) == (15, "Mire Newt")


def test_minions_past_a_squads_eight_make_squads_of_their_own():
    fight = play("draw-steel")
    bring(fight, EFT, "eft.ds-monster")
    assert "act by themselves" in bring(fight, encounter([slot("newt-2", 5)]), "r.ds-encounter")
    fight.do('add "Bog Raid"')
    assert sorted(Counter(it["squad"] for it in creatures(fight).values()).values()) == [4, 8, 8]


def test_a_folder_is_read_whole_before_its_encounters_are_matched(tmp_path):
    files = {"a.ds-encounter": encounter([slot("newt-1", 2)]), "b.ds-monster": NEWT}
    files |= {"c.ds-hero": hero(), "d.ds-kit": {"id": "k", "name": "Oak"}}
    for name, document in files.items():
        (tmp_path / name).write_text(json.dumps(document), encoding="utf-8")
    fight = play("draw-steel")
    assert 'd.ds-kit is a Forge Steel kit called "Oak"' in str(import_file(fight, tmp_path))
    fight.do('add "Bog Raid"')
    fight.do("add Isolde")
    assert set(creatures(fight)) == {"Mire Newt1", "Mire Newt2", "Isolde"}


@pytest.mark.parametrize(
    ("data", "name", "said"),
    [
        (
            {"id": "s", "name": "Marsh"},
            "m.ds-sourcebook",
            'a Forge Steel sourcebook called "Marsh"',
        ),
        ({"id": "s", "name": "Marsh"}, "m.ds-hero", 'no Forge Steel hero: it has no "ancestry"'),
        ([], "m.ds-monster", "no Forge Steel monster"),
        (hero() | {"class": None}, "i.ds-hero", "Isolde has no class yet"),
        (json.dumps(hero()).encode()[:150], "i.ds-hero", "cut off"),
        (b"", "i.ds-hero", "i.ds-hero is empty"),
        (b"<html>Sign in</html>", "i.ds-hero", "not JSON"),
        (
            hero(bonus("Speed", "fast")),
            "i.ds-hero",
            'Speed: Expected "int", got "str" - at "value"',
        ),
        (encounter([slot("newt-1")]), "r.ds-encounter", "has not been started"),
        (hero(resource("Speed")), "i.ds-hero", "speed is taken"),
        (encounter(), "r.ds-encounter", "has no monsters"),
    ],
)
def test_a_file_that_cannot_be_used_is_told_apart(data, name, said):
    assert said in refusal(data, name)


def test_another_game_says_whose_file_it_is():
    assert "from Forge Steel, for Draw Steel" in refusal(hero(), "i.ds-hero", "gamma-world")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["I.DS-HERO", "i.ds-hero (1).txt", "i.json", "i.ds-monster"])
def test_a_file_is_read_by_what_it_holds_however_it_was_saved(name, encoding):
    clean, other = play("draw-steel"), play("draw-steel")
    document = hero(BITE, name="Éowen’s Heir")
    bring(clean, document)
    saved = json.dumps(document, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    import_data(other, saved.encode(encoding), name)
    assert other.known_blocks() == clean.known_blocks()


def test_a_file_that_is_cut_anywhere_is_said_to_be():
    data = json.dumps(hero(name="É’", notes=[True, None, -1.5]), ensure_ascii=False).encode()
    for length in (*range(1, 40), *range(len(data) - 40, len(data))):
        assert "cut off" in refusal(data[:length], "i.ds-hero"), data[:length]


SAMPLES = [
    hero(
        choice(BITE),
        kits(kit("Oak", melee=(1, 2, 3), stamina=3)),
        resource("Focus", ("start", "Start of your turn", "2")),
        feature("Class Ability", selectedIDs=["Jab"]),
        feature("Summon", summons=[{"monster": NEWT}]),
        feature("Roll Modifier", "Sure", modifier="Edge", rollType="Test", skills=["Lie"]),
        feature("Heroic Resource Threshold", resource="Focus", value=2, feature=bonus("Save", 1)),
        listed=[power("Jab", roll("2 + M damage; A < [weak], prone"))],
        state={"staminaDamage": 2, "conditions": [{"type": "Dazed", "ends": "End of turn"}]},
    ),
    NEWT,
    encounter([slot("newt-1", 1, copies(NEWT, 1)), slot("newt-2", 1, copies(EFT, 2))]),
    encounter([slot("newt-1", 2, staminaDamage=1), slot("newt-2", minionCountAdjustment=1)]),
]
KINDS = ["Bonus", "Kit", "Toggle", "Choice", "Size", "Malice", "Fixture", "Minion", "package"]
ODDITIES = st.sampled_from(
    [
        None,
        True,
        0,
        -3,
        9,
        10**6,
        10**30,
        1.5,
        "",
        "none",
        "a,b:",
        "9" * 200,
        "\x1b[2J\ud800",
        [],
        {},
    ]
) | st.sampled_from([*KINDS, [None], [[]], {"type": "Ability"}, "1d0 + 999d999 damage"])


def places(value):
    """Every list or mapping in a document, with each of its keys."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    return [it for key in keys for it in ((value, key), *places(value[key]))]


@settings(max_examples=250)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_damaged_file_is_refused_whole_or_gives_creatures_that_can_be_added(sample, data):
    document = json.loads(json.dumps(sample))
    for _ in range(data.draw(st.integers(1, 2))):
        holder, key = data.draw(st.sampled_from(places(document)))
        holder[key] = json.loads(json.dumps(data.draw(ODDITIES)))
    fight = play("draw-steel")
    for it in (NEWT, EFT):
        bring(fight, it, "newt.ds-monster")
    before = fight.known_blocks()
    try:
        assert bring(fight, document).replace("\n", "").isprintable()
    except InvalidFile:
        assert fight.known_blocks() == before
    for block in fight.known_blocks():
        if block not in before:
            fight.do({"verb": "add", "name": block.key})
            fight.undo()
