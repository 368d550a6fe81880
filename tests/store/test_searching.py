"""Searching the library, by words and by each game's own filters."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import form_of
from saveends.engine.state.records import Block
from saveends.games import game_names, load_game
from saveends.importers import import_data
from saveends.views.catalogue import Catalogue
from saveends.views.display import display_of


def monster(name, level, role, ancestry, **more):
    fields = {"level": str(level), "role": role, "ancestry": ancestry, **more}
    return Block(name, fields, level=str(level))


POND = [
    monster("Toad Rider", 1, "Horde Harrier", "Humanoid, Toad"),
    monster("Toad", 10, "Solo", "Beast, Toad", ev="144"),
    monster("Bog Croaker", 2, "Elite Brute", "Toad"),
    monster("Élan Newt", 2, "Minion Brute", "Beast", kind="minion"),
    Block("Toad Malice", shared_by="Toad"),
]


@pytest.fixture
def library(store):
    library = store.library("draw-steel")
    library.keep(POND)
    return library


def names(found):
    return [it.name for it in found.blocks]


@pytest.mark.parametrize(
    "words, filters, expected",
    [
        ("", {}, ["Toad Rider", "Bog Croaker", "Élan Newt", "Toad"]),
        ("TOAD", {}, ["Toad", "Toad Rider", "Bog Croaker"]),
        ("rid toa", {}, ["Toad Rider"]),
        ("elan", {}, ["Élan Newt"]),
        ("beast brute", {}, ["Élan Newt"]),
        ("%", {}, []),
        ("", {"level": 1}, ["Toad Rider"]),
        ("", {"level": "2-10", "kind": "toad"}, ["Bog Croaker", "Toad"]),
        ("", {"Role": "harrier, solo"}, ["Toad Rider", "Toad"]),
        ("bog", {"organization": "minion"}, []),
    ],
)
def test_words_and_filters_narrow_it_with_the_best_fit_first(library, words, filters, expected):
    assert names(library.search(words, **filters)) == expected


def test_it_offers_the_values_that_it_has_and_names_a_filter_that_it_has_not(library):
    filters = library.search("newt").filters
    assert (filters["Level"], filters["Kind"]) == (["1", "2", "10"], ["Beast", "Humanoid", "Toad"])
    with pytest.raises(InvalidCommand, match="level"):
        library.search(levle=1)


def test_a_listing_has_a_summary_and_how_many_usually_come(library):
    (toad,), (newt,) = library.search(level=10).blocks, library.search("newt").blocks
    assert (toad.summary, toad.count, newt.count) == ("Level 10 · Solo · EV 144", 1, 4)


def test_a_search_sees_every_change_at_once(library, fight):
    import_data(fight, b"name,kind\nEel,npc", "pond.csv")
    library.forget("Toad")
    assert (names(library.search("eel")), library.search("toad").total) == (["Eel"], 2)
    fight.undo()
    library.bring_back("Toad")
    assert (names(library.search("eel")), library.search("toad").total) == ([], 3)


def test_a_stat_block_is_read_without_joining_any_fight(library):
    (toad,) = library.scratch_fight(library.key_of("bog"))
    assert "Role Elite Brute" in map(str, toad.card.facts)


@pytest.mark.parametrize("name", game_names())
def test_each_games_filters_are_fields_of_its_sheet(name):
    game = load_game(name)
    fields = {it.field for it in display_of(game).library.filters.values()}
    assert fields and fields <= form_of(game.creature).fields.keys()


def test_a_printed_gamma_world_block_has_its_role_and_kind(store):
    text = (
        "Rust Crow  Level 3 Elite Lurker (Leader)\nSmall terrestrial beast (robot)  XP 300\n"
        "HP 40\nAC 17, Fortitude 15, Reflex 16, Will 14\n"
    )
    fight = store.open(store.add_party("gamma-world").id)
    import_data(fight, text.encode(), "crow.txt")
    found = fight.library.search(role="leader", rank="elite", kind="robot")
    assert (names(found), len(fight)) == (["Rust Crow"], 0)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=8), st.text(max_size=8), st.integers(0, 5))
def test_any_search_gives_pages_of_one_list(words, level, split):
    catalogue = Catalogue(load_game("draw-steel"), POND)
    whole, *pages = (
        catalogue.search(words, {"level": level}, start, limit).blocks
        for start, limit in ((0, 9), (0, split), (split, 9))
    )
    assert whole == pages[0] + pages[1]
