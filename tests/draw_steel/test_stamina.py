import pytest
from kit import do, play, refused


def dead(fight):
    return [creature.name for creature in fight if creature.dead]


def test_damage_is_halved_then_meets_weakness_immunity_and_temporary_stamina(fight):
    do(fight, "set Ash weakness=fire:4,all:1 immunity=fire:1,all:2", "temp Ash 3")
    fight.do("damage Ash 9 type=fire half")
    assert (fight["Ash"].stats["stamina"], fight["Ash"].stats["temp"]) == (33, 0)


def test_immunity_never_heals(fight):
    do(fight, "set Ash immunity=cold:9", "damage Ash 2 type=Cold")
    assert fight["Ash"].stats["stamina"] == 36


def test_temporary_stamina_keeps_the_larger_pool_and_goes_with_the_fight(begun):
    do(begun, "temp Ash 6", "temp Ash 4")
    assert begun["Ash"].stats["temp"] == 6
    begun.do("finish")
    assert begun["Ash"].stats["temp"] == 0


@pytest.mark.parametrize(
    ("damage", "conditions", "is_dead"),
    [
        (10, set(), False),
        (11, {"winded"}, False),
        (30, {"winded", "dying", "bleeding"}, False),
        (31, set(), True),
    ],
)
def test_a_hero_is_winded_at_half_dying_at_0_and_dead_at_minus_half(
    fight, damage, conditions, is_dead
):
    fight.do(f"damage Wren {damage}")
    assert (fight["Wren"].conditions, fight["Wren"].dead) == (conditions, is_dead)


def test_other_creatures_die_at_0(fight):
    fight.do("damage Newt 12")
    assert dead(fight) == ["Newt"]


def test_a_hero_with_no_stamina_on_the_sheet_is_dropped_and_healed_by_word(fight):
    do(fight, "add Pip pc", "damage Pip 500")
    assert fight["Pip"].conditions == set()
    fight.do("down Pip")
    assert fight["Pip"].conditions == {"dying", "bleeding"}
    fight.do("heal Pip 5")
    assert fight["Pip"].conditions == set()


class TestRecoveries:
    def test_catch_breath_spends_one_for_a_third_of_maximum(self, fight):
        do(fight, "set Ash recoveries=1", "damage Ash 30", "catch-breath Ash")
        assert fight["Ash"].stats["stamina"] == 18
        assert "no recoveries" in refused(fight, "recovery Ash")

    def test_the_dying_cannot_catch_breath_but_can_be_tended(self, begun):
        do(begun, "set Wren recoveries=2", "damage Wren 22")
        assert "dying" in refused(begun, "catch-breath Wren")
        begun.do("tend Ash Wren")
        assert (begun["Wren"].stats["stamina"], "main action" in begun["Ash"].card.can) == (
            6,
            False,
        )

    def test_tending_can_grant_a_save_instead(self, fight):
        do(fight, "apply dazed Wren", "tend Ash Wren dazed dice=8")
        assert fight["Wren"].conditions == set()

    def test_a_respite_restores_stamina_and_recoveries(self, fight):
        do(fight, "set Ash recoveries=4", "damage Ash 40", "recovery Ash", "respite")
        assert (fight["Ash"].stats["stamina"], fight["Ash"].stats["recoveries"]) == (36, 4)


class TestSquads:
    @pytest.fixture(autouse=True)
    def rats(self, fight):
        do(fight, "add Rat minion count=6 stamina=4 free-strike=2", "ability Rats Nip bonus=2 t2=3")

    def test_each_minions_worth_kills_one_those_hit_first(self, fight):
        do(fight, "damage Rat3 3", "damage Rat5 1")
        assert dead(fight) == ["Rat5"]
        fight.do("damage Rat4,Rat6 7")
        assert (dead(fight), fight["Rat2"].stats["stamina"]) == (
            ["Rat1", "Rat4", "Rat5", "Rat6"],
            6,
        )

    def test_an_area_kills_only_those_it_covers(self, fight):
        fight.do('attack Ash Rat2,Rat4 area t2="30 damage" dice=5,5')
        assert (dead(fight), fight["Rat1"].stats["stamina"]) == (["Rat2", "Rat4"], 16)

    def test_they_never_heal(self, fight):
        assert "minions" in refused(fight, "heal Rat1 2")

    def test_conditions_are_per_minion(self, fight):
        fight.do("apply prone Rat1")
        assert (fight["Rat1"].conditions, fight["Rat2"].conditions) == ({"prone"}, set())

    def test_one_roll_serves_all_and_each_extra_minion_adds_its_free_strike(self, fight):
        fight.do("use Rats Nip Ash:3,Wren:2 dice=5,5")
        assert (fight["Ash"].stats["stamina"], fight["Wren"].stats["stamina"]) == (29, 16)

    def test_at_most_three_attack_one_target(self, fight):
        assert "three" in refused(fight, "use Rats Nip Ash:4 dice=5,5")

    def test_a_squad_cannot_send_more_than_it_has(self, fight):
        assert "has 6" in refused(fight, "use Rats Nip Ash:3,Wren:3,Troll:1 dice=5,5")

    def test_they_share_one_turn_and_one_attack(self, fight):
        do(fight, "start order=Rats,Ash,Troll", "use Rats Nip Ash:2 tier=1", "move Rat6 2")
        assert "one roll" in refused(fight, "use Rats Nip Wren:2 tier=1")
        assert do(fight, "next") and fight.turn == "Ash"

    def test_a_captain_shares_their_turn_and_not_their_pool(self, fight):
        do(
            fight,
            "set Rats captain=Troll",
            "start order=Troll,Ash",
            "move Rat1 1",
            "damage Troll 9",
        )
        assert fight["Rat1"].stats["stamina"] == 24
        assert [do(fight, "next") and fight.turn for _ in range(4)] == [
            "Ash",
            "Newt",
            "Wren",
            "Troll",
        ]

    def test_a_squad_is_those_of_one_group_or_of_one_add_up_to_eight(self, fight):
        do(fight, "add Rat minion count=9 stamina=1", "add Rat20 minion stamina=2 group=rat")
        pools = [fight[name].stats["stamina"] for name in ("Rat1", "Rat7", "Rat15")]
        assert pools == [26, 8, 1]
        assert "eight" in refused(fight, "add Rat minion count=2 group=Rat")


def test_catch_breath_is_on_the_card_of_a_hurt_hero_who_has_recoveries():
    fight = play("draw-steel", "add Ash pc stamina=30 recoveries=1", "add Kira pc stamina=9")
    assert fight["Ash"].card.offers == []
    fight.do("damage Ash,Kira 2")
    assert [it.card.offers for it in fight] == [["catch-breath"], []]
