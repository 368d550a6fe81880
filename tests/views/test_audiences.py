"""Players learn nothing of what is hidden, and are told nothing false."""

import random
import re

import mayhem
import msgspec
import pytest
from hypothesis import settings
from kit import do, play, worded
from mayhem import attempt, briefly, every_game, seeds

from saveends.basics.forms import form_of
from saveends.games import load_game
from saveends.views.audience import ROOM, Audience
from saveends.views.markdown import markdown_log

ANA = Audience(hero="Ana")
very_briefly = settings(briefly, max_examples=5)


def everything(fight):
    """All that the room or Ana's player can get, as one text."""
    got = [[it.public.state(), repr(it.public), it.public.as_block()] for it in fight]
    for audience in (ROOM, ANA):
        view = fight.view(audience)
        got += [view.board(), view.for_phones(), view.log()]
        got += [(it.state(), it.meters, it.gauge, it.summary()) for it in view.creatures()]
        got += [view.lines(step, tips=True) for step in fight.log(-1)]
        got += [markdown_log(fight, "Log", audience)]
    return msgspec.json.encode(got).decode()


def table(*lines, game="draw-steel"):
    return play(game, "add Ana pc", *lines)


def labels(fight):
    return [chip.label for chip in fight["Ana"].public.chips]


def log(fight):
    return [line.sentence for line in fight.view(ROOM).log()]


class TestTypedText:
    @pytest.mark.parametrize(
        ("hidden", "text"),
        [
            ("Assassin count=2", "marked by the Assassin"),
            ("Assassin", "the ASSASSIN's mark"),
            ("Assassin", "the assassin’s mark"),
            ("Assassin", "hunted by assassins"),
            ("Assassin", "assassin-marked"),
            ("Assassins", "marked by an assassin"),
            ("Assassin", "marked by Assassin2"),
            ("Wolf", "smells of wolves"),
            ("Horse", "trampled by horses"),
            ("Sorceress", "hexed by sorceresses"),
            ("Harpy", "deaf to harpies"),
            ("Zombie", "bitten by zombies"),
            ("Knife", "ringed by knives"),
            ("Slave", "freed by slaves"),
            ("Lich", "lichbane oil"),
            ("Zoë", "owes zoe"),
            ('"Bog Hag"', "cursed by the hag"),
            ('"Bog Hag"', "boghag curse"),
            ("BogHag", "cursed by the bog hag"),
            ("Bog-Hag", "cursed by the hag"),
            ("忍者", "忍者の印"),
            ("Eel group=Cultists", "sought by a cultist"),
            ("Eel side=Inquisition", "wanted by the inquisition"),
        ],
    )
    def test_that_speaks_of_the_unseen_is_held_back(self, hidden, text):
        fight = table(f"add {hidden} hidden", "start order=Ana", f'tag Ana "{text}"')
        fight.do(f'apply frightened Ana from="{text}" force')
        assert labels(fight) == ["frightened"]
        assert text not in everything(fight)

    @pytest.mark.parametrize("text", ["wet socks", "fears the Rat", "impatient", "pirate's oath"])
    def test_that_does_not_is_shown(self, text):
        cast = ("add Rat", 'add "Hag of the Bog" hidden', "add Imp hidden", "start order=Ana")
        assert labels(table(*cast, f'tag Ana "{text}"')) == [text]

    def test_is_shown_once_its_creature_is_and_held_back_if_that_hides_again(self):
        fight = table("add Hag hidden", "start order=Ana", 'tag Ana "hag curse"')
        ana = fight["Ana"].public
        for line, shown in [
            ("set Hag hidden=no", 1),
            ("undo", 0),
            ("redo", 1),
            ("retake hidden", 0),
        ]:
            fight.do(line)
            assert worded(ana.chips) == ["hag curse"] * shown

    def test_of_homebrew_is_held_back_too(self):
        fight = table("add Lich hidden", "start order=Ana")
        fight.add_rules(HOMEBREW.replace("SECRET", "lich"))
        do(fight, "apply lich-rot Ana", "apply chilled Ana", "next saved=no")
        assert "lich" not in everything(fight).lower()
        assert labels(fight) == ["chilled"]


class TestASource:
    @pytest.mark.parametrize(
        ("cast", "source"),
        [
            (["add Eel count=2 group=Cultists hidden", "start order=Ana"], "Cultists"),
            (['add "Bog Hag" hidden', "start order=Ana"], '"the hag"'),
            (["add Lich"], "Lich until=down:Lich"),
            (["add Lich hidden", "start order=Ana"], "Lich until=end:Lich,start:Lich"),
        ],
    )
    def test_that_is_unseen_is_left_out(self, cast, source):
        fight = table(*cast, f"apply frightened Ana from={source}")
        assert labels(fight) == ["frightened"]
        assert not re.search("(?i)cultist|hag|lich", everything(fight))

    def test_that_left_before_the_start_is_never_met(self):
        fight = table("add Lich", 'tag Ana "lich mark" from=Lich', "dismiss Lich")
        for line in ("start order=Ana", "finish"):
            fight.do(line)
            assert "lich" not in everything(fight).lower()

    def test_that_is_unseen_still_holds_its_victim(self):
        cast = ("add Ninja hidden", "start order=Ninja,Ana")
        fight = table(*cast, "apply immobilized Ana from=Ninja sustain", game="l5r")
        card = fight["Ana"].public.card
        assert "lapses" not in everything(fight) and "Ninja" not in everything(fight)
        assert "only an escape roll" in str(card.cannot) and "escape" in card.offers

    def test_that_is_a_hidden_tags_is_no_excuse_for_a_card_line(self):
        fight = table("start order=Ana", "mode remind", "tag Ana doomed hidden until=save", "next")
        assert fight["Ana"].badges and not re.search("doomed|save against", everything(fight))


class TestNumberedCreatures:
    def names(self, fight):
        return [row.name for row in fight.view(ROOM).board().rows][1:]

    @pytest.mark.parametrize(
        ("hidden", "shown"),
        [
            ("Goblin2", ["Goblin A", "Goblin B"]),
            ("Goblin1,Goblin2", ["Goblin"]),
            ("Goblin3", ["Goblin1", "Goblin2"]),
        ],
    )
    def test_leave_no_gap(self, hidden, shown):
        fight = table("add Goblin count=3", f"set {hidden} hidden", "start order=Ana")
        assert self.names(fight) == shown

    def test_go_by_the_same_name_in_sources_tags_and_the_log(self):
        fight = table("add Goblin count=3", "set Goblin2 hidden", "start order=Goblin3,Ana")
        do(fight, "apply frightened Ana from=Goblin3", 'tag Ana "owes goblin3"')
        assert labels(fight) == ["frightened of Goblin B", "owes Goblin B"]
        assert not re.search(r"(?i)goblin\d", everything(fight))

    def test_in_a_squad_are_counted_only_if_seen(self):
        fight = table("add Rat count=4 minion", "set Rat1 hidden", "start order=Ana")
        assert [row.count for row in fight.view(ROOM).for_phones().order] == [1, 3]
        assert not re.search(r"Rat\d", everything(fight))


class TestTurns:
    @every_game
    def test_a_hidden_creatures_is_nobodys(self, game):
        fight = table("add Ninja hidden", "start order=Ana,Ninja", "next", game=game)
        assert (fight.turn, fight.view(ANA).for_phones().turn) == ("Ninja", [])
        assert not fight["Ninja"].public.acting and log(fight) == ["Round 1.", "Ana's turn."]


class TestTheLog:
    def test_keeps_what_was_done_in_hiding_even_after_a_reveal(self):
        fight = table("add Spy hidden", "start order=Spy,Ana", "apply frightened Ana from=Spy")
        do(fight, "remove frightened Ana", "next", "set Spy hidden=no", "apply prone Spy")
        assert [line for line in log(fight) if "Spy" in line] == ["Spy is now prone."]

    def test_keeps_what_was_prepared_before_the_start(self):
        fight = table("add Lich", "apply prone Lich", "remove prone Lich", "start order=Ana")
        assert log(fight) == ["Round 1.", "Ana's turn."]

    def test_has_nothing_that_was_retaken_or_undone(self):
        fight = table("add Bo pc", "apply prone Ana", "retake who=Bo", "retake conditions=dazed")
        do(fight, "apply slowed Ana", "undo")
        assert log(fight) == ["Bo is now dazed (save ends)."]

    def test_forgets_a_creature_that_a_retake_hid(self):
        fight = table("start order=Ana", "add Spy pc", "retake hidden")
        assert "Spy" not in everything(fight)

    def test_has_a_heros_numbers_and_no_foes(self):
        fight = table("add Ogre stamina=977", "start order=Ana", "damage Ana,Ogre 5")
        assert log(fight)[2:] == [
            "Ana takes 5 damage: 5 damage so far.",
            "Damage is dealt to Ogre.",
        ]
        assert not re.search("97[27]", everything(fight))

    def test_as_markdown_is_the_audiences(self):
        fight = table("add Spy hidden", "start order=Spy,Ana", "next")
        assert "### Spy's turn" in markdown_log(fight, "Inn")
        assert markdown_log(fight, "Inn", ROOM).endswith("## Round 1\n\n### Ana's turn\n")


def test_only_a_heros_own_player_sees_its_abilities():
    fight = table("add Bo pc", "ability Ana Zap", "ability Bo Pow")
    cards = [list(it.card.abilities) for it in fight.view(ANA).creatures()]
    assert cards == [["Zap"], []]


HOMEBREW = """
[SECRET-rot]
summary = "It festers."
[[SECRET-rot.rules]]
kind = "react"
says = "Takes 1 as its turn begins."
on = "turn-start"
do = "damage"
amount = 1

[chilled]
summary = "The SECRET is near."
[[chilled.rules]]
kind = "forbid"
says = "The SECRET stops all healing."
on = "heal"
"""

SECRETS = ("Wraith", "Imp", "Umbra", "Cabal")
OTHER_SECRETS = ("Zealot", "Yak", "Xylem", "Vigil")
"""A lone creature, a squad, its group and their side."""


def ambush(game, seed, secrets, length=40):
    """A fight with a hidden creature and a hidden squad, and random lines that use them."""
    lone, squad, group, side = secrets
    fight = play(game, *mayhem.cast(load_game(game)), table_dice="none", seed=seed)
    fight.add_rules(HOMEBREW.replace("SECRET", lone.lower()))
    fight.do(f"add {lone} hidden side={side}")
    fight.do(f"add {squad} count=2 minion hidden group={group} side={side}")
    fight.add_rules(mayhem.HOMEBREW, "creatures.toml")
    do(fight, *(f'trait {lone} {trait} "It is so."' for trait in mayhem.TRAITS))
    dice, names = random.Random(seed), [*mayhem.NAMES, "Ana", lone, lone, f"{squad}1", group]

    def line():
        hero, secret = dice.choice(["Ana", "Bo"]), dice.choice(secrets)
        made = mayhem.command(dice, fight, names)
        return dice.choice(
            [
                *[made] * 10,
                made.replace('"Zap"', f'"{secret} bane"'),
                f'tag {hero} "marked by the {secret}" until=save',
                f"apply {dice.choice(list(fight.book.names))} {hero} from={secret} force",
                f"enter {hero} Miasma of={lone}",
                f"damage {lone} 1",
                f'trait {hero} "{secret} bane" "It can\'t shift."',
                f"counter {lone} {secret} +1",
                f"retake from={lone}",
                f"retake targets={lone}",
                f'attack {hero} {lone} name="{secret} bane" force',
            ]
        )

    lines = (line() for _ in range(length))
    return fight, (it for it in lines if not it.startswith(("undo", "redo")))


def all_hidden(fight, secrets):
    """False once any creature of those names has been seen, has left, or has changed its allies."""
    names = [it.name for it in fight if it.name.startswith(secrets)]
    sheets = [fight[name].sheet for name in names]
    expected = [(True, secrets[3].lower(), group) for group in (None, secrets[2], secrets[2])]
    return [(it["hidden"], it["side"].lower(), it.get("group")) for it in sheets] == expected


@every_game
@very_briefly
@seeds
def test_nothing_that_players_get_depends_on_a_hidden_name(game, seed):
    fight, lines = ambush(game, seed, SECRETS)
    assert all_hidden(fight, SECRETS)
    twin, renamed = ambush(game, seed, OTHER_SECRETS)
    for number, (line, other) in enumerate(zip(lines, renamed, strict=True), 1):
        if isinstance(attempt(fight, line), str):
            twin.do(other)
            if not all_hidden(fight, SECRETS):
                fight.undo()
                twin.undo()
        if number % 10 == 0:
            seen = everything(fight)
            assert not re.findall(rf"(?i)\b(?:{'|'.join(SECRETS)})(?![a-z])", seen)
            assert seen == everything(twin)


@every_game
@very_briefly
@seeds
def test_players_learn_nothing_of_a_hidden_creatures_traits(game, seed):
    fight, lines = ambush(game, seed, SECRETS)
    for number, line in enumerate(lines, 1):
        shares_a_trait = line.startswith("trait") and any(it in line for it in mayhem.TRAITS)
        done = not shares_a_trait and isinstance(attempt(fight, line), str)
        if done and (not all_hidden(fight, SECRETS) or line.startswith(("add", "edit"))):
            fight.undo()
        if number % 10 == 0:
            assert not re.findall("Quills|Miasma|Blast|pricked|fumes|bad leg", everything(fight))


def test_a_hidden_creatures_aura_is_unnamed_until_it_is_seen():
    fight = table("add Wraith hidden", "set Ana speed=6", "start order=Ana")
    fight.add_rules(mayhem.HOMEBREW)
    do(fight, 'trait Wraith Miasma "It is so."', "enter Ana Miasma")
    assert not re.findall("Miasma|fumes", everything(fight))
    assert fight["Ana"].public.stats["speed"] == 5
    fight.do("set Wraith hidden=no")
    assert "inside Miasma" in labels(fight)


@every_game
@very_briefly
@seeds
def test_nothing_that_players_get_depends_on_a_foes_numbers(game, seed):
    fight, lines = ambush(game, seed, SECRETS)
    fields = form_of(fight.game.creature).fields
    numbers = [key for key, it in fields.items() if isinstance(it.type, msgspec.inspect.IntType)]
    numbers = [key for key in numbers if key != "turns"]  # a seen foe's turns are seen
    dice = random.Random(seed)
    for line in lines:
        attempt(fight, line)
        foe = dice.choice(["Wraith", "Imp1", "Cur"])
        change = f"set {foe} {dice.choice(numbers)}=7"
        if foe not in fight or fight[foe].is_hero or not isinstance(attempt(fight, change), str):
            continue
        kinds, after = {it.kind for it in fight.log(-1)[0].events}, fight.view(ANA).for_phones()
        fight.undo()
        if kinds.isdisjoint({"gained", "ended", "death"}):
            assert fight.view(ANA).for_phones() == after, change


@every_game
@very_briefly
@seeds
def test_what_players_are_told_is_true_as_creatures_hide_and_are_revealed(game, seed):
    (fight, lines), dice = ambush(game, seed, SECRETS), random.Random(seed)
    for line in lines:
        attempt(fight, line)
        attempt(
            fight, dice.choice([*["odds next"] * 4, "set Wraith hidden=no", "set Wraith hidden"])
        )
        wraiths = [it.hidden for it in fight if it.name.startswith("Wraith")]
        if wraiths == [True] and dice.random() < 0.15:
            assert not re.search("(?i)wraith", everything(fight)), line
        acting = [it.public.name for it in fight.order if it.acting and it.public.name]
        rows = fight.view(ROOM).board().acting
        assert bool(rows) <= bool(acting)
        assert all(any(it.name in acting for it in row.members) for row in rows)
        for hero in (it for it in fight if it.is_hero and not it.hidden):
            told, truth = hero.public.state(), hero.state()
            assert (told.stats, told.acting, told.dead) == (truth.stats, truth.acting, truth.dead)
            assert (told.card.can, told.card.offers) == (truth.card.can, truth.card.offers)
            assert told.conditions == truth.conditions or "wraith-rot" in truth.conditions
            assert rules_on(told.card) <= rules_on(truth.card)


def rules_on(card):
    lines = (*card.cannot, *card.rolls, *card.coming, *card.ends)
    return {(line.condition, line.rule) for line in lines}
