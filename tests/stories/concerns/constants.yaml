story: A world sets how long grief lasts
world: valley.yaml
steps:
  - apply: {model: {constants: {grief_days: 2}}}
  - crash
  - set: {pip.alive: false}
  - wait: 1d
  - expect: abs(distress(mother) - 0.75 * 0.5 * 0.5) < 0.001
  - wait: 1d
  - expect: distress(mother) == 0
---
story: With no concerns, even a death is felt for minutes
world: valley.yaml
steps:
  - apply: {model: {constants: {concern_level: 0}}}
  - {set: {pip.alive: false}, by: p1}
  - expect: distress(mother) is high
  - wait: 5m
  - expect: dominant(mother) is none
---
story: A world keeps concerns out of the mood
world: valley.yaml
steps:
  - apply: {model: {constants: {concern_mood: 0}}}
  - set: {grain: 0}
  - wait: 1d
  - expect: distress(cook) is mid and pleasure(cook) == 0
---
story: A world limits how far concerns shift the mood
world: valley.yaml
steps:
  - apply: {model: {constants: {concern_mood_limit: 0.1}}}
  - set: {pip.alive: false}
  - wait: 1d
  - expect: abs(pleasure(mother) + 0.1) < 0.001
---
story: One world's constants are not another's
world: {model: {constants: {surprise: 0}}, characters: {ann: {}}}
worlds: {fair: {characters: {ann: {}}}}
steps:
  - {appraise: {desirability: 1, likelihood: 0.2}, to: ann, cause: raffle}
  - confirm: raffle
  - expect: surprise(ann) == 0 and satisfaction(ann) > 0
  - in: fair
  - {appraise: {desirability: 1, likelihood: 0.2}, to: ann, cause: raffle}
  - confirm: raffle
  - expect: surprise(ann) is mid
---
story: A constant that is unknown or out of range is refused, and changes nothing
world: valley.yaml
steps:
  - {refused: {apply: {model: {constants: {grief_dais: 2}}}}, because: grief_days}
  - {refused: {apply: {model: {constants: {grief_days: 2, comfort: 2}}}}, because: comfort}
  - set: {pip.alive: false}
  - wait: 3d
  - expect: distress(mother) > 0.5
