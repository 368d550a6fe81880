import pytest
from kit import do, play

from saveends.basics.errors import InvalidCommand, LimitExceeded
from saveends.engine.commands import Apply
from saveends.games.draw_steel.attacks import Attack
from saveends.notation.words import split


@pytest.fixture
def fight():
    return play(
        "draw-steel",
        "add K'thar pc stamina=20",
        'add "Goblin Warrior" count=2',
        "add Gob",
        "add Zoë",
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('tag Gob "on # fire" # why not', ["tag", "Gob", "on # fire"]),
        ("tag\tGob “on fire”", ["tag", "Gob", "on fire"]),
        ('damage "Goblin Warrior1", Gob ,Zoë 3', ["damage", "Goblin Warrior1,Gob,Zoë", "3"]),
        ('set Gob speed = 3 group="a=b"', ["set", "Gob", ("speed", "3"), ("group", "a=b")]),
    ],
)
def test_a_line_splits_as_people_type_it(line, words):
    assert split(line) == [word if isinstance(word, tuple) else (None, word) for word in words]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("gob", "Gob"),
        ("GW2", "Goblin Warrior2"),
        ("k", "K'thar"),
        ("K’THAR", "K'thar"),
        ("warrior1", "Goblin Warrior1"),
        ("zoe\u0308", "Zoë"),
    ],
)
def test_a_start_or_initials_will_do_and_an_exact_name_wins(fight, typed, name):
    assert fight[typed].name == name


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("aply dazed Gob", 'Did you mean "apply"'),
        ("apply dazzed Gob", 'Did you mean "dazed"'),
        ("apply dazed Gobb", 'Did you mean "Gob"'),
        ("apply dazed Gob from=Gbob", 'Did you mean "Gob"'),
        ("apply dazed gobl", "could be Goblin Warrior1 or Goblin Warrior2"),
        ("apply dazed Gob untill=save", 'Did you mean "until"'),
        ("apply dazed Gob until=sav", 'Did you mean "save"'),
        ("apply dazed", "WHO is missing"),
        ("odds", "Usage: odds COMMAND"),
        ("add Rat stamna=3", 'Did you mean "stamina"'),
        ("add Rat stamina=lots", 'needs a number, not "lots"'),
        ("add Big Rat", "goes in double quotes"),
        ("add gob", "already here"),
        ("set Gob speed=1 speed=2", "given twice"),
        ('tag Gob "oops', "never closed"),
        ("add \x1b[31mRed", "control character"),
        ("check Gob might dice=5,11", 'no face "11"'),
        ("check Gob might dice=5,5,5", "Too many dice"),
        ("damage Gob 3 tier=2", "No roll here"),
        ("import monsters.json", "never opens a file"),
    ],
)
def test_a_mistake_names_the_word_at_fault_and_suggests(fight, line, message):
    with pytest.raises(InvalidCommand, match=message):
        fight.do(line)


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("add Rat count=497", "500 creatures"),
        ("damage Gob 101d6", "100 dice"),
        ("damage Gob d101", "100 sides"),
        ("set Gob speed=1000001", "1,000,000"),
        ("damage Gob 1000001", "1,000,000"),
        (f"tag Gob {'é' * 2100}", "4,096"),
    ],
    ids=range(6),
)
def test_force_does_not_lift_a_limit(fight, line, limit):
    with pytest.raises(LimitExceeded, match=limit):
        fight.do(f"{line} force")


def test_a_creature_holds_a_hundred_effects(fight):
    do(fight, *(f"tag Gob {number}" for number in range(100)))
    with pytest.raises(LimitExceeded, match="100 effects"):
        fight.do("apply dazed Gob")


def test_a_side_stands_for_its_living_members(fight):
    do(fight, "down Gob", "apply slowed foes")
    assert [it.name for it in fight if it.conditions] == [
        "Goblin Warrior1",
        "Goblin Warrior2",
        "Zoë",
    ]


def test_later_additions_continue_the_numbering(fight):
    do(fight, "dismiss gw2", 'add "goblin warrior" count=1')
    assert [it.name for it in fight][-1] == "goblin warrior3"


def test_a_typed_command_or_its_json_does_what_its_text_does(fight):
    fight.do(Apply(conditions=("prone",), who=("Gob",)))
    fight.do({"verb": "add", "name": "Rat", "fields": {"stamina": 9, "hidden": True}})
    outcome = fight.do(Attack(who="Rat", targets=("Gob",), bonus=0, dice=(5, 5)))
    assert (outcome.rolls[0].total, fight["Rat"].sheet["hidden"]) == (12, True)
    assert fight.log(-1)[0].command == "attack Rat Gob dice=5,5 bonus=0"


@pytest.mark.parametrize(
    "command", [Attack(who="Gob", targets=("Zoë",), edges=-1), {"verb": "next", "x": 1}, 7]
)
def test_a_typed_command_is_checked_too(fight, command):
    with pytest.raises(InvalidCommand):
        fight.do(command)


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("appl", "apply"),
        ("apply fri", "frightened"),
        ("apply dazed,sl", "slowed"),
        ("apply dazed gw2", '"Goblin Warrior2"'),
        ('damage "Goblin W', '"Goblin Warrior1"'),
        ("apply dazed Gob un", "until="),
        ("apply dazed Gob until=end:Z", "Zoë"),
        ("attack Gob Zoë ran", "ranged"),
        ("act Gob man", "maneuver"),
        ("use Gob N", "Nip"),
        ("add Rat stam", "stamina="),
    ],
)
def test_completion_knows_verbs_names_conditions_and_options(fight, line, first):
    fight.do("ability Gob Nip t1=1")
    assert fight.complete(line)[0].text == first
