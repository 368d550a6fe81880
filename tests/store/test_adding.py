"""What `add` takes from the library, and what it says when that is not what was asked."""

import json

import pytest
from kit import do

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.importers import import_data


def shade(stamina=4, damage=2):
    chill = {"name": "Chill", "usage": "Main action", "effects": [{"effect": f"{damage} frost."}]}
    return json.dumps({"name": "Shade", "level": 1, "stamina": stamina, "features": [chill]})


def bring_in(fight, name, text):
    return str(import_data(fight, text.encode(), name))


@pytest.fixture
def new(store):
    return lambda game="draw-steel": store.add(Encounter(game))


class TestANameOnTheOtherSide:
    @pytest.mark.parametrize("elsewhere", [True, False])
    def test_a_hero_does_not_get_a_monsters_block_unless_asked(self, fight, new, elsewhere):
        bring_in(new() if elsewhere else fight, "shade.json", shade())
        (assumed,) = fight.do("add Shade pc").assumptions
        assert fight["Shade"].gauge == ""
        fight.retake(assumed.flips[0])
        assert (fight["Shade"].gauge, fight["Shade"].kind) == ("4/4", "pc")

    def test_a_foe_does_not_get_a_heros_sheet(self, fight, new):
        fight.library.keep([fight["Ash"].as_block()])
        other = new()
        assert "not the hero" in str(other.do("add Ash npc"))
        assert (other["Ash"].gauge, other["Ash"].side) == ("", "foes")

    def test_a_row_with_no_kind_can_be_a_hero_where_it_was_imported(self, fight):
        bring_in(fight, "sheet.csv", "name,stamina\nOdo,21")
        fight.do("add Odo pc")
        assert fight["Odo"].gauge == "21/21"


class TestRosters:
    @pytest.mark.parametrize(
        "name, text, side",
        [
            ("Our Party.csv", "name,stamina\nOdo,21", "heroes"),
            ("friday.csv", "name,player\nOdo,Sam", "heroes"),
            ("friday.csv", "name,recoveries\nOdo,8", "heroes"),
            ("raiding-party.csv", "name,stamina\nOdo,21", "foes"),
            ("npcs.csv", "name,stamina\nOdo,21", "foes"),
        ],
    )
    def test_one_with_no_kind_column_says_what_it_is_taken_for(self, new, name, text, side):
        fight = new()
        assert f"taken for {side}" in bring_in(fight, name, text)
        fight.do(f'add "{name}"')
        assert fight["Odo"].side == side

    def test_one_taken_for_foes_can_be_taken_again_as_heroes(self, fight):
        bring_in(fight, "sheet.csv", "name,stamina\nOdo,21")
        fight.retake(fight.do("add sheet.csv").assumptions[0].flips[0])
        assert fight["Odo"].is_hero

    @pytest.mark.parametrize(
        "game, heads, gauge",
        [
            ("draw-steel", "Stamina,Current Stamina", "12/30"),
            ("draw-steel", "Max Stamina,Stamina (current)", "12/30"),
            ("draw-steel", "maxStamina,currentStamina", "12/30"),
            ("gamma-world", "HP,Current HP", "12/30"),
            ("glass-empires", "Max HP,Curr. HP", "12/30"),
        ],
    )
    def test_a_column_of_current_health_is_read(self, new, game, heads, gauge):
        fight = new(game)
        assert "Left out" not in bring_in(fight, "a.csv", f"Name,Kind,{heads}\nOdo,pc,30,12")
        fight.do("add Odo")
        assert fight["Odo"].gauge == gauge

    def test_a_member_that_has_left_the_library_is_named_and_left_out(self, fight, new):
        bring_in(fight, "a.csv", "name,kind\nOdo,pc\nSable,pc")
        fight.library.forget("Odo")
        other = new()
        assert "no longer in the library: Odo" in str(other.do("add a.csv"))
        assert [it.name for it in other] == ["Sable"]
        fight.library.forget("Sable")
        with pytest.raises(InvalidCommand, match="no longer has Odo and Sable"):
            new().do("add a.csv")

    def test_its_heroes_who_are_here_already_are_passed_over(self, fight):
        bring_in(fight, "a.csv", "name,kind\nAsh,pc\nEel,npc")
        assert "Here already: Ash" in str(fight.do("add a.csv")) and "Eel" in fight

    def test_imported_again_it_updates_a_hero_who_keeps_their_wounds(self, fight):
        do(fight, "damage Ash 10", "set Ash recoveries=1")
        for stamina, recoveries, gauge, left in ((30, 4, "20/30", 1), (39, 6, "29/39", 3)):
            bring_in(fight, "a.csv", f"name,kind,stamina,recoveries\nAsh,pc,{stamina},{recoveries}")
            assert (fight["Ash"].gauge, fight["Ash"].stats["recoveries"]) == (gauge, left)


class TestACorrectedMonster:
    def test_a_fight_that_had_it_adds_the_new_one_and_says_so(self, fight, new):
        bring_in(fight, "shade.json", shade())
        fight.do("add Shade")
        bring_in(new(), "shade.json", shade(stamina=40, damage=5))
        said = str(fight.do("add Shade"))
        assert "has changed" in said and "abilities or traits of Shade" in said
        assert (fight["Shade"].gauge, fight["Shade2"].gauge) == ("4/4", "40/40")
        assert "has changed" not in str(fight.do("add Shade"))

    def test_one_that_was_forgotten_is_still_the_fights_own(self, fight):
        bring_in(fight, "shade.json", shade())
        fight.library.forget("Shade")
        fight.do("add Shade")
        assert fight["Shade"].gauge == "4/4"


class TestKeeping:
    def test_creatures_from_a_block_make_no_twin_of_it(self, fight):
        bring_in(fight, "shade.json", shade())
        fight.do("add Shade count=2")
        library, before = fight.library, dict(fight.library)
        assert library.keep(library.to_keep([fight["Shade1"], fight["Shade2"]])) == []
        assert dict(library) == before

    def test_a_changed_one_takes_its_blocks_place(self, fight):
        bring_in(fight, "shade.json", shade())
        do(fight, "add Shade count=2", "set Shade2 max-stamina=9")
        library = fight.library
        assert library.keep(library.to_keep([fight["Shade2"]])) == list(library)
