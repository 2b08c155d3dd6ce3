story: A profile is merged key by key down its archetypes
world:
  archetypes:
    villager: {personality: {extraversion: 1, agreeableness: 1}, emotions: {influence: 0}}
    watchman: {extends: villager, personality: {agreeableness: -0.5}, tags: {BadEvent: 0.5}}
  characters:
    guard: {archetype: watchman, personality: {neuroticism: 1}, emotions: {lifetime: 4m}}
steps:
  - expect: abs(pleasure(guard) - (0.21 - 0.59 * 0.5 - 0.19)) < 0.00001
  - {tag: BadEvent, to: guard}
  - wait: 1m
  - expect: abs(distress(guard) - 0.25) < 0.00001
---
story: Varied characters differ, within bounds, and stay as they are
world: {seed: 7, characters: {trader: {count: 50, vary: 0.25}}}
steps:
  - times: 50
    steps:
      - expect: abs(pleasure("trader{n}")) <= 0.25 * (0.21 + 0.59 + 0.19)
  - let: first = pleasure(trader1)
  - crash
  - expect: pleasure(trader1) == first and pleasure(trader2) != first
  - refused: {reset: trader51}
---
story: A group's opinion is the mean of its characters'
world:
  groups: {watch: {members: [guard, cook, outsider]}, empty: {}}
  characters: {guard: {}, cook: {opinions: {p1: 0.4}}}
  acts: {steal: {effect: -0.6}}
  outputs: {standing: "opinion(watch, other)"}
steps:
  - expect: abs(opinion(watch, p1) - 0.2) < 0.00001 and opinion(empty, p1) == 0
  - {act: steal, by: p1, to: guard}
  - let: mean = (opinion(guard, p1) + opinion(cook, p1)) / 2
  - expect: mean < 0 and abs(standing(cook, p1) - mean) < 0.00001
---
story: A group stands for its present members
world:
  archetypes: {watchman: {groups: [watch]}}
  groups: {watch: {members: [cook, outsider]}}
  characters: {guard: {archetype: watchman}, cook: {}, ann: {}}
steps:
  - {mood: [0.5, 0, 0], to: guard}
  - expect: pleasure(watch) == 0.25
  - reset: watch
  - {tag: GoodEvent, to: [watch, guard], intensity: 0.5}
  - expect: joy(guard) == 0.5 and joy(cook) == 0.5 and joy(ann) == 0
  - {join: watch, who: ann}
  - {leave: watch, who: guard}
  - restart
  - {tag: BadEvent, to: watch, intensity: 0.5}
  - expect: distress(ann) == 0.5 and distress(cook) == 0.5 and distress(guard) == 0
---
story: A spawned character takes any profile key, and a removed one is gone
world:
  groups: {pack: {}}
  archetypes: {wolf: {personality: {agreeableness: -1}, groups: [pack]}}
steps:
  - {mood: {half_life: 1m}, spawn: wolf7, archetype: wolf, tags: {BadEvent: 0.5}}
  - refused: {spawn: wolf7}
  - expect: abs(pleasure(wolf7) + 0.59) < 0.00001
  - {mood: [0, 0, 0], to: pack}
  - crash
  - wait: 1m
  - expect: abs(pleasure(wolf7) + 0.59 / 2) < 0.0001
  - {feel: {fear: high}, to: wolf7}
  - remove: wolf7
  - {refused: {reset: wolf7}, because: wolf7}
  - spawn: wolf7
  - expect: dominant(wolf7) is none and mood(wolf7) is neutral
---
story: A live apply keeps state, and counts from its own time
world:
  archetypes: {villager: {mood: {half_life: 10m}}}
  characters: {sleeper: {archetype: villager}, ann: {archetype: villager}}
steps:
  - {mood: [0.8, 0, 0], to: sleeper}
  - {spawn: visitor, archetype: villager}
  - wait: 10m
  - {feel: {joy: 0.5}, to: ann}
  - apply:
      archetypes: {villager: {mood: {half_life: 1m}, tags: {BadEvent: 0.25}}}
      characters: {newcomer: {}}
  - {tag: BadEvent, to: [visitor, newcomer]}
  - expect: joy(ann) == 0.5 and distress(visitor) == 0.25 and distress(newcomer) == 1
  - crash
  - wait: 1m
  - expect: abs(pleasure(sleeper) - 0.8 / 2 / 2) < 0.0001
---
story: A refused step changes nothing
world: {characters: {ann: {}}}
steps:
  - {refused: {tag: GoodEvent, to: [anne, bobby]}, because: anne}
  - {refused: {tag: GoodEvent, to: ann, intensity: 1.5}, because: intensity}
  - refused: {feel: {joy: 0.5, fear: 2}, to: ann}
  - refused: {mood: [0.5, 0.5, -2], to: ann}
  - refused: {apply: {characters: {ann: {personality: {agreeableness: 1}}, bob: {archetype: x}}}}
  - refused: {reset: bob}
  - expect: dominant(ann) is none and mood(ann) is neutral
---
story: Names are the game's own, exactly as written
world: {characters: {Ann: {}, ann: {}, "Jörg:42@eu": {}, no: {}, 007: {}}}
steps:
  - {tag: GoodEvent, to: [Ann, "Jörg:42@eu", no, 007]}
  - expect: joy(Ann) + joy("Jörg:42@eu") + joy(no) + joy("007") == 4 and joy(ann) == 0
