"""An area that would bear on a creature outside it is reported, and one tap makes it count."""

from kit import do, play


def fight_with(text):
    fight = play("draw-steel", "add Warden npc stamina=30", "add Ana pc stamina=30")
    do(fight, f'trait Warden Odd "{text}"')
    return fight


STENCH = "Any enemy who starts their turn within 2 squares of the warden takes 3 damage."


def test_an_aura_that_would_act_on_someone_outside_is_an_assumption():
    fight = fight_with(STENCH)
    do(fight, "add Imp", "start order=Warden,Ana,Imp")
    assert [len(fight.do("next").assumptions) for _ in range(3)] == [1, 0, 0]
    assert fight["Ana"].stats["stamina"] == 30


def test_saying_that_it_is_so_puts_the_creature_inside_in_time():
    fight = fight_with(STENCH)
    do(fight, "start order=Warden,Ana")
    (assumed,) = fight.do("next").assumptions
    fight.retake(assumed.flips[0])
    assert fight["Ana"].stats["stamina"] == 27
    do(fight, "next")
    assert not fight.do("next").assumptions
    assert fight["Ana"].stats["stamina"] == 24


def test_a_hazard_asks_after_whoever_ends_a_turn():
    text = "Roots burst from the wall. Any creature who ends their turn in the area takes 4 damage."
    fight = fight_with("The warden hums.")
    do(fight, f'ability Warden Roots roll=no effect="{text}"', "start order=Warden,Ana")
    do(fight, "use Warden Roots")
    assert [len(fight.do("next").assumptions) for _ in range(3)] == [0, 1, 0]
    do(fight, "next given=roots@ana")
    assert fight["Ana"].stats["stamina"] == 26


SHELTER = "Each ally adjacent to the warden has damage immunity 2."


def test_an_aura_that_would_soften_a_blow_is_an_assumption_for_that_blow_alone():
    fight = fight_with(SHELTER)
    do(fight, "add Imp stamina=30")
    (assumed,) = fight.do("damage Imp 5").assumptions
    assert fight["Imp"].stats["stamina"] == 25
    fight.retake(assumed.flips[0])
    assert fight["Imp"].stats["stamina"] == 27
    do(fight, "damage Imp 5")
    assert fight["Imp"].stats["stamina"] == 22


def test_nothing_is_assumed_of_its_owner_of_the_wrong_side_or_of_whoever_is_inside():
    fight = fight_with(SHELTER)
    do(fight, "add Imp stamina=30", "enter Imp Odd")
    assert not any(fight.do(f"damage {it} 5").assumptions for it in ("Warden", "Ana", "Imp"))


def test_an_aura_stops_asking_when_its_owner_dies():
    fight = fight_with(SHELTER)
    do(fight, "add Imp stamina=30", "damage Warden 30")
    assert not fight.do("damage Imp 5").assumptions


def test_auras_of_one_name_are_asked_after_once_and_count_once():
    fight = fight_with("Strikes made against allies adjacent to the warden take a bane.")
    do(fight, "add Imp stamina=30", "add Warden2 stamina=30")
    do(fight, 'trait Warden2 Odd "Strikes made against allies adjacent to the warden take a bane."')
    strike = 'attack Ana Imp bonus=0 t1="1 damage" t2="5 damage" dice=7,7'
    assert len(fight.do(strike).assumptions) == 1
    do(fight, "undo", f"{strike} given=Odd")
    assert fight["Imp"].stats["stamina"] == 25


def test_an_aura_that_wards_off_a_condition_asks_only_when_that_condition_comes():
    fight = fight_with("Each ally within 5 squares of the warden can't be made slowed.")
    do(fight, "add Imp stamina=30")
    assert not fight.do("apply dazed Imp").assumptions
    (assumed,) = fight.do("apply slowed Imp").assumptions
    fight.retake(assumed.flips[0])
    assert "slowed" not in fight["Imp"].conditions


def test_a_zone_that_ends_with_its_maker_does_not_go_round_them():
    text = (
        "The area is filled with smoke that lasts until the end of the round or until the warden"
        " is reduced to 0 Stamina. Any creature who starts their turn in the area takes 4 damage."
    )
    fight = fight_with("The warden hums.")
    do(fight, f'ability Warden Smoke roll=no effect="{text}"', "start order=Ana,Warden")
    do(fight, "use Warden Smoke force", "enter Warden Smoke", "next")
    assert fight["Warden"].stats["stamina"] == 26
