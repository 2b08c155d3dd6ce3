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
  - wait: 8d # The first anger is over.
  - expect: anger(smith) == 0
  - {recall: smith, about: son}
  - expect: anger(smith, p1) > 0.15
---
story: Grieving to depressed, which lowers the mood, across a crash
world: ../../worlds/forge.yaml
steps:
  - set: {son.alive: false}
  - wait: 2d
  - let: grieving = pleasure(smith)
  - expect: condition(smith) is grieving and grieving < -0.2
  - crash
  - wait: 2d
  - expect: condition(smith) is depressed and pleasure(smith) < grieving - 0.2
---
story: A run of good luck does not end grieving
world: ../../worlds/forge.yaml
steps:
  - set: {son.alive: false}
  - {tag: GoodEvent, to: smith, times: 12, every: 1h}
  - expect: condition(smith) is grieving
---
story: A trifle that is lost later does not take the place of a grief
world: ../../worlds/forge.yaml
steps:
  - apply: {facts: {jug.whole: {value: true, irreversible: true}}}
  - {goal: keep_jug, to: smith, want: jug.whole, importance: 0.1}
  - {set: {son.alive: false}, by: p1}
  - wait: 8d
  - {set: {jug.whole: false}, by: p2}
  - wait: 1h
  - {recall: smith, about: son}
  - expect: anger(smith, p1) > 0.15 and anger(smith, p2) is none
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
  - expect: condition(smith) is well and pleasure(smith) < 0 and pleasure(smith) > -0.2 # Still sad.
  - wait: 30d
  - expect: distress(smith) == 0 and abs(pleasure(smith)) < 0.01
---
story: Depressed to well, sooner with daily comfort from someone dear
world: ../../worlds/forge.yaml
steps:
  - {goal: keep_son, to: stoic, want: son.alive, importance: 0.9}
  - set: {son.alive: false}
  - {act: gift, by: wife, to: smith, times: 14, every: 1d}
  - expect: condition(smith) is well and condition(stoic) is depressed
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
