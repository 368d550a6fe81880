"""How simulated creatures play."""

from itertools import takewhile

import pytest
from kit import play
from mayhem import attempt, every_game, mayhem_in

from saveends.engine.commands import Next
from saveends.engine.state.records import Block
from saveends.simulation import compare, replay, simulate
from saveends.simulation.deciding.cast import _memory

SKIRMISHES = {
    "draw-steel": (
        "add Ana pc stamina=24 might=2 agility=0",
        "add Bo pc stamina=24 might=2 agility=0",
        "add Cur count=2 stamina=38 might=0 agility=0 free-strike=5",
        'ability Cur1,Cur2 Bite bonus=2 t1=4 t2="7; weakened (save ends)" t3=9',
    ),
    "gamma-world": (
        "add Ana pc hp=24 ac=15",
        "add Bo pc hp=24 ac=15",
        "add Cur count=2 hp=34 ac=15",
        "ability Ana,Bo Jab bonus=7 hit=1d8+4",
        'ability Cur1,Cur2 Bite bonus=7 hit="1d8+4; weakened (save ends)"',
    ),
    "dnd5e": (
        "add Ana pc hp=24 ac=14",
        "add Bo pc hp=24 ac=14",
        "add Cur count=2 hp=22 ac=14",
        "ability Ana,Bo Jab bonus=6 hit=1d8+4",
        'ability Cur1,Cur2 Bite bonus=6 hit="1d8+4; poisoned"',
    ),
    "glass-empires": (
        "add Ana pc hd=4 level=0 damage=3 immune=panicked",
        "add Bo pc hd=4 level=0 damage=3 immune=panicked",
        "add Cur count=2 hd=4 level=0 damage=3 immune=panicked",
        "ability Cur1,Cur2 Bite effect=prone",
    ),
    "l5r": (
        "add Ana pc earth=3 fire=2 water=3 stance=earth melee=2 damage=4",
        "add Bo pc earth=3 fire=2 water=3 stance=earth melee=2 damage=4",
        "add Cur count=2 earth=3 fire=2 water=3 stance=earth melee=2 damage=4",
        "ability Cur1,Cur2 Bite effect=dazed",
    ),
}
CARRIERS = {
    "draw-steel": "roll=no effect",
    "gamma-world": "effect",
    "dnd5e": "effect",
    "glass-empires": "damage=0 effect",
    "l5r": "tn=1 action=support hit",
}
"""The options that come before an ability's text."""
HEALING = {
    "draw-steel": "The target regains 14 Stamina.",
    "gamma-world": "The target regains 14 hit points.",
    "dnd5e": "The target regains 14 hit points.",
    "glass-empires": "The target regains 8 HP.",
    "l5r": "The target removes 8 fatigue.",
}
HELP = [
    *HEALING.items(),
    ("draw-steel", "The target regains 2 Stamina."),
    ("draw-steel", "The target gains 12 temporary Stamina."),
    ("draw-steel", "The target gains an edge on their next strike."),
    ("draw-steel", "The target ends one effect on them that can be ended by a saving throw."),
    ("gamma-world", "The target gains 12 temporary hit points."),
    ("gamma-world", "The target gains a +6 bonus to attack rolls until the end of the encounter."),
    ("gamma-world", "The target is no longer weakened."),
    ("dnd5e", "The target gains 12 temporary hit points."),
    ("dnd5e", "The target has advantage on its next attack roll."),
    ("dnd5e", "The target is no longer poisoned."),
    ("glass-empires", "The target gains 8 temporary HP."),
    ("glass-empires", "The target gains a +2 bonus to Saves until the end of its next turn."),
    ("glass-empires", "The target is no longer prone."),
    ("l5r", "The target is no longer dazed."),
]


def skirmish(game, *lines):
    """Two against two, with Ana's turn open."""
    return play(game, *SKIRMISHES[game], *lines, "start order=Ana,Cur1,Bo,Cur2")


def gift(game, text):
    return f'ability Ana Gift {CARRIERS[game]}="{text}"'


def gist(command):
    """A command's ability or verb, and whom it is for."""
    name = getattr(command, "name", None) or getattr(command, "ability", None) or command.verb()
    whom = (getattr(command, key, None) for key in ("targets", "target", "on"))
    targets = next(filter(None, whom), ())
    return " ".join((name, *([targets] if isinstance(targets, str) else sorted(targets))))


def whole_fight(fight, run=0):
    """Its commands, which must come to the same in live play."""
    commands, ended = replay(fight, seed=1, run=run)
    for command in commands:
        fight.do(command)
    assert fight.snapshot() == ended
    fight.undo(len(commands))
    return commands


def first_turn(fight, run=0):
    return [gist(it) for it in takewhile(lambda it: type(it) is not Next, whole_fight(fight, run))]


def uses(fight, name, runs=1):
    """Each use of an ability or a verb, in so many fights."""
    every = (it for run in range(runs) for it in whole_fight(fight, run))
    return [it for it in every if gist(it).split()[0] == name]


class TestInEveryGame:
    @pytest.mark.parametrize(("game", "text"), HELP)
    def test_a_helpful_ability_never_lowers_its_sides_chances(self, game, text):
        without, with_it = skirmish(game), skirmish(game, gift(game, text))
        found = compare(without, with_it, 50, seed=1, jobs=1)
        assert 0.1 < found.before.win_rates["heroes"].value < 0.9
        assert not any("Gift" in it for it in found.after.not_modelled)
        assert found.win_rates["heroes"].high >= 0

    @pytest.mark.parametrize("game", SKIRMISHES)
    def test_help_goes_only_to_allies_and_harm_only_to_foes(self, game):
        fight = skirmish(game, gift(game, HEALING[game]), "damage Bo 9")
        aimed = [it for run in range(4) for it in whole_fight(fight, run) if hasattr(it, "name")]
        aims = {
            (it.name == "Gift", it.who.startswith("Cur") == target.startswith("Cur"))
            for it in aimed
            for target in it.targets
        }
        assert aims == {(True, True), (False, False)}

    @pytest.mark.parametrize("game", SKIRMISHES)
    def test_nobody_is_healed_who_is_hardly_hurt(self, game):
        fight = skirmish(game, gift(game, HEALING[game]), "damage Bo 1")
        assert "Cur" in first_turn(fight)[0]

    @pytest.mark.parametrize(
        ("game", "harm"),
        [("draw-steel", 35), ("gamma-world", 31), ("dnd5e", 19), ("glass-empires", 14), ("l5r", 9)],
    )
    def test_the_weak_are_finished_off(self, game, harm):
        fight = skirmish(game, f"damage Cur2 {harm}")
        assert {first_turn(fight, run)[0].split()[-1] for run in range(4)} == {"Cur2"}

    @pytest.mark.parametrize("game", SKIRMISHES)
    def test_creatures_with_only_names_fight_to_a_draw(self, game, monkeypatch):
        monkeypatch.setattr("saveends.simulation.arena.MOST_ROUNDS", 3)
        assert simulate(play(game, "add Ana pc", "add Cur pc side=foes"), 1, seed=1).draws == 1


class TestChoosing:
    def test_the_attack_that_is_expected_to_do_most_is_used(self):
        fight = skirmish(
            "dnd5e", "ability Ana Wild bonus=-7 hit=20", "ability Ana Sure bonus=12 hit=10"
        )
        assert first_turn(fight)[0].startswith("Sure")

    def test_an_attack_is_not_used_on_one_who_is_immune_to_it(self):
        burn = 'ability Ana Burn bonus=6 hit="12 fire damage"'
        assert {
            it.targets for it in uses(skirmish("dnd5e", burn, "set Cur1 immune=fire"), "Burn", 3)
        } == {("Cur2",)}

    def test_a_condition_is_worth_what_its_homebrew_rules_do(self):
        def opening(scale):
            fight = skirmish("gamma-world")
            rule = (
                f'kind = "modify"\nsays = "It hits softly."\non = "damage-dealt"\nscale = {scale}'
            )
            fight.add_rules(f'[limp]\nsummary = "Limp."\n[[limp.rules]]\n{rule}')
            fight.do('ability Ana Sap bonus=7 hit="1d8+2; limp (save ends)"')
            return first_turn(fight)[0].split()[0]

        assert (opening(0), opening(2)) == ("Sap", "Jab")

    def test_a_condition_is_not_bought_for_one_who_has_it(self):
        lines = ['ability Ana Stun bonus=7 hit="2; stunned (save ends)"', "damage Cur1,Cur2 10"]
        assert first_turn(skirmish("gamma-world", *lines))[0].startswith("Stun")
        stunned = skirmish("gamma-world", *lines, "apply stunned Cur1,Cur2")
        assert first_turn(stunned)[0].startswith("Jab")

    def test_a_limited_use_is_not_wasted_on_one_who_is_nearly_down(self):
        smite = "ability Ana Smite encounter bonus=7 hit=3d8+4"
        assert first_turn(skirmish("gamma-world", smite))[0].startswith("Smite")
        assert first_turn(skirmish("gamma-world", smite, "damage Cur1 33"))[0] == "Jab Cur1"

    def test_an_ailment_that_is_worth_a_turn_is_cured(self):
        cure = gift("dnd5e", "The target is no longer paralyzed.")
        fight = skirmish("dnd5e", cure, "apply paralyzed Bo")
        assert first_turn(fight) == ["Gift Bo"]

    def test_an_area_catches_two_and_more_of_a_crowd(self):
        def caught(count):
            lines = ["add Ana pc hp=9", f"add Rat count={count} hp=30", "start order=Ana"]
            fight = play("gamma-world", *lines, "ability Ana Burst close bonus=5 hit=5")
            fight.do("ability foes Nip bonus=20 hit=30")
            return len(whole_fight(fight)[0].targets)

        assert (caught(4), caught(12)) == (2, 4)

    def test_those_who_fight_hand_to_hand_screen_the_rest(self):
        lines = ["add Ana pc hp=30", "add Bo pc hp=30", "add Cur hp=9", "start order=Cur"]
        attacks = ["ability Ana,Cur Jab bonus=5 hit=9", "ability Bo Dart ranged bonus=5 hit=9"]
        fight = play("dnd5e", *lines, *attacks)
        assert {first_turn(fight, run)[0] for run in range(6)} == {"Jab Ana"}

    def test_a_command_that_is_refused_partway_is_taken_back(self):
        grip = 'ability Ana Crush bonus=9 hit=30 affects="a prone creature"'
        fight = skirmish("dnd5e", grip, "apply poisoned Cur1,Cur2")
        assert first_turn(fight)[0].startswith("Jab")
        fight.do("apply prone Cur2")
        assert first_turn(fight) == ["Crush Cur2"]


class TestWhatTheTableWouldSay:
    BLAST = "When the cur dies, each enemy adjacent to them takes 3 fire damage."

    def test_a_rule_that_waits_for_names_reaches_the_other_side(self):
        fight = skirmish("draw-steel", f'trait Cur1 Burst "{self.BLAST}"', "damage Cur1 37")
        assert first_turn(fight)[:2] == ["free-strike Cur1", "resolve Ana Bo"]

    def test_what_is_waiting_as_the_fight_is_set_up_is_settled_first(self):
        fight = skirmish("draw-steel", f'trait Cur1 Burst "{self.BLAST}"', "damage Cur1 40")
        assert first_turn(fight)[0] == "resolve Ana Bo"

    def test_an_aura_holds_two_of_those_whom_its_owner_wants_there(self):
        aura = "Any enemy who starts their turn adjacent to the cur takes 2 poison damage."
        fight = skirmish("draw-steel", "add Cy pc stamina=9", f'trait Cur1 Reek "{aura}"')
        entering = [it.who[0] for it in whole_fight(fight)[:3] if it.verb() == "enter"]
        assert (len(entering), any(it.startswith("Cur") for it in entering)) == (2, False)


class TestDrawSteel:
    def test_a_hurt_hero_catches_breath_and_still_attacks(self):
        fight = skirmish("draw-steel", "set Ana recoveries=2", "damage Ana 12")
        assert [it.split()[0] for it in first_turn(fight)[:2]] == ["catch-breath", "free-strike"]

    def test_no_more_recoveries_are_spent_than_a_hero_has(self):
        fight = skirmish("draw-steel", "set Ana recoveries=1", "damage Ana 20")
        assert len(uses(fight, "catch-breath")) == 1

    def test_a_dying_ally_is_tended(self):
        fight = skirmish("draw-steel", "set Ana,Bo recoveries=2", "damage Bo 26")
        assert first_turn(fight) == ["tend Bo"]

    def test_one_who_would_bleed_to_death_waits_while_an_ally_stands(self):
        assert first_turn(skirmish("draw-steel", "damage Ana 34")) == []

    def test_a_heroic_resource_and_surges_are_spent(self):
        lines = ["set Ana resource=grit", "ability Ana Smash cost=3 t1=9 t2=12 t3=15"]
        fight = skirmish("draw-steel", *lines)
        assert uses(fight, "Smash") == []
        for line in ("counter Ana grit 3", "counter Ana surges 4"):
            fight.do(line)
        assert [it.surges for it in uses(fight, "Smash")] == [3]

    def test_malice_buys_abilities_and_enhancements(self):
        more = "2 Malice: The target takes an extra 4 damage."
        maul = f'ability Cur1 Maul cost=3 bonus=2 t1=9 t2=12 t3=15 effect="{more}"'
        fight = skirmish("draw-steel", maul, "malice 5")
        assert uses(fight, "Maul")[0].spend == 2

    def test_spare_malice_buys_a_feature(self):
        fight = skirmish("draw-steel", "set Cur1,Cur2 might=4", "malice 20")
        assert uses(fight, "Malicious")

    def test_a_villain_action_follows_anothers_turn_once(self):
        fight = skirmish("draw-steel", "ability Cur1 Howl action=villain bonus=2 t1=3 t2=4 t3=5")
        assert (first_turn(fight)[-1].split()[0], len(uses(fight, "Howl"))) == ("Howl", 1)

    def test_those_who_are_summoned_fight_too(self):
        fight = skirmish("draw-steel")
        rat = Block("Rat", {"stamina": "30", "free-strike": "2"})
        fight.add_blocks(fight.check_blocks([rat], "test"))
        call = "Two rats appear in unoccupied spaces within distance."
        fight.do(f'ability Cur1 Call action=maneuver cost=3 roll=no effect="{call}"')
        assert any(it.who.startswith("Rat") for it in uses(fight, "free-strike"))

    def test_a_leader_pays_to_end_an_effect(self):
        fight = skirmish("draw-steel", "set Cur1 end-effect=5 save-on=11", "apply weakened Cur1")
        assert any("end-effect@cur1" in it.choose for it in whole_fight(fight))

    def test_a_triggered_action_softens_a_blow_once_a_round(self):
        text = "Trigger: The target takes damage.\nEffect: The target takes half the damage."
        guard = {"action": "triggered", "roll": "no", "aim": "Self or one ally", "effect": text}
        without, fight = skirmish("draw-steel"), skirmish("draw-steel")
        fight.do({"verb": "ability", "who": ["Ana"], "name": "Guard", "options": guard})
        rounds = simulate(fight, 1, seed=1).mean_rounds.value
        assert 1 < len(uses(fight, "Guard")) <= rounds
        assert compare(without, fight, 40, seed=1, jobs=1).win_rates["heroes"].low > 0


class TestFifthEdition:
    def test_multiattack_and_a_bonus_action_are_both_used(self):
        lines = ["ability Ana Flurry makes=Jab,Jab", "ability Ana Kick action=bonus bonus=5 hit=2"]
        assert [it.split()[0] for it in first_turn(skirmish("dnd5e", *lines))] == ["Kick", "Flurry"]

    def test_a_multiattack_moves_on_from_one_whom_a_blow_will_finish(self):
        lines = ["ability Ana Flurry makes=Jab,Jab,Jab", "damage Cur2 20"]
        assert whole_fight(skirmish("dnd5e", *lines))[0].targets == ("Cur2", "Cur1")

    def test_a_hero_makes_all_of_its_attacks(self):
        assert len(first_turn(skirmish("dnd5e", "set Ana attacks=3"))) == 3

    def test_concentration_is_kept_and_not_spent_on_another_spell(self):
        spells = [f"ability Ana {it} spell={it} action=bonus" for it in ("hex", "bless")]
        fight = skirmish("dnd5e", "set Ana ac=40", "set Ana con-save=40", *spells)
        fight.do("set Cur1,Cur2 max-hp=500 hp=500")
        assert len(uses(fight, "hex") + uses(fight, "bless")) == 1

    def test_a_stored_shield_turns_a_hit_into_a_miss(self):
        shield = "ability Ana Shield spell=shield action=reaction daily=1"
        fight = skirmish("dnd5e", shield, "set Bo hp=1")
        assert 0 < len(uses(fight, "Shield", 6)) <= 6

    def test_shield_is_kept_when_it_would_change_nothing(self):
        shield = "ability Ana Shield spell=shield action=reaction"
        fight = skirmish("dnd5e", shield, "ability Cur1,Cur2 Bite bonus=40 hit=9")
        assert uses(fight, "Shield") == []

    def test_legendary_actions_follow_the_turns_of_others(self):
        tail = "ability Cur1 Tail action=legendary bonus=5 hit=3"
        fight = skirmish("dnd5e", "set Cur1 legendary=2", tail)
        assert first_turn(fight)[-1].startswith("Tail")

    def test_legendary_resistance_is_used(self):
        hold = "ability Ana Hold save=wis dc=30 fail=paralyzed"
        fight = skirmish("dnd5e", hold, "set Cur1,Cur2 legendary-resistance=1")
        assert [*whole_fight(fight)[0].choose.values()] == ["yes"]

    def test_the_dying_are_healed_or_else_steadied(self):
        fight = skirmish("dnd5e", "damage Bo 24", "set Bo failures=2")
        assert first_turn(fight) == ["stabilize Bo"]
        fight.do(gift("dnd5e", HEALING["dnd5e"]))
        assert first_turn(fight) == ["Gift Bo"]


def test_a_gamma_world_hero_takes_one_second_wind_when_bloodied():
    fight = skirmish("gamma-world", "damage Ana 14")
    assert (first_turn(fight)[0], first_turn(skirmish("gamma-world"))[0][:3]) == (
        "second-wind",
        "Jab",
    )
    assert [it.who for it in uses(fight, "second-wind")].count("Ana") == 1


def test_a_gamma_world_creature_strikes_back_as_an_immediate_action():
    riposte = 'ability Ana Riposte immediate trigger="an enemy hits you" bonus=7 hit=1d6'
    assert uses(skirmish("gamma-world", riposte), "Riposte", 2)


def test_a_samurai_spends_opportunity_on_a_critical_strike_and_then_as_the_stance_allows():
    fight = skirmish("l5r", "set Ana stance=water strife=2")
    wishes = whole_fight(fight)[0].spend
    assert (wishes[0], {"pierce", "soothe"} <= {*wishes}, "recover" in wishes) == (
        "critical",
        True,
        False,
    )


def test_the_report_names_what_is_never_used():
    fight = skirmish("dnd5e", 'ability Ana Hum effect="Ana hums a tune from home."')
    assert "Ana, never used: Hum." in simulate(fight, 1, seed=1).not_modelled


def test_a_reaction_counts_though_another_was_tried_before_it_in_vain():
    shield = "ability Ana Shield spell=shield action=reaction"
    rebuke = 'ability Ana Rebuke action=reaction trigger="You take damage." save=dex dc=40 fail=99'
    lines = ["add Ana pc hp=900", "add Cur hp=9", "ability Cur Bite save=dex dc=40 fail=9"]
    fight = play("dnd5e", *lines, shield, rebuke, "start order=Cur")
    assert simulate(fight, 1, seed=1).turns == 1


def test_a_fight_does_not_depend_on_what_was_appraised_before_it():
    fight = skirmish("dnd5e", "ability Ana Bless spell=bless", gift("dnd5e", HEALING["dnd5e"]))
    forwards = [replay(fight, 1, run) for run in range(4)]
    _memory.cache_clear()
    assert [replay(fight, 1, run) for run in reversed(range(4))] == forwards[::-1]


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_a_fight_in_any_state_plays_on_and_replays(game, seed, monkeypatch):
    fight, lines = mayhem_in(game, seed, length=30)
    for line in (*lines, "add Newt pc", "add Vole"):
        attempt(fight, line)
    monkeypatch.setattr("saveends.simulation.arena.MOST_ROUNDS", 5)
    assert whole_fight(fight)
