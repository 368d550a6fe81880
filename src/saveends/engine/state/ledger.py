"""State as JSON records, so that a command costs, keeps and undoes only what it touches."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import msgspec

from saveends.basics.errors import LimitExceeded

T = TypeVar("T")

Records = dict[str, dict[str, bytes]]
"""The JSON of each record, by the name of its set, such as `creatures`, and then by key."""

_encode = msgspec.json.Encoder().encode


class Change(msgspec.Struct, frozen=True, gc=False):
    """One record before and after a step. None means that it did not exist."""

    record_set: str
    key: str
    before: bytes | None
    after: bytes | None


def reversal(changes: Sequence[Change]) -> list[Change]:
    """The changes that take these back."""
    return [Change(it.record_set, it.key, it.after, it.before) for it in reversed(changes)]


def _net(changes: Iterable[Change]) -> list[Change]:
    """One change for each record that ends up different."""
    net: dict[tuple[str, str], Change] = {}
    for change in changes:
        first = net.get((change.record_set, change.key), change)
        net[change.record_set, change.key] = Change(
            change.record_set, change.key, first.before, change.after
        )
    return [change for change in net.values() if change.before != change.after]


class RecordSet(dict[str, T]):
    """Records of one type. As a dict it holds those that the present command has fetched."""

    def __init__(self, saved: dict[str, bytes], kind: type[T]) -> None:
        self.saved = saved
        self.decode = msgspec.json.Decoder(kind).decode
        self.spare: dict[str, T] = {}
        """Records that match their JSON, kept to save decoding them again."""

    def __missing__(self, key: str) -> T:
        self[key] = value = self.spare.pop(key, None) or self.decode(self.saved[key])
        return value

    def peek(self, key: str) -> T:
        """A record to read and not to change."""
        if (value := self.get(key) or self.spare.get(key)) is None:
            self.spare[key] = value = self.decode(self.saved[key])
        return value

    def peek_all(self, keys: Iterable[str]) -> list[T]:
        """Several records to read."""
        fetched, spare = self.get, self.spare.get
        return [fetched(key) or spare(key) or self.peek(key) for key in keys]

    def has(self, key: str | None) -> bool:
        """Whether there is such a record, fetched or not."""
        return key in self or key in self.saved

    def names(self) -> list[str]:
        """Every key, fetched or not."""
        return list({**self.saved, **self})

    def reread(self, key: str, record: bytes) -> bytes:
        """A record as it would be after saving and opening. One that would not open is refused."""
        try:
            return _encode(self.decode(record))
        except msgspec.ValidationError as error:
            raise LimitExceeded(f"That takes {key} past a limit: {error}.") from None

    def release(self) -> None:
        """Make the fetched records spare, now that they match their JSON."""
        self.spare.update(self)
        self.clear()


class Ledger:
    """Sets of records, and the difference between what they hold and what was committed."""

    def __init__(self, records: Records, kinds: dict[str, type[Any]]) -> None:
        self.records = {name: dict(records.get(name, ())) for name in kinds}
        self.sets = {name: RecordSet(self.records[name], kind) for name, kind in kinds.items()}
        self._taken_back: list[Change] = []

    def snapshot(self) -> Records:
        """What has been committed, to start another ledger from."""
        return {name: dict(saved) for name, saved in self.records.items()}

    def commit(self) -> list[Change]:
        """Accept what has been done to the fetched records, and return it."""
        changes, fetched = [], []
        for name, records in self.sets.items():
            if records:
                fetched.append(records)
                for key, value in records.items():
                    before, after = records.saved.get(key), _encode(value)
                    if after != before and (after := records.reread(key, after)) != before:
                        changes.append(Change(name, key, before, after))
        for change in changes:
            self._write(change)
        for records in fetched:
            records.release()
        taken_back, self._taken_back = self._taken_back, []
        return _net([*taken_back, *changes]) if taken_back else changes

    def take_back(self, changes: Sequence[Change]) -> None:
        """Reverse committed changes, as part of what the next commit accepts."""
        reversals = reversal(changes)
        self.restore(reversals)
        self._taken_back = reversals

    def restore(self, changes: Iterable[Change] = ()) -> None:
        """Forget what has been done since the last commit, then make these changes."""
        for records in self.sets.values():
            records.clear()
        taken_back, self._taken_back = self._taken_back, []
        for change in (*reversal(taken_back), *changes):
            self._write(change)

    def _write(self, change: Change) -> None:
        records = self.sets[change.record_set]
        records.spare.pop(change.key, None)
        if change.after is None:
            records.saved.pop(change.key, None)
        else:
            records.saved[change.key] = change.after
