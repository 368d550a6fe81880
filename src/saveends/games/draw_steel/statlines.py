"""The numbers and lists at the head of a stat block, turned into the fields of a sheet."""

import re
from collections.abc import Iterator
from typing import Any

from saveends.engine.grammar import normal
from saveends.engine.state.records import Trait
from saveends.games.draw_steel.printed import BLANKS, Entries, in_words, meaning
from saveends.games.draw_steel.sheet import CHARACTERISTICS, DAMAGE_TYPES
from saveends.games.draw_steel.traits import CONDITION

NUMBERS = ("level", "stamina", "speed", "stability", "free-strike", *CHARACTERISTICS)

# Words may follow a number, as in `5 (swim)`. More arithmetic, as in `2d6` or `1 + M`, may not.
_NUMBER = re.compile(r"([-+]?\d{1,30})(?:$|\*|,? ?\(|,? (?![-+*/×\d]|x |to |plus )| ?/ ?\1$|\|)")
_BARE = re.compile(r"[-+]?\d+|1 ?[TSMLtsml]")
_SIZE = re.compile(r"(1 ?[TSML]\b|[1-9]\d?(?!\d|\.\d))", re.IGNORECASE)
_TYPE = rf"(?P<type>{'|'.join(DAMAGE_TYPES)}|all|damage)(?: damage)?(?: immunity| weakness)?"
_MODIFIERS = (
    re.compile(rf"{_TYPE}:? ?\(?(?P<amount>\d{{1,30}})\)?"),
    re.compile(rf"(?P<amount>\d{{1,30}})(?: to)? {_TYPE}"),
)


def unpack(entries: Entries) -> None:
    """Bring up the stats that are grouped under one key."""
    for key in ("stats", "characteristics"):
        group = entries.peek(key)
        if isinstance(group, list) and all(map(_is_pair, group)):
            group = {in_words(pair["name"]): pair["value"] for pair in group}
        elif isinstance(group, list) and all(isinstance(it, dict) for it in group):
            group = {name: value for pair in group for name, value in pair.items()}
        elif group and not isinstance(group, dict):
            group = _scores(in_words(group), in_order=key == "characteristics")
        if group:
            entries.take(key)
            entries.add(group)


def _is_pair(item: Any) -> bool:
    return isinstance(item, dict) and item.keys() == {"name", "value"}


def _scores(text: str, *, in_order: bool) -> dict[str, str]:
    """Read `M +2, A -1`, or five bare numbers. Anything else gives none."""
    text, score = normal(text), r"([a-z]+)?:? ?([-+]?\d{1,30})[,;|/ ]*"
    found = [] if re.sub(score, "", text) else re.findall(score, text)
    if in_order and len(found) == len(CHARACTERISTICS) and not any(name for name, _ in found):
        return {name: value for name, (_, value) in zip(CHARACTERISTICS, found, strict=True)}
    named = dict(found)
    return named if len(named) == len(found) and all(named) else {}


def read(entries: Entries, fields: dict[str, str]) -> Iterator[Trait]:
    """Fill in `fields`, and yield for the table whatever they cannot hold."""
    printed = {key: entries.single(meaning(key)) for key in (*NUMBERS, "size")}
    printed = {key: text for key, text in printed.items() if text.lower() not in BLANKS}
    tidy = {key: _tidy(text) for key, text in printed.items()}
    for key, text in tidy.items():
        if found := (_SIZE if key == "size" else _NUMBER).match(text):
            fields[key] = found[1].replace(" ", "") if key == "size" else str(int(found[1]))
    for key, text in tidy.items():
        if key not in (*fields, "size") and (total := _sum(text, fields)) is not None:
            fields[key] = str(total)
        if key not in fields or not _BARE.fullmatch(text):
            taken = f"taken as {fields[key]}" if key in fields else "left blank"
            label = key.capitalize().replace("-", " ")
            yield Trait(label, f'Printed as "{printed[key]}", and {taken}.')
    role = ", ".join(entries.words("roles"))
    ancestry = ", ".join([*entries.words("ancestry"), *entries.words("keywords")])
    heading = {"role": role, "ancestry": ancestry, "ev": ", ".join(entries.words("ev"))}
    fields |= {key: text for key, text in heading.items() if text}
    if re.search(r"\bminions?\b", f"{role} {in_words(entries.peek('type'))}", re.IGNORECASE):
        fields["kind"] = "minion"
    if movement := ", ".join(entries.words("movement")):
        yield Trait("Movement", movement)
    if "hover" in f"{movement} {printed.get('speed')}".lower():
        fields["hover"] = "yes"
    if captained := ", ".join(entries.words("withcaptain")):
        yield Trait("With Captain", captained, standing=True)
    for key in ("immunity", "weakness"):
        yield from _damage_modifiers(key, list(_items(entries.take_all(key))), fields)


def _tidy(number: str) -> str:
    if number.removeprefix("-").isdigit():
        return number
    return re.sub(r"(?<=\d),(?=\d{3}\b)|(?<=\d)\.0$", "", re.sub("[−–]", "-", number))


def _sum(text: str, fields: dict[str, str]) -> int | None:
    """The value of `1 + M`, if the block has every characteristic in it."""
    terms = [term.strip() for term in text.split("+")]
    values = [
        fields.get(meaning(term), "")
        if meaning(term) in CHARACTERISTICS and term.isalpha()
        else term
        for term in terms
    ]
    return sum(map(int, values)) if all(re.fullmatch(r"-?\d{1,30}", it) for it in values) else None


def _items(value: Any) -> Iterator[str]:
    """Each entry of a text, a list or a mapping, as in `fire 5`."""
    if isinstance(value, list):
        for item in value:
            yield from _items(item)
    elif isinstance(value, dict):
        named = {meaning(str(key)) for key in value}
        if (
            len(named) == 2
            and named & {"type", "name", "damagetype"}
            and named & {"value", "amount"}
        ):
            yield " ".join(map(in_words, value.values()))
        else:
            yield from (f"{in_words(key)} {in_words(it)}".strip() for key, it in value.items())
    else:
        for item in re.split(r"[,;]|(?<=\d) and ", in_words(value)):
            if item.strip().lower() not in BLANKS:
                yield item.strip()


def _damage_modifiers(key: str, items: list[str], fields: dict[str, str]) -> Iterator[Trait]:
    """Read `Fire 5`. Of two for one type the higher counts, and one with no number is shown."""
    amounts: dict[str, int] = {}
    conditions, unread = [], []
    for item in items:
        text = normal(item)
        if found := next(filter(None, (pattern.fullmatch(text) for pattern in _MODIFIERS)), None):
            kind = found["type"].replace("damage", "all")
            amounts[kind] = max(amounts.get(kind, 0), int(found["amount"]))
        elif key == "immunity" and re.fullmatch(CONDITION, text):
            conditions.append(text)
        else:
            unread.append(item)
    if amounts:
        fields[key] = ",".join(f"{kind}:{amount}" for kind, amount in amounts.items())
    if conditions:
        fields["immune"] = ",".join(dict.fromkeys(conditions))
    if unread:
        text = f"{', '.join(unread)} (printed as: {', '.join(items)})"
        yield Trait(key.capitalize(), text)
