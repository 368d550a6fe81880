"""A party's heroes are as the last fight played left them, wherever they are looked at."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import do

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.engine.state.questions import Refused
from saveends.games import game_names
from saveends.store import DamagedFight, Store, restore_backup
from saveends.store.database import FILE_NAME


@pytest.fixture
def party(store):
    party = store.add_party("draw-steel", "Wardens")
    do(party, "add Ash stamina=30 recoveries=4", "add Wren stamina=20")
    return party


@pytest.fixture
def prepare(store, party):
    def prepare(name, *lines):
        fight = store.add(Encounter("draw-steel"), name)
        fight.take_party(party)
        do(fight, "add Troll stamina=80", *lines)
        return fight

    return prepare


START = "start order=Troll"


def heroes(fight):
    fight.refresh()
    return {it.name: "dead" if it.dead else it.gauge for it in fight if it.kind == "pc"}


def ash(fight):
    return heroes(fight)["Ash"]


class TestTheLastFightPlayed:
    def test_a_fight_prepared_earlier_takes_the_heroes_as_they_stand_and_says_where_from(
        self, prepare
    ):
        ford = prepare("Ford")
        prepare("Bridge", START, "damage Ash 12", "tokens 2", "finish")
        assert (ash(ford), ford.status["Hero tokens"]) == ("18/30", "2")
        assert str(ford.party.origin) == 'From Wardens, as "Bridge" left them.'
        assert 'as "Bridge" left them' in str(ford.do(START))
        assert [it.command for it in ford.log(-2)] == ["party", START]

    def test_looking_writes_nothing(self, store, party, prepare):
        ford = prepare("Ford")
        prepare("Bridge", START, "damage Ash 12")
        before = store.database.connection.total_changes
        assert ash(store.open(ford.id)) == ash(party) == "18/30"
        assert store.database.connection.total_changes == before

    def test_preparing_a_fight_or_tidying_an_old_one_is_not_playing(self, party, prepare):
        old = prepare("Old", START, "damage Ash 1", "finish")
        prepare("Bridge", START, "damage Ash 9", "finish")
        prepare("Ford", "damage Ash 5")
        do(old, "heal Ash 1", "undo 2", "redo")
        assert (ash(party), party.party.source.name) == ("20/30", "Bridge")

    def test_what_is_done_just_after_the_finish_counts(self, party, prepare):
        prepare("Bridge", START, "damage Ash 12", "finish", "recovery Ash")
        assert ash(party) == "28/30"

    def test_undo_after_finishing_reaches_the_party_and_the_next_fight(self, party, prepare):
        bridge = prepare("Bridge", START, "damage Ash 12", "finish")
        ford = prepare("Ford")
        bridge.undo(2)
        assert ash(party) == ash(ford) == "30/30"
        bridge.redo(2)
        assert ash(party) == ash(ford) == "18/30"

    def test_a_fight_undone_to_before_its_start_was_never_played(self, party, prepare):
        bridge = prepare("Bridge", "damage Ash 3", START)
        bridge.undo()
        assert ash(party) == "30/30"

    def test_a_fight_under_way_gives_them_as_if_it_finished(self, party, prepare):
        prepare("Bridge", START, "damage Ash 2", "apply dazed Ash", "apply grabbed Wren from=Troll")
        party.refresh()
        assert [(it.gauge, it.chips) for it in party] == [("28/30", []), ("20/20", [])]
        assert "not finished" in str(party.party.origin)

    def test_of_two_unfinished_fights_the_one_played_on_wins_and_says_so(self, party, prepare):
        bridge = prepare("Bridge", START, "damage Ash 2")
        prepare("Ford", START, "damage Ash 10")
        assert (ash(bridge), ash(party)) == ("28/30", "18/30")
        assert '"Ford"' in str(bridge.party.moved_on)
        assert "Wardens now" in str(bridge.do("damage Wren 1"))
        assert heroes(party) == {"Ash": "28/30", "Wren": "19/20"}
        bridge.undo()
        assert ash(party) == "18/30"

    def test_a_fight_under_way_takes_the_partys_changes_when_asked(self, store, party, prepare):
        bridge = prepare("Bridge", START, "damage Ash 2", "apply dazed Ash")
        party.do("set Ash speed=7")
        store.bring_party(bridge)
        it = bridge["Ash"]
        assert (it.gauge, it.stats["speed"], it.conditions) == ("28/30", 7, {"dazed"})

    def test_a_paused_fight_keeps_what_was_done_to_the_party_meanwhile(self, store, party, prepare):
        bridge = prepare("Bridge", START, "damage Ash 2", "apply dazed Ash", "damage Ash 5")
        do(party, "set Ash max-stamina=40 stamina=33", "add Pip stamina=10")
        assert ash(bridge) == "33/40" and not bridge.is_left_behind
        assert "Wardens now" not in str(bridge.do("damage Ash 1"))
        assert heroes(party) == {"Ash": "32/40", "Wren": "20/20", "Pip": "10/10"}
        do(bridge, "undo", "undo")
        assert (bridge["Ash"].gauge, bridge["Ash"].conditions) == ("38/40", {"dazed"})
        assert store.open(bridge.id).snapshot() == bridge.snapshot()

    def test_undoing_a_finish_keeps_the_partys_later_changes(self, party, prepare):
        bridge = prepare("Bridge", START, "damage Ash 2", "finish")
        do(party, "respite", "set Ash speed=7")
        do(bridge, "undo", "damage Troll 1", "finish")
        assert (ash(party), party["Ash"].stats["speed"]) == ("30/30", 7)

    def test_starting_an_old_fight_again_says_that_the_party_is_now_its(self, party, prepare):
        old = prepare("Old", START, "finish")
        prepare("Bridge", START, "damage Ash 9", "finish")
        assert "Wardens now" in str(old.do(START))

    def test_a_copy_counts_only_once_it_is_played(self, store, party, prepare):
        old = prepare("Old", START, "damage Ash 1")
        prepare("Bridge", START, "damage Ash 9", "finish")
        copy = store.copy(old.id)
        assert ash(party) == "20/30"
        copy.do("damage Ash 1")
        assert ash(party) == "28/30"

    def test_a_copy_of_a_prepared_fight_follows_the_party_too(self, store, party, prepare):
        copy = store.copy(prepare("Ford").id)
        party.do("damage Ash 4")
        assert ash(copy) == "26/30"

    def test_deleting_forgets_an_unfinished_fight_but_not_a_finished_one(
        self, store, party, prepare
    ):
        bridge = prepare("Bridge", START, "damage Ash 9", "finish")
        trial = prepare("Trial", START, "damage Ash 9")
        for fight in (bridge, trial):
            store.delete(fight.id)
        assert ash(party) == "21/30"
        assert "deleted" in str(party.party.origin)
        store.restore(trial.id)
        assert ash(party) == "12/30"

    def test_two_parties_keep_heroes_of_one_name_apart(self, store, party, prepare):
        other = store.add_party("draw-steel", "Others")
        other.do("add Ash stamina=50")
        prepare("Bridge", START, "damage Ash 9")
        assert (ash(party), ash(other)) == ("21/30", "50/50")


class TestBetweenFights:
    def test_a_respite_needs_no_fight_and_undo_takes_it_back(self, party, prepare):
        bridge, ford = prepare("Bridge", START, "damage Ash 12", "finish"), prepare("Ford")
        party.do("respite")
        assert (ash(party), ash(ford), ash(bridge)) == ("30/30", "30/30", "18/30")
        party.undo()
        assert ash(party) == ash(ford) == "18/30"
        bridge.undo(2)
        assert ash(party) == "30/30"

    def test_homebrew_that_was_edited_in_a_fight_goes_on_with_the_party(self, party, prepare):
        party.add_rules('[wet]\nsummary = "Damp."')
        ford, bridge = prepare("Ford"), prepare("Bridge", START)
        bridge.add_rules('[wet]\nsummary = "Damp."\n[muddy]\nsummary = "Caked."')
        do(bridge, "finish", "apply muddy Ash until=removed")
        for fight in (party, ford):
            fight.do("damage Ash 1")
            assert fight["Ash"].conditions == {"muddy"}

    def test_a_party_never_starts_and_holds_only_heroes(self, party):
        for line, why in (("start", "is a party"), ("add Ogre npc", "only heroes")):
            with pytest.raises(InvalidCommand, match=why):
                party.do(line)
        assert list(heroes(party)) == ["Ash", "Wren"]

    def test_a_party_is_no_fight_in_any_list(self, store, party):
        assert (store.fights(), [it.name for it in store.parties()]) == ([], ["Wardens"])
        with pytest.raises(InvalidCommand, match="already a party"):
            store.add(Encounter("l5r"), "wardens")

    def test_the_fights_of_a_deleted_party_keep_their_heroes_until_it_is_back(
        self, store, party, prepare
    ):
        ford = prepare("Ford")
        party.do("damage Ash 4")
        store.delete(party.id)
        assert (ash(ford), ford.party) == ("30/30", None)
        store.restore(party.id)
        assert ash(ford) == "26/30"

    @pytest.mark.parametrize("game", game_names())
    def test_every_game_has_them(self, store, game):
        party = store.add_party(game)
        party.do("add Ash")
        first, second = (store.add(Encounter(game)) for _ in range(2))
        for fight in (first, second):
            fight.take_party(party)
        do(first, "add Rat", "start order=Ash,Rat", "set Ash speed=9", "finish")
        second.refresh()
        assert second["Ash"].sheet["speed"] == 9


class TestWhoIsInIt:
    def test_a_dead_hero_stays_in_the_party_and_out_of_its_fights_until_revived(
        self, party, prepare
    ):
        ford = prepare("Ford")
        prepare("Bridge", START, "damage Wren 99", "dismiss Wren", "finish")
        assert (heroes(party)["Wren"], list(heroes(ford))) == ("dead", ["Ash"])
        assert "Wren has died" in str(ford.do("add Eel"))
        party.do("revive Wren")
        assert heroes(ford)["Wren"] == "1/20"

    def test_a_death_reaches_an_older_fight_that_takes_the_party(self, store, party, prepare):
        old = prepare("Old", START)
        prepare("Bridge", START, "damage Wren 99", "finish")
        store.bring_party(old)
        assert (party.party.source.name, heroes(party)["Wren"]) == ("Old", "dead")

    def test_a_hero_who_misses_a_fight_is_as_the_one_before_left_them(self, party, prepare):
        ford = prepare("Ford", "dismiss Wren")
        prepare("Bridge", START, "damage Wren 5", "finish")
        do(ford, START, "damage Ash 1", "finish")
        assert (list(heroes(ford)), heroes(party)) == (["Ash"], {"Ash": "29/30", "Wren": "15/20"})

    def test_a_hero_who_flees_keeps_their_wounds(self, party, prepare):
        prepare("Bridge", START, "damage Wren 5", "dismiss Wren", "finish")
        assert heroes(party)["Wren"] == "15/20"

    def test_an_absent_hero_who_is_added_by_name_is_the_partys(self, party, prepare):
        party.do("damage Wren 5")
        assert heroes(prepare("Ford", "dismiss Wren", "add Wren pc"))["Wren"] == "15/20"

    def test_an_effect_timed_on_a_hero_whose_name_a_foe_has_still_ends(self, party, prepare):
        ford = prepare("Ford")
        do(party, "add Troll", "apply slowed Wren until=end:Troll")
        do(ford, START, "end")
        assert not ford["Wren"].conditions

    def test_a_hero_added_by_name_is_not_held_by_one_who_has_let_go(self, party, prepare):
        party.do("apply grabbed Wren from=Ash force")
        assert not prepare("Ford", "dismiss Wren", "add Wren pc")["Wren"].conditions

    def test_a_foes_hold_is_not_taken_for_the_partys_effect_of_that_name(self, store):
        party = store.add_party("dnd5e")
        do(party, "add Wren", "apply grappled Wren from=Troll force")
        fight = store.add(Encounter("dnd5e"))
        do(fight, "add Wren pc", "add Troll", "apply grappled Wren from=Troll")
        fight.take_party(party)
        held, holding = (fight._fight.creatures.peek(it).effects for it in ("Wren", "Troll"))
        assert [it.id for it in held if it.linked] == [it.id for it in holding] == [1]

    def test_an_aura_that_a_hero_loses_between_evenings_is_emptied(self, party, prepare):
        party.do('trait Ash Glare "Any enemy within 2 squares of Ash takes a bane on strikes."')
        bridge = prepare("Bridge", START, "enter Troll Glare")
        party.do("trait Ash Glare")
        bridge.refresh()
        assert not bridge["Troll"].chips

    def test_an_effect_that_is_timed_on_a_hero_who_comes_back_still_ends(self, party, prepare):
        bridge = prepare("Bridge", "apply slowed Troll until=start:Wren", "dismiss Wren")
        bridge.take_party(party)
        bridge.do("start order=Wren")
        assert not bridge["Troll"].conditions

    def test_a_spell_does_not_outlast_the_casting_that_the_party_replaces(self, store):
        party, fight = store.add_party("dnd5e"), store.add(Encounter("dnd5e"))
        do(party, "add Wren", "cast Wren bless Wren")
        do(fight, "add Wren pc", "add Troll", "cast Wren bless Troll")
        fight.take_party(party)
        fight.do("remove concentration Wren")
        assert not fight["Troll"].conditions

    def test_a_new_hero_joins_when_the_fight_is_played_unless_dismissed(self, party, prepare):
        ford, bridge = prepare("Ford"), prepare("Bridge", "add Odo pc", "add Guest pc")
        assert list(heroes(party)) == ["Ash", "Wren"]
        do(bridge, START, "dismiss Guest")
        assert list(heroes(party)) == list(heroes(ford)) == ["Ash", "Wren", "Odo"]

    def test_a_hero_dismissed_from_the_party_leaves_its_prepared_fights(self, party, prepare):
        prepare("Bridge", START, "finish")
        ford = prepare("Ford")
        party.do("dismiss Wren")
        assert list(heroes(party)) == list(heroes(ford)) == ["Ash"]

    def test_a_foe_is_never_overwritten_by_a_hero_of_its_name(self, party, prepare):
        ford = prepare("Ford")
        party.do("add Troll stamina=5")
        assert "Troll" in str(ford.do("add Eel")) and ford["Troll"].gauge == "80/80"

    def test_taking_another_party_before_the_fight_swaps_them(self, store, prepare):
        other, ford = store.add_party("draw-steel", "Others"), prepare("Ford")
        other.do("add Odo")
        ford.take_party(other)
        assert list(heroes(ford)) == ["Odo"]
        ford.undo()
        assert (list(heroes(ford)), ford.party.name) == (["Ash", "Wren"], "Wardens")


class TestWhatWasPrepared:
    def test_it_outlasts_the_partys_changes(self, party, prepare):
        ford = prepare("Ford", "apply slowed Ash", "set Ash speed=9", "order Troll,Wren")
        for line in ("damage Ash 4", "apply weakened Ash", "remove weakened Ash", "damage Ash 1"):
            party.do(line)
            ford.do("add Eel count=1")
        it = ford["Ash"]
        assert (it.gauge, it.conditions, it.sheet["speed"]) == ("25/30", {"slowed"}, 9)
        assert [it.name for it in ford.order][:3] == ["Troll", "Wren", "Ash"]

    def test_a_raised_maximum_keeps_the_partys_wounds(self, party, prepare):
        ford = prepare("Ford", "set Ash max-stamina=39 stamina=39")
        party.do("damage Ash 10")
        assert ash(ford) == "29/39"

    def test_a_maximum_raised_in_the_party_keeps_the_wounds_given_here(self, party, prepare):
        ford = prepare("Ford", "damage Ash 5")
        party.do("set Ash max-stamina=39 stamina=39")
        assert ash(ford) == "34/39"

    def test_a_refused_command_or_a_preview_leaves_the_heroes_as_they_stand(self, party, prepare):
        ford = prepare("Ford", "apply frightened Ash")
        party.do("damage Ash 4")
        ford.refresh()
        steps = ford.steps
        with pytest.raises(Refused):
            ford.do("next")
        with pytest.raises(Refused):
            ford.redo()
        ford.preview("retake from=Troll")
        assert (ford["Ash"].gauge, ford.steps) == ("26/30", steps)

    def test_an_export_holds_the_heroes_as_they_are_shown(self, store, party, prepare):
        ford = prepare("Ford")
        party.do("damage Ash 4")
        assert Encounter.from_json(store.export(ford.id))["Ash"].gauge == "26/30"

    def test_a_hold_between_two_heroes_stays_whole(self, party, prepare):
        ford = prepare("Ford", "apply dazed Troll")
        party.do("apply grabbed Wren from=Ash")
        ford.do("remove grabbed Wren")
        assert [it.chips for it in ford if it.kind == "pc"] == [[], []]


class TestFightsFromBeforeAnyParty:
    def test_bringing_their_heroes_makes_a_party_of_them(self, store, fight):
        do(fight, START, "damage Ash 5")
        ford = store.add(Encounter("draw-steel"), "Ford")
        store.bring_party(ford)
        do(fight, "damage Ash 5", "finish")
        assert (ash(ford), ford.party.name, fight.party) == ("20/30", "Ash's party", ford.party)

    def test_they_keep_the_order_that_they_were_added_in(self, store, fight):
        fight.do("add Bo pc")
        ford = store.add(Encounter("draw-steel"))
        store.bring_party(ford, fight)
        assert list(heroes(ford)) == ["Ash", "Wren", "Bo"]

    def test_the_last_heroes_are_those_last_played_not_last_touched(self, store, fight):
        do(fight, START, "damage Ash 5", "finish")
        old = store.add(Encounter("draw-steel"), "Only prepared")
        old.do("add Odo pc")
        assert store.last_heroes("draw-steel").name == "Bridge"

    def test_a_table_that_never_starts_its_fights_still_carries_wounds_on(self, store, fight):
        for name in ("Ford", "Weir"):
            fight.do("damage Ash 5")
            fight = store.add(Encounter("draw-steel"), name)
            store.bring_party(fight)
        assert ash(fight) == "20/30"

    def test_a_named_fight_gives_its_own_heroes(self, store, prepare):
        old = prepare("Old", START, "damage Ash 1", "finish")
        prepare("Bridge", START, "damage Ash 9", "finish")
        ford = store.add(Encounter("draw-steel"), "Ford")
        assert '"Old"' in str(store.bring_party(ford, old))
        assert ash(ford) == "29/30"

    def test_the_first_releases_saves_give_a_party(self, tmp_path):
        sample = Path(__file__).with_name("samples") / "format-1.sqlite3"
        shutil.copy(sample, tmp_path / FILE_NAME)
        with Store(tmp_path) as store:
            listed = {it.id: it.phase for it in store.fights()}
            assert listed == {number: store.open(number).phase for number in listed}
            old = store.last_heroes("draw-steel")
            fight = store.add(Encounter("draw-steel"))
            store.bring_party(fight)
            assert heroes(fight) == {k: it for k, it in heroes(old).items() if it != "dead"} != {}


def test_a_finished_fight_is_listed_so_before_it_is_migrated(store, fight):
    do(fight, START, "finish")
    sql = "UPDATE records SET json = json_remove(CAST(json AS TEXT), '$.finished', '$.turns')"
    store.database.run(f"{sql} WHERE shelf = 'scene'")
    store.database.run("UPDATE fights SET format = 1")
    assert [it.phase for it in store.fights()] == ["finished"]


def test_a_backup_holds_the_parties_as_they_stood(store, party, prepare, tmp_path):
    ford, bridge = prepare("Ford"), prepare("Bridge", START, "damage Ash 9")
    store.back_up(tmp_path / "kept.backup")
    do(bridge, "finish")
    party.do("respite")
    restore_backup(tmp_path / "kept.backup", tmp_path)
    assert ash(party) == ash(ford) == "21/30"


def test_a_damaged_fight_is_named_and_the_prepared_one_still_opens(store, party, prepare):
    ford, bridge = prepare("Ford"), prepare("Bridge", START, "damage Ash 9")
    store.database.run(
        "UPDATE records SET json = '{' WHERE fight = ? AND shelf = 'roster'", bridge.id
    )
    assert '"Bridge" cannot be read' in str(store.open(ford.id).party_trouble)
    with pytest.raises(DamagedFight):
        store.open(party.id).do("respite")
    store.delete(bridge.id)
    assert store.open(party.id).do("respite")


MOVES = st.tuples(
    st.integers(0, 2),
    st.sampled_from(
        [
            *("start order=Troll", "finish", "undo", "redo", "respite", "damage Ash 7"),
            *("damage Wren 99", "revive Wren", "dismiss Wren", "add Wren pc", "add Odo pc"),
            *("apply grabbed Wren from=Ash", "apply dazed Ash until=end:Wren", "undo 2"),
        ]
    ),
)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(MOVES, min_size=6, max_size=16))
def test_whatever_is_done_each_fight_reopens_and_exports_as_it_is_shown(tmp_path_factory, moves):
    with Store(tmp_path_factory.mktemp("saves")) as store:
        store.database.run("PRAGMA synchronous = OFF")
        party = store.add_party("draw-steel")
        do(party, "add Ash stamina=30", "add Wren stamina=20")
        fights = [party, *(store.add(Encounter("draw-steel")) for _ in range(2))]
        for fight in fights[1:]:
            fight.do("add Troll")
            fight.take_party(party)
        for place, line in moves:
            try:
                fights[place].do(line)
            except (InvalidCommand, Refused):
                continue
        untouched = store.add(Encounter("draw-steel"))
        untouched.take_party(party)
        assert heroes(untouched) == {k: it for k, it in heroes(party).items() if it != "dead"}
        for fight in fights:
            fight.refresh()
            assert store.open(fight.id).snapshot() == fight.snapshot()
            assert fight.party_trouble is None
            Encounter.from_json(fight.to_json())
