# Two creatures of our own, in the Steel Compendium's format.
- type: statblock
  name: Mire Hound
  level: 2
  roles: [Platoon Harrier]
  ev: "8"
  stamina: "30"
  speed: 7
  size: 1M
  stability: 0
  free_strike: 3
  might: 2
  agility: 2
  reason: -2
  intuition: 1
  presence: -1
  features:
    - name: Drag Down
      usage: Main action
      keywords: [Melee, Strike, Weapon]
      distance: Melee 1
      target: One creature
      effects:
        - roll: Power Roll + 2
          tier1: 4 damage
          tier2: 7 damage; A < 1 prone
          tier3: 9 damage; A < 2 prone
- type: statblock
  name: Reedling
  level: 1
  roles: [Minion Artillery]
  ev: 3 for four minions
  stamina: "3"
  speed: 5
  size: 1S
  stability: 0
  free_strike: 1
  might: -1
  agility: 2
  reason: 0
  intuition: 0
  presence: -1
  features:
    - name: Dart
      usage: Main action
      keywords: [Ranged, Strike, Weapon]
      distance: Ranged 8
      target: One creature per minion
      effects:
        - roll: Power Roll + 2
          tier1: 1 damage
          tier2: 2 damage
          tier3: 3 damage; A < 2 slowed (EoT)
