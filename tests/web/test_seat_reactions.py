"""A player takes a triggered action with its enhancement."""

from web.seating import Phone


def test_an_enhancement_is_an_offer_of_its_own(tracker):
    cast = ("add Ana pc resource=focus", "add Bo pc might=0 agility=0", "add Ox stamina=40")
    guide = 'ability Ana "Word of Guidance" action=triggered effect="Spend 1: It is a double edge."'
    number = tracker.fight("draw-steel", *cast, guide, "start order=Ana,Bo", "next")
    ana = Phone(tracker, "Ana")
    tracker.do(number, 'attack Bo Ox t1="1 damage" t2="5 damage" dice=1,1')
    plain, enhanced = ana.state["you"]["offers"]
    assert (plain["label"], enhanced["label"]) == (
        "Word of Guidance",
        "Word of Guidance, spending 1",
    )
    assert ana.send(offer=enhanced["id"]).json()["you"]["counters"]["focus"] == 1
    assert tracker.creature(number, "Ox")["stats"]["stamina"] == 35
