story: A goal that is added raises nothing until its facts change
world: castle.yaml
steps:
  - set: {gate.shut: false}
  - {goal: shut, to: court, want: gate.shut, importance: 1}
  - expect: dominant(page) is none
  - crash
  - set: {gate.shut: true}
  - expect: joy(page) == 1 and joy(queen) == 1 and joy(exile) == 0
---
story: An added goal replaces the one of its name
world: castle.yaml
steps:
  - {goal: stores, to: cook, want: gate.shut, importance: 0.2}
  - set: {grain: 0}
  - expect: distress(cook) == 0
  - set: {gate.shut: false}
  - expect: abs(distress(cook) - 0.13) < 0.001
---
story: A dropped goal stays dropped, for that character alone
world: castle.yaml
steps:
  - {drop_goal: king_lives, to: page}
  - {goal: shut, to: fool, want: gate.shut}
  - {drop_goal: shut, to: fool}
  - apply: {archetypes: {loyal: {goals: {king_lives: {importance: 0.5}}}}}
  - crash
  - set: {king.alive: false, gate.shut: false}
  - expect: distress(page) == 0 and distress(fool) == 0 and abs(distress(queen) - 0.5) < 0.001
---
story: An apply keeps facts, beliefs and added goals
world: castle.yaml
steps:
  - {goal: shut, to: fool, want: gate.shut}
  - {set: {grain: 40}, seen_by: fool}
  - apply: {facts: {grain: {value: 90}}, characters: {fool: {values: {wit: 1}}}}
  - expect: grain == 40
  - set: {gate.shut: false, grain: 40}
  - expect: abs(distress(fool) - 0.39) < 0.001 and abs(distress(cook) - 0.26) < 0.001
---
story: An apply gives an archetype's goal to all of its characters
world: castle.yaml
steps:
  - {spawn: recruit, archetype: soldier}
  - apply: {archetypes: {soldier: {goals: {shut: {want: gate.shut, importance: 1}}}}}
  - set: {gate.shut: false}
  - expect: abs(distress(guard2) - 0.65) < 0.001 and abs(distress(recruit) - 0.65) < 0.001
---
story: A character overrides its archetype's goal key by key
world: castle.yaml
steps:
  - {spawn: cynic, archetype: loyal, goals: {king_lives: {importance: 0.2}}}
  - {spawn: rebel, archetype: loyal, goals: {king_lives: {importance: 0}}}
  - set: {king.alive: false}
  - expect: abs(distress(cynic) - 0.2) < 0.001 and distress(rebel) == 0
---
story: A narrower range clamps the present value
world: castle.yaml
steps:
  - set: {flood: 8}
  - apply: {facts: {flood: {range: [0, 5]}}}
  - expect: flood == 5
