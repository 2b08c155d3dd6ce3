story: A reaction replaces one role of an act, for everyone or for one actor
world:
  acts:
    compliment: {actor: [GoodActSelf], target: [{GoodEvent: 0.5}], witness: [{BadEvent: 0.25}]}
  archetypes:
    wary:
      reactions: {compliment: {target: [NiceThing], by: {bob: {target: [BadActOther]}}}}
  characters:
    plain: {tags: {GoodEvent: 0.125}}
    wary: {archetype: wary, count: 3}
    deaf: {reactions: {compliment: {target: []}}}
steps:
  - {act: compliment, by: carl, to: [plain, wary1, deaf], seen_by: wary3, intensity: 0.5}
  - {act: compliment, by: bob, to: wary2}
  - expect:
      - joy(plain) == 0.25
      - liking(wary1) == 0.5 and joy(wary1) == 0
      - reproach(wary2, bob) == 1 and liking(wary2) == 0
      - distress(wary3) == 0.125
      - dominant(deaf) is none
---
story: One who addresses itself has both roles appraised together
world:
  acts: {praise: {actor: [GoodActSelf], target: [GoodEvent], witness: [NastyThing]}}
  characters: {ann: {}}
steps:
  - {act: praise, by: ann, to: ann, seen_by: ann, intensity: 0.5}
  - expect: gratification(ann) == 0.5 and disliking(ann) == 0
---
story: An act's cause is the step's cause, else its id
world:
  acts: {warn: {target: [BadLikelyFutureEvent]}}
  characters: {c: {count: 2}}
steps:
  - {act: warn, by: bob, to: c1, id: warning, cause: flood}
  - {act: warn, by: bob, to: c2, id: warning}
  - disconfirm: warning
  - expect: relief(c1) == 0 and relief(c2) == 1
  - disconfirm: flood
  - expect: relief(c1) == 1
---
story: A world may include the standard acts, and redefine one
world:
  include: standard_acts
  acts: {thank: {target: [NastyThing]}}
  characters: {c: {count: 4}}
steps:
  - {act: praise, by: bob, to: c1}
  - {act: accuse, by: bob, to: c2}
  - {act: threaten, by: bob, to: c3}
  - {act: thank, by: bob, to: c4}
  - {act: calm, by: bob, to: stranger}
  - {act: condemn, by: bob, to: stranger}
  - {act: apologise, by: bob, to: stranger}
  - expect: fear(c3) > 0 and disliking(c4) == 1
  - wait: 10s
  - expect: pleasure(c1) > 0 and pleasure(c2) < 0
---
story: An act that the world lacks is refused
world: {characters: {ann: {}}, acts: {insult: {target: [BadEvent]}}}
steps:
  - {refused: {act: praise, by: bob, to: ann}, because: praise}
  - {refused: {act: insutl, by: bob, to: ann}, because: did you mean "insult"}
