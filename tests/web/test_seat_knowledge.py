"""The copy of a fight that a player's commands are tried on is a whole fight."""

from kit import play

from saveends.encounter import Encounter


def test_a_hero_who_listened_and_left_an_earlier_fight_is_not_in_it():
    cast = ["add Ash pc", "add Bo pc resource=focus", "add Eel stamina=9"]
    fight = play(
        "draw-steel", *cast, "start", "dismiss Bo", "finish", "start order=Ash", table_dice="none"
    )
    known = Encounter.known_to(fight.room().player("Ash"))
    assert known.do("attack Ash Eel t1=3 tier=1")
    assert [it.name for it in Encounter.from_json(known.to_json())] == ["Ash", "Eel"]
