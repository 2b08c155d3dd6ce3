story: A failed goal, blamed on another
world: ../../worlds/forge.yaml
steps:
  - {set: {roof.sound: false}, by: p1}
  - expect: anger(smith, p1) > 0.1 and anger_focus(smith, p1) is person and temper(smith, p1) is not calm
---
story: A failed goal, blamed on a thing
world: ../../worlds/forge.yaml
steps:
  - {set: {roof.sound: false}, by: anvil}
  - expect: anger(smith, anvil) > 0.1 and anger_focus(smith, anvil) is thing
---
story: A failed goal, blamed on oneself
world: ../../worlds/forge.yaml
steps:
  - {set: {roof.sound: false}, by: smith}
  - expect: anger(smith, smith) > 0.1 and anger_focus(smith, smith) is self
---
story: Anger at an animal
world: ../../worlds/forge.yaml
steps:
  - expect: anger_focus(smith, mule) is none
  - {act: bump, by: mule, to: smith}
  - expect: anger_focus(smith, mule) is animal
---
story: A threat to the ego, which is what any harm is unless it says otherwise
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: smith, times: 2}
  - {act: bump, by: p2, to: smith, times: 2}
  - expect: temper(smith, p1) is irritated and temper(smith, p2) is irritated and anger(smith, p1) > 0.3
---
story: Harm to a loved one provokes, and harm to a stranger does not
world: ../../worlds/forge.yaml
steps:
  - {act: maim, by: p1, to: wife, seen_by: [smith, stoic]}
  - expect: temper(smith, p1) is angry and temper(stoic, p1) is calm
---
story: Danger that can be overcome starts at level 6
world: ../../worlds/forge.yaml
steps:
  - {act: slap, by: p1, to: smith}
  - expect: anger_level(smith, p1) == 6 and fear(smith) < anger(smith, p1)
---
story: Being wished dead starts at level 4, unless it is a slip
world: ../../worlds/forge.yaml
steps:
  - {act: curse, by: p1, to: smith}
  - {act: curse, by: p2, to: smith, accident: true}
  - expect: anger_level(smith, p1) == 4 and anger_level(smith, p2) < 2
---
story: A least level cools, however often the two meet
world: ../../worlds/forge.yaml
steps:
  - {act: slap, by: p1, to: smith}
  - {meet: p1, to: smith, times: 120, every: 3s}
  - expect: anger_level(smith, p1) == 5
---
story: Anger at a threat too strong to face is displaced, once, onto the next easier target
world: ../../worlds/forge.yaml
steps:
  - {act: beat, by: ogre, to: smith, overpowering: true}
  - {meet: ogre, to: smith}
  - expect: fear(smith) > 0.5 and anger(smith, p1) == 0
  - crash
  - {act: bump, by: p1, to: smith, accident: true}
  - {act: bump, by: p2, to: smith, accident: true}
  - expect: abs(anger(smith, p1) - 0.8) < 0.001 and anger(smith, p2) == 0
---
story: An attacker who has done enough harm becomes too strong to face
world: ../../worlds/forge.yaml
steps:
  - {act: beat, by: ogre, to: smith, times: 2}
  - {meet: mule, to: smith}
  - expect: fear(smith) < 0.5 and temper(smith, ogre) is angry and anger(smith, mule) == 0
  - {act: beat, by: ogre, to: smith}
  - {meet: mule, to: smith}
  - expect: fear(smith) > 0.5 and anger(smith, mule) > 0.5
---
story: A recalled memory angers again
world: ../../worlds/forge.yaml
steps:
  - {act: rob, by: p1, to: smith}
  - wait: 1h
  - expect: anger(smith) == 0
  - {recall: smith, about: p1}
  - expect: anger(smith, p1) > 0.1 and anger(smith, p1) < 0.6
---
story: Shame makes an insult sting more
world: ../../worlds/forge.yaml
steps:
  - {feel: {shame: mid}, to: smith}
  - {act: insult, by: p1, to: [smith, stoic]}
  - expect: temper(smith, p1) is irritated and temper(stoic, p1) is annoyed
---
story: A surprise provokes, if it comes from someone disliked
world: ../../worlds/forge.yaml
steps:
  - {meet: rival, to: smith}
  - {meet: wife, to: smith, surprise: true}
  - expect: anger(smith) == 0
  - {meet: rival, to: smith, surprise: true}
  - expect: anger(smith, rival) > 0.05
---
story: Surprises add up, though the one who is disliked has done nothing else
world: ../../worlds/forge.yaml
steps:
  - {meet: rival, to: smith, surprise: true}
  - expect: temper(smith, rival) is annoyed
  - restart
  - {meet: rival, to: smith, surprise: true, times: 4}
  - expect:
      - temper(smith, rival) is angry and memories(smith) == 0
      - abs(opinion(smith, rival) + 0.6) < 0.001
  - wait: 1h
  - expect: temper(smith, rival) is calm and grudge(smith, rival) is none
---
story: A meeting rekindles what is held, the more if they look angry
world: ../../worlds/forge.yaml
steps:
  - {act: rob, by: p1, to: [smith, stoic]}
  - wait: 7d
  - let: held = anger_held(smith, p1)
  - expect: held > 25 and held < 36 and anger(smith) == 0 # Most of 0.6 x 0.6 is left.
  - {meet: p1, to: smith}
  - {meet: p1, to: stoic, looks_angry: 1}
  - expect:
      - abs(anger(smith, p1) - held / 100) < 0.001 and abs(anger(stoic, p1) - 2 * held / 100) < 0.001
      - temper(smith, p1) is calm
  - wait: 1y
  - {meet: p1, to: smith}
  - expect: anger(smith) == 0
---
story: A meeting a week after an insult rekindles next to nothing
world: ../../worlds/forge.yaml
steps:
  - {act: insult, by: p1, to: smith}
  - wait: 7d
  - {meet: p1, to: smith}
  - expect: anger(smith, p1) is none
---
story: Meeting someone who is a threat brings fear, and meeting a thief does not
world: ../../worlds/forge.yaml
steps:
  - {act: beat, by: ogre, to: smith}
  - {act: rob, by: p1, to: smith}
  - wait: 2d
  - {meet: p1, to: smith}
  - expect: fear(smith) == 0
  - {meet: ogre, to: [smith, stoic]}
  - expect: abs(fear(smith, ogre) - 0.6 * threat(smith, ogre)) < 0.001 and fear(smith) > 0.2 and fear(stoic) == 0
  - wait: 5m
  - expect: fear(smith) == 0
---
story: Calm to angry, on meeting someone against whom over 50 is held, in no new bout
world: ../../worlds/forge.yaml
steps:
  - {act: maim, by: p1, to: smith}
  - wait: 1d
  - expect: temper(smith, p1) is calm and grudge(smith, p1) is hate
  - {times: 5, steps: [{wait: 1h}, {meet: p1, to: smith}]}
  - expect: temper(smith, p1) is angry and grudge(smith, p1) is hate
