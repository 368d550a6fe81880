"""While a hidden creature has the turn, the players' view must not seem to have moved on."""

from msgspec.structs import replace

from saveends.encounter import Encounter
from saveends.history.steps import History
from saveends.web.seen import Seen, seen_of


def players_view(fight: Encounter) -> Seen:
    """What the players are sent. It comes from the history, so a restart does not change it."""
    now = seen_of(fight)
    if not _is_unseen_turn(fight):
        return now
    past = _Rewound(fight)
    while past.place and _is_unseen_turn(past):
        past.back()
    before, same_secrets = seen_of(past), past.hidden_names == fight.hidden_names
    past.forward()
    held = _at_turn_of(before, now)
    # Even a condition that lapsed as the last turn ended would tell, so that waits for other news.
    return before if same_secrets and held == _at_turn_of(before, seen_of(past)) else held


def _is_unseen_turn(fight: Encounter) -> bool:
    """Whether all who are acting, or between turns all who have yet to act, are hidden."""
    hidden = set(fight.hidden_names)
    if not hidden:
        return False
    due = {it.name for it in fight if (it.acting if fight.turn else it.turns_left)}
    return bool(due) and due <= hidden


def _at_turn_of(before: Seen, now: Seen) -> Seen:
    """Health and conditions as they are now, in the round and turn that were seen before."""
    standings = {row.name: row.standing for row in before.order}
    rows = {
        row.name: row if row.standing == "dead" else replace(row, standing=was)
        for row in now.order
        if before.round or row.side == "heroes"
        for was in [standings.get(row.name, "waiting")]
    }
    unspent = {hero.row.name: hero.can for hero in before.heroes if hero.row.standing == "now"}
    return replace(
        now,
        round=before.round,
        turn=[name for name in before.turn if name in rows],
        order=list(rows.values()),
        heroes=[
            replace(hero, row=rows[hero.row.name], can=unspent.get(hero.row.name, hero.can))
            for hero in now.heroes
        ],
    )


class _Rewound(Encounter):
    """A scratch copy of a fight, which reads only the steps that it passes over."""

    def __init__(self, fight: Encounter) -> None:
        self._open(fight.game, fight.snapshot(), History())
        self._log, self.place = fight.log, fight.steps

    def back(self) -> None:
        self.place -= 1
        for step in self._log(self.place, self.place + 1):
            self._fight.restore(change.reversed() for change in step.changes)

    def forward(self) -> None:
        for step in self._log(self.place, self.place + 1):
            self._fight.restore(step.changes)
        self.place += 1
