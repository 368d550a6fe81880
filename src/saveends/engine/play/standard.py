"""The words that a rules file may use in any game."""

from saveends.engine.play import forced_saves, movement
from saveends.engine.play.probes import PROBES, TESTS
from saveends.engine.play.reactions import DETAILS, REACTIONS
from saveends.engine.play.triggers import NOTHING
from saveends.rules.vocabulary import Argument, Vocabulary

STANDARD = Vocabulary(
    values=(
        *("own-roll", "incoming-roll", "save", "speed", "step-cost", "duration"),
        *("damage-taken", "extra-damage", "incoming-extra", "forced-distance", "incoming-forced"),
    ),
    attempts=(
        *("act", "move", "forced-move", "rise", "heal", "temp"),
        *("remove", "gain", "effects", "die", "forced-save", "transform"),
    ),
    events=(
        *("gained", "imposed", "became", "temp-gained", "changed", "ambushed", "failed-save"),
        *("ended", "turn-start", "turn-end", "round-start", "round-end"),
        *("acted", "declared", "used", "answer", "targeted", "hit", "missed", "was-hit", "entered"),
        *("damaged", "dealt-damage", "healed", "dropping", "dropped", "died", "killed"),
        *("moved", "force-moved", "parted", "teleported", "fell", "stood", "lay-down"),
    ),
    facts=(
        *movement.MODES,
        *("stand", "unaware", "picked", "regained", "loss"),
        *("push", "pull", "slide", "vertical"),
    ),
    tests=TESTS | forced_saves.TESTS,
    probes=PROBES | forced_saves.PROBES,
    arguments={
        "given": Argument(r"[\w-]+", "sunlight"),
        "trait": Argument(r"[\w'-]+", "phasing"),
        "using": Argument(r"[\w'-]+", "tail-spike"),
        "failed-by": Argument(r"\d{1,6}", "5"),
        "has-mark": Argument(r".+", "scorched"),
        "reached": Argument(r"[\w-]+:\d{1,6}", "rage:3"),
        "inside": Argument(r"[\w-]+", "stench"),
        "chooses": Argument(r"[\w-]+", "gamble"),
        "allows": Argument(r"[\w-]+", "riposte"),
        "at-least": Argument(r"[\w-]+:\d{1,6}", "exhaustion:3"),
    },
    kinds=("self", "ally", "enemy", "minion", "pc", "npc"),
    standing=("pc", "npc", "minion", "linked", "has-source", "in-fight"),
    reactions=REACTIONS,
    details=DETAILS,
    need_amounts=(
        *("damage", "lose", "reduce", "heal", "temp"),
        *("force", "force-save", "counter", "summon"),
    ),
    need_one_of={
        **dict.fromkeys(("apply", "attach"), ("condition", "text")),
        **dict.fromkeys(("mark", "unmark", "counter", "ration"), ("text",)),
        **dict.fromkeys(("summon", "transform", "retract"), ("text",)),
        "take-back": ("condition",),
    },
    even_if_dead=("say", "remind", "hand-on", "area", NOTHING),
    lending=("amend",),
    results={"save": ("success", "failure")},
    never_spent=("duration",),
)
