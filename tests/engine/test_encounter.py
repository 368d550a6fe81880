import json
import subprocess
import sys

import pytest
from kit import do, play, refused, state, worded

from saveends.basics.errors import InvalidCommand, InvalidFile
from saveends.encounter import Encounter
from saveends.engine.state.questions import NeedsInput
from saveends.history import archive

CAST = (
    "add Ash pc stamina=20 might=2 agility=0 level=1",
    "add Troll stamina=50 might=2 agility=0",
    "add Newt",
)


@pytest.fixture
def fight():
    return play("draw-steel", *CAST, "start order=Ash,Troll,Newt")


def question(fight, line, *answers):
    with pytest.raises(NeedsInput) as need:
        fight.do(line, answers)
    return need.value.question


class TestQuestions:
    def test_a_missing_die_is_asked_for_with_its_reasons_and_nothing_changes(self, fight):
        before = do(fight, "apply weakened Ash") and state(fight)
        asked = question(fight, "attack Ash Troll")
        assert (asked.who, asked.dice, state(fight)) == ("Ash", (10, 10), before)
        assert "Weakened" in asked.reasons[0]

    def test_the_command_is_replayed_with_one_more_answer_each_time(self, fight):
        fight.do("apply bleeding Ash")
        assert question(fight, "attack Ash Troll dice=7", "8").dice == (6,)
        assert [it.faces for it in fight.do("attack Ash Troll dice=7", ["8", [3]]).rolls] == [
            (7, 8),
            (3,),
        ]

    @pytest.mark.parametrize("answer", ["tier=3", "tier 3", "T3", "total=17", "9, 9"])
    def test_an_answer_may_be_faces_or_a_result(self, fight, answer):
        assert fight.do("attack Ash Troll", [answer]).rolls[0].result == "tier 3"

    @pytest.mark.parametrize("answers", [["5"], ["5 50"], ["tyre=2"], ["5 5", "1"], ["="]])
    def test_a_wrong_answer_is_a_mistake(self, fight, answers):
        with pytest.raises(InvalidCommand):
            fight.do("attack Ash Troll", answers)

    def test_with_pcs_only_the_heroes_dice_are_asked_for(self):
        fight = play("draw-steel", *CAST, table_dice="pcs")
        assert len(fight.do("attack Troll Ash").rolls) == 1
        assert question(fight, "attack Ash Troll").who == "Ash"

    def test_a_front_end_that_opts_in_is_asked_for_a_missing_stat_once(self, fight):
        fight.asks = True
        assert "Newt's might" in question(fight, 'hit Newt "M<1 dazed"').text
        fight.do('hit Newt "M<1 dazed"', ["3"])
        assert (fight["Newt"].sheet["might"], fight["Newt"].conditions) == (3, set())

    def test_a_seed_rolls_the_same_again_even_after_an_undo(self):
        fights = [play("draw-steel", *CAST, table_dice="none", seed=seed) for seed in (4, 4, 5)]
        do(fights[1], "damage Ash 3d6", "undo").events and fights[1].preview("damage Ash 9d6")
        first, second, other = (fight.do("damage Troll 9d4").rolls[0].faces for fight in fights)
        assert first == second != other


class TestPreview:
    def test_gives_reasons_and_assumptions(self, fight):
        preview = do(fight, "apply prone Troll", "next", "next") and fight.preview(
            "attack Newt Troll,Ash"
        )
        assert preview.reasons == (
            "Against Troll: Prone (Troll): Edge on melee abilities against Troll.",
        )
        assert "Newt's might is 0" in preview.assumptions[0]

    def test_gives_the_refusal(self, fight):
        assert "not Troll's turn" in fight.preview("act Troll main").refusal


class TestDurations:
    @pytest.mark.parametrize(
        ("until", "turns"),
        [
            ("eot", 2),
            ("end:Ash", 4),
            ("start:Ash", 3),
            ("start:Newt", 2),
            ("rounds:2", 5),
            ('"2 rounds"', 5),
            ("round", 3),
            ("rounds:3,end:Newt", 3),
        ],
    )
    def test_hang_on_the_turns_of_a_named_creature(self, fight, until, turns):
        do(fight, f"tag Troll wet until={until}", *["next"] * (turns - 1))
        assert fight["Troll"].chips
        assert do(fight, "next") and not fight["Troll"].chips

    @pytest.mark.parametrize("line", ["damage Ash 20", "dismiss Ash", "down Ash"])
    def test_down_is_when_that_creature_drops_or_leaves(self, fight, line):
        do(fight, "apply slowed Troll until=down:Ash", line)
        assert fight["Troll"].conditions == set()

    def test_clock_time_passes_outside_a_fight(self, fight):
        assert "finish" in refused(fight, "wait 1m")
        do(fight, "finish", "apply slowed Ash until=1h", "wait 59m")
        assert fight["Ash"].chips[0].ending == "for 1m"
        assert do(fight, "wait 60s") and not fight["Ash"].chips


class TestEffects:
    def test_the_source_is_whoever_is_up_unless_that_is_the_target(self, fight):
        fight.do("apply slowed Ash,Troll")
        assert [fight[name].chips[0].source for name in ("Ash", "Troll")] == [None, "Ash"]

    def test_remove_ends_every_copy_or_one_sources(self, fight):
        do(
            fight,
            "apply slowed,dazed Newt",
            "apply slowed Newt from=Troll",
            "remove slowed Newt from=Ash",
        )
        assert [(it.label, it.source) for it in fight["Newt"].chips] == [
            ("dazed", "Ash"),
            ("slowed", "Troll"),
        ]
        fight.do("remove slowed Newt")
        assert fight["Newt"].conditions == {"dazed"}

    def test_a_tag_has_a_duration_and_can_be_removed_by_its_words(self, fight):
        do(
            fight,
            'tag Newt "cold, wet" until=save',
            "tag Newt glowing",
            'remove "cold, wet" Newt',
            "remove glow Newt",
        )
        assert fight["Newt"].chips == []

    def test_edit_corrects_an_effect_and_moves_its_link(self, fight):
        do(fight, "apply grabbed Newt", "damage Troll 1", "edit grabbed Newt from=Troll until=eot")
        assert [list(map(str, it.chips)) for it in fight] == [
            [],
            ["grabbing Newt"],
            ["grabbed by Troll (until the end of Newt's next turn)"],
        ]

    def test_immunity_is_explained(self, fight):
        assert "immune to dazed" in str(
            do(fight, "set Newt immune=dazed", "apply dazed,slowed Newt")
        )
        assert fight["Newt"].conditions == {"slowed"}


class TestTheLastWord:
    def test_a_forced_command_is_carried_out_and_marked(self, fight):
        assert "game master's call" in str(fight.do("move Troll 9 force"))

    def test_force_takes_off_even_a_derived_condition_until_its_cause_has_gone(self, fight):
        do(fight, "damage Ash 20", "remove bleeding Ash force", "damage Ash 1")
        assert "bleeding" not in fight["Ash"].conditions
        do(fight, "heal Ash 5", "damage Ash 5")
        assert "bleeding" in fight["Ash"].conditions

    def test_without_health_damage_is_tallied_and_only_down_drops(self, fight):
        fight.do("damage Newt 900")
        assert (fight["Newt"].dead, "stamina" in fight["Newt"].stats, fight["Newt"].gauge) == (
            False,
            False,
            "-900",
        )
        assert do(fight, "down Newt") and fight["Newt"].dead

    def test_set_changes_current_health_and_can_bring_back_the_dead(self, fight):
        do(fight, "damage Troll 60", "set Troll stamina=7")
        assert (fight["Troll"].dead, fight["Troll"].gauge) == (False, "7/50")

    def test_undo_takes_any_number_of_steps_and_a_new_command_ends_redo(self, fight):
        do(
            fight,
            "damage Troll 1",
            "damage Troll 2",
            "damage Troll 4",
            "undo 3",
            "redo",
            "damage Troll 8",
        )
        assert fight["Troll"].stats["stamina"] == 41
        assert "nothing to redo" in refused(fight, "redo")


class TestRemindMode:
    @pytest.fixture(autouse=True)
    def remind(self, fight):
        fight.do("mode remind")

    def test_a_refusal_becomes_a_warning(self, fight):
        assert fight.do("act Troll main").events[0].kind == "warning"

    def test_a_save_waits_as_one_badge_and_the_turn_moves_on(self, fight):
        do(fight, "apply dazed Ash", *["next"] * 4)
        assert (fight.turn, worded(fight["Ash"].badges)) == ("Troll", ["Ash's save against dazed."])
        fight.do("save Ash saved=yes")
        assert (fight["Ash"].conditions, fight["Ash"].badges) == (set(), [])

    def test_a_reaction_with_dice_waits_until_resolved_or_dropped(self, fight):
        do(fight, "apply bleeding Ash until=removed", "act Ash main", "resolve Ash dice=3")
        do(fight, "act Ash triggered", "resolve Ash skip")
        assert (fight["Ash"].stats["stamina"], fight["Ash"].badges) == (16, [])


def test_each_save_can_be_announced_or_left_for_later(fight):
    do(
        fight,
        "apply dazed Ash",
        "apply slowed Ash",
        "apply weakened Ash",
        "next saved=yes,later,no",
    )
    assert (fight["Ash"].conditions, worded(fight["Ash"].badges)) == (
        {"slowed", "weakened"},
        ["Ash's save against slowed."],
    )
    assert do(fight, "remove slowed Ash") and fight["Ash"].badges == []


def test_a_card_says_what_is_left_what_is_barred_and_what_is_coming(fight):
    card = (
        do(fight, "apply grabbed,bleeding Ash from=Troll", "act Ash maneuver") and fight["Ash"].card
    )
    assert (card.offers, "No Knockback. (grabbed)" in worded(card.cannot)) == (["escape"], True)
    assert "Speed 0. (grabbed)" in worded(card.rolls)
    assert ["teleport" in line for line in worded(card.ends)] == [True]
    assert "A save against bleeding as its turn ends." in worded(card.coming)


class TestJson:
    def test_it_carries_history_and_homebrew(self, fight):
        fight.add_rules('[wet]\nsummary = "Damp."')
        twin = Encounter.from_json(do(fight, "apply wet Ash", "undo") and fight.to_json())
        assert twin.redo() and twin["Ash"].conditions == {"wet"}

    @pytest.mark.parametrize(
        ("old", "new", "message"),
        [
            ('"saveends":2', '"saveends":3', "newer Save Ends"),
            ('"records"', '"x"', "not a saved fight"),
            ('"stamina":50', '"stamina":"x"', "damaged"),
            ('"acting":["Ash"]', '"acting":["Zed"]', "Zed"),
        ],
    )
    def test_a_bad_document_is_refused_with_its_fault(self, fight, old, new, message):
        with pytest.raises(InvalidFile, match=message):
            Encounter.from_json(fight.to_json().replace(old, new))

    @pytest.mark.parametrize("text", ['{"a": 1}', "[]", "Dear diary", ""])
    def test_any_other_file_is_refused_in_plain_words(self, text):
        with pytest.raises(InvalidFile, match="Only a file that Save Ends exported"):
            Encounter.from_json(text)

    def test_one_that_is_cut_off_is_said_to_be(self, fight):
        with pytest.raises(InvalidFile, match="cut off"):
            Encounter.from_json(fight.to_json()[:200])

    def test_a_fault_that_only_undo_would_reach_is_found_on_loading(self, fight):
        text = do(fight, "apply dazed Ash", "remove dazed Ash") and fight.to_json()
        with pytest.raises(InvalidFile, match="dozed"):
            Encounter.from_json(text.replace('"dazed"', '"dozed"'))

    def test_an_older_document_goes_through_each_migration(self, fight, monkeypatch):
        text = json.dumps(json.loads(fight.to_json()) | {"game": "old-name"})
        monkeypatch.setattr(archive, "VERSION", 3)
        monkeypatch.setitem(archive.MIGRATIONS, 2, lambda old: old | {"game": "draw-steel"})
        assert Encounter.from_json(text).turn == "Ash"


def test_importing_the_library_loads_no_front_end():
    heavy = "{'rich', 'typer', 'prompt_toolkit', 'litestar', 'icepool', 'yaml', 'sqlite3'}"
    code = (
        f"import sys, saveends; saveends.Encounter('draw-steel'); print({heavy} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_public_view_has_no_trace_of_a_hidden_holder_or_tag():
    fight = play("l5r", "add Ana pc", "add Lurker hidden", "tag Ana cursed hidden")
    fight.do("apply prone Ana from=Lurker sustain until=end:Lurker")
    seen = fight["Ana"].public
    assert [chip.label for chip in seen.chips] == ["prone"]
    assert "Lurker" not in repr((seen.chips, seen.card))


def test_a_last_later_stands_for_all_the_remaining_saves(fight):
    do(fight, "apply dazed Ash", "apply slowed Ash", "apply weakened Ash", "next saved=yes,later")
    assert (fight.turn, len(fight["Ash"].badges)) == ("Troll", 2)


@pytest.mark.parametrize(
    ("game", "line", "waits"),
    [
        ("draw-steel", "grab Cur Ana tier=2", "still to be rolled"),
        ("l5r", "inflict Cur Ana prone how=so successes=2", "Waiting for the table"),
        ("l5r", "attack Cur Ana successes=2 opportunity=2", "Waiting for the table"),
    ],
)
def test_in_remind_mode_the_answer_to_a_roll_is_not_rolled_unasked(game, line, waits):
    assert waits in str(play(game, "add Ana pc", "add Cur", "mode remind").do(line))


def test_of_copies_whose_highest_counts_each_runs_its_own_course():
    fight = play("gamma-world", "add Ana", "add Cur hp=50", "start order=Ana,Cur")
    do(fight, "apply ongoing Cur amount=3 until=encounter", "apply ongoing Cur amount=5 until=eot")
    assert [do(fight, "next", "next") and fight["Cur"].stats["hp"] for _ in range(2)] == [45, 42]
