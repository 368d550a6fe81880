"""What prose is read as, in Draw Steel's words. A wrong reading is worse than none."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saveends.encounter import Encounter
from saveends.games.draw_steel.prose.reader import DrawSteelProse
from saveends.rules.language import Area, Forbid, Imply, Modify, Note, React
from saveends.rules.prose.reader import Prose
from saveends.rules.prose.readings import Speaker
from saveends.rules.prose.words import sentences

BOOK = Encounter("draw-steel")._fight.book
PROSE = DrawSteelProse.of(BOOK)
WARDEN = Speaker("Bog Warden")


def read(text, kind="rider", *passages):
    return PROSE.read(text, kind, Speaker(WARDEN.name, passages))


def has(rule, kind, **fields):
    return isinstance(rule, kind) and {key: getattr(rule, key) for key in fields} == fields


@pytest.mark.parametrize(
    ("kind", "text", "type", "fields"),
    [
        ("trait", "The warden has a double edge on melee strikes against prone creatures.", Modify, {"on": "own-roll", "counts": {"edge": 2}, "when": ("melee", "strike", "target.has:prone")}),
        ("trait", "Magic strikes against the warden take a bane while the warden isn't dazed.", Modify, {"on": "incoming-roll", "when": ("magic", "strike"), "unless": ("has:dazed",)}),
        ("trait", "While winded: The warden has cold weakness 4.", Modify, {"on": "weakness", "add": 4, "when": ("type:cold", "has:winded")}),
        ("trait", "While the warden is in deep water, they have a +3 bonus to speed.", Modify, {"on": "speed", "when": ("given:deep-water",)}),
        ("trait", "If the warden isn't in deep water, they have a -1 penalty to speed.", Modify, {"when": ("given:not-deep-water",), "unless": ()}),
        ("trait", "The warden can't be made dazed or taunted.", Forbid, {"on": "gain", "any": ("gaining:dazed", "gaining:taunted")}),
        ("trait", "Whenever a creature deals fire damage to the warden, they take 3 acid damage.", React, {"on": "damaged", "when": ("type:fire",), "to": "actor", "amount": 3}),
        ("trait", "When the warden dies, each enemy within 2 squares of them takes 1d6 cold damage.", React, {"on": "died", "to": "named", "only": ("enemy",), "amount": "1d6"}),
        ("trait", "At the end of each of their turns, the warden can regain 4 Stamina.", React, {"on": "turn-end", "do": "heal", "optional": False}),
        ("rider", "If the target has R < 1, they are dazed until the start of the warden's next turn.", React, {"on": "used", "to": "targets", "only": ("potency:reason:1",), "until": "start:source"}),
        ("rider", "Each target who has A < 2 and is prone is slowed (save ends).", React, {"only": ("has:prone", "potency:agility:2")}),
        ("rider", "If the target is already slowed, they are restrained (EoT).", React, {"on": "used", "only": ("had:slowed",)}),
        ("rider", "On a tier 3 outcome, the target falls prone.", React, {"on": "hit", "when": ("tier-3",), "to": "target"}),
        ("rider", "This strike deals an extra 1d6 acid damage to any dazed target.", Modify, {"on": "extra-damage", "dice": "1d6", "type": "acid", "when": ("target.has:dazed",)}),
        ("rider", "The warden can push the target up to 2 squares.", React, {"do": "force", "text": "push", "optional": True}),
        ("rider", "Each kobold in the encounter gains 4 temporary Stamina.", React, {"do": "temp", "to": "everyone", "only": ("keyword:kobold",)}),
        ("answer", "The warden takes half the damage.", React, {"on": "answer", "do": "amend", "to": "affected"}),
        ("answer", "The triggering creature takes 2 cold damage.", React, {"on": "used", "to": "triggerer"}),
        ("answer", "The triggering enemy takes 2 cold damage.", React, {"to": "triggerer", "only": ("enemy",)}),
        ("answer", "The enemy is dazed (EoT).", React, {"to": "named", "only": ("enemy",)}),
        ("answer", "The warden ignores the damage.", React, {"on": "answer", "do": "amend", "to": "affected"}),
        ("trait", "Whenever the warden grabs a creature, that creature takes 2 damage.", React, {"on": "imposed", "when": ("gaining:grabbed", "actor.self"), "to": "affected"}),
        ("trait", "Whenever the warden is force moved, the distance is reduced by 2.", Modify, {"on": "incoming-forced", "add": -2}),
        ("trait", "Whenever the warden uses the Charge main action, they deal an extra 3 damage.", Modify, {"on": "extra-damage", "when": ("charge",)}),
        ("rider", "If this ability reduces a creature to 0 Stamina, the Director gains 2 Malice.", React, {"on": "hit", "when": ("target.spent",), "unless": ("target.had:dying",)}),
        ("result", "can't use maneuvers (save ends)", React, {"do": "apply", "to": "target", "until": "save"}),
        ("area", "Any enemy who ends their turn in the area takes 2 damage.", React, {"on": "turn-end", "when": ("source-enemy",), "to": "bearer"}),
    ],
)  # fmt: skip
def test_subject_trigger_condition_effect_and_duration_combine(kind, text, type, fields):
    reading = read(text, kind)
    (rule,) = reading.rules
    assert has(rule, type, says=text, **fields)
    assert reading.understood
    assert not reading.shown


def test_a_grab_or_a_melee_ability_is_two_triggers_with_one_count():
    text = (
        "Whenever an adjacent enemy grabs the warden or uses a melee ability against them,"
        " that enemy is dazed (EoT)."
    )
    reading = read(text, "trait")
    struck, grabbed = reading.rules
    assert has(struck, React, says=text, on="targeted", to="actor", once="action")
    assert has(grabbed, React, says=text, on="imposed", to="actor", once="action")
    assert struck.shares
    assert struck.shares == grabbed.shares
    assert reading.understood
    assert not reading.shown


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("rider", "The target takes 3 damage for each coin they carry."),
        ("rider", "The target is dazed (save ends) or takes 4 damage."),
        ("rider", "The target takes a bane on strikes."),
        ("rider", "The target takes 3 damage and is slowed if they have M < 2."),
        ("rider", "If the target has M < 2, they are slowed, and if they have A < 2, they are dazed."),
        ("rider", "Each creature takes 3 damage."),
        ("rider", "The target takes 4 damage. If they are cursed, they take 8 damage instead."),
        ("rider", "The warden chooses a creature they can hear. The target takes 5 damage."),
        ("rider", "A lantern drifts toward a creature. They take 5 damage."),
        ("rider", "If the bell has rung, the warden laughs. Additionally, the target is dazed (EoT)."),
        ("rider", "Choose one of the following effects:\nThe target is dazed (EoT)."),
        ("rider", "The damage is halved."),
        ("rider", "The target is slowed while the warden is prone."),
        ("rider", "The target is restrained until the effect ends."),
        ("rider", "The target takes 2 damage for each square they cross."),
        ("rider", "The target can make a free strike that deals extra damage equal to your Might score."),
        ("rider", "If the warden sleeps, bells ring for each ally. Each enemy in the encounter makes a Might test."),
        ("rider", "Two imps appear in unoccupied spaces adjacent to each target."),
        ("rider", "Each adjacent enemy takes 2 damage, and each enemy within 5 squares is slowed (EoT)."),
        ("rider", "The warden takes an extra 3 damage."),
        ("rider", "Each ally gains an edge on their next strike against the target."),
        ("answer", "It takes a bane."),
        ("answer", "The warden regains Stamina equal to the damage dealt."),
        ("trait", "Whenever an enemy makes a strike against the warden, they gain an edge on their next strike."),
        ("trait", "While the warden has a creature grabbed, they have cold immunity 3."),
        ("trait", "The warden deals an extra 2 damage to a creature if they are prone."),
        ("trait", "Whenever the warden deals damage to an enemy, they take a bane on their next strike."),
        ("trait", "When the warden is reduced to 0 Stamina, they regain 5 Stamina."),
        ("trait", "Whenever an enemy is reduced to 0 Stamina by fire damage, the warden regains 5 Stamina."),
        ("trait", "The target takes 3 damage."),
        ("trait", "The warden has damage immunity 3. They lose this immunity at dawn."),
    ],
)  # fmt: skip
def test_what_is_not_sure_is_shown_whole(kind, text):
    reading = read(text, kind)
    assert all(has(rule, React, do="remind") for rule in reading.rules)
    assert not reading.understood
    assert reading.shown == " ".join(text.split())


def test_a_part_about_the_map_is_shown_and_the_rest_runs():
    (sentence,) = read("The warden can shift 2 squares, and the target takes 3 damage.").sentences
    assert sentence.shown == "The warden can shift 2 squares."
    assert sentence.only_scenery
    assert has(sentence.rules[0], React, do="damage", to="targets")


def test_an_action_that_the_table_takes_is_shown_and_is_no_scenery():
    (sentence,) = read("The target regains 3 Stamina and can use a potion.").sentences
    assert (sentence.shown, sentence.only_scenery) == ("The target can use a potion.", False)


def test_two_subjects_both_get_the_effect():
    rules = read("The warden and each target gain 2 temporary Stamina.").rules
    assert [rule.to for rule in rules] == ["bearer", "targets"]


def test_effects_that_share_a_duration_are_one_effect():
    (rule,) = read("The target is slowed and dazed and takes a bane on tests (save ends).").rules
    assert has(rule, React, condition="slowed", until="save")
    assert [type(it) for it in rule.rules] == [Imply, Modify]


def test_an_understood_trigger_with_an_unread_effect_is_a_reminder():
    text = "Whenever the warden takes fire damage, their reeds wither as the Director sees fit."
    reading = read(text, "trait")
    assert has(reading.rules[0], React, on="damaged", when=("type:fire",), do="remind")
    assert (reading.shown, reading.understood) == (text, "")


def test_all_that_a_feature_says_of_its_area_makes_one_area():
    (area,) = read(
        "Each ally within 2 squares of the warden has cold immunity 2."
        " Any enemy who starts their turn within 2 squares of the warden takes 1 cold damage.",
        "trait",
    ).rules
    assert isinstance(area, Area)
    assert [rule.when for rule in area.rules] == [("type:cold", "source-ally"), ("source-enemy",)]


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("trait", "Each ally adjacent to the warden has cold immunity 2.", "Each enemy within 5 squares of the warden can't shift."),
        ("rider", "Each adjacent enemy is slowed (save ends).", "A creature slowed this way can't shift."),
    ],
)  # fmt: skip
def test_a_sentence_that_would_reach_the_wrong_creatures_is_shown(kind, first, second):
    assert read(second, kind).understood
    assert read(f"{first} {second}", kind).shown == second


def test_they_is_the_creature_that_its_condition_names():
    text = "The warden regains 2 Stamina, and if that target has R < 1, they are dazed (EoT)."
    assert [rule.to for rule in read(text, "answer").rules] == ["bearer", "targets"]


def test_a_trigger_with_only_story_after_it_is_that_of_the_next_sentence():
    text = (
        "When the warden dies, they split like a pod. Each adjacent creature takes 2 acid damage."
    )
    assert has(read(text, "trait").rules[-1], React, on="died", do="damage", to="named")


def test_a_state_brings_what_any_passage_says_of_it():
    passages = (
        "A mired creature can't shift. A mired creature smells of eggs when it is targeted.",
    )
    (rule,) = read("the target is mired (save ends)", "result", *passages).rules
    assert has(rule, React, text="mired", until="save")
    assert [type(it) for it in rule.rules] == [Forbid, Note, React]


@pytest.mark.parametrize(
    ("text", "fields", "triggerer"),
    [
        ("An enemy within distance makes a ranged strike against the warden.", {"on": "targeted", "of": "bearer", "when": ("ranged", "strike", "actor.enemy")}, "actor"),
        ("An ally within 3 squares takes cold damage.", {"on": "damaged", "of": "anyone", "when": ("type:cold", "affected.ally")}, "affected"),
    ],
)  # fmt: skip
def test_a_trigger_is_an_event_and_its_facts(text, fields, triggerer):
    (cue,) = PROSE.trigger(text, WARDEN)
    assert has(cue.rule, React, **fields)
    assert cue.triggerer == triggerer


def test_a_trigger_that_no_event_tells_of_is_left_to_the_table():
    assert PROSE.trigger("An ally is made dazed or slowed.", WARDEN)
    assert PROSE.trigger("An ally sneezes.", WARDEN) is None


def test_a_trigger_with_an_unknown_limit_is_not_understood():
    assert PROSE.trigger("The warden takes damage from a cursed blade.", WARDEN) is None


def test_a_phrase_needs_no_subject_verb_or_duration():
    (rule,) = PROSE.phrase("-2 to speed", WARDEN).rules
    assert has(rule, React, on="used", do="apply", to="target", text="-2 speed")


def test_the_shared_grammar_has_none_of_a_games_words():
    assert not Prose(BOOK).read("The warden gains an edge on strikes.", "trait", WARDEN).rules
    assert Prose(BOOK).read("The warden has a +1 bonus to speed.", "trait", WARDEN).rules


PIECES = [
    *("the warden", "the target", "each enemy", "any ally", "they", "that creature", "a mired target"),
    *("takes 2 damage", "is slowed", "is mired", "gains an edge on strikes", "can shift 1 square"),
    *("halves the damage", "can make a free strike", "has speed 0", "the strike takes a bane"),
    *("if", "while", "unless", "whenever", "who", "and", "or", "then", "instead", ",", ".", ":", "{"),
    *("takes damage", "has M < 2", "is prone", "enters the area", "dies", "slowed this way"),
    *("(save ends)", "until the end of their next turn", "at the start of each of their turns"),
    *("in the area", "adjacent to the warden", "against them", "’s", "9" * 12, "İ", "\n"),
]  # fmt: skip
KINDS = st.sampled_from(["trait", "rider", "answer", "result", "area"])


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join) | st.text(max_size=40), KINDS)
def test_no_text_is_dropped_and_none_breaks_the_reader(text, kind):
    reading = read(text, kind, "The target is mired (save ends).")
    assert " ".join(it.text for it in reading.sentences) == " ".join(sentences(text))
    assert all(it.understood or it.shown == it.text for it in reading.sentences)
    PROSE.trigger(text, WARDEN)
    PROSE.phrase(text, WARDEN)


@pytest.mark.parametrize(
    "piece", ["is slowed and ", "if they are prone ", "then ", "the warden roars and ", "dazed "]
)
@pytest.mark.parametrize("count", [14, 5000])
def test_text_that_repeats_itself_without_ending_is_shown(piece, count):
    text = f"The target {piece * count}if"
    assert read(text).shown == text
