# A creature of our own, in the Steel Compendium's format.
type: statblock
name: Bog Hag
level: 2
roles: [Elite Hexer]
ev: "16"
stamina: "60"
speed: 5
size: 1M
stability: 1
free_strike: 4
might: 1
agility: 0
reason: 1
intuition: 2
presence: 2
immunities: [Poison 3]
features:
  - name: Peat Claw
    usage: Main action
    keywords: [Melee, Strike, Weapon]
    distance: Melee 1
    target: Two creatures
    effects:
      - roll: Power Roll + 2
        tier1: 5 damage
        tier2: 8 poison damage; M < 1 weakened (save ends)
        tier3: 11 poison damage; M < 2 weakened (save ends)
  - name: Sink
    usage: Triggered action
    distance: Self
    target: Self
    trigger: The hag takes damage.
    effects:
      - effect: The hag halves the damage.
  - name: Sodden
    effects:
      - effect: When the hag takes fire damage, steam fills the squares around her.
