"""Who travels with a party besides its heroes, and what a new party starts with."""

import pytest
from kit import do

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter

ASH = "add Ash pc stamina=30 recoveries=8 resource=focus"
MULE = "add Mule companion stamina=20 recoveries=6"


def fight_of(store, party=None, *lines):
    fight = store.add(Encounter("draw-steel"))
    if party:
        fight.take_party(party)
    do(fight, *lines)
    return fight


def gauges(fight):
    fight.refresh()
    return {it.name: it.gauge for it in fight}


class TestCompanions:
    def test_one_takes_its_wounds_to_the_next_fight_and_a_passing_ally_stays_behind(self, store):
        party = store.add_party("draw-steel")
        party.do(ASH)
        allies = MULE, "add Guard side=heroes stamina=9"
        fight_of(store, party, *allies, "start order=Ash", "damage Mule 7", "finish")
        second = fight_of(store, party)
        assert gauges(second) == {"Ash": "30/30", "Mule": "13/20"}
        assert (second["Mule"].kind, second["Mule"].side) == ("npc", "heroes")

    def test_one_is_added_rested_and_dismissed_in_the_party(self, store):
        party = store.add_party("draw-steel")
        do(party, ASH, MULE, "damage Mule 7")
        prepared = fight_of(store, party)
        party.do("respite")
        assert gauges(prepared)["Mule"] == "20/20"
        party.do("dismiss Mule")
        assert "Mule" not in gauges(prepared)
        with pytest.raises(InvalidCommand, match="only heroes"):
            party.do("add Guard npc side=heroes")

    def test_it_earns_the_director_no_malice(self, store):
        fight = fight_of(store, None, ASH, MULE, "start order=Ash")
        assert fight.status["Malice"] == "2"

    def test_a_retainer_on_the_heroes_side_is_one(self, store):
        lines = ('add Squire role="Defender Retainer" side=heroes', 'add Spy role="Retainer"')
        fight = fight_of(store, None, *lines)
        assert [it.is_of_the_party for it in fight] == [True, False]


class TestHeroTokens:
    def test_each_hero_with_a_sheet_brings_one(self, store):
        party = store.add_party("draw-steel")
        do(party, ASH, "add Wren resource=wrath", MULE)
        assert fight_of(store, party).status["Hero tokens"] == "2"

    def test_a_party_made_of_a_prepared_fight_has_them_there_too(self, store):
        fight = fight_of(store, None, ASH)
        store.add_party("draw-steel", fight=fight)
        assert fight.status["Hero tokens"] == "1"

    def test_a_number_that_the_table_has_set_stands(self, store):
        fight = fight_of(store, None, ASH, "tokens 3")
        assert store.add_party("draw-steel", fight=fight).status["Hero tokens"] == "3"

    def test_those_that_were_spent_do_not_come_back(self, store):
        party = store.add_party("draw-steel")
        party.do(ASH)
        fight_of(store, party, "start order=Ash", "tokens -1", "finish")
        party.do("respite")
        assert "Hero tokens" not in fight_of(store, party).status

    def test_a_party_of_names_has_none_to_be_asked_about(self, store):
        party = store.add_party("draw-steel")
        party.do("add Kira")
        assert "Hero tokens" not in party.status
