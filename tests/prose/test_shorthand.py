"""What a game master types at a first try runs, if it has one clear meaning."""

import pytest
from kit import play

from saveends import InvalidCommand, Refused

STEEL = "stamina=40 might=0 agility=0 speed=6 size=1M stability=0"
RINGS = "air=3 earth=3 fire=3 water=3 void=1 rank=1 stance=fire melee=1 armor=0 damage=4"
SHEETS = {
    "draw-steel": STEEL,
    "dnd5e": "hp=40 ac=12 speed=30 initiative=0",
    "gamma-world": "hp=40 ac=12 speed=6 initiative=0",
    "glass-empires": "hp=40 speed=30 immune=panicked",
    "l5r": RINGS,
}
ATTACKS = {
    "draw-steel": 'attack Ash Imp t1="6 damage" tier=1',
    "dnd5e": 'attack Ash Imp bonus=5 hit="6 damage" dice=15',
    "gamma-world": 'attack Ash Imp bonus=5 hit="6 damage" dice=15',
    "glass-empires": "attack Ash Imp damage=6 total=9",
    "l5r": "attack Ash Imp",
}
MEASURED = [it for it in SHEETS if it != "l5r"]


def under(game, phrase, who="Ash"):
    lines = (f"add Ash pc {SHEETS[game]}", f"add Imp {SHEETS[game]}", f'effect {who} "{phrase}"')
    return play(game, *lines)


def lost(fight, name):
    stats = fight[name].stats
    return stats["fatigue"] if "fatigue" in stats else 40 - stats.get("stamina", stats.get("hp"))


@pytest.mark.parametrize("game", SHEETS)
def test_one_who_cannot_move_is_refused_a_move(game):
    fight = under(game, "can't move")
    with pytest.raises(Refused, match=r"(?i)move"):
        fight.do("move Ash 1")


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize("phrase", ["can't attack", "Cannot act."])
def test_one_who_cannot_attack_or_act_is_refused_an_attack(game, phrase):
    fight = under(game, phrase)
    with pytest.raises(Refused):
        fight.do(ATTACKS[game])


@pytest.mark.parametrize("game", MEASURED)
@pytest.mark.parametrize("phrase", ["speed is halved", "half speed"])
def test_speed_is_halved(game, phrase):
    fight = under(game, phrase)
    assert fight["Ash"].stats["speed"] * 2 == fight["Imp"].stats["speed"]


@pytest.mark.parametrize("game", MEASURED)
@pytest.mark.parametrize(
    ("who", "phrase", "damage"),
    [
        ("Imp", "takes half damage", 3),
        ("Imp", "takes double damage", 12),
        ("Imp", "immune to fire", 6),
        ("Ash", "+2 to damage", 8),
        ("Ash", "-2 damage", 4),
    ],
)
def test_damage_is_changed(game, who, phrase, damage):
    fight = under(game, phrase, who)
    fight.do(ATTACKS[game])
    assert lost(fight, "Imp") == damage


@pytest.mark.parametrize(
    ("game", "phrase", "line", "damage"),
    [
        *((game, "immune to fire", "damage Ash 6 type=fire", 0) for game in MEASURED),
        ("dnd5e", "resistant to fire", "damage Ash 6 type=fire", 3),
        ("dnd5e", "vulnerable to fire", "damage Ash 6 type=fire", 12),
        ("l5r", "takes half damage", "damage Ash 6", 3),
    ],
)
def test_a_defense_counts(game, phrase, line, damage):
    fight = under(game, phrase)
    fight.do(line)
    assert lost(fight, "Ash") == damage


@pytest.mark.parametrize("game", SHEETS)
def test_one_who_cannot_be_healed_stays_hurt(game):
    fight = under(game, "can't be healed")
    fight.do("damage Ash 5")
    try:
        fight.do("heal Ash 3")
    except Refused as error:
        assert "heal" in str(error).lower()
    assert lost(fight, "Ash") == 5


@pytest.mark.parametrize("game", SHEETS)
def test_damage_each_turn_comes_as_its_bearers_turn_starts(game):
    fight = under(game, "takes 3 damage each turn", "Imp")
    fight.do("start order=Ash,Imp")
    assert lost(fight, "Imp") == 0
    fight.do("next")
    assert lost(fight, "Imp") == 3


@pytest.mark.parametrize("game", ["dnd5e", "gamma-world"])
def test_armor_class_is_raised(game):
    assert under(game, "+1 AC")["Ash"].stats["ac"] == 13


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize(
    "phrase", ["half damage", "can't heal", "can't move far", "+1", "immune to fear"]
)
def test_a_phrase_with_two_meanings_is_refused(game, phrase):
    with pytest.raises(InvalidCommand):
        under(game, phrase)


def test_shorthand_is_not_for_the_results_of_an_attack():
    fight = under("dnd5e", "+1 AC")
    fight.do('attack Ash Imp bonus=0 hit="6 damage" miss="takes half damage" dice=2')
    before = lost(fight, "Imp")
    fight.do("damage Imp 6")
    assert lost(fight, "Imp") == before + 6


@pytest.mark.parametrize("game", SHEETS)
def test_a_homebrew_condition_takes_the_same_phrases(game):
    fight = play(game, f"add Ash pc {SHEETS[game]}")
    phrase = "can't move; takes 3 damage each turn"
    fight.add_rules(f'game = "{game}"\n[snared]\nphrase = "{phrase}"')
    fight.do("apply snared Ash")
    fight.do("start order=Ash")
    assert lost(fight, "Ash") == 3
    with pytest.raises(Refused):
        fight.do("move Ash 1")


@pytest.mark.parametrize("game", SHEETS)
def test_the_start_of_each_turn_means_each_of_its_bearers_own(game):
    fight = under(game, "takes 3 damage at the start of each turn", "Imp")
    fight.do("start order=Ash,Imp")
    fight.do("next")
    assert lost(fight, "Imp") == 3


@pytest.mark.parametrize("game", MEASURED)
def test_healing_each_turn_needs_no_word_for_health(game):
    fight = under(game, "heals 2 each turn")
    fight.do("damage Ash 5")
    fight.do("start order=Ash,Imp")
    assert lost(fight, "Ash") == 3


@pytest.mark.parametrize("game", MEASURED)
@pytest.mark.parametrize(
    ("phrase", "damage"), [("deals 2 extra damage", 8), ("deals half damage", 3)]
)
def test_damage_dealt_is_changed(game, phrase, damage):
    fight = under(game, phrase)
    fight.do(ATTACKS[game])
    assert lost(fight, "Imp") == damage


@pytest.mark.parametrize("game", ["dnd5e", "gamma-world"])
@pytest.mark.parametrize(("phrase", "condition"), [("can't see", "blinded"), ("deaf", "deafened")])
def test_a_lost_sense_is_the_games_condition_for_that(game, phrase, condition):
    assert under(game, phrase)["Ash"].conditions == {condition}


@pytest.mark.parametrize(
    ("game", "attack", "hindered"),
    [
        ("draw-steel", "free-strike Ash Imp dice=5,5", lambda roll: roll.total == 8),
        ("draw-steel", "free-strike Ash Imp concealment dice=5,5", lambda roll: roll.total == 8),
        ("glass-empires", "attack Ash Imp dice=2,2", lambda roll: roll.total == 3),
        ("l5r", "attack Ash Imp successes=0", lambda roll: roll.target == 3),
    ],
)
def test_with_no_such_condition_one_who_cannot_see_attacks_as_at_a_hidden_target(
    game, attack, hindered
):
    assert hindered(under(game, "can't see").do(attack).rolls[0])


@pytest.mark.parametrize(
    ("game", "attack", "damage"),
    [
        ("dnd5e", 'attack Ash Imp bonus=0 hit="6 damage" dice=12', 0),
        ("gamma-world", 'attack Ash Imp bonus=0 hit="6 damage" dice=12', 0),
        ("glass-empires", "damage Imp 6", 5),
        ("l5r", "damage Imp 6", 5),
    ],
)
def test_armor_is_whatever_the_game_means_by_it(game, attack, damage):
    fight = under(game, "+1 armor", "Imp")
    fight.do(attack)
    assert lost(fight, "Imp") == damage


THORNS = "whenever it takes damage, the attacker takes 2 damage"


@pytest.mark.parametrize("game", MEASURED)
def test_a_jotted_trigger_is_about_its_bearer_and_never_sets_itself_off(game):
    fight = under(game, THORNS, "Ash,Imp")
    fight.do(ATTACKS[game])
    assert lost(fight, "Ash") == 2
    assert lost(fight, "Imp") in (6, 8)  # its own pricks may be an attacker's damage, but only once


@pytest.mark.parametrize("game", SHEETS)
def test_a_jotted_trigger_takes_no_notice_of_others(game):
    fight = under(game, THORNS)
    fight.do(ATTACKS[game] + (" successes=2" if game == "l5r" else ""))
    assert (lost(fight, "Ash"), lost(fight, "Imp")) == (0, 4 if game == "l5r" else 6)


def test_a_homebrew_phrase_may_call_its_bearer_you():
    fight = under("gamma-world", "+1 AC")
    fight.add_rules('[spiny]\nphrase = "whenever an enemy hits you, that enemy takes 2 damage"')
    fight.do("apply spiny Imp")
    fight.do(ATTACKS["gamma-world"])
    assert lost(fight, "Ash") == 2


@pytest.mark.parametrize("game", ["draw-steel", "dnd5e", "gamma-world"])
@pytest.mark.parametrize(("add", "damage"), [(-5, 4), (2, 11)])
def test_a_flat_change_to_damage_counts_once_for_a_blow_of_two_types(game, add, damage):
    fight = under(game, "half speed")
    rule = f'{{ kind = "modify", says = "Skin.", on = "damage-taken", add = {add} }}'
    fight.add_rules(f'[skin]\nsummary = "Skin."\nrules = [{rule}]')
    fight.do("apply skin Imp")
    fight.do(ATTACKS[game].replace("6 damage", "3 fire damage; 6 cold damage"))
    assert lost(fight, "Imp") == damage


PRICKLY = {
    "draw-steel": "whenever it takes damage from a melee strike, the attacker takes 2 damage",
    "dnd5e": "whenever it is hit by a melee attack, the attacker takes 2 damage",
    "gamma-world": "whenever it is hit by a melee attack, the attacker takes 2 damage",
    "glass-empires": "whenever it is hit by a melee Strike, the attacker takes 2 damage",
}


@pytest.mark.parametrize("game", PRICKLY)
def test_an_announced_hit_is_taken_to_be_in_melee_and_says_so_where_that_matters(game):
    fight, hit = under(game, PRICKLY[game], "Imp"), "hit Imp 1 who=Ash"
    assert "Assumed: this hit is in melee" in str(fight.do(hit))
    assert lost(fight, "Ash") == 2
    fight.do("retake reach=ranged")
    assert lost(fight, "Ash") == 0
    assert "melee" not in str(under(game, "half speed", "Imp").do(hit))


def test_an_aura_that_is_given_no_name_is_called_an_aura():
    fight = under("draw-steel", "each enemy adjacent to it takes 3 damage at the start of its turn")
    fight.do("enter Imp Aura")
    fight.do("start order=Imp,Ash")
    assert lost(fight, "Imp") == 3
