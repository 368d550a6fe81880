import json

import pytest
import yaml
from kit import do, play, refused, state

from saveends.basics.errors import InvalidCommand, InvalidFile
from saveends.encounter import Encounter
from saveends.importers import import_data, import_file
from saveends.store import Store

QUICK = "Each beast in the encounter gains a +2 bonus to speed until the end of the round."


def feature(name, cost, *effects, **more):
    return {"type": "feature", "name": name, "cost": cost, "effects": list(effects)} | more


def listing(*features, name="Toad Malice", **more):
    head = {"type": "featureblock", "featureblock_type": "Malice Features", "name": name}
    return head | {"features": list(features)} | more


HOP = feature("Hop To It", "3 Malice", {"effect": QUICK})
SPIT = feature(
    "Bog Spit",
    "2 Malice",
    {"roll": "Power Roll + 2", "tier1": "1 damage", "tier2": "2 damage", "tier3": "3 damage"},
    {"name": "Special", "effect": "This ability can't be used by a minion."},
    usage="Maneuver",
)
TOADS = listing(HOP, SPIT)


def bring(fight, *documents):
    return import_data(fight, json.dumps(documents).encode(), "toads.json")


@pytest.fixture
def pond(fight):
    bring(fight, TOADS)
    do(fight, "add Warty stamina=30 speed=4 level=2 might=3 ancestry=Beast,Toad")
    do(fight, "start order=Warty,Ash,Troll,Wren,Newt", "malice 20")
    return fight


def next_round(fight):
    do(fight, *["next"] * 5)


class TestAList:
    def test_may_invent_a_state_in_one_feature_and_impose_it_in_another(self, pond):
        slime = feature("Slime", "1 Malice", {"effect": "The target is slimed (save ends)."})
        slick = feature("Slick", "1 Malice", {"effect": "A slimed creature has damage weakness 3."})
        bring(pond, listing(slime, slick, level=2))
        do(pond, "use Warty Slime Ash")
        assert "takes 4 damage" in str(pond.do("damage Ash 1"))

    def test_is_for_monsters_of_its_kind_by_keyword_or_by_name(self, pond):
        do(pond, 'add "Old Toad" count=2', "add Toadstool", 'add "Sir Toad" pc')
        having = [it.name for it in pond.order if "Hop To It" in it.card.abilities]
        assert having == ["Warty", "Old Toad1", "Old Toad2"]
        assert any("Hop To It" in it.text for it in pond.complete("use Warty "))

    def test_is_no_creature(self, pond):
        assert pond.complete("add ") == []
        with pytest.raises(InvalidCommand):
            pond.do('add Copy like="Toad Malice"')

    def test_of_a_level_is_for_that_level_and_above_with_the_lower_lists(self, pond):
        prior = feature("Prior Malice Features", "2-3 Malice", {"effect": "See the others."})
        bring(pond, listing(feature("Croak", "1 Malice", {"effect": "Loud."}), prior, level=4))
        assert "Croak" not in pond["Warty"].card.abilities
        pond.do("set Warty level=4")
        assert [*pond["Warty"].card.abilities][:3] == ["Hop To It", "Bog Spit", "Croak"]

    def test_may_be_one_creatures_and_print_a_feature_in_its_introduction(self, fight):
        flavor = "Spend Malice.\n\n❇️ **Belch (3 Malice)**\n\nIt reeks."
        bring(fight, listing(HOP, name="Troll's Malice", flavor=flavor))
        assert str(fight["Troll"].card.abilities["Belch"]).endswith("3 Malice\nEffect: It reeks.")

    def test_comes_from_a_note_in_a_folder(self, fight, tmp_path):
        note = f"# Toads\n```ds-featureblock\n{yaml.safe_dump(TOADS)}```\n"
        (tmp_path / "Toads.md").write_text(note, encoding="utf-8")
        assert "share: Toad." in str(import_file(fight, tmp_path))
        fight.do("add Toad")
        assert "Bog Spit" in fight["Toad"].card.abilities

    @pytest.mark.parametrize(
        ("bad", "why"),
        [
            (listing(HOP, name="Tricks"), "whose features"),
            (listing(), "no features"),
            (listing(HOP, level="high"), "takes a number"),
        ],
    )
    def test_that_is_faulty_says_why(self, fight, bad, why):
        with pytest.raises(InvalidFile, match=why):
            bring(fight, bad)

    def test_is_saved_with_the_fight_and_undone_exactly(self, fight):
        fight.do("add Toad")
        before = state(fight)
        bring(fight, TOADS)
        assert "Bog Spit" in Encounter.from_json(fight.to_json())["Toad"].card.abilities
        fight.undo()
        assert state(fight) == before

    def test_is_in_the_library_for_later_fights(self, tmp_path):
        with Store(tmp_path) as store:
            bring(store.add(play("draw-steel")), TOADS)
            later = store.add(play("draw-steel"))
            later.do("add Toad")
            assert "Bog Spit" in later["Toad"].card.abilities
            assert "Bog Spit" not in later["Toad"].as_block().abilities


class TestAFeature:
    def test_costs_malice_and_no_action_and_runs_its_prose(self, pond):
        pond.do("use Warty Hop")
        assert (pond["Warty"].stats["speed"], pond["Troll"].stats["speed"]) == (6, 5)
        assert "main action" in pond["Warty"].card.can
        assert "17" in str(pond.do("malice"))

    def test_takes_the_action_that_it_names_and_rolls(self, pond):
        do(pond, "use Warty Spit Ash dice=5,5", "act Warty main")
        assert pond["Ash"].stats["stamina"] == 34
        assert refused(pond, "act Warty maneuver")

    def test_is_one_a_turn(self, pond):
        pond.do("use Warty Hop")
        assert "only one" in refused(pond, "use Warty Brutal")
        next_round(pond)
        pond.do("use Warty Brutal")

    def test_is_bought_on_its_own_turn_before_it_acts(self, pond):
        assert "turn" in refused(pond, "use Troll Brutal")
        pond.do("move Warty 1")
        assert "already acted" in refused(pond, "use Warty Hop")

    def test_may_be_barred_to_minions(self, pond):
        do(pond, "add Toad minion count=2 stamina=3", "turn Toad1 force")
        assert "minion" in refused(pond, "use Toad1 Spit Ash tier=1")
        pond.do("use Toad1 Hop")

    def test_that_a_block_prints_again_is_one_and_a_namesake_is_another(self, fight):
        namesake = feature("Bog Spit", "Signature", {"effect": "Wet."}, usage="Main action")
        bring(fight, TOADS, {"name": "Toad", "stamina": 9, "features": [HOP, namesake]})
        fight.do("add Toad")
        abilities = fight["Toad"].card.abilities
        assert [*abilities][:3] == ["Hop To It", "Bog Spit", "Bog Spit (Toad Malice)"]
        assert "Malice feature" in abilities["Hop To It"].terms

    def test_does_not_take_a_short_name_from_a_creatures_own_ability(self, pond):
        pond.do('ability Warty "Tongue Strike" t2="4 damage"')
        pond.do("use Warty Strike Ash tier=2")
        assert pond["Ash"].stats["stamina"] == 32


class TestEveryMonster:
    def test_but_no_hero_has_the_basic_features(self, fight):
        assert [*fight["Newt"].card.abilities] == ["Brutal Effectiveness", "Malicious Strike"]
        assert not fight["Ash"].card.abilities

    def test_raises_the_potency_of_its_next_ability_that_has_one(self, pond):
        daze = 'attack Warty Ash,Wren t2="R < 2 dazed; A < 1 slowed" tier=2 granted'
        do(pond, "use Warty Brutal", 'attack Warty Ash t2="1 damage" tier=2', daze)
        assert (pond["Ash"].conditions, pond["Wren"].conditions) == ({"dazed", "slowed"}, {"dazed"})
        do(pond, "remove dazed Wren", daze)
        assert not pond["Wren"].conditions

    def test_adds_damage_to_one_target_of_its_next_strike(self, pond):
        blow = 'attack Warty Ash,Wren t2="1 damage" tier=2 granted'
        do(pond, "use Warty Malicious spend=2", f"{blow} area", blow, blow)
        assert (pond["Ash"].stats["stamina"], pond["Wren"].stats["stamina"]) == (28, 18)

    def test_deals_at_most_three_times_its_characteristic(self, pond):
        assert "up to 6" in refused(pond, "use Warty Malicious spend=7")

    def test_waits_a_round_after_a_malicious_strike(self, pond):
        pond.do("use Warty Malicious")
        next_round(pond)
        assert "last round" in refused(pond, "use Warty Malicious")
        next_round(pond)
        pond.do("use Warty Malicious")


def test_a_monster_that_speaks_of_its_own_kind_does_not_mean_the_heroes():
    sheet = "stamina=30 ancestry=Human level=1"
    rally = "Each human in the encounter regains 5 Stamina."
    fight = play(
        "draw-steel",
        *(f"add Ash pc {sheet}", f"add Squire side=heroes {sheet}", f"add Thug {sheet}"),
        f'ability Thug Rally roll=no effect="{rally}"',
        *("damage Ash,Squire,Thug 10", "use Thug Rally"),
    )
    assert [fight[it].stats["stamina"] for it in ("Ash", "Squire", "Thug")] == [20, 20, 25]


def test_a_stance_from_a_monsters_own_list_is_free_and_lasts_for_the_round(fight):
    guard = "Warty has damage immunity 3. Additionally, he gains an edge on strikes."
    stances = listing(
        {"type": "feature", "name": "Hunker", "effects": [{"effect": guard}]},
        name="Poses",
        featureblock_type="Warty Feature",
        flavor="At the start of each round, Warty chooses one of these.",
    )
    bring(fight, stances)
    do(fight, "add Warty stamina=30", "start order=Warty,Ash,Troll,Wren,Newt", "use Warty Hunker")
    do(fight, "damage Warty 5")
    assert fight["Warty"].stats["stamina"] == 28
    assert "Hunker" not in fight["Troll"].card.abilities
    next_round(fight)
    do(fight, "damage Warty 5")
    assert fight["Warty"].stats["stamina"] == 23
