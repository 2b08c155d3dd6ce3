story: Well to grieving, after a loss for good and no other
world: ../../worlds/forge.yaml
steps:
  - set: {roof.sound: false}
  - expect: condition(smith) is well
  - set: {son.alive: false}
  - expect: condition(smith) is grieving and condition(stoic) is well
---
story: Recalling the loss turns grief to anger, at whoever is blamed
world: ../../worlds/forge.yaml
steps:
  - {set: {son.alive: false}, by: p1}
  - wait: 1h
  - {recall: smith, about: wife}
  - expect: anger(smith) == 0
  - {recall: smith, about: son}
  - expect: anger(smith, p1) > 0.3
---
story: Grieving to depressed, which lowers the mood, across a crash
world: ../../worlds/forge.yaml
steps:
  - set: {son.alive: false}
  - wait: 2d
  - expect: condition(smith) is grieving and abs(pleasure(smith)) < 0.01
  - crash
  - wait: 2d
  - expect: condition(smith) is depressed and pleasure(smith) < -0.2
---
story: Grieving to well, by good events
world: ../../worlds/forge.yaml
steps:
  - set: {son.alive: false}
  - {tag: GoodEvent, to: smith, times: 12, every: 1h}
  - expect: condition(smith) is well
  - wait: 4d
  - expect: condition(smith) is well
---
story: Well to depressed, by strong anger at oneself that is left unresolved
world: ../../worlds/forge.yaml
steps:
  - {feel: {anger: high}, to: smith, by: smith}
  - {feel: {anger: low}, to: stoic, by: stoic}
  - {feel: {anger: high}, to: sly, by: p1}
  - expect: condition(smith) is well
  - wait: 4d
  - expect: condition(smith) is depressed and condition(stoic) is well and condition(sly) is well
---
story: Depressed to well, with time
world: ../../worlds/forge.yaml
steps:
  - set: {son.alive: false}
  - wait: 10d
  - restart
  - expect: condition(smith) is depressed
  - wait: 20d
  - expect: condition(smith) is well and abs(pleasure(smith)) < 0.01
---
story: Depressed to well, sooner by good events
world: ../../worlds/forge.yaml
steps:
  - set: {son.alive: false}
  - wait: 4d
  - {tag: GoodEvent, to: smith, times: 12, every: 1h}
  - expect: condition(smith) is well
---
story: Joy or sadness follows anger, in those who are so set
world: ../../worlds/forge.yaml
steps:
  - {spawn: brawler, archetype: plain, temper: {after: joy}}
  - {spawn: gentle, archetype: plain, temper: {after: distress}}
  - {act: rob, by: p1, to: [brawler, gentle, smith]} # Anger of 0.6, for 72s.
  - wait: 70s
  - expect: joy(brawler) == 0 and distress(gentle) == 0
  - crash
  - wait: 5s
  - expect: joy(brawler) > 0.2 and distress(gentle) > 0.2 and dominant(smith) is none
