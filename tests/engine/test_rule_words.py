"""Words of the rule language that class features need, shown in homebrew."""

from kit import do, play


def brewed(rules, *lines):
    """Ash has the trait Gift, with these rules."""
    fight = play("gamma-world", "add Ash pc hp=30 speed=6", "add Rat hp=10 speed=6")
    fight.add_rules(f'[gift]\nfeature = "Gift"\nrules = [\n{rules}\n]')
    do(fight, "trait Ash Gift Odd.", "start order=Ash,Rat", *lines)
    return fight


def counts(on, more=""):
    return (
        f'{{ kind="react", says="Luck.", on="{on}", do="counter", text="luck", amount=1{more} }},'
    )


def luck(fight):
    return fight["Ash"].counters.get("luck", 0)


def test_became_is_heard_for_a_condition_that_follows_from_a_stat():
    fight = brewed(counts("became", ', when=["gaining:bloodied"]'), "damage Ash 14")
    assert luck(fight) == 0
    do(fight, "damage Ash 1", "damage Ash 1")
    assert luck(fight) == 1


def test_healing_that_restores_nothing_is_not_regained():
    fight = brewed(counts("healed", ', when=["regained"]'), "heal Ash 3")
    assert luck(fight) == 0
    do(fight, "damage Ash 1", "heal Ash 3")
    assert luck(fight) == 1


def test_rules_that_share_a_word_count_once_in_all():
    shared = ', once="round", shares="luck"'
    fight = brewed(counts("damaged", shared) + counts("temp-gained", shared), "temp Ash 1")
    do(fight, "damage Ash 4")
    assert luck(fight) == 1
    do(fight, "next", "next", "damage Ash 4")
    assert luck(fight) == 2


def test_only_a_rule_that_says_so_goes_on_after_death():
    for more, expected in ((", after-death=true", 1), ("", 0)):
        fight = brewed(counts("damaged", f', of="enemy"{more}'), "damage Ash 99", "damage Rat 1")
        assert luck(fight) == expected


def test_a_counter_that_was_reached_in_a_turn_counts_to_its_end():
    rule = '{ kind="modify", says="Swift.", on="speed", when=["reached:luck:3"], add=1 }'
    fight = brewed(rule, "counter Ash luck 3", "counter Ash luck -2", "counter Ash luck -1")
    assert fight["Ash"].stats["speed"] == 7
    fight.do("next")
    assert fight["Ash"].stats["speed"] == 6


def test_a_choice_is_declined_and_an_allowance_taken_unless_the_command_says():
    for fact, usual, other in (("chooses", 0, "yes"), ("allows", 1, "no")):
        fight = brewed(counts("damaged", f', when=["{fact}:risk"]'), "damage Ash 1")
        assert luck(fight) == usual
        fight.do(f"retake choose=risk:{other}")
        assert luck(fight) == 1 - usual


def test_inside_means_the_bearers_own_area():
    fight = brewed(counts("damaged", ', of="enemy", when=["affected.inside:cold-fog"]'))
    for owner, expected in (("Rat", 0), ("Ash", 1)):
        fight.do(f'area "Cold Fog" "creatures in the zone take a -1 penalty to AC" of={owner}')
        do(fight, f'enter Rat "Cold Fog" of={owner}', "damage Rat 1")
        assert luck(fight) == expected


def test_until_turn_ends_with_whichever_turn_is_open():
    fight = brewed(counts("healed"), "apply slowed Rat until=turn")
    assert "slowed" in fight["Rat"].conditions
    fight.do("next")
    assert "slowed" not in fight["Rat"].conditions
