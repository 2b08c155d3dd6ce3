story: Each kind of feeling shows at once, in a word for its strength, and passes
for_any: {warmth: [-1, 1], nerves: [-1, 1]}
world:
  archetypes: {anyone: {personality: {agreeableness: $warmth, neuroticism: $nerves}}}
  characters: {npc: {archetype: anyone, count: 9}}
steps:
  - expect: demeanour(npc1) is calm
  - {feel: {joy: 0.25}, to: npc1}
  - {feel: {joy: 0.5}, to: npc2}
  - {feel: {joy: 0.9}, to: npc3}
  - {feel: {distress: 0.4}, to: npc4}
  - {feel: {distress: 0.9}, to: npc5}
  - {feel: {fear: 0.3}, to: npc6}
  - {feel: {fear: 0.9}, to: npc7}
  - {feel: {anger: 0.3}, to: npc8}
  - {feel: {anger: 0.9}, to: npc9}
  - expect:
      - demeanour(npc1) is content and demeanour(npc2) is cheerful and demeanour(npc3) is elated
      - demeanour(npc4) is sad and demeanour(npc5) is miserable
      - demeanour(npc6) is uneasy and demeanour(npc7) is frightened
      - demeanour(npc8) is irritable and demeanour(npc9) is furious
  - wait: 1d
  - expect: demeanour(npc3) is calm and demeanour(npc5) is calm and demeanour(npc9) is calm
---
story: A mood shows when no feeling does, and a small pleasure does not hide misery
world:
  characters: {low: {}, tense: {}, cross: {}, easy: {}}
steps:
  - {mood: [-0.7, -0.4, -0.5], to: low}
  - {mood: [-0.3, 0.3, -0.3], to: tense}
  - {mood: [-0.3, 0.3, 0.3], to: cross}
  - {mood: [0.3, -0.3, 0.3], to: easy}
  - {feel: {joy: 0.2}, to: low}
  - expect:
      - demeanour(low) is miserable and demeanour(tense) is uneasy
      - demeanour(cross) is irritable and demeanour(easy) is content
---
story: An insulted man stays cross until he is calm
world:
  acts: {outrage: {effect: -0.7}}
  characters: {bob: {}}
steps:
  - {act: outrage, by: p1, to: bob}
  - times: 10
    every: 1m
    steps:
      - expect: demeanour(bob) is furious or demeanour(bob) is irritable or demeanour(bob) is calm
---
story: One theft leaves its victim irritable, and a beating furious
for_any: {warmth: [-0.3, 0.3], nerves: [-0.3, 0.3]}
world:
  include: standard_acts
  characters: {npc: {count: 2, personality: {agreeableness: $warmth, neuroticism: $nerves}}}
steps:
  - {act: steal, by: p1, to: npc1}
  - {times: 3, steps: [{act: beat, by: p1, to: npc2}]}
  - expect: demeanour(npc1) is irritable and demeanour(npc2) is furious
