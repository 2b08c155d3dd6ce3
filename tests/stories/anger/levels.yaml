story: One grave harm reaches rage
world: ../../worlds/forge.yaml
steps:
  - {act: maim, by: p1, to: smith}
  - expect: anger_held(smith, p1) == 100 and anger_level(smith, p1) == 8
---
story: Anger held is the larger of the summed squares and the gravest meant harm
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: smith, times: 3}
  - {act: rob, by: p2, to: smith, accident: true}
  - expect: abs(anger_held(smith, p1) - 27) < 0.01 and abs(anger_held(smith, p2) - 9) < 0.01
  - wait: 10m
  - expect: abs(anger_held(smith, p1) - 9) < 0.01 and abs(anger_held(smith, p2) - 2.25) < 0.01
---
story: One more slight never lessens the anger held
world:
  characters: {ann: {}, bob: {}}
  acts: {rob: {effect: -0.6}}
steps:
  - {act: rob, by: p1, to: [ann, bob]}
  - wait: 60d
  - {act: rob, by: p1, to: ann, intensity: 0.01}
  - expect: anger_held(bob, p1) > 1 and anger_held(ann, p1) >= anger_held(bob, p1)
---
story: The level follows the two tables
world: ../../worlds/forge.yaml
steps:
  # The ratings are 61.25, 64.6 and 29.1, so annoyance is 50; 9 is held. R is 1/14, and then 0.21.
  - {act: insult, by: p1, to: smith}
  - expect: anger_level(smith, p1) == 1
---
story: An angry look raises the level
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: [smith, stoic]}
  - {meet: p1, to: smith, looks_angry: 1}
  - {meet: p1, to: stoic}
  - expect: anger_level(smith, p1) > anger_level(stoic, p1)
---
story: Control lowers the level shown, and not the level felt
world: ../../worlds/forge.yaml
steps:
  - {act: maim, by: p1, to: stoic}
  - expect: anger_level(stoic, p1) == 8 and anger_shown(stoic, p1) == 4
---
story: Control fails under chronic anger, and comes back after quiet weeks
world: ../../worlds/forge.yaml
steps:
  - {times: 6, every: 1h, steps: [{act: rob, by: p1, to: stoic}]}
  - restart
  - {act: maim, by: p2, to: stoic}
  - expect: anger_shown(stoic, p2) == 8
  - wait: 28d
  - {act: maim, by: p3, to: stoic}
  - expect: anger_shown(stoic, p3) == 4
---
story: Aggression is instrumental while an attack is present, and then hostile
world: ../../worlds/forge.yaml
steps:
  - {act: slap, by: p1, to: smith}
  - {act: insult, by: p1, to: smith}
  - {meet: p1, to: smith}
  - expect: aggression(smith, p1) is instrumental
  - wait: 2m
  - {act: gift, by: p1, to: smith, intensity: 0.1}
  - expect: aggression(smith, p1) is hostile
  - wait: 1h
  - expect: aggression(smith, p1) is none
---
story: Aggression over an insult, or an attack on another, is hostile
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: smith}
  - {act: slap, by: p2, to: wife, seen_by: smith}
  - expect: aggression(smith, p1) is hostile and aggression(smith, p2) is hostile
---
story: A world replaces the table of anger
world: ../../worlds/forge.yaml
steps:
  - {act: bump, by: p1, to: smith, accident: true}
  - expect: anger_level(smith, p1) == 0
  - apply:
      model:
        anger: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
                0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
                0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]
  - crash
  - expect: anger_level(smith, p1) == 4 and anger_level(smith, p2) == 0
---
story: A world replaces the table of annoyance
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: smith}
  - apply:
      model:
        annoyance: [100, 100, 100, 100, 100, 100, 100, 100, 100,
                    100, 100, 100, 100, 100, 100, 100, 100, 100,
                    100, 100, 100, 100, 100, 100, 100, 100, 100]
  - expect: anger_level(smith, p1) == 2 # R is 2/14, and then 0.27.
---
story: A table needs all its rows
world: ../../worlds/forge.yaml
steps:
  - {refused: {apply: {model: {anger: [0, 1]}}}, because: give all 27}
