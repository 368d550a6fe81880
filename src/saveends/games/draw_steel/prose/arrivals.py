"""Draw Steel's words for creatures that are summoned by description, or that turn into others."""

from collections.abc import Iterator

from msgspec.structs import replace

from saveends.games.draw_steel.prose.keywords import KEYWORDS
from saveends.rules.language import Forbid
from saveends.rules.prose.parts import ME, THEY, Do, Has, Statement, Statements, do, so_many
from saveends.rules.prose.phrases import Match, Phrases
from saveends.rules.prose.words import SPEAKER, Words

_LONGEST = 5
_RANKS = frozenset({"minion", "minions", "non-minion", "horde", "platoon", "elite"})
_NO_BREED_TEXT = """
    a an the and or of in into with within that who which from to as at on for each every other
    additional more size is are target targets ally allies enemy enemies winded dead
"""
_NO_BREED = frozenset(_NO_BREED_TEXT.split())
_OWN_FORM = Has((Forbid(says="", on="transform", unless=("is-actor",)),))
_WITHDRAWN = Statement(do("retract", text="summon"), ME)


def add_phrases(phrases: Phrases) -> None:
    """Add to the clauses and the effects."""
    add = phrases.add
    phrases.scan("stock", _stock)
    phrases.scan("examples", _examples, "(")
    add(
        "breed",
        "[level {digits}] {stock} [{examples}]",
        lambda stock, digits=None, **_: f"level {digits} {stock}" if digits else stock,
    )
    add("breed", "{stock} of the same level", lambda stock: f"same level {stock}")
    add("head_count", "{number}|{dice}")
    add("head_count", "a|an", 1)
    add("band", "{head_count} [additional|more] {breed}", _band)
    add("coming", "{arrives} [forth|up|out] [{whence}] and {arrives}|{arrives} [forth|up|out]", ())
    add("whence", "(from|out of) ({person}|the {plain_word})", ())
    add("room", "{nearby}|{arriving}|within distance", ())
    add("clause", "{band} {coming} {room}", lambda band, **_: band)
    add(
        "clause",
        "{caller:person} (summons?|calls? [forth|in]|conjures?) {band} [{room}]",
        lambda caller, band, room=None: band if caller in (ME, THEY) else None,
    )
    add(
        "sentence",
        "({band}|{band:raised}) {arrives} instead"
        "|{speaker} (instead summons {band:arrival} {arriving}|summons ({band}|{band:raised})"
        " [{room}] instead)",
        lambda band, **_: (_WITHDRAWN, *band),
    )
    # A result lands once on each target.
    add(
        "result",
        "{newcomers} {arrives} in unoccupied (spaces|squares) adjacent to (the|each) target",
        lambda newcomers, arrives: newcomers,
    )
    add("keeping", "(keeping|retaining|but (keeps?|retains?)) {its} current stamina", ())
    add("changes_into", "(turns?|transforms?|changes?|{be} transformed) into", ())
    add("new_form", "{changes_into} (a|an) {breed} [{keeping}]", _new_form)
    add("changeling", "{who}", lambda who: who if who.role in ("some", "target") else None)
    add("changeling", "one {stock} target", so_many(1, "npc"))
    add(
        "clause",
        "{changeling} [can] {new_form}",
        lambda changeling, new_form: (Statement(new_form, changeling),),
    )
    add("outside_force", "by (any|an) external effect|against {its} will", ())
    add(
        "clause",
        "{whose} (shape|form) {cannot} be (changed|altered) {outside_force}",
        lambda whose, **_: (Statement(_OWN_FORM, whose),),
    )
    add("ban", "be [physically] transformed {outside_force}", _OWN_FORM)
    add("ban", "be [physically] transformed in any way except by {its} {title} trait", _OWN_FORM)


def _stock(sentence: Words, start: int) -> Iterator[Match]:
    """Finds words that can only mean a stat block: `demon minions`, `gnoll marauder`."""
    for end, word in enumerate(sentence.words[start : start + _LONGEST], start + 1):
        plain = word.replace("-", "").isalpha() and word not in _NO_BREED
        if not (plain or word == SPEAKER) or (end - 1 in sentence.commas and end - 1 > start):
            return
        words = " ".join(sentence.printed[start:end]).lower()
        ranked = not _RANKS.isdisjoint(words.split())
        # `Giant` and `elemental` may as well describe a thing.
        kin = (it for it in KEYWORDS if it not in ("giant", "elemental", "animal", "dragon"))
        if " " in words and (ranked or any(words.startswith(f"{it} ") for it in kin)):
            yield end, words


def _examples(sentence: Words, start: int) -> Iterator[Match]:
    """Finds `(most commonly imps and pitlings)`."""
    words = sentence.words[start:]
    if words[1:3] in (("most", "commonly"), ("such", "as")) and ")" in words:
        yield start + words.index(")") + 1, ()


def _band(head_count: int | str, breed: str) -> Statements | None:
    """`A goblin banner` is as likely to be a thing."""
    if head_count == 1 and _RANKS.isdisjoint(breed.split()):
        return None
    return (Statement(do("summon", text=breed, amount=head_count, optional=True), ME),)


def _new_form(changes_into: object, breed: str, keeping: object = None) -> Do:
    change = do("transform", text=breed, optional=True)
    if keeping is None:
        return change
    return replace(change, reaction=replace(change.reaction, amount=1, times="stamina"))
