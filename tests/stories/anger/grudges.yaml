story: No grudge to hate, at the third bout, which adds 25 to what is held
world: ../../worlds/forge.yaml
steps:
  - {times: 2, every: 1h, steps: [{act: insult, by: p1, to: smith, times: 3}]}
  - wait: 1h
  - expect: grudge(smith, p1) is none
  - {act: insult, by: p1, to: smith, times: 3}
  - wait: 1h
  - expect: grudge(smith, p1) is hate and abs(anger_held(smith, p1) - 34) < 0.1
---
story: Hate to contempt, at the sixth bout
world: ../../worlds/forge.yaml
steps:
  - {times: 5, every: 1h, steps: [{act: insult, by: p1, to: smith, times: 3}]}
  - wait: 1h
  - expect: grudge(smith, p1) is hate
  - {act: insult, by: p1, to: smith, times: 3}
  - expect: grudge(smith, p1) is contempt
---
story: Contempt to disgust, at the ninth bout
world: ../../worlds/forge.yaml
steps:
  - {times: 8, every: 1h, steps: [{act: insult, by: p1, to: smith, times: 3}]}
  - wait: 1h
  - expect: grudge(smith, p1) is contempt
  - {act: insult, by: p1, to: smith, times: 3}
  - crash
  - expect: grudge(smith, p1) is disgust and anger_held(smith, p1) == 100
---
story: No grudge to hate at once, by a grave wrong and by no lighter one
world: ../../worlds/forge.yaml
steps:
  - {act: beat, by: p1, to: smith}
  - {act: rob, by: p2, to: smith}
  - {act: maim, by: p3, to: smith, accident: true}
  - expect: grudge(smith, p1) is hate and grudge(smith, p2) is none and grudge(smith, p3) is none
---
story: The anger held does not jump where a wrong becomes grave enough for a grudge
for_any: {size: [0.7, 0.85]}
world:
  characters: {ann: {}}
  acts: {wrong: {effect: -$size}}
steps:
  - {act: wrong, by: p1, to: ann}
  - expect: abs(anger_held(ann, p1) - 100 * $size * $size) < 0.01
---
story: One long quarrel is one bout
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: smith, times: 3}
  - {times: 20, steps: [{wait: 10m}, {act: insult, by: p1, to: smith}]}
  - expect: temper(smith, p1) is angry and grudge(smith, p1) is none
---
story: Anger at accidents, or at a thing, makes no grudge
world: ../../worlds/forge.yaml
steps:
  - times: 4
    steps:
      - wait: 1h
      - {act: bump, by: p1, to: smith, accident: true, times: 5}
      - {act: rob, by: anvil, to: smith}
  - expect:
      - temper(smith, p1) is angry and grudge(smith, p1) is none
      - temper(smith, anvil) is angry and grudge(smith, anvil) is none
---
story: Hate to no grudge, once its memories have faded
world: ../../worlds/forge.yaml
steps:
  - {times: 3, every: 1h, steps: [{act: insult, by: p1, to: smith, times: 3}]}
  - wait: 14d
  - expect: grudge(smith, p1) is hate
  - wait: 60d
  - expect: grudge(smith, p1) is none
---
story: Hate to no grudge, once every meant harm is pardoned
world: ../../worlds/forge.yaml
steps:
  - {act: bump, by: p1, to: smith, accident: true}
  - {times: 3, every: 1h, steps: [{act: insult, by: p1, to: smith, times: 3}]}
  - {pardon: p1, for: insult}
  - expect: grudge(smith, p1) is none
---
story: No grudge to envy, at the third bout of resentment
world: ../../worlds/forge.yaml
steps:
  - {act: gift, by: p1, to: rival, seen_by: smith, times: 5} # One bout.
  - wait: 1h
  - {act: gift, by: p1, to: rival, seen_by: smith}
  - expect: resentment(smith, rival) > 0.1 and grudge(smith, rival) is none
  - wait: 1h
  - {act: gift, by: p1, to: rival, seen_by: smith}
  - crash
  - expect: grudge(smith, rival) is envy and anger_held(smith, rival) == 0
---
story: Envy to hate, at the sixth
world: ../../worlds/forge.yaml
steps:
  - {act: gift, by: p1, to: rival, seen_by: smith, times: 5, every: 1h}
  - wait: 1h
  - expect: grudge(smith, rival) is envy
  - {act: gift, by: p1, to: rival, seen_by: smith}
  - expect: grudge(smith, rival) is hate
---
story: Envy to no grudge, with time
world: ../../worlds/forge.yaml
steps:
  - {act: gift, by: p1, to: rival, seen_by: smith, times: 3, every: 1h}
  - expect: grudge(smith, rival) is envy
  - wait: 30d
  - expect: grudge(smith, rival) is none
