"""The phrases that every game shares, a module for each part of a sentence.

A game adds its own to these categories:

    who         Who         the target, each adjacent enemy
    noun        Who         enemy, goblin
    quality     Who         prone, larger: said before a noun, or after `is`
    fact        Who         has less than full health: said after `who`, or in a condition
    kind        Terms       melee: said before an action
    deed        Terms       strike, attack roll
    change      Modify      a -2 penalty: what an action can take or gain
    stat        str         speed: what a bonus can be to
    having      Effect      resist 5 fire: what a creature can have or gain
    effect      Effect      takes 5 fire damage: said after its subject
    act         Statement   knocks the target prone: done by its subject to another
    ban         Has         shift: said after `can't`
    clause      Statements  the damage is halved: with a subject of its own
    condition   Check       said after `if`, `while` or `unless`
    event       Moment      takes damage: said after its subject
    duration    Duration    until the end of the round
    measure     Measure     your level: what an amount can be equal to
    counter     str         rage: a number that a creature gains and loses
    suffering   Has         flanked: what a creature `can't be`
    requirement Who         be prone: said after `must`, and refuses the ability otherwise
    health      ()          the game's word for hit points
"""
