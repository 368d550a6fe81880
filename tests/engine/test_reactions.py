"""Reactions: whom they reach, whose events they hear, and how they wait for the table."""

import pytest
from brewing import condition, feature, imply, lost, modify, react, skirmish
from kit import do, play, state

from saveends.basics.errors import InvalidCommand, LimitExceeded
from saveends.encounter import Encounter

THORNS = react("damaged", "damage", to="actor", amount=2)
BLAST = react("died", "damage", to="named", amount="1d6")
VENGEFUL = react("damaged", "counter", of="ally", text="spite", amount=1)


def with_trait(*rules, who="Cur", then=()):
    return skirmish(feature("Knack", *rules), f'trait {who} Knack "It is so."', *then)


def with_condition(*rules, who="Cur", then=()):
    return skirmish(condition(*rules), f"apply odd {who}", *then)


either_way = pytest.mark.parametrize("bearing", [with_trait, with_condition])


@either_way
def test_thorns_hurt_the_attacker_with_a_reason_and_undo_exactly(bearing):
    fight = bearing(THORNS)
    before = state(fight)
    outcome = fight.do("hit Cur 5 who=Ash")
    assert (lost(fight, "Ash", "Cur"), "(Cur): So it is." in str(outcome)) == ([2, 5], True)
    fight.undo()
    assert state(fight) == before


@pytest.mark.parametrize("limit", [{"once": "fight"}, {"uses_up": True}])
def test_a_reaction_with_nobody_to_reach_is_not_spent(limit):
    fight = with_condition(THORNS | limit, then=["damage Cur 1", *["hit Cur 1 who=Ash"] * 2])
    assert lost(fight, "Ash") == [2]


def test_two_traits_do_not_answer_each_other_for_ever():
    fight = with_trait(THORNS, who="Ash,Cur", then=["hit Cur 5 who=Ash"])
    assert lost(fight, "Ash", "Cur") == [2, 7]


def test_two_conditions_that_do_are_stopped_and_undone():
    fight = with_condition(react("healed", "heal", to="everyone", amount=1))
    with pytest.raises(LimitExceeded, match="setting each other off"):
        fight.do("heal Cur 1")
    assert fight.log(-1)[0].command.startswith("apply")


@pytest.mark.parametrize(
    ("keys", "losses"),
    [
        ({"to": "allies"}, [0, 0, 0, 1]),
        ({"to": "enemies"}, [1, 1, 0, 0]),
        ({"to": "everyone", "only": ["!self", "!has:prone"]}, [1, 0, 0, 1]),
        ({"to": "source"}, [0, 1, 0, 0]),
    ],
)
def test_a_reaction_reaches_those_that_it_names(keys, losses):
    text = condition(react("gained", "lose", amount=1, **keys))
    fight = skirmish(text, "apply prone Bo", "apply odd Cur from=Bo")
    assert lost(fight, "Ash", "Bo", "Cur", "Dog") == losses


def test_dice_are_rolled_once_for_all_though_the_rule_sets_itself_off():
    fight = with_trait(react("died", "lose", to="everyone", amount="1d6"), who="Ash,Cur")
    do(fight, "set Ash kind=npc", "damage Ash 29", "damage Cur 30 dice=2,5")
    assert lost(fight, "Bo", "Dog") == [7, 7]


def test_what_follows_a_reaction_has_facts_of_its_own():
    sequels = [{"do": "lose", "amount": 1, key: ["type:fire"]} for key in ("any", "unless")]
    fight = with_condition(react("damaged", "say", then=sequels), then=["damage Cur 3"])
    assert lost(fight, "Cur") == [4]


@pytest.mark.parametrize("amount", [-2, "-2", "-1d2"])
def test_a_reaction_lowers_a_counter_no_further_than_nothing(amount):
    rule = react("damaged", "counter", text="Soul Shards", amount=amount)
    hurt = "damage Cur 1" + " dice=2" * (amount == "-1d2")
    fight = with_condition(rule, then=["counter Cur soul-shards 3", hurt])
    assert fight["Cur"].stats["soul-shards"] == 1
    assert fight.do(hurt) and fight["Cur"].stats["soul-shards"] == 0


def test_a_state_keeps_its_name_and_brings_the_conditions_that_it_implies():
    rules = [imply("dazed"), modify("speed", add=-1)]
    rule = react("damaged", "apply", to="actor", text="stuck", rules=rules)
    fight = with_trait(rule, then=["hit Cur 1 who=Ash"])
    assert (fight["Ash"].conditions, fight["Ash"].stats["speed"]) == ({"dazed"}, 5)
    assert fight.do("remove stuck Ash") and fight["Ash"].conditions == set()


def test_a_duration_by_the_turns_of_a_thing_does_not_hold_up_the_fight():
    text = condition(react("turn-start", "apply", condition="slowed", until="end:source"))
    fight = skirmish(text, 'apply odd Cur from="the fog"', "start order=Ash,Cur", "next")
    assert "slowed" in fight["Cur"].conditions


@either_way
def test_a_creature_can_survive_once(bearing):
    fight = bearing(react("dropping", "survive", amount=3, once="fight"), then=["damage Cur 99"])
    assert lost(fight, "Cur") == [27]
    assert fight.do("damage Cur 3") and fight["Cur"].dead


class TestWhatHappensToOthers:
    @either_way
    def test_is_heard_by_the_living_only(self, bearing):
        fight = bearing(VENGEFUL, then=["damage Dog 1", "damage Ash 1", "damage Cur 1"])
        do(fight, "damage Cur 99", "damage Dog 1")
        assert fight["Cur"].stats["spite"] == 1

    @either_way
    def test_is_not_heard_by_the_dismissed(self, bearing):
        fight = bearing(VENGEFUL, then=["start order=Ash", "dismiss Cur"])
        assert "spite" not in str(do(fight, "finish", "damage Dog 1"))

    def test_is_heard_through_a_condition_that_a_stat_brings(self):
        low = {"kind": "while", "stat": "stamina", "at_most": 20}
        fight = skirmish(condition(low, VENGEFUL), "damage Cur 15", "damage Dog 1")
        assert fight["Cur"].stats["spite"] == 1

    def test_is_heard_by_a_trait_whose_rules_came_later(self):
        fight = skirmish("", 'trait Cur Knack "It is so."')
        fight.add_rules(feature("Knack", VENGEFUL))
        assert fight.do("damage Dog 1") and fight["Cur"].stats["spite"] == 1

    @either_way
    def test_is_heard_by_a_party_in_its_next_fight(self, bearing):
        fight = play("draw-steel")
        fight.add_party(bearing(VENGEFUL, who="Ash"))
        assert fight.do("damage Bo 1") and fight["Ash"].stats["spite"] == 1

    def test_can_be_the_sources_turn(self):
        text = condition(react("turn-start", "lose", of="source", amount=2))
        fight = skirmish(text, "apply odd Ash from=Dog", "start order=Cur,Ash,Dog", "next")
        assert lost(fight, "Ash") == [0]
        assert fight.do("next") and lost(fight, "Ash") == [2]


class TestARuleThatNeedsNames:
    @either_way
    def test_waits_though_its_owner_is_dead_and_is_saved_with_the_fight(self, bearing):
        fight = Encounter.from_json(bearing(BLAST, then=["damage Cur 99"]).to_json())
        fight.do("resolve Cur on=Ash,Dog dice=4")
        assert lost(fight, "Ash", "Bo", "Dog") == [4, 0, 4]
        assert "othing" in str(fight.do("resolve Cur"))

    def test_does_not_hold_up_the_turn_and_can_reach_nobody(self):
        fight = with_trait(BLAST, then=["start order=Ash,Dog", "damage Cur 99", "next"])
        with pytest.raises(InvalidCommand, match="on=A,B"):
            fight.do("resolve Cur")
        assert fight.do("resolve Cur skip") and not fight["Cur"].badges

    def test_goes_with_the_fight(self):
        fight = with_trait(BLAST, then=["start order=Ash,Dog", "damage Cur 99", "finish"])
        assert not fight["Cur"].badges

    def test_remembers_the_damage_and_the_facts_of_its_moment(self):
        fiery = {"do": "lose", "amount": 1, "to": "actor", "when": ["type:fire"]}
        rule = react("damaged", "lose", to="named", amount=1, times="taken", then=[fiery])
        fight = with_trait(rule, then=['hit Cur "4 fire damage" who=Ash', "resolve Cur on=Bo"])
        assert lost(fight, "Ash", "Bo") == [1, 4]

    def test_is_picked_by_name_from_several(self):
        splash = react("damaged", "lose", to="named", amount=1)
        text = feature("Knack", splash) + condition(splash | {"amount": 5})
        fight = skirmish(text, 'trait Cur Knack "It is so."', "apply odd Cur", "damage Cur 1")
        with pytest.raises(InvalidCommand, match="odd or Knack"):
            fight.do("resolve Cur on=Ash")
        do(fight, "resolve Cur Knack on=Ash", "resolve Cur odd on=Bo")
        assert lost(fight, "Ash", "Bo") == [1, 5]


def test_an_optional_part_is_offered_and_not_taken():
    fight = with_trait(THORNS | {"optional": True}, then=["hit Cur 1 who=Ash"])
    assert lost(fight, "Ash") == [0]
    assert fight.do("resolve Cur") and lost(fight, "Ash") == [2]


def test_in_remind_mode_a_reaction_with_dice_waits_and_remembers_whom_it_reaches():
    fight = with_condition(THORNS | {"amount": "1d4"}, then=["mode remind", "hit Cur 1 who=Ash"])
    assert lost(fight, "Ash") == [0]
    assert fight.do("resolve Cur dice=3") and lost(fight, "Ash") == [3]


class TestAFactThatOnlyTheTableKnows:
    RULES = tuple(
        modify("damage-taken", add=add, when=[f"given:{word}"], says=f"In {word}.")
        for add, word in ((1, "sunlight"), (10, "water"))
    )

    def test_is_assumed_not_to_hold_and_reported(self):
        fight = with_trait(self.RULES[0])
        assert "given=Knack" in str(fight.do("damage Cur 3"))
        assert lost(fight, "Cur") == [3]
        assert fight.do("retake given=Knack") and lost(fight, "Cur") == [4]

    def test_is_picked_from_several_by_its_word(self):
        fight = with_trait(*self.RULES, then=["damage Cur 3 given=Knack:water"])
        assert lost(fight, "Cur") == [13]

    def test_of_a_rule_with_no_name_goes_by_its_word(self):
        fight = skirmish(condition(self.RULES[0], name="everyone"))
        assert "given=sunlight" in str(fight.do("damage Cur 3"))
        assert fight.do("retake given=sunlight") and lost(fight, "Cur") == [4]

    def test_is_refused_where_no_rule_turns_on_it(self):
        with pytest.raises(InvalidCommand, match="No rule here"):
            with_trait(*self.RULES, then=["damage Dog 3 given=Knack"])
