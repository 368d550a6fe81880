"""Stat blocks as Markdown and as pasted text. The creature is invented."""

import re
import textwrap
from contextlib import suppress

import pytest
from dnd5e.dungeon import HEAD, monster, stat
from hypothesis import given
from hypothesis import strategies as st

from saveends.basics.errors import InvalidFile, SaveEndsError
from saveends.encounter import Encounter
from saveends.importers import import_data

MARKDOWN = """\
### Peat Hulk

_Large Plant, Unaligned_

**AC** 14 **Initiative** −1 (9) <br>
**HP** 52 (7d10 + 14) <br>
**Speed** 20 ft., Swim 30 ft. <br>

| | | MOD | SAVE | | | MOD | SAVE | | | MOD | SAVE |
|---|---|---|---|---|---|---|---|---|---|---|---|
| **STR** | 17 | +3 | +5 | **DEX** | 8 | −1 | −1 | **CON** | 15 | +2 | +2 |
| **INT** | 4 | −3 | −3 | **WIS** | 11 | +0 | +0 | **CHA** | 6 | −2 | −2 |

**Skills** Stealth +3<br>
**Immunities** Poison; Deafened, Poisoned<br>
**CR** 3 (XP 700; PB +2)

#### Traits

**_Sodden._** The hulk smells of rain, and frogs follow it about.

#### Actions

**_Multiattack._** The hulk makes two Clod attacks.

**_Clod._** _Melee Attack Roll:_ +5, reach 10 ft. _Hit:_ 7 (1d8 + 3) Bludgeoning damage.

**_Marsh Gas (Recharge 5–6)._** _Constitution Saving Throw:_ DC 12, each creature in a 15-foot \
Cone. _Failure:_ 10 (3d6) Poison damage. _Success:_ Half damage.
"""
PLAIN = re.sub(r"(?m)^#+ |^\|[-|]+$|<br>|[*_|]", "", MARKDOWN)


def blocks(text, name="bog.txt"):
    fight = Encounter("dnd5e")
    import_data(fight, text.encode(), name)
    return fight.known_blocks()


def gist(block):
    return block.name, block.fields, block.abilities, block.traits


def test_a_block_has_its_printed_numbers():
    (hulk,) = blocks(MARKDOWN, "bog.md")
    expected = {"ac": "14", "hp": "52", "initiative": "-1", "swim": "30", "str-save": "+5"}
    expected |= {"xp": "700", "skills": "stealth:3", "immune": "poison,deafened,poisoned"}
    assert expected.items() <= hulk.fields.items()
    assert hulk.abilities["Multiattack"]["makes"] == "Clod,Clod"
    assert {"recharge": "5", "save": "con", "dc": "12"}.items() <= hulk.abilities[
        "Marsh Gas"
    ].items()


@given(st.integers(30, 90))
def test_text_from_a_pdf_reads_the_same_wherever_its_lines_break(width):
    wrapped = "\n".join(it for line in PLAIN.splitlines() for it in textwrap.wrap(line, width))
    assert gist(blocks(wrapped)[0]) == gist(blocks(MARKDOWN, "bog.md")[0])


def test_several_blocks_may_be_pasted_at_once():
    found = blocks(PLAIN + PLAIN.replace("Peat", "Moss"))
    assert {it.name for it in found} == {"Peat Hulk", "Moss Hulk"}


def test_a_block_that_lacks_a_number_says_which():
    with pytest.raises(InvalidFile, match="no number for HP"):
        blocks(PLAIN.replace("HP 52", "HP lots"))


@given(st.integers(0, len(PLAIN)), st.integers(0, 60), st.text(max_size=8))
def test_a_damaged_block_is_read_or_refused(place, lost, added):
    with suppress(SaveEndsError):
        blocks(PLAIN[:place] + added + PLAIN[place + lost :])


@pytest.mark.parametrize(
    ("printed", "pasted"),
    [
        ("−", "–"),
        ("-foot", "\N{NON-BREAKING HYPHEN}foot"),
        ("Bludgeoning", "Bludgeon\xad\ning"),
        ("Bludgeoning", "Blud\xadgeon\N{HYPHEN}\ning"),
        ("Poison damage", "Poison \N{ZERO WIDTH SPACE}damage"),
    ],
)
def test_a_typesetters_dashes_read_as_plain_ones(printed, pasted):
    assert gist(blocks(PLAIN.replace(printed, pasted))[0]) == gist(blocks(PLAIN)[0])


def test_a_dash_between_dice_and_a_number_is_a_minus():
    (hulk,) = blocks(PLAIN.replace("7 (1d8 + 3)", "3 (1d8 – 1)"))
    assert hulk.abilities["Clod"]["hit"].startswith("3 (1d8 - 1)")


@pytest.mark.parametrize(
    ("after", "words"),
    [
        ("Unaligned", "\nHabitat: bogs"),
        ("AC 12", " (15 in mud)"),
        ("(8d8 + 4)", "\nDamage Threshold 3"),
        ("Cha 8 -1 -1", "\nCR 1 (XP 200; PB +2)\nIt hates bells."),
        ("Cha 8 -1 -1", "\nLair Actions\nSeep. The floor softens."),
    ],
)
def test_words_that_have_no_field_are_kept_as_a_trait(after, words):
    fight = Encounter("dnd5e")
    import_data(fight, HEAD.replace(after, after + words).encode(), "lurk.txt")
    [block] = fight.known_blocks()
    assert (block.fields["ac"], block.fields["hp"], block.abilities) == ("12", "40", {})
    assert words.split()[-1] in " ".join(it.text for it in block.traits)


def test_a_wrapped_alignment_is_no_stray_word():
    assert blocks(HEAD.replace("Unaligned", "Chaotic\nEvil"))[0].traits == ()


def test_an_endless_action_is_refused():
    with pytest.raises(InvalidFile, match="characters in a trait or an action"):
        blocks(f"{HEAD}\nActions\nDrone. " + ("and on " * 200 + "\n") * 9)


def test_a_multiattack_runs_and_shows_a_last_sentence_that_is_not_understood():
    fight = monster(
        "Actions\nClaw. Melee Attack Roll: +4, reach 5 ft. Hit: 2 Slashing damage.\n"
        "Multiattack. The lurk makes two Claw attacks. It then sulks unless fed."
    )
    outcome = fight.do("use Lurk Multiattack Hale dice=19,19")
    assert stat(fight, "Hale") == 26 and any("sulks" in str(it) for it in outcome.events)
