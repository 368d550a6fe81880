"""A card is the whole stat block, and offers only what its bearer can do."""

import json
from contextlib import suppress

import pytest
from kit import do, play, refused, state
from mayhem import attempt, briefly, every_game, mayhem_in, seeds

from saveends import Encounter
from saveends.basics.forms import form_of
from saveends.engine.state.questions import NeedsInput, Refused
from saveends.games import game_names, load_game
from saveends.script import run_line
from saveends.views.audience import ROOM, Audience
from saveends.views.display import display_of

HERON = {
    "name": "Iron Heron",
    "level": 3,
    "roles": ["Elite Harrier"],
    "ancestry": ["Construct"],
    "ev": "20",
    "stamina": 60,
    "speed": 7,
    "movement": "Fly",
    "size": "1L",
    "stability": 1,
    "free_strike": 4,
    "might": 2,
    "agility": -1,
    "reason": 0,
    "intuition": 0,
    "presence": 1,
    "immunities": ["Poison 3"],
    "weaknesses": ["Lightning 2"],
    "with_captain": "+1 to speed",
    "features": [
        {
            "name": "Spear Bill",
            "ability_type": "Signature Ability",
            "usage": "Main action",
            "keywords": ["Charge", "Melee"],
            "distance": "Melee 2",
            "target": "One creature",
            "effects": [
                {"roll": "Power Roll + 2", "tier1": "4 damage", "tier2": "6", "tier3": "9; prone"},
                {"name": "Effect", "effect": "The heron wades off."},
            ],
        },
        {
            "name": "Clatter",
            "usage": "Triggered action",
            "cost": "30 Malice",
            "trigger": "A fish jumps.",
            "effects": [{"roll": "2d10 + 1", "tier1": "1", "tier2": "2", "tier3": "3"}],
        },
        {"name": "Rusty", "effects": [{"effect": "It squeaks."}]},
    ],
}


@pytest.fixture
def marsh(tmp_path):
    (tmp_path / "heron.json").write_text(json.dumps(HERON), encoding="utf-8")
    fight = play("draw-steel", "add Ash pc stamina=20")
    run_line(fight, "import heron.json", tmp_path)
    do(fight, 'add "Iron Heron"')
    return fight


def facts(creature):
    return {it.label: it.text for it in creature.card.facts}


def test_the_facts_are_the_head_of_the_stat_block_as_it_stands(marsh):
    do(marsh, "apply slowed Iron")
    assert " | ".join(map(str, marsh["Iron"].card.facts)) == (
        "Level 3 | Role Elite Harrier | Ancestry Construct | EV 20 | Size 1L | Speed 2"
        " | Movement Fly | Stability 1 | Free Strike 4 | Might +2 | Agility -1 | Reason +0"
        " | Intuition +0 | Presence +1 | Immunity poison 3 | Weakness lightning 2"
        " | With Captain +1 to speed"
    )
    assert [it.name for it in marsh["Iron"].card.traits] == ["Rusty"]


def test_an_ability_has_all_that_is_printed(marsh):
    bill, clatter, *_ = marsh["Iron"].card.abilities.values()
    assert str(bill).split("\n") == [
        "main action, Signature Ability, Charge, Melee, Melee 2; One creature, 2d10+2",
        *("Tier 1: 4 damage", "Tier 2: 6", "Tier 3: 9; prone", "Effect: The heron wades off."),
    ]
    assert (clatter.terms[1], clatter.results[0]) == ("30 Malice", "Trigger: A fish jumps.")


@pytest.mark.parametrize("game", game_names())
def test_every_field_of_a_sheet_has_a_place_on_the_card(game):
    played = load_game(game)
    display = display_of(played)
    shown = "".join(display.facts.values())
    elsewhere = {
        "kind",
        "side",
        "companion",
        "group",
        "hidden",
        "counters",
        *(it for bar in display.meters for it in bar),
    }
    elsewhere |= {"resource", "gains", "subclass", "domains"}  # as counters and traits
    fields = form_of(played.creature).fields.keys() - elsewhere
    assert [key for key in fields if f"{{{key}" not in shown] == []


def test_an_ability_is_refused_for_the_reason_that_using_it_would_be(marsh):
    assert marsh["Iron"].card.abilities["Spear Bill"].refusal is None
    do(marsh, "start dice=1", "turn Iron", "act Iron main")
    before = state(marsh)
    for name, ability in marsh["Iron"].card.abilities.items():
        assert ability.refusal.lower() == refused(marsh, f'use Iron "{name}" Ash')
    assert state(marsh) == before


@pytest.mark.parametrize("game", game_names())
def test_nothing_is_barred_by_the_turn_before_a_fight(game):
    assert play(game, "add Ash pc")["Ash"].card.barred.keys() <= {"save"}


def test_a_verb_is_barred_by_a_condition_or_a_spent_action(marsh):
    do(marsh, "start dice=10", "turn Ash", "apply grabbed Ash from=Iron")
    assert marsh["Ash"].card.barred.keys() == {"knockback", "move"}
    do(marsh, "act Ash main", "act Ash maneuver")
    barred = marsh["Ash"].card.barred
    assert barred["escape"].lower() == refused(marsh, "escape Ash")
    assert "check" not in barred


def test_what_only_some_target_would_refuse_is_not_barred():
    assert play("draw-steel", "add Mite size=1T")["Mite"].card.barred == {}


def test_players_get_the_facts_of_heroes_only():
    fight = play("l5r", "add Ninja hidden", 'add Aki pc air=3 weapon="Ninja blade"', "add Bo air=2")
    fight.do("start", table_dice="none")
    assert facts(fight["Aki"].public) == {"Air": "3"}
    assert (facts(fight["Bo"].public), fight["Bo"].public.card.barred) == ({}, {})


@pytest.mark.parametrize("audience", [ROOM, Audience(hero="Aki")])
def test_a_held_hero_is_told_the_tn_of_its_escape_and_not_who_holds_it(audience):
    fight = play("l5r", "add Aki pc stance=water", "add Ninja hidden")
    do(fight, "apply immobilized Aki from=Ninja sustain tn=4")
    card = fight.view(audience).creatures()[0].card
    assert "Fitness in water stance at TN 4" in card.ends[0].text
    assert "move" in card.barred
    assert "Ninja" not in repr(card)


@every_game
@briefly
@seeds
def test_a_hit_is_barred_exactly_when_it_would_be_refused(game, seed):
    fight, lines = mayhem_in(game, seed, 30)
    do(fight, "add Post side=scenery")
    for line in lines:
        attempt(fight, line)
        if "Ana" in fight and not fight.view().board().remind:
            before, barred = state(fight), fight["Ana"].card.barred
            assert state(fight) == before
            with pytest.raises(Refused) if "hit" in barred else suppress(NeedsInput):
                fight.rehearse("hit Post 1 who=Ana")


def test_a_typed_effect_says_how_long_it_lasts_once():
    fight = Encounter("draw-steel", seed=1)
    fight.do("add Goblin side=monsters stamina=30")
    told = str(fight.do('effect Goblin "fire weakness 5 (save ends)"')).splitlines()
    assert told[-1] == "Goblin gains the effect: fire weakness 5 (save ends)."
