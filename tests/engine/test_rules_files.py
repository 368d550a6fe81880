"""A rules file can say all that the rule language can, and nothing in it is ignored."""

import re
import tomllib
from functools import cache

import jsonschema
import pytest
from brewing import aura, condition, feature, forbid, imply, lost, modify, react, skirmish
from hypothesis import given
from hypothesis import strategies as st
from kit import do, refused, roll
from mayhem import attempt

from saveends.basics.errors import InvalidFile
from saveends.encounter import Encounter
from saveends.games import load_game
from saveends.rules import reader
from saveends.rules.schema import rules_schema
from saveends.views import reference

SLOW = modify("speed", add=-1)


def mistakes(text):
    with pytest.raises(InvalidFile) as error:
        skirmish(text)
    return "\n".join(error.value.mistakes)


@cache
def validator():
    return jsonschema.Draft202012Validator(rules_schema(load_game("draw-steel")))


class TestAPhrase:
    def test_gives_a_condition_its_rules_and_its_summary(self):
        fight = skirmish('[mired]\nphrase = "-2 to speed"', "apply mired Ash")
        assert (fight["Ash"].stats["speed"], fight["Ash"].conditions) == (4, {"mired"})
        assert reference.entry(fight.book, "mired").summary == "-2 to speed"

    def test_may_name_conditions_and_a_duration(self):
        fight = skirmish('[sick]\nphrase = "slowed and weakened (save ends)"', "apply sick Ash")
        assert fight["Ash"].conditions == {"sick", "slowed", "weakened"}
        fight.do("save Ash saved=yes")
        assert fight["Ash"].conditions == set()

    def test_may_have_several_parts_that_end_together(self):
        fight = skirmish(condition(phrase="-2 to speed; can't regain Stamina"), "apply odd Ash")
        assert (fight["Ash"].stats["speed"], "odd" in refused(fight, "heal Ash 1")) == (4, True)
        assert mistakes(condition(phrase="-2 to speed; an edge on their next strike"))

    def test_about_the_next_roll_is_used_up(self):
        fight = skirmish('[keen]\nphrase = "an edge on their next strike"', "apply keen Ash")
        assert roll(fight, "attack Ash Cur bonus=0 t1=1 dice=4,4").total == 10
        assert fight["Ash"].conditions == set()

    def test_keeps_its_meaning_in_a_saved_fight_whatever_the_grammar_becomes(self, monkeypatch):
        saved = skirmish('[mired]\nphrase = "-3 to speed"', "apply mired Ash").to_json()
        monkeypatch.setattr(reader, "read_phrase", lambda prose, text: None)
        reader.load.cache_clear()
        fight = Encounter.from_json(saved)
        assert do(fight, "undo 2", "redo 2") and fight["Ash"].stats["speed"] == 3

    def test_that_is_not_understood_is_a_mistake(self):
        assert 'odd, phrase: "sings flat" cannot be read' in mistakes(
            condition(phrase="sings flat")
        )


class TestAFeature:
    def test_gives_a_trait_its_rules_in_the_place_of_its_text(self):
        fight = skirmish(feature("Limp", SLOW), 'trait Cur Limp "It walks oddly."')
        assert fight["Cur"].stats["speed"] == 5
        assert do(fight, "reading Cur Limp off") and fight["Cur"].stats["speed"] == 6

    def test_gives_an_ability_its_rules(self):
        text = feature("Drain", react("used", "lose", amount=1, times="dealt", scale=0.5))
        fight = skirmish(text, "ability Cur Drain bonus=0 t1=6", "use Cur Drain Ash tier=1")
        assert lost(fight, "Ash", "Cur") == [6, 3]

    def test_is_no_condition_but_is_in_the_reference(self):
        fight = skirmish(feature("Stench", aura(SLOW | {"says": "Slower."})))
        entries = {it.name: it.does for it in reference.entries(fight.book)}
        assert entries["Stench"] == ["So it is.", "Inside: Slower."]
        assert "stench-rules" not in fight.book.names


def test_the_reference_tells_of_levels_and_of_being_used_up():
    text = condition(modify("own-roll", add=1, uses_up=True), repeat="stack", levels=3)
    entry = reference.entry(skirmish(text).book, "odd")
    assert "Its level is at most 3." in entry.does
    assert {"It ends at level 0.", "It ends once it has been used."} <= set(entry.ends)


def test_a_fact_may_name_a_state_from_an_earlier_file():
    fight = skirmish(condition(react("gained", "apply", text="Soaked")), "apply odd Ash")
    fight.add_rules(condition(forbid("move", when=["has:soaked"]), name="icy"), "icy.toml")
    fight.do("apply icy Ash")
    assert "icy" in refused(fight, "move Ash 1")


@pytest.mark.parametrize(
    ("rule", "mistake"),
    [
        (modify("speed", dice="1d4"), 'dice: This does nothing on "speed"'),
        (modify("speed", add=1, type="fire"), "type: This does nothing"),
        (modify("speed", scale=2, times="amount"), "times: This does nothing"),
        (modify("speed", scale=2, stacking="haste"), "stacking: This does nothing"),
        (modify("speed", add=1, times="levle"), 'mean "level"'),
        (modify("speed", add=1, times="size"), "times: Unknown measure"),
        (modify("own-roll", result="tier3"), 'mean "tier 3"'),
        (modify("own-roll", dice="lots"), "dice: "),
        (modify("extra-damage", add=1, type="fier"), 'mean "fire"'),
        (modify("duration", add=1, once="turn"), "once: This does nothing"),
        (forbid("move", uses_up=True), "uses-up: This does nothing"),
        (forbid("move", when=["tagret.minion"]), 'mean "target"'),
        (forbid("move", when=["target.melee"]), "when: Unknown fact"),
        (forbid("move", when=["has"]), "when: Unknown condition"),
        (forbid("move", when=["at-least:odd"]), "at-least:exhaustion:3"),
        (react("entered", "say"), '"entered" never happens in a condition'),
        (react("round-start", "say", of="ally"), "of: This does nothing"),
        (react("damaged", "redirect"), 'is on "answer"'),
        (react("damaged", "die", amount=3), "amount: This does nothing"),
        (react("damaged", "heal", amount=3, text="x"), "text: This does nothing"),
        (react("damaged", "heal", amount=-3), "amount: "),
        (react("damaged", "temp"), 'needs an "amount"'),
        (react("damaged", "counter", amount=1), 'needs the key "text"'),
        (react("damaged", "force", amount=1, text="shove"), "Unknown way to move"),
        (react("damaged", "area"), 'needs the key "rules"'),
        (react("damaged", "area", rules=[SLOW], until="save"), "No save can end an area"),
        (react("damaged", "say", then=[{"do": "say", "once": "turn"}]), "then 1, once: "),
        (react("damaged", "say", then=[{"do": "sya"}]), "then 1, do: Unknown reaction"),
        (react("damaged", "apply", text="x", rules=[aura(SLOW)]), "rules 1, kind: "),
        (aura(modify("sped", add=1)), "rules 1, on: Unknown thing to change"),
        (aura(), "one rule or more"),
    ],
)
def test_a_key_that_cannot_run_is_a_mistake_with_its_place(rule, mistake):
    found = mistakes(condition(rule))
    assert found.startswith("homebrew.toml: odd, rule 1")
    assert mistake in found


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        (condition(levels=3), "odd, levels: This does nothing"),
        (condition(SLOW, feature="Limp", until="save"), "odd, until: This does nothing"),
        (condition(SLOW, feature="Limp", name="slowed"), "slowed is a condition"),
        (feature("Limp"), 'its "rules"'),
        (feature("Limp", imply("slowed")), "does nothing in a trait"),
        (feature("Limp", react("gained", "say")), "never happens in a trait"),
        (feature("Limp", react("damaged", "end")), '"condition" or "text"'),
        (feature("Limp", SLOW | {"uses_up": True}), "uses-up: This does nothing"),
        (feature("Limp", SLOW) + condition(imply("limp-rules")), "Unknown condition"),
    ],
    ids=range(9),
)
def test_a_key_that_does_nothing_in_its_table_is_a_mistake(text, mistake):
    assert mistake in mistakes(text)


@pytest.mark.parametrize(
    ("fact", "valid"),
    [
        *((it, True) for it in ("smaller", "!melee", "!target.has:prone", "type:fire", "hurt")),
        *((it, True) for it in ("given:sunlight", "actor.potency:might:2", "at-least:odd:2")),
        *((it, False) for it in ("smaler", "foe.minion", "target.melee", "potency:2", "given")),
    ],
)
def test_the_schema_and_the_reader_agree_on_a_fact(fact, valid):
    text = condition(react("damaged", "say", only=[fact], then=[{"do": "say"}]))
    assert validator().is_valid(tomllib.loads(text)) is valid
    assert "odd" in (skirmish(text).book.names if valid else mistakes(text))


WORDS = load_game("draw-steel").vocabulary
REACTIONS = st.fixed_dictionaries(
    {
        "kind": st.just("react"),
        "on": st.sampled_from(["gained", "damaged", "turn-start", "died", "hit", "changed"]),
        "do": st.sampled_from(sorted(WORDS.reactions)),
        "to": st.sampled_from(["bearer", "source", "actor", "target", "enemies", "named"]),
    }
)
DETAILS = {
    "amount": [1, "1d4", -1, "-1d4"],
    "text": ["push", "aura", "actor"],
    "condition": ["odd", "slowed"],
    "rules": [[SLOW], [imply("dazed")]],
    "times": ["amount", "taken", "counter:rage"],
    "until": ["save", "end:source", "eot"],
}


@given(REACTIONS, st.fixed_dictionaries({it: st.sampled_from(DETAILS[it]) for it in DETAILS}))
def test_a_reaction_that_loads_can_be_played(rule, details):
    takes = WORDS.details.get(rule["do"], ())
    text = condition(rule | {key: it for key, it in details.items() if key in takes})
    try:
        fight = skirmish(text, table_dice="none")
    except InvalidFile as error:
        assert all(line.startswith("homebrew.toml: odd, rule 1") for line in error.mistakes)
        return
    lines = ("apply odd Cur", "start order=Cur,Ash", "hit Ash 3", "next", "hit Cur 40", "finish")
    for line in lines:
        outcome = attempt(fight, line)
        assert isinstance(outcome, str) or re.search("each other off|is dead", str(outcome)), line
