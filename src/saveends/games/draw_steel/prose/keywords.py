"""The kinds of creature that Draw Steel's text speaks of."""

KEYWORDS = (
    *("abyssal", "angulotl", "animal", "basilisk", "beast", "bugbear", "construct", "demon"),
    *("devil", "draconian", "dragon", "dwarf", "elemental", "fey", "giant", "gnoll", "goblin"),
    *("griffon", "high elf", "hobgoblin", "human", "kobold", "lightbender", "lizardfolk"),
    *("minotaur", "ogre", "orc", "radenwight", "rival", "shadow elf", "time raider", "troll"),
    *("undead", "valok", "voiceless talker", "war dog", "wode elf", "wyvern"),
    *("fire giant", "frost giant", "hill giant", "stone giant", "servok", "soulraker"),
    *("humanoid", "infernal", "soulless", "vampire"),
)
