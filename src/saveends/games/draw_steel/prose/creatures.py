"""Draw Steel's words for creatures: potencies, sizes and keywords."""

from msgspec.structs import replace

from saveends.basics.forms import as_key
from saveends.games.draw_steel.prose.keywords import KEYWORDS
from saveends.games.draw_steel.sheet import CHARACTERISTICS
from saveends.rules.language import Modify
from saveends.rules.prose.english.adjuncts import checking, govern
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.parts import (
    ANYONE,
    EVERYWHERE,
    IN_STATE,
    ME,
    Action,
    Aside,
    Changes,
    Check,
    Duration,
    Effect,
    Has,
    Moment,
    Statement,
    Statements,
    Who,
    being,
    either,
    so_many,
)
from saveends.rules.prose.phrases import Match, Phrases
from saveends.rules.prose.words import SPEAKER, Words

_WINDED = Moment("became", ("gaining:winded",))
_NO_LARGER = being("!larger")
_NEWLY_WINDED = ("has:winded", "!had:winded")

_UNSEEN = being(("has:hidden", "given:hidden"), "!exposed")


def add_phrases(phrases: Phrases) -> None:
    """Add to the ways to name and describe a creature."""
    add = phrases.add
    add("health", "stamina")
    for stat in CHARACTERISTICS:
        add("characteristic", stat[0], stat)
    add(
        "potency",
        "{characteristic} < ({score:digits}|{score:signed})",
        lambda characteristic, score: being(f"potency:{characteristic}:{score}"),
    )
    add(
        "potency",
        r"{characteristic} < [\[] {strength} [\]]",
        lambda characteristic, strength: being(f"potency:{characteristic}:{strength}"),
    )
    for strength in ("weak", "average", "strong"):
        add("strength", strength, strength)
    for stat in CHARACTERISTICS:
        add("score", f"({SPEAKER} 's|your) {stat} [score]", f"owner.{stat}")
    add("score", f"({SPEAKER} 's|your) level", "owner.level")
    add("score", f"{SPEAKER} 's free strike [damage|value]", "owner.free-strike")
    add("multiple", "twice", 2)
    add("multiple", "{number} times")
    add(
        "measure",
        "[{multiple}] {score}",
        lambda score, multiple=1: (("amount", multiple), ("times", score)),
    )
    add("possession", "{potency}|{warded}|{featured}")

    add("quality", "larger", being("larger"))
    add("quality", "smaller", being("smaller"))
    add("quality", "flying", being("flying"))
    add("sized", f"larger than ({SPEAKER}|them|him|her)", being("larger"))
    add("sized", f"smaller than ({SPEAKER}|them|him|her)", being("smaller"))
    add("sized", f"[of] ({SPEAKER} 's|their|his|her) size or smaller", being("!larger"))
    add("sized", "(no|not) larger than {_:sizer}|the same size as {_:sizer} or smaller", _NO_LARGER)
    add("sized", "[of] (the same|equal) size or smaller", _NO_LARGER)
    add("sized", "[of] {_:sizer} 's size or larger|no smaller than {_:sizer}", being("!smaller"))
    add("sizer", "{_:speaker}|him|her")
    add("sized", "[of] size {digits} or smaller", lambda digits: being(f"size-at-most:{digits}"))
    add("sized", "[of] size {digits} or larger", lambda digits: being(f"size-at-least:{digits}"))
    add(
        "quality",
        "size {digits}",
        lambda digits: being(f"size-at-most:{digits}", f"size-at-least:{digits}"),
    )
    add("caused", "{sized}")
    add("quality", "{sized}")
    add("noun", "hero|heroes", Who("any", ("pc",)))

    for name in KEYWORDS:
        plural = f"{name[:-1]}ves" if name.endswith("f") else f"{name}s"
        add("keyword", f"{name}|{plural}", f"keyword:{as_key(name)}")
        add("who", plural, Who("each", (f"keyword:{as_key(name)}", EVERYWHERE)))
        add("outsider", f"non-{name}|non-{plural}|non{name}", (f"!keyword:{as_key(name)}",))
    add("noun", "{outsider} [creatures?]", lambda outsider: Who("any", outsider))
    add("noun", "{keyword}", lambda keyword: Who("any", (keyword,)))
    add(
        "noun",
        "{keyword} (ally|allies)|(ally|allied) {keyword}",
        lambda keyword: Who("any", (keyword, "ally")),
    )
    add(
        "noun",
        "objects (and|or) {keyword}|{keyword} (and|or) objects",
        lambda keyword: Who("any", (keyword,)),
    )
    add(
        "noun",
        "{keyword} [{comma} {second:keyword}] (and|or) {other:keyword}",
        lambda comma=None, **kinds: Who("any", (tuple(kinds.values()),)),
    )
    add("noun", "{keyword} minions?", lambda keyword: Who("any", (keyword, "minion")))
    add("caused", "{state} by (a|an|any) {keyword}", lambda state, keyword: being(IN_STATE + state))
    add(
        "caused",
        "{named} by (a|an|any) {keyword}",
        lambda named, keyword: being(f"held-by:{named}:{keyword.partition(':')[2]}"),
    )
    add(
        "fact",
        "(is|are) winded after ([taking] this damage|{_:this_one} [is resolved])",
        being("has:winded"),
    )
    add(
        "condition",
        "this damage leaves {person} winded",
        lambda person: Check(("has:winded",), person),
    )
    add("scene", "(a|an|one) non-minion {keyword} acting this turn {story_words} [{duration}]")
    add("event", "(is|are) made winded|becomes? winded", _WINDED)
    add(
        "event",
        "(is|are) first made winded|(is made|becomes) winded for the first time",
        replace(_WINDED, once="fight"),
    )
    add(
        "event",
        "(is|are) made winded by {damage}",
        lambda damage: Moment("damaged", damage, being("just-winded")),
    )
    add("event", "makes? {who} winded", _winding)
    add(
        "events",
        "makes? {who} winded or reduces? them to 0 stamina",
        lambda who: (it := _winding(who, "just-spent")) and (it,),
    )
    add("undone", "made winded", _NEWLY_WINDED)
    add("succumbs", "becomes? winded", _NEWLY_WINDED)
    add("undoes", "makes {victim} winded", lambda victim: _NEWLY_WINDED + victim)
    add("undoes", "leaves {victim} winded", lambda victim: ("has:winded", *victim))
    add("fact", "(has|have|{be} at) 0 stamina or (less|lower)", being("spent"))
    add("detail", "in ({speaker} 's|{its}) squad", being(place="elsewhere"))
    add("group", "a second {described} [{detail}]", _a_second)
    add("possession", "[any] temporary stamina", being("has-temp"))
    add(
        "fact",
        "(hasn't|haven't) [yet] (acted|taken ({its}|a) turn) (in|during) (the|this) encounter",
        being("yet-to-go"),
    )
    add("first_round", "(during|in|on) the first round [of (combat|(the|an) encounter)]", ())
    add("checks", "{first_round}", (Check(("first-round",)),))
    add(
        "clauses",
        "(while|if) {speaker} (has|have) (a|any|one or more) creatures? [or objects?]"
        " grabbed {clauses}",
        _while_grabbing,
    )
    add("passing_effect", "(a|an|any) effects? [on them] {savable}")
    add(
        "fact",
        "(has|have|{be} affected by) {passing_effect}",
        lambda passing_effect, be=None: being("has-passing" if passing_effect else "has-savable"),
    )
    add(
        "warded",
        "{type} immunity|immunity to {type} [damage]",
        lambda type: being(f"immune-to:{type}"),
    )
    for way in ("fly", "climb", "swim", "burrow"):
        add("fact", f"can {way}", being(f"can:{way}"))
        add("fact", f"(can't|cannot) {way}", being(f"!can:{way}"))
    for word in ("leader", "solo"):
        add("noun", f"{word} [creatures?]", Who("any", (f"organized-as:{word}",)))
        add("rank", f"{word} [creature]", (f"organized-as:{word}",))
    add("rank", "minion", ("minion",))
    add("rank", "{keyword} [creature]", lambda keyword: (keyword,))
    add("who", "({_:speaker} 's|{_:its}) (rider|mount|captain)", Who("some", ("ally",)))
    add("ranks", "{rank}")
    add("ranks", "{rank} (or|{_:comma}) [a|an] {ranks}", lambda rank, ranks: either(rank, ranks))
    add("being", "[a|an] [object or [a|an]] {ranks} [or [an] object]", lambda ranks: being(*ranks))
    add("quality", "living", being("!keyword:undead", "!keyword:construct"))
    add("quality", "non-leader", being("!organized-as:leader"))
    phrases.scan(
        "no_comma", lambda sentence, place: [] if place in sentence.commas else [(place, ())]
    )
    add(
        "noun",
        "{keyword} {no_comma} {other:keyword}",
        lambda keyword, no_comma, other: Who("any", (keyword, other)),
    )
    add("noun", "{keyword} creatures?", lambda keyword: Who("any", (keyword,)))
    add("noun", "{keyword} targets?", lambda keyword: Who("target", (keyword,)))
    add("noun", "(ally|allied) minions?|minion (ally|allies)", Who("any", ("minion", "ally")))
    add("group", "[up to] {number} of (the|those) targets", so_many)
    add("counter", "rage", "rage")
    add("counter", "surges?", "surges")
    add("featured", "(a|the) {title} trait", lambda title: being(f"trait:{as_key(title)}"))
    add("featured", "a loyalty collar", being("trait:loyalty-collar"))
    add("requirement", "have (a|one) (creature [or object]|target) grabbed", being("has:grabbing"))
    add("being", "acting as a captain", being("captain"))
    add("quality", "disguised", being("given:disguised"))
    add("fact", "(is|was) hidden from the target", _UNSEEN)
    add("fact", "(is|was) hidden from them", _UNSEEN)
    add("condition", "the target is flanked", Check((("flanking", "given:flanked"),)))
    for screen in ("cover", "concealment"):
        add("condition", f"the target has {screen}", Check(((screen, f"given:target-{screen}"),)))
    add(
        "full_clause",
        "each {noun} acting this turn {predicates}",
        _for_this_turn,
    )
    add(
        "full_clause",
        "each {noun} acting this turn {effect} [until the end of their turn] or {better:effect}",
        _or_better,
    )
    phrases.scan("one_acting", _one_acting, SPEAKER)
    add(
        "full_clause",
        "{start:here} {_:one_acting} {end:here} {predicates}",
        lambda start, end, predicates: said_of(start, ME, end, tuple(map(_to_its_end, predicates))),
    )
    add("detail", "acting this turn", being(place="elsewhere"))
    add("possession", "[a] captain", being("captained"))


def _a_second(described: Who, detail: Who = ANYONE) -> Who | None:
    """One more creature, whom the table picks."""
    return so_many(1, *described.tests).that_is(detail)


def _winding(who: Who, *worse: str) -> Moment | None:
    test = ("just-winded", *worse) if worse else "just-winded"
    hurt = who.that_is(being(test))
    return Moment("dealt-damage", other=hurt, other_role="target") if hurt else None


def _while_grabbing(speaker: Who, clauses: Statements) -> Statements | None:
    """A pronoun might mean the one who is grabbed."""
    own = all(it.who == ME and not it.until for it in clauses)
    return govern(checking((Check(("has:grabbing",), ME),)), clauses) if own else None


def _for_this_turn(noun: Who, predicates: Statements) -> Statements | None:
    """What those who are acting are given, with no other duration, lasts for their turn."""
    if noun.role != "any" or any(
        it.moments or it.agent or isinstance(it.effect, Aside) for it in predicates
    ):
        return None
    acting = Who("each", noun.tests, "elsewhere")
    return tuple(replace(_to_its_end(it), who=acting) for it in predicates)


def _one_acting(sentence: Words, place: int) -> list[Match]:
    return [(place + 1, ME)] if sentence.printed[place].endswith("acting this turn") else []


def _to_its_end(it: Statement) -> Statement:
    effect = it.effect
    if it.moments or it.agent:
        return it
    if isinstance(effect, Changes) and effect.may_last:
        effect = replace(effect, action=replace(effect.action, scope="any"))
    lasts = isinstance(effect, Has) or (
        isinstance(effect, Changes) and effect.action.scope == "any"
    )
    return replace(it, effect=effect, until=it.until or Duration("eot")) if lasts else it


def _or_better(noun: Who, effect: Effect, better: Effect) -> Statements | None:
    """Edges stop at two, so `an edge, or a double edge against some` comes to having both."""
    match effect, better:
        case (
            Changes(rule=Modify(counts={"edge": 1})),
            Changes(rule=Modify(counts={"edge": 2}), action=Action(against=Who())),
        ):
            return _for_this_turn(noun, (Statement(effect), Statement(better)))
    return None
