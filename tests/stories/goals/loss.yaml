story: The gap of a floor is measured to the bottom of the range
world: castle.yaml
steps:
  - set: {grain: 80}
  - expect: distress(cook) == 0
  - set: {grain: 40}
  - expect: abs(distress(cook) - 0.26) < 0.001 # 0.8 x 0.65 x 40/80
---
story: The gap of a ceiling is measured to the top, whichever way it is written
world: castle.yaml
steps:
  - {goal: dry, to: fool, want: flood <= 2, importance: 1}
  - {goal: dry, to: cook, want: 2 >= flood, importance: 1}
  - {goal: dry, to: page, want: flood < 2, importance: 1}
  - set: {flood: 8}
  - expect: # 0.65 x 6/8
      - abs(distress(fool) - 0.4875) < 0.001
      - abs(distress(cook) - 0.4875) < 0.001
      - abs(distress(page) - 0.4875) < 0.001
---
story: A flag or its negation has a whole gap, and importance defaults to mid
world: castle.yaml
steps:
  - {goal: healthy, to: fool, want: not plague, importance: 1}
  - set: {gate.shut: false, plague: true}
  - expect:
      - abs(distress(porter) - 0.39) < 0.001
      - abs(distress(fool) - 0.65) < 0.001
---
story: Equality, arithmetic and a number with no range have a whole gap
world: castle.yaml
steps:
  - {goal: full, to: fool, want: grain == 100, importance: 1}
  - {goal: spare, to: page, want: grain - flood >= 100, importance: 1}
  - {goal: solvent, to: queen, want: debt <= 0, importance: 1}
  - set: {grain: 99, debt: 1}
  - expect:
      - abs(distress(fool) - 0.65) < 0.001
      - abs(distress(page) - 0.65) < 0.001
      - abs(distress(queen) - 0.65) < 0.001
---
story: An irreversible loss that is seen counts in full, whatever its gap
world: castle.yaml
steps:
  - {goal: sound, to: fool, want: wall >= 80, importance: 0.5}
  - set: {wall: 79, king.alive: false}
  - expect:
      - abs(distress(fool) - 0.5) < 0.001
      - abs(distress(page) - 0.9) < 0.001
      - condition(page) is grieving and condition(cook) is well
---
story: An irreversible fact that has not changed is no final loss
world:
  facts: {crowned: {value: false, irreversible: true}}
  characters: {heir: {goals: {reign: {want: crowned, importance: 1}}}}
steps:
  - set: {crowned: false}
  - expect: dominant(heir) is none
  - set: {crowned: true}
  - expect: joy(heir) == 1
---
story: And takes the largest loss, or the smallest
world: castle.yaml
steps:
  - {goal: both, to: fool, want: grain >= 80 and flood <= 2, importance: 1}
  - {goal: either, to: page, want: grain >= 80 or flood <= 2, importance: 1}
  - set: {grain: 40}
  - expect: distress(page) == 0
  - set: {flood: 8}
  - expect:
      - abs(distress(fool) - 0.4875) < 0.001
      - abs(distress(page) - 0.325) < 0.001
---
story: A second loss is a share of what remained, and joins the first
world: castle.yaml
steps:
  - set: {grain: 40}
  - set: {grain: 0}
  - note: s = 0.325 / 0.675, the gain is 0.8 s = 0.3852, and it joins 0.26 as a + b - ab.
  - expect: abs(distress(cook) - 0.545) < 0.001
---
story: Distress joins only what is about the same goal
world: castle.yaml
steps:
  - {goal: stores, to: fool, want: grain >= 80, importance: 0.8}
  - {feel: {distress: 0.5}, to: cook, cause: stores}
  - {feel: {distress: 0.5}, to: fool, cause: toothache}
  - set: {grain: 40}
  - expect:
      - abs(distress(cook) - 0.63) < 0.001
      - abs(distress(fool) - 0.5) < 0.001
---
story: Fear about the goal gives way to the loss, and other fear stays
world: castle.yaml
steps:
  - {goal: stores, to: fool, want: grain >= 80}
  - {feel: {fear: 0.6}, to: cook, cause: stores}
  - {feel: {fear: 0.6}, to: fool, cause: ghosts}
  - set: {grain: 40}
  - expect:
      - abs(fear(cook) - 0.3327) < 0.001 # 0.6 x 0.675^1.5
      - abs(fear(fool) - 0.6) < 0.001
---
story: A gain brings joy, and eases distress in proportion
world: castle.yaml
steps:
  - set: {grain: 0}
  - set: {grain: 60}
  - expect:
      - abs(joy(cook) - 0.6) < 0.001 # 0.8 x (0.65 - 0.1625) / 0.65
      - abs(distress(cook) - 0.13) < 0.001 # 0.52 x 0.1625 / 0.65
  - set: {grain: 100}
  - expect:
      - distress(cook) == 0
      - abs(joy(cook) - 0.68) < 0.001 # 0.2 joins 0.6
---
story: Facts of one step are appraised together
world: castle.yaml
steps:
  - {goal: either, to: fool, want: gate.shut or plague}
  - set: {gate.shut: false, plague: true}
  - expect: dominant(fool) is none
---
story: Defining or applying a world raises no emotion
world:
  facts: {grain: {value: 0, range: [0, 100]}}
  characters: {cook: {goals: {stores: {want: grain >= 80}}}}
steps:
  - expect: dominant(cook) is none
  - apply: {facts: {grain: {value: 90}}}
  - apply: {characters: {cook: {goals: {stores: {want: grain >= 100}}}}}
  - expect: dominant(cook) is none
