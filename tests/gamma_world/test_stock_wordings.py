"""What monsters' stat blocks say again and again."""

from fractions import Fraction

import pytest
from gamma_world.wasteland import CAST, START, battle, edge, hp, scene
from kit import do, play, refused, said, state

from saveends.importers import import_data

HEAD = """Kettle Ox    Level 3 Brute
HP 40    Initiative +1
AC 14, Fortitude 14, Reflex 14, Will 14
"""
HORN = """STANDARD ACTIONS
m Horn * At-Will
Attack: Melee 1 (one creature); +5 vs. AC
Hit: 4 physical damage.
"""


def with_ox(text, *lines):
    fight = play("gamma-world", *CAST)
    import_data(fight, (HEAD + text).encode(), "ox.txt")
    do(fight, 'add "Kettle Ox"', *lines)
    return fight


def with_trait(text, *lines):
    return scene(f'trait Crab Knack "{text}"', *lines)


@pytest.mark.parametrize(
    "text",
    [
        "The crab deals 3 extra damage against any target granting combat advantage to it.",
        "The crab's attacks deal 3 extra damage to creatures it has combat advantage against.",
        "The crab deals 3 extra damage when it has combat advantage against the target.",
    ],
)
def test_extra_damage_with_combat_advantage_is_only_for_the_targets_that_grant_it(text):
    fight = with_trait(text, "apply dazed Ash")
    fight.do("attack Crab Ash,Bolt bonus=9 hit=2 dice=10,10")
    assert (hp(fight, "Ash"), hp(fight, "Bolt")) == (24 - 5, 21 - 2)
    fight.do("apply blinded Crab")
    fight.do("attack Crab Ash bonus=19 hit=2 dice=10")
    assert hp(fight, "Ash") == 24 - 5 - 2


@pytest.mark.parametrize(
    "hit",
    [
        "2 fire damage, or 5 fire damage against a prone target",
        "2 fire damage, or 5 fire damage if the target is prone, and the target is slowed",
        "2 fire damage, plus 3 fire damage if the target is prone",
        "2 fire damage, and the target falls prone. If the target is already prone, it takes"
        " 3 extra damage.",
    ],
)
def test_damage_by_case_is_settled_for_each_target_and_is_one_amount(hit):
    fight = scene("apply prone Ash", "set Ash,Bolt resist=fire:1")
    log = said(fight, f'attack Crab Ash,Bolt bonus=9 hit="{hit}" dice=10,10')
    assert (hp(fight, "Ash"), hp(fight, "Bolt")) == (24 - 4, 21 - 1)
    assert "Against Ash:" in log
    assert "For the table" not in log


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ('attack Crab Ash bonus=9 hit="{}" dice=20', 12),
        ('attack Crab Ash bonus=0 hit="{}" miss="half damage" dice=2,3,3', 3),
        ('hit Ash "{}" who=Crab dice=3,3', 6),
    ],
)
def test_damage_by_case_holds_on_a_critical_hit_a_miss_and_an_announced_hit(line, damage):
    fight = scene("damage Crab 30")
    fight.do(line.format("1d6 damage, or 2d6 damage while the crab is bloodied"))
    assert hp(fight, "Ash") == 24 - damage


def test_damage_with_a_condition_that_is_not_understood_is_shown_whole():
    fight = scene()
    hit = "2 damage, or 5 damage if the target lied"
    assert hit in said(fight, f'attack Crab Ash bonus=9 hit="{hit}" dice=10')
    assert hp(fight, "Ash") == 24


def test_an_auras_damage_can_turn_on_its_owner():
    text = (
        "Any enemy that starts its turn in the aura takes 3 damage,"
        " or 6 damage while the crab is bloodied."
    )
    fight = with_trait(text, "enter Ash,Bolt Knack", START, "damage Crab 30", "next")
    assert (hp(fight, "Ash"), hp(fight, "Bolt")) == (24 - 3, 21 - 6)


TWICE = HORN + "Rampage * At-Will\nEffect: The ox {}.\n"


@pytest.mark.parametrize(
    "text", ["makes two basic attacks", "uses horn twice", "makes two horn attacks"]
)
def test_a_power_that_makes_attacks_rolls_them_for_its_one_action(text):
    fight = with_ox(TWICE.format(text), "start order=ox,Ash,Bolt,Crab")
    before = state(fight)
    fight.do("use ox Rampage Ash,Bolt dice=15,15")
    assert (hp(fight, "Ash"), hp(fight, "Bolt")) == (20, 17)
    assert "standard" in refused(fight, "use ox Horn Ash dice=15")
    fight.undo()
    assert state(fight) == before
    fight.do("use ox Rampage Ash dice=15,15")
    assert hp(fight, "Ash") == 16


def test_attacks_with_no_target_wait_as_badges():
    fight = with_ox(TWICE.format("uses horn twice"), "use ox Rampage")
    assert len(fight["Kettle Ox"].badges) == 2
    fight.do("resolve ox badge=1 on=Bolt dice=15")
    assert (hp(fight, "Bolt"), len(fight["Kettle Ox"].badges)) == (17, 1)


def test_a_power_that_the_creature_lacks_is_left_to_the_table():
    fight = with_ox(TWICE.format("uses hoof twice"))
    assert "For the table" in said(fight, "use ox Rampage Ash")


def test_a_power_that_uses_itself_stops():
    fight = with_ox(TWICE.format("uses rampage twice"))
    fight.do("use ox Rampage Ash")
    assert hp(fight, "Ash") == 24


def test_a_basic_attack_can_answer_its_makers_death():
    last = "TRIGGERED ACTIONS\nSpite * Encounter\nTrigger: The ox drops to 0 hit points.\n"
    fight = with_ox(HORN + last + "Effect (No Action): The ox makes a melee basic attack.")
    do(fight, "damage ox 50", "react ox Spite Ash dice=15")
    assert hp(fight, "Ash") == 20


def test_a_power_that_recharges_when_first_bloodied_has_two_uses():
    fight = with_ox(HORN.replace("At-Will", "Recharge when first bloodied"))
    fight.do("use ox Horn Ash dice=2")
    assert refused(fight, "use ox Horn Ash dice=2")
    assert "can use Horn again" in said(fight, "damage ox 20")
    do(fight, "use ox Horn Ash dice=2", "heal ox 20", "damage ox 20")
    assert refused(fight, "use ox Horn Ash dice=2")


def test_being_first_bloodied_is_a_trigger():
    text = "TRIGGERED ACTIONS\nSteam * Encounter\nTrigger: The ox is first bloodied.\n"
    fight = with_ox(text + "Effect (Free Action): The ox gains 5 temporary hit points.")
    fight.do("damage ox 19")
    assert fight.offers() == []
    fight.do("damage ox 1")
    assert [(it.ability, it.proviso) for it in fight.offers()] == [("Steam", None)]


def test_a_requirement_refuses_the_power():
    fight = with_ox(HORN + "Requirement: The ox must be bloodied.")
    assert "must be bloodied" in refused(fight, "use ox Horn Ash dice=2")
    do(fight, "damage ox 20", "use ox Horn Ash dice=15")
    assert hp(fight, "Ash") == 20


def test_an_at_will_power_can_be_once_a_round():
    text = HORN.replace("STANDARD", "MINOR").replace("At-Will", "At-Will (1/round)")
    fight = with_ox(text, "start order=ox,Ash,Bolt,Crab", "use ox Horn Ash dice=2")
    assert "once per round" in refused(fight, "use ox Horn Ash dice=2")


def test_an_effect_may_open_with_its_range_and_grant_a_save():
    effect = "Effect: Ranged 5 (one ally); the target can make a saving throw with a +2 bonus."
    fight = with_ox(f"MINOR ACTIONS\nLow * At-Will\n{effect}", "apply slowed Crab failed=stunned")
    fight.do("use ox Low Crab dice=7")
    assert fight["Crab"].conditions == {"slowed"}
    fight.do("use ox Low Crab dice=8")
    assert not fight["Crab"].conditions


def test_fire_stops_regeneration_for_one_turn():
    text = (
        "The crab regains 5 hit points whenever it starts its turn and has at least 1 hit point."
        " When the crab takes fire damage, its regeneration does not function on its next turn."
    )
    fight = with_trait(text, START, "damage Crab 20 type=fire", "next")
    assert "regains nothing" in said(fight, "next")
    do(fight, "next", "next", "next")
    assert hp(fight, "Crab") == 45


def test_a_creature_can_shed_some_conditions_as_its_turn_ends():
    text = "At the end of its turn, the crab ends any dazed or stunned condition on it."
    fight = with_trait(text, "start order=Crab,Ash,Bolt", "apply dazed Crab until=encounter")
    do(fight, "apply slowed Crab until=encounter", "next")
    assert fight["Crab"].conditions == {"slowed"}


@pytest.mark.parametrize(
    ("text", "reach", "outcome"),
    [
        (
            "When an effect pulls, pushes, or slides the crab, the crab moves 2 squares less than"
            " the effect specifies.",
            "melee",
            "pushed 1",
        ),
        ("The crab cannot be pulled, pushed, or slid by melee or ranged attacks.", "melee", "not"),
        ("The crab cannot be pulled, pushed, or slid by melee attacks.", "close", "pushed 3"),
        ("The crab cannot be pulled.", "melee", "pushed 3"),
    ],
)
def test_sure_footing_shortens_forced_movement(text, reach, outcome):
    log = said(with_trait(text), f'attack Ash Crab {reach} bonus=9 hit="push 3" dice=10')
    assert f"Crab is {outcome}" in log


@pytest.mark.parametrize(("reach", "damage"), [("melee", 4), ("ranged", 4), ("area", 13)])
def test_a_swarms_defenses_go_by_the_kind_of_attack(reach, damage):
    line = (
        "Resist half damage from melee and ranged attacks; Vulnerable 5 to close and area attacks"
    )
    fight = with_ox(f"{line}\n{HORN}", f"attack Ash ox {reach} bonus=9 hit=8 dice=10")
    assert hp(fight, "Kettle Ox") == 40 - damage


def test_a_wider_critical_range_needs_a_hit_and_counts_in_the_odds():
    fight = with_trait("The crab scores a critical hit on a roll of 19-20.")
    assert fight.preview("attack Crab Ash bonus=0 hit=1").odds["crit"] == Fraction(2, 20)
    assert fight.do("attack Crab Ash bonus=0 hit=1 dice=19").rolls[0].result == "crit"
    assert fight.do("attack Crab Ash bonus=-5 hit=1 dice=19").rolls[0].result == "miss"


@pytest.mark.parametrize(
    ("phrase", "options", "penalty"),
    [
        ("has concealment", "", -2),
        ("has concealment", "concealment=total", -5),
        ("has concealment", "close", 0),
        ("has concealment against ranged attacks", "", 0),
        ("has cover", "close", -2),
        ("has cover", "cover", -2),
    ],
)
def test_cover_and_concealment_that_a_creature_has_never_count_twice(phrase, options, penalty):
    assert edge(battle(f'effect Crab "{phrase}"'), options) == penalty


def test_a_miss_can_be_the_subject_of_a_trigger():
    dodge = 'free trigger="An attack misses the crab." effect="The attacker is dazed."'
    fight = battle(f"ability Crab Jeer {dodge}", "attack Ash Crab bonus=0 hit=1 dice=2")
    fight.do(fight.offers()[0].command)
    assert fight["Ash"].conditions == {"dazed"}


def test_the_sign_of_an_area_attack_is_not_part_of_its_name():
    text = HORN.replace("m Horn", "A Horn").replace("Melee 1", "Area burst 1 within 5")
    assert list(with_ox(text)["Kettle Ox"].card.abilities) == ["Horn"]


def test_a_card_says_how_a_hit_was_read():
    fight = scene('ability Crab Pinch hit="4 damage, and the target cannot shift (save ends)"')
    understood = fight["Crab"].card.abilities["Pinch"].understood
    assert understood == "Hit: The target cannot shift (save ends)."


def test_sentences_that_are_left_to_the_table_keep_their_full_stops():
    text = "The crab hums. It likes that."
    assert with_trait(text)["Crab"].card.traits[0].shown.startswith("The crab hums. It likes")


def test_the_books_star_may_come_as_a_letter():
    fight = with_ox(HORN.replace("Horn *", "Horn (physical, weapon) F"))
    assert list(fight["Kettle Ox"].card.abilities) == ["Horn"]


@pytest.mark.parametrize(("dice", "damage", "prone"), [("19,2", 3, False), ("20,2", 9, True)])
def test_a_critical_hit_can_have_damage_and_effects_of_its_own(dice, damage, prone):
    hit = "1d6 + 1 damage (crit 1d6 + 7). On a critical hit, the target falls prone."
    fight = scene(f'attack Crab Ash bonus=5 hit="{hit}" dice={dice}')
    assert (24 - hp(fight, "Ash"), "prone" in fight["Ash"].conditions) == (damage, prone)


def test_one_who_sees_all_round_grants_nothing_for_flanking():
    fight = with_trait("Enemies can't gain combat advantage by flanking the crab.")
    assert (edge(fight, "flanking"), edge(fight, "advantage")) == (0, 2)


@pytest.mark.parametrize(("options", "damage"), [("", 2), ("ranged", 0), ("ranged adjacent", 2)])
def test_an_attacker_in_melee_is_adjacent(options, damage):
    text = "Whenever an adjacent enemy hits the crab with an attack, the attacker takes 2 damage."
    fight = with_trait(text, f"attack Ash Crab {options} bonus=9 hit=1 dice=10")
    assert hp(fight, "Ash") == 24 - damage


def test_a_burst_that_another_power_uses_is_for_the_table_to_aim():
    text = TWICE.format("uses horn").replace("Melee 1", "Close burst 1")
    assert "For the table" in said(with_ox(text), "use ox Rampage Ash,Bolt")


def offered(trigger, *lines):
    fight = scene(f'ability Crab Snap immediate trigger="{trigger}" bonus=5 hit=3', *lines)
    return bool(fight.offers())


@pytest.mark.parametrize(
    ("trigger", "meets", "does_not"),
    [
        ("An enemy hits the crab with a melee or a ranged attack.", "ranged", "close"),
        ("The crab is damaged by a ranged attack.", "ranged", "melee"),
    ],
)
def test_a_trigger_tells_one_kind_of_attack_from_another(trigger, meets, does_not):
    attack = "attack Ash Crab {} bonus=9 hit=1 dice=10"
    assert offered(trigger, attack.format(meets))
    assert not offered(trigger, attack.format(does_not))


@pytest.mark.parametrize(("die", "prone"), [(19, False), (20, True)])
def test_a_trait_can_wait_for_a_critical_hit(die, prone):
    text = "When the crab scores a critical hit, the target falls prone."
    fight = with_trait(text, f"attack Crab Ash bonus=5 hit=1 dice={die}")
    assert ("prone" in fight["Ash"].conditions) == prone


def test_an_aura_goes_by_its_bare_name_and_its_card_keeps_its_size():
    aura = "TRAITS\nSteam (fire) * Aura 2\nAny enemy that enters the aura takes 3 fire damage.\n"
    fight = with_ox(aura + HORN, "enter Ash Steam")
    (trait,) = fight["Kettle Ox"].card.traits
    assert (trait.name, trait.shown, hp(fight, "Ash")) == ("Steam", "", 24 - 3)
    assert trait.text.startswith("Aura 2 (fire): ")


@pytest.mark.parametrize(
    ("targets", "fits"), [("Bolt", True), ("Crab", False), ("Bolt,Crab", False)]
)
def test_an_attack_that_leaves_a_creature_out_is_told_from_one_that_includes_it(targets, fits):
    event = "makes an attack that does not include it as a target"
    attack = f"attack Ash {targets} bonus=9 hit=1 dice={','.join(['10'] * len(targets.split(',')))}"
    trigger = f"An enemy marked by the crab shifts or {event}."
    assert offered(trigger, "apply marked Ash from=Crab", attack) == fits
    assert not offered(trigger, attack)
    fight = with_trait(f"Whenever an enemy {event}, that enemy takes 2 damage.", attack)
    assert hp(fight, "Ash") == 24 - 2 * fits


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("Resist 5 fire.", "Resist 5 (fire)."),
        ("Regeneration 2.", "Regeneration 2."),
        (
            "When the crab hits an enemy, it gains 2 temporary hit points.",
            "When it hits a creature",
        ),
    ],
)
def test_a_card_gives_a_reading_in_the_games_own_terms(text, understood):
    assert with_trait(text)["Crab"].card.traits[0].understood.startswith(understood)
