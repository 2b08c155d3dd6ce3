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
  - expect: abs(joy(veteran) - 0.4) < 0.001
---
story: A goal follows a player's new name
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
---
story: A want follows a name that needs quotes, in a spawned character's own goals too
world: castle.yaml
steps:
  - {spawn: squire, goals: {lord_well: {want: p1.health >= 50 and p10.alive, importance: 0.8}}}
  - {rename: p1, to: 'Sir "Jo" 2'}
  - crash
  - {rename: 'Sir "Jo" 2', to: knight}
  - set: {knight.health: 25}
  - expect: abs(distress(squire) - 0.26) < 0.001 and abs(distress(nurse) - 0.26) < 0.001
  - set: {p10.alive: false}
  - expect: distress(squire) > 0.8
---
story: A fact that is declared by its whole name stays in a want through a rename
world: castle.yaml
steps:
  - {rename: king, to: emperor}
  - set: {king.alive: false}
  - expect: distress(queen) is high
---
story: A rename that would make a want too long is refused
world: castle.yaml
steps:
  - {goal: well, to: fool, want: p2.alive and p2.health > 1 and p2.health < 200}
  - refused: {rename: p2, to: a_very_long_name_a_very_long_name_a_very_long_name_a_very_long_name_a_very_long_name}
    because: would pass 255 bytes
---
story: Nobody goes on wanting anything for an erased player
world: castle.yaml
steps:
  - {goal: friend_well, to: fool, want: p1.health >= 50 and gate.shut}
  - erase: p1
  - set: {p1.health: 0, gate.shut: false}
  - expect: distress(fool) == 0 and distress(nurse) == 0
  - {refused: {drop_goal: friend_well, to: fool}, because: none of them has}
---
story: Only the facts that a goal mentions outlast their owner, and only until it is spawned again
world: castle.yaml
steps:
  - {spawn: recruit, archetype: soldier, expires: 1m}
  - {goal: son_lives, to: [fool, cook], want: recruit.alive, importance: 0.9}
  - {set: {recruit.alive: false, recruit.health: 0}, seen_by: fool}
  - wait: 2m
  - crash
  - expect: not recruit.alive and recruit.health == 100
  - {set: {recruit.alive: false}, seen_by: cook}
  - expect: distress(cook) is high
  - {spawn: recruit, archetype: soldier}
  - expect: recruit.alive
