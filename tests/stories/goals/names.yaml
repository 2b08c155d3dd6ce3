story: Each character has a fact of its own
world: castle.yaml
steps:
  - set: {guard1.health: 25}
  - expect:
      - abs(distress(guard1) - 0.26) < 0.001 and distress(guard2) == 0
      - guard1.health == 25 and guard2.health == 100
  - set: {guard2.alive: false}
  - {refused: {set: {guard2.alive: true}}, because: irreversible}
  - set: {guard3.alive: true}
---
story: A player has facts without being a character
world: castle.yaml
steps:
  - set: {p2.health: 0}
  - expect: distress(nurse) == 0 and p2.health == 0 and p3.health == 100
  - set: {p1.health: 25}
  - expect: abs(distress(nurse) - 0.26) < 0.001
---
story: A spawned character takes its archetype's goals, and its facts go with it
world: castle.yaml
steps:
  - {spawn: recruit, archetype: soldier}
  - set: {recruit.health: 0, recruit.alive: false}
  - expect: abs(distress(recruit) - 0.52) < 0.001
  - remove: recruit
  - {spawn: recruit, archetype: soldier}
  - expect: recruit.health == 100 and recruit.alive
---
story: Removing a character does not bring it back to life for those who mourn it
known_miss: its facts go back to their first values, and so do the beliefs of those who knew
world: castle.yaml
steps:
  - {spawn: recruit, archetype: soldier}
  - {goal: son_lives, to: fool, want: recruit.alive, importance: 0.9}
  - set: {recruit.alive: false}
  - remove: recruit
  - expect: joy(fool) == 0
  - reset: fool
  - set: {recruit.alive: false}
  - expect: distress(fool) == 0
---
story: Facts follow a new name
world: castle.yaml
steps:
  - set: {p2.health: 10, guard1.health: 25}
  - {rename: p2, to: p9}
  - {rename: guard1, to: veteran}
  - expect: p9.health == 10 and p2.health == 100 and veteran.health == 25
  - set: {veteran.health: 100}
  - expect: abs(joy(veteran) - 0.26) < 0.001
---
story: A goal follows a player's new name
known_miss: a want keeps the old name
world: castle.yaml
steps:
  - {goal: friend_well, to: fool, want: p1.health >= 50, importance: 0.8}
  - {rename: p1, to: p9}
  - set: {p9.health: 25}
  - expect:
      - abs(distress(nurse) - 0.26) < 0.001
      - abs(distress(fool) - 0.26) < 0.001
---
story: An erased player's facts go
world: castle.yaml
steps:
  - set: {p2.health: 10, p2.alive: false}
  - erase: p2
  - crash
  - expect: p2.health == 100 and p2.alive
---
story: A traveller keeps its own facts and its added goals
world: castle.yaml
worlds: {camp: castle.yaml}
steps:
  - {spawn: scout, archetype: soldier}
  - {goal: shut, to: scout, want: gate.shut}
  - set: {scout.health: 25}
  - {move: scout, to_world: camp}
  - in: camp
  - expect: scout.health == 25
  - reset: scout
  - set: {gate.shut: false}
  - expect: abs(distress(scout) - 0.39) < 0.001
