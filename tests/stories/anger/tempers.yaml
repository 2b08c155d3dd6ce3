story: Calm to annoyed, by a mild first provocation
world: ../../worlds/forge.yaml
steps:
  - expect: temper(smith, p1) is calm and anger_level(smith, p1) == 0
  - {act: insult, by: p1, to: smith}
  - expect: temper(smith, p1) is annoyed and temper(smith, p2) is calm
---
story: Below a stake of 0.1, a provocation counts less in proportion
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: smith, intensity: 0.08} # Counts 0.48.
  - {act: insult, by: p2, to: smith, intensity: 0.09} # Counts 0.54.
  - expect: temper(smith, p1) is calm and temper(smith, p2) is annoyed
---
story: Annoyed to irritated, at the third accident or the second meant act
world: ../../worlds/forge.yaml
steps:
  - {act: bump, by: p1, to: smith, accident: true, times: 2}
  - expect: temper(smith, p1) is annoyed
  - {act: bump, by: p1, to: smith, accident: true}
  - {act: bump, by: p2, to: smith, times: 2}
  - expect: temper(smith, p1) is irritated and temper(smith, p2) is irritated
---
story: Annoyed to frustrated, where a goal is blocked
world: ../../worlds/forge.yaml
steps:
  - {act: block, by: p1, to: smith}
  - expect: temper(smith, p1) is annoyed
  - {act: block, by: p1, to: smith}
  - expect: temper(smith, p1) is frustrated
---
story: Irritated to angry, at the fifth accident, with anger as strong as its stake
world: ../../worlds/forge.yaml
steps:
  - {act: bump, by: p1, to: smith, accident: true, times: 4}
  - expect: temper(smith, p1) is irritated and anger(smith, p1) == 0
  - {act: bump, by: p1, to: smith, accident: true}
  - expect: temper(smith, p1) is angry and abs(anger(smith, p1) - 0.15) < 0.001
---
story: Frustrated to angry
world: ../../worlds/forge.yaml
steps:
  - {act: block, by: p1, to: smith, times: 3}
  - expect: temper(smith, p1) is angry
---
story: Calm to angry, by a grave meant harm and by no accident
world: ../../worlds/forge.yaml
steps:
  - {act: rob, by: p1, to: smith}
  - {act: rob, by: p2, to: smith, accident: true}
  - {act: maim, by: p3, to: smith, intensity: 0.5}
  - expect:
      - temper(smith, p1) is angry
      - temper(smith, p2) is annoyed and temper(smith, p3) is annoyed
---
story: Irritated to passive aggressive, with low expressiveness
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: sly, times: 2}
  - expect: temper(sly, p1) is irritated
  - {act: insult, by: p1, to: sly, times: 4}
  - expect:
      - temper(sly, p1) is passive_aggressive
      - anger_level(sly, p1) > 3 and anger_shown(sly, p1) == 1
---
story: Angry to irritated, annoyed and calm, as the count halves every five minutes
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: smith, times: 3} # Counts 6.
  - wait: 2m
  - expect: temper(smith, p1) is angry
  - wait: 3m
  - expect: temper(smith, p1) is irritated
  - wait: 12m
  - expect: temper(smith, p1) is annoyed
  - wait: 1m
  - expect: temper(smith, p1) is calm and anger_level(smith, p1) == 0
---
story: Cooling to angry, at any provocation, but not once calm
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: [smith, stoic], times: 3}
  - wait: 15m
  - {act: bump, by: p1, to: smith, accident: true}
  - expect: temper(smith, p1) is angry
  - wait: 5m
  - {act: bump, by: p1, to: stoic, accident: true}
  - expect: temper(stoic, p1) is annoyed
---
story: The counts scale with the threshold
world: ../../worlds/forge.yaml
steps:
  - {spawn: touchy, temper: {threshold: low}}
  - {spawn: patient, temper: {threshold: high}}
  - {act: bump, by: p1, to: [touchy, patient], accident: true, times: 3}
  - expect: temper(touchy, p1) is angry and temper(patient, p1) is annoyed
  - {act: bump, by: p1, to: patient, accident: true, times: 3}
  - expect: temper(patient, p1) is irritated
  - {act: bump, by: p1, to: patient, accident: true}
  - expect: temper(patient, p1) is angry
---
story: The disagreeable and the neurotic have a lower threshold
world: ../../worlds/forge.yaml
steps:
  - {spawn: sour, personality: {agreeableness: -1}}
  - {spawn: jumpy, personality: {neuroticism: 1}}
  - {act: insult, by: p1, to: [sour, jumpy, smith], times: 2}
  - expect: temper(sour, p1) is angry and temper(jumpy, p1) is angry and temper(smith, p1) is irritated
---
story: Anger feeds itself, by its escalation
world: ../../worlds/forge.yaml
steps:
  - {spawn: even, archetype: plain, temper: {escalation: 0}}
  - {act: insult, by: p1, to: [smith, even]}
  - expect: abs(anger(smith, p1) - 0.3) < 0.001 and abs(anger(even, p1) - 0.3) < 0.001
  - {act: insult, by: p1, to: [smith, even]}
  - let: x = anger(even, p1)
  - expect: abs(anger(smith, p1) - (x + 0.5 * 0.3 * (1 - x))) < 0.001
---
story: Angry to calm, by an apology, and only for the one who gets it
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: [smith, stoic], times: 3}
  - {act: apologise, by: p1, to: smith, seen_by: stoic}
  - expect: temper(smith, p1) is calm and anger(smith, p1) == 0 and temper(stoic, p1) is angry
  - {act: insult, by: p1, to: smith}
  - expect: temper(smith, p1) is annoyed
---
story: Angry to calm, by amends that outweigh the harm
world: ../../worlds/forge.yaml
steps:
  - {act: rob, by: p1, to: [smith, stoic]}
  - {act: gift, by: p1, to: smith, intensity: 0.1}
  - {act: gift, by: p2, to: stoic, times: 3}
  - expect: temper(smith, p1) is angry and temper(stoic, p1) is angry
  - {act: gift, by: p1, to: smith, times: 3}
  - expect: temper(smith, p1) is annoyed
  - {act: gift, by: p1, to: smith, times: 2}
  - expect: temper(smith, p1) is calm and anger(smith, p1) is none
---
story: Neither gifts nor an apology calm the anger at a maiming
world: ../../worlds/forge.yaml
steps:
  - {act: maim, by: p1, to: smith}
  - {act: gift, by: p1, to: smith, times: 10}
  - {act: apologise, by: p1, to: smith}
  - expect: temper(smith, p1) is angry and anger(smith, p1) is high
---
story: Each apology calms less than the one before
world: ../../worlds/forge.yaml
steps:
  - {times: 2, steps: [{act: insult, by: p1, to: smith}, {act: apologise, by: p1, to: smith}, {wait: 1h}]}
  - {act: insult, by: p1, to: [smith, stoic], times: 3}
  - {act: apologise, by: p1, to: [smith, stoic]}
  - expect: temper(stoic, p1) is calm and temper(smith, p1) is not calm
---
story: Angry to calm, by a pardon
world: ../../worlds/forge.yaml
steps:
  - {act: rob, by: p1, to: smith}
  - pardon: p1
  - expect: temper(smith, p1) is calm and anger_held(smith, p1) == 0
---
story: A temper, and its cooling from anger, outlive a crash
world: ../../worlds/forge.yaml
steps:
  - {act: slap, by: p1, to: smith, times: 3}
  - let: held = anger_held(smith, p1)
  - restart
  - expect: temper(smith, p1) is angry and anger_level(smith, p1) >= 6 and anger_held(smith, p1) == held
  - wait: 15m
  - crash
  - expect: temper(smith, p1) is annoyed
  - {act: bump, by: p1, to: smith, accident: true}
  - expect: temper(smith, p1) is angry
