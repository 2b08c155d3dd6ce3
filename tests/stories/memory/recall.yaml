story: Recall stirs a feeling at half its strength, times the memory's fading
world:
  characters:
    ann: {emotions: {influence: 0}}
    bob: {emotions: {influence: 0}}
  acts: {trip: {effect: -0.8, lasts: 7d}}
steps:
  - {act: trip, by: p1, to: [ann, bob], accident: true}
  - expect: abs(distress(ann) - 0.8) < 0.001
  - {reset: ann}
  - {recall: ann, about: p1}
  - expect: abs(distress(ann) - 0.4) < 0.001
  - wait: 14d
  - {recall: bob}
  - expect: abs(distress(bob) - 0.1) < 0.001
---
story: Dwelling on one thing again and again stirs less, until it has rested
world:
  characters: {ann: {emotions: {influence: 0}}}
  acts: {trip: {effect: -0.8, lasts: 3650d}}
  concepts: {grave: {valence: -0.8}}
steps:
  - {act: trip, by: p1, to: ann, accident: true}
  - {recall: ann, about: p1, times: 5}
  - {recall: ann, about: grave, times: 5}
  - {reset: ann}
  - {recall: ann, about: p1}
  - expect: abs(distress(ann) - 0.2) < 0.001 # 0.4 x 3/6
  - {reset: ann}
  - {recall: ann, about: grave}
  - expect: abs(distress(ann) - 0.2) < 0.001
  - wait: 1d
  - {recall: ann, about: p1}
  - expect: abs(distress(ann) - 0.4) < 0.001
  - {reset: ann}
  - {recall: ann, about: grave}
  - expect: abs(distress(ann) - 0.4) < 0.001
---
story: Present anger puts what angered it first, even in a good mood
world:
  characters: {ann: {}}
  acts: {help: {effect: 0.6}, cheat: {effect: -0.6}}
steps:
  - {act: cheat, by: p1, to: ann}
  - wait: 1d
  - {act: help, by: p2, to: ann}
  - wait: 1d
  - {mood: [0.4, 0, 0], to: ann}
  - expect: recalls(ann) is help
  - {feel: {anger: 0.3}, to: ann, by: p3}
  - expect: recalls(ann) is cheat and recalls(ann, p2) is help
  - {pardon: p1}
  - expect: recalls(ann) is help
---
story: Repeats and rehearsal outweigh being newer
world:
  characters: {ann: {}, bob: {}, cat: {}}
  acts: {wave: {}, nod: {}}
steps:
  - {act: wave, by: p1, to: [ann, bob, cat]}
  - {act: wave, by: p1, to: bob, times: 2}
  - {recall: cat, times: 2}
  - wait: 300s
  - {act: nod, by: p1, to: [ann, bob, cat]}
  - wait: 100s
  - expect: # Three uses 400 s ago give ln(3/20), and one 100 s ago ln(1/10).
      - recalls(ann, p1) is nod
      - recalls(bob, p1) is wave
      - recalls(cat, p1) is wave
---
story: What is rehearsed is kept when something must be forgotten
world:
  archetypes: {small: {memory: {capacity: 2}}}
  characters: {ann: {archetype: small}, bob: {archetype: small}}
  acts: {help: {effect: 0.4}}
steps:
  - {act: help, by: p1, to: [ann, bob]}
  - wait: 1d
  - {act: help, by: p2, to: [ann, bob]}
  - wait: 1d
  - {recall: bob, about: p1}
  - crash
  - {act: help, by: p3, to: [ann, bob]}
  - expect:
      - memories(ann, p1) == 0 and memories(ann, p2) == 1 and recalls(ann, p1) is none
      - memories(bob, p1) == 1 and memories(bob, p2) == 0
      - abs(opinion(ann, p1) - opinion(bob, p1)) < 0.0001
