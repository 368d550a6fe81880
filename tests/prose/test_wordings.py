"""One rule has many wordings: participles, passives, pronouns, and story around it."""

import pytest
from kit import creature, do, play

from saveends import Encounter
from saveends.games.draw_steel.prose.reader import DrawSteelProse
from saveends.rules.prose.readings import Speaker

PROSE = DrawSteelProse.of(Encounter("draw-steel")._fight.book)
SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 free-strike=3"


def read(text, kind="rider"):
    return PROSE.read(text, kind, Speaker("Bog Warden"))


def bog(effect="The warden hums.", trait=None):
    sides = {"Warden": "npc", "Imp": "npc", "Ana": "pc", "Bo": "pc"}
    fight = play("draw-steel", *(f"add {name} {kind} {SHEET}" for name, kind in sides.items()))
    do(fight, f'ability Warden Lash roll=no effect="{effect}"')
    for name in sides:
        do(fight, f'ability {name} Jab bonus=0 keywords=melee,strike t1="2 damage" t2="4 damage"')
    if trait:
        do(fight, f'trait Warden Knack "{trait}"')
    return fight


def stamina(fight, *names):
    return [creature(fight, name).health for name in names]


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        (
            "rider",
            "The warden whirls, dealing 3 damage to the target and knocking them prone.",
            "The target takes 3 damage and falls prone.",
        ),
        (
            "rider",
            "The warden gulps a tonic, regaining 4 Stamina and ending any conditions on themself.",
            "The warden regains 4 Stamina and ends all conditions on themself.",
        ),
        (
            "rider",
            "The target's boots rot, giving them a -2 penalty to speed (EoT).",
            "The target takes a -2 penalty to speed (EoT).",
        ),
        (
            "rider",
            "The target glows until the end of their turn, and strikes against them gain an edge.",
            "Strikes against the target gain an edge until the end of the target's turn.",
        ),
        ("rider", "The warden dazes the target (EoT).", "The target is dazed (EoT)."),
        ("rider", "The target takes 2 damage as the reeds close in.", "The target takes 2 damage."),
        (
            "rider",
            "When used against a prone creature, this ability gains an edge.",
            "This ability gains an edge if the target is prone.",
        ),
        ("answer", "The warden melts, halving the damage, then shifts.", "The damage is halved."),
        (
            "trait",
            "Whenever the warden makes a strike against an enemy, they gain an edge.",
            "The warden gains an edge on strikes against an enemy.",
        ),
        (
            "trait",
            "Any creature damaged by the warden is slowed (EoT).",
            "Whenever the warden damages a creature, that creature is slowed (EoT).",
        ),
    ],
)
def test_two_wordings_of_one_rule_are_read_alike(kind, one, other):
    assert read(one, kind).understood == read(other, kind).understood != ""


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("rider", "The warden can drink from the pool, regaining 4 Stamina."),
        ("rider", "The warden touches an ally, regaining 4 Stamina."),
        ("rider", "The warden makes a free strike against the target, knocking them prone."),
        ("rider", "The target takes 4 damage as a result of any later fall."),
        ("rider", "Each target takes 4 damage, but a prone target takes 2 damage."),
        (
            "rider",
            "The warden wades toward an enemy. Strikes against them gain an edge (EoT).",
        ),
        ("rider", "One ally swaps places with an adjacent ally, and that ally regains 4 Stamina."),
        ("rider", "The warden's next strike deals an extra 2 damage, and the target falls prone."),
        ("rider", "The potency increases by 1 for each ally in the area, up to your level."),
        ("trait", "After the warden makes a strike, they gain an edge."),
        ("trait", "Whenever an ally makes a strike, the warden gains an edge."),
        ("trait", "The warden doesn't take a bane on ranged strikes while adjacent to an enemy."),
    ],
)
def test_what_only_looks_like_a_known_wording_is_shown(kind, text):
    assert not read(text, kind).understood


@pytest.mark.parametrize(
    ("text", "scenery"),
    [
        ("Once per turn, the warden can move the lantern up to 3 squares.", True),
        ("The wall stands until the warden uses this ability again.", True),
        ("The forced movement is as long as the warden's last move, once per turn.", False),
        ("While the warden is in deep water, they can't shift.", False),
        ("The warden marks the target.", False),
    ],
)
def test_only_what_bears_on_no_rule_is_scenery(text, scenery):
    assert read(text).sentences[0].only_scenery is scenery


def test_a_second_clause_about_whoever_sets_off_a_trigger_waits_for_it_too():
    fight = bog(
        "Until the end of the encounter, any enemy who deals damage to the warden takes 1 damage,"
        " and if they have M < 1, they fall prone."
    )
    do(
        fight,
        "start order=Warden,Ana,Imp,Bo",
        "use Warden Lash Bo",
        "next",
        "use Ana Jab Warden tier=1",
    )
    assert stamina(fight, "Ana", "Bo") == [29, 30]
    assert ["prone" in creature(fight, it).conditions for it in ("Ana", "Bo")] == [True, False]


def test_a_pronoun_in_a_lead_means_one_creature_for_the_whole_sentence():
    fight = bog("If they are prone, the target takes 3 damage and the warden takes 1 damage.")
    do(fight, "apply prone Ana", "use Warden Lash Ana")
    assert stamina(fight, "Ana", "Warden") == [27, 29]


def test_an_edge_for_whoever_strikes_is_on_that_strike():
    fight = bog(trait="Whenever an enemy makes a strike against the warden, they take a bane.")
    do(fight, "use Ana Jab Warden dice=6,6", "use Bo Jab Imp dice=6,6")
    assert stamina(fight, "Warden", "Imp") == [28, 26]


def test_the_target_of_a_trait_is_whoever_its_bearer_has_just_hit():
    fight = bog(
        trait="Whenever the warden obtains a tier 2 outcome on a strike, the target falls prone."
    )
    do(fight, "use Warden Jab Ana tier=1", "use Warden Jab Bo tier=2")
    assert ["prone" in creature(fight, it).conditions for it in ("Ana", "Bo")] == [False, True]


def test_one_blow_that_fits_two_triggers_counts_once():
    fight = bog(
        trait="Whenever the warden takes fire damage or takes damage from a melee strike,"
        " the attacker takes 1 damage."
    )
    do(fight, 'ability Ana Torch bonus=0 keywords=melee,strike t1="2 fire damage"')
    do(fight, "use Ana Torch Warden tier=1", "use Bo Jab Warden tier=1")
    assert stamina(fight, "Ana", "Bo") == [29, 29]
