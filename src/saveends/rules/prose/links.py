"""The signs that a sentence leans on the one before it, or changes what that one means."""

import re

_THING = (
    r"(?:damage|effects?|bonus|penalty|weakness|immunity|conditions?|benefits?|trait|increase|aura)"
)
_CHANGES = re.compile(
    r"\binstead\b|^otherwise\b|^however\b|^alternatively\b|^both\b|\bno longer\b|\bends? early\b"
    rf"|(?:^|, )(?:this|that|these|the) (?:\w+ )?{_THING} (?!from this|dealt)"
    rf"|\b(?:loses?|ends?|ending|removes?|negates?|avoids?|ignores?|suppress\w*)"
    rf" (?:this|that|these|the) (?:\w+ )?{_THING}"
    r"|\b(?:this|that) (?:forced movement|push|pull|slide)\b[^.]* ignor"
    r"|\binvisibility ends\b|\bcosts? no\b|\bcan't be reduced\b"
    r"|^(?!.*this ability)[^.]*\bonly once\b|\bthis (?:lasts|ends)\b",
    re.IGNORECASE,
)
_NO_LONGER = re.compile(
    r"\b(?:is|are) (?:then |also )?no longer (?=(gra|res|slo|wea|daz|fri|tau|ble))"
)
_THE_DAMAGE = re.compile(r"\b[Tt]he damage (?=increases|becomes|type|is halved|is reduced)")
_UNREDUCED = re.compile(r"This damage can[’']t be reduced in any way\.")
_HURTS = re.compile(r"\b(?:takes?|deals?|dealing|taking)\b.*\bdamage\b")
_STANDS_ALONE = re.compile(
    r"\bthis way is already\b|\b(?:becomes|afflicted)\b.* to end this effect"
    r"|^[^.]* ignores the damage|\btarget yourself instead\b"
)
"""Its `instead` or its `this effect` is about the roll's result, or about its own first half."""
_GOES_ON = re.compile(
    r"^if the (?:strike|ability) obtains\b|\b(?:other half|remaining damage)\b"
    r"|\bcan free (?:them|the target)\b|"
    r"\b(?:the|that|this) free strike\b|^(?:that|the) (?:ability|strike)\b|\bof the ability\b"
    r"|\b(?:this damage|damage this way)\b|^if any\b|\bcan (?:still roll|use this feature)\b"
    r"|\b(?:these|those) (?:free )?(?:strikes|abilities)\b|^(?:this|each) (?:free )?strike\b"
    r"|\bduring this (?:movement|shift)\b|^then\b|^if you successfully\b"
    r"|\bstill grants\b|^(?:additionally, )?(?:that|the chosen|each such) \w+\b|, the strike\b"
    r"|^(?:additionally, )?(?:they|he|she|the (?:creature|attacker|enemy|ally)|each chosen)\b"
    r"|^[^,.]* (?:then|also) "
    r"|\b(?:by|of) (?:that|the) strike\b"
    r"|\b(?:that|those) (?:creature|enem|all[yi])"
    r"|^if (?:they|that \w+|the (?:creature|attacker|enemy)) ",
    re.IGNORECASE,
)
_CONTINUES = re.compile(
    r"^(?:additionally|in addition|then)\b|^[^,]* (?:then|also)\b", re.IGNORECASE
)
_CONDITIONAL = re.compile(
    r"^(?:additionally, )?(?:if|when|whenever|while|until|once|unless"
    r"|the (?:first|next) time|on a|at the (?:start|end))\b",
    re.IGNORECASE,
)
_INNER = re.compile(r"\b(?:if|when|whenever|while|unless|who|time|at the (?:start|end))\b")
_RETARGETS = re.compile(
    r"\b(?:chooses?|can choose|can target(?! (?:your|them|him|her)sel)|can use|uses)\b"
    r"|\bmakes? (?:a|an) [^.]*(?:strike|attack)|:\W*$|\bfollowing\b",
    re.IGNORECASE,
)
_KEEPS_THE_TARGETS = re.compile(
    r"^Each target [^.]*|\bmakes? a (?:melee |ranged )?free strike(?! against each)"
    r"|\bcan target (?:one|two|three|an) additional"
)
_STRIKES_AGAIN = re.compile(r"^(?!.*\b(?:can|if|If)\b).* makes a free strike against the target\.$")
_NO_SCENE = re.compile(
    r"\b(?:two|three|four|five|six|eight)\b[^.]*\b(?:appear|arrive)\b|\balso appears\b"
    r"|\bsummons (?:\d+|two|three|four) |\baffected\b|\bcan (?:\w+ly )?target\b(?! yourself)",
    re.IGNORECASE,
)
_SIGHT = re.compile(
    r"\b(?:invisib\w+|(?:can|can[’']t|to|attempt) hide|can[’']t (?:be|become) hidden|for hidden)\b"
    r"|\b(?:grant|giv)(?:e?s|ing) [^.,]*\b(?:cover|concealment)\b"
    r"|\b(?:has|have|gains?|grant(?:s|ing)?|ignores?|benefit from) (?:cover|concealment)\b",
    re.IGNORECASE,
)
"""Who can be seen is the table's to say, but these change a roll or give an action."""
_WHERE_IT_IS = re.compile(
    r"\b(?:if|while|that) (?:\w+ ){0,3}ha(?:s|ve) (?:cover|concealment)", re.IGNORECASE
)
_FATE = re.compile(
    r"\b(?:is|are) (?:then |instantly )?(?:destroyed|swallowed)\b|\bminion \w+ explodes\b"
    r"|\b(?:also target|targets (?:one|two|three))\b|\bas an enemy\b"
    r"|\bforced movement\b[^.]*\b(?:increased|vertical)\b|\b(?:ignores|reduces) \w+ forced movement"
    r"|\bare unaffected\b|\bcan[’']t (?:flank|shift|move until)\b"
    r"|\b(?:releases|lets go of) (?:the|that|each|any) (?:target|creature)"
    r"|\bsuffocat|\bcondition lasts\b"
    r"|(?:can[’']t be|is not|isn[’']t) force moved\b|force moved, the distance|\bredirects? the\b"
    r"|\bfalls asleep\b",
    re.IGNORECASE,
)
_OF_OBJECTS = re.compile(r"\b(?:objects?|armor is|body is)\b", re.IGNORECASE)
_NEW_TARGET = re.compile(r"\b(?:becomes?|is|are) the (?:new )?target\b", re.IGNORECASE)
_ABOUT_THEM_ALL = re.compile(
    r"\bthese (?:abilities|strikes|attacks)\b|\bin either case\b", re.IGNORECASE
)
_LIST_HEAD = re.compile(r":\W*$|\bfollowing\b", re.IGNORECASE)


def changes_the_last(sentence: str, before: str) -> bool:
    """Whether the sentence before this one cannot be trusted without it."""
    if _STANDS_ALONE.search(sentence):
        return False
    # What has not been spoken of can only be the ability's own.
    news = _NO_LONGER.sub(lambda it: it[0] if it[1] in before else "", sentence)
    if not (_HURTS.search(before) or brings_another_action(before)):
        news = "" if _UNREDUCED.fullmatch(news) else _THE_DAMAGE.sub("", news)
    return bool(_CHANGES.search(news))


def takes_its_place(passage: str, other: str) -> bool:
    """Whether a passage says what the subject of another does `instead`."""
    return " instead" in passage and passage != other and passage.split()[:2] == other.split()[:2]


def may_go_on(sentence: str) -> bool:
    """Whether the sentence may say more of the action or the creatures in the one before."""
    return bool(_GOES_ON.search(sentence))


def hides_a_rule(sentence: str) -> bool:
    """Whether a sentence with no word of the rules in it brings creatures, or another's rules."""
    return bool(_NO_SCENE.search(sentence))


def bears_on_the_fight(scene: str) -> bool:
    """Whether what reads like the map or the story changes a roll, a target or a life."""
    if _SIGHT.search(_WHERE_IT_IS.sub("", scene)):
        return True
    return bool(_FATE.search(scene)) and not _OF_OBJECTS.search(scene)


def changes_them_all(sentence: str) -> bool:
    """Whether no sentence before this one can be trusted without it."""
    return bool(_ABOUT_THEM_ALL.search(sentence))


def moves_the_blow(sentence: str) -> bool:
    """Whether, after this sentence, the triggering action has another target."""
    return bool(_NEW_TARGET.search(sentence))


def is_conditional(sentence: str) -> bool:
    """Whether the sentence opens with a trigger, a condition or a duration."""
    return bool(_CONDITIONAL.match(sentence))


def may_share_a_condition(sentence: str, last: str) -> bool:
    """Whether the sentence goes on from a conditional one, and so may be under its condition."""
    if not (is_conditional(last) and _CONTINUES.match(sentence)):
        return False
    if last.lower().startswith("until") and (" then " in sentence or not _INNER.search(last)):
        return False
    return last.lower().startswith(("if", "unless", "on a")) or not is_conditional(sentence)


def raises_a_count(passage: str) -> bool:
    """Whether more creatures can be picked than one of its sentences says."""
    return bool(re.search(r"\bnumber of [^.]* increases\b", passage))


def opens_a_list(sentence: str) -> bool:
    """Whether all that follows this sentence is on its terms, such as a choice of one."""
    return bool(_LIST_HEAD.search(sentence))


def brings_another_action(sentence: str) -> bool:
    """Whether, after this sentence, `the strike` may be another action."""
    return bool(_RETARGETS.search(sentence))


def brings_other_targets(sentence: str) -> bool:
    """Whether the sentence brings another action, but for a free strike at the same target."""
    return not _STRIKES_AGAIN.search(sentence) and brings_another_action(sentence)


def may_retarget_each(sentence: str) -> bool:
    """Whether, after this sentence, even `each target` may be those of another action."""
    return brings_other_targets(_KEEPS_THE_TARGETS.sub("", sentence))


def recurs(sentence: str) -> bool:
    """Whether the sentence opens with a trigger that comes again and again."""
    return bool(re.match(r"Whenever |At the (?:start|end) of each ", sentence))


def is_triggered(sentence: str) -> bool:
    """Whether the sentence opens with a trigger or a condition, so may not have come about."""
    return is_conditional(sentence) and not sentence.lower().startswith("until")


def has_its_own_occasion(sentence: str) -> bool:
    """Whether the sentence opens with a trigger or a state, and so needs none from before."""
    return sentence.startswith(("When", "While", "At the ", "The first time"))


def imposes(text: str, condition: str) -> bool:
    """Whether the text says that some creature gains this condition."""
    becomes = rf"\b(?:is|are|be|becomes?) (?:also |knocked )?{re.escape(condition)}\b"
    return bool(re.search(rf"{becomes}(?! this way| by)", text))
