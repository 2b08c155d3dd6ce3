# With no traits and a neutral mood, a feeling's peak is the strength of its appraisal.
story: Fourteen tags raise one emotion each, toward the actor or the other
world: {characters: {c: {count: 14}}}
steps:
  - {tag: GoodEvent, to: c1, intensity: 0.5}
  - {tag: BadEvent, to: c2, intensity: 0.5}
  - {tag: GoodEventForGoodOther, to: c3, for: mia, by: bob, intensity: 0.5}
  - {tag: BadEventForGoodOther, to: c4, for: mia, intensity: 0.5}
  - {tag: GoodEventForBadOther, to: c5, for: mia, intensity: 0.5}
  - {tag: BadEventForBadOther, to: c6, by: mia, intensity: 0.5}
  - {tag: GoodLikelyFutureEvent, to: c7, intensity: 0.5}
  - {tag: BadLikelyFutureEvent, to: c8, intensity: 0.5}
  - {tag: GoodActSelf, to: c9, intensity: 0.5}
  - {tag: BadActSelf, to: c10, intensity: 0.5}
  - {tag: GoodActOther, to: c11, by: bob, intensity: 0.5}
  - {tag: BadActOther, to: c12, by: bob, intensity: 0.5}
  - {tag: NiceThing, to: c13, intensity: 0.5}
  - {tag: NastyThing, to: c14, intensity: 0.5}
  - expect:
      - joy(c1) == 0.5 and distress(c2) == 0.5
      - happy_for(c3, mia) == 0.5 and happy_for(c3, bob) == 0
      - pity(c4, mia) == 0.5 and resentment(c5, mia) == 0.5 and gloating(c6, mia) == 0.5
      - hope(c7) == 0.5 and fear(c8) == 0.5
      - pride(c9) == 0.5 and shame(c10) == 0.5
      - admiration(c11, bob) == 0.5 and reproach(c12, bob) == 0.5
      - liking(c13) == 0.5 and disliking(c14) == 0.5
---
story: A tag's strength is the given one, else the character's own, times the intensity
world: {characters: {plain: {count: 3}, mild: {count: 2, tags: {BadEvent: 0.5}}}}
steps:
  - {tag: BadEvent, to: [plain1, mild1], intensity: 0.5}
  - {tag: {BadEvent: 0.25}, to: [plain2, mild2], intensity: 0.5}
  - {tag: [GoodUnlikelyFutureEvent, BadUnlikelyFutureEvent], to: plain3}
  - expect:
      - distress(plain1) == 0.5 and distress(mild1) == 0.25
      - distress(plain2) == 0.125 and distress(mild2) == 0.125
      - hope(plain3) == 0.5 and fear(plain3) == 0.5
---
story: Raw variables multiply
world: {characters: {c: {count: 10}}}
steps:
  - {appraise: {desirability: 0.5}, to: c1, intensity: 0.5}
  - {appraise: {desirability: 0.5, liking: 0.5}, for: mia, to: c2}
  - {appraise: {desirability: -0.5, liking: 0.5}, for: mia, to: c3}
  - {appraise: {desirability: 0.5, liking: -0.5}, for: mia, to: c4}
  - {appraise: {desirability: -0.5, liking: -0.5}, for: mia, to: c5}
  - {appraise: {desirability: 0.5, likelihood: 0.75}, to: c6}
  - {appraise: {praiseworthiness: 0.5}, by: c7, to: [c7, c8]}
  - {appraise: {praiseworthiness: -0.25}, by: c9, to: c9}
  - {appraise: {appeal: -0.75}, to: c10}
  - expect:
      - joy(c1) == 0.25
      - happy_for(c2, mia) == 0.25 and joy(c2) == 0
      - pity(c3, mia) == 0.25 and resentment(c4, mia) == 0.25 and gloating(c5, mia) == 0.25
      - hope(c6) == 0.375 and joy(c6) == 0
      - pride(c7) == 0.5 and admiration(c8, c7) == 0.5
      - shame(c9) == 0.25 and disliking(c10) == 0.75
---
story: Six pairs make compounds, at the larger part, and replace their parts
world: {characters: {c: {count: 6}}}
steps:
  - {tag: [{GoodEvent: 0.5}, {GoodActSelf: 0.25}], to: c1}
  - {tag: [{GoodEvent: 0.25}, {GoodActOther: 0.5}], to: c2, by: bob}
  - {tag: [{BadEvent: 0.5}, {BadActSelf: 0.25}], to: c3}
  - {tag: [{BadEvent: 0.25}, {BadActOther: 0.5}], to: c4, by: bob}
  - {tag: [{NiceThing: 0.5}, {GoodActOther: 0.25}], to: c5, by: bob}
  - {tag: [{NastyThing: 0.25}, {BadActOther: 0.5}], to: c6, by: bob}
  - expect:
      - gratification(c1) == 0.5 and joy(c1) + pride(c1) == 0
      - gratitude(c2, bob) == 0.5 and joy(c2) + admiration(c2) == 0
      - remorse(c3) == 0.5 and distress(c3) + shame(c3) == 0
      - anger(c4, bob) == 0.5 and distress(c4) + reproach(c4) == 0
      - love(c5, bob) == 0.5 and liking(c5) + admiration(c5) == 0
      - hate(c6, bob) == 0.5 and disliking(c6) + reproach(c6) == 0
---
story: A new part may feed two compounds
world: {characters: {ann: {}}}
steps:
  - {tag: [{BadEvent: 0.75}, {NastyThing: 0.25}, {BadActOther: 0.5}], to: ann, by: bob}
  - expect: anger(ann, bob) == 0.75 and hate(ann, bob) == 0.5 and reproach(ann) == 0
---
story: Parts join across steps by their cause alone
world: {characters: {same: {}, other: {}, nameless: {}}}
steps:
  - {tag: BadEvent, to: [same, other], intensity: 0.75, cause: photos}
  - {tag: BadEvent, to: nameless, intensity: 0.75}
  - wait: 2s # 0.75 - 2s / 2m is left, and mood has not yet moved.
  - {tag: BadActOther, to: same, by: bob, intensity: 0.25, cause: photos}
  - {tag: BadActOther, to: other, by: bob, intensity: 0.25, cause: dishes}
  - {tag: BadActOther, to: nameless, by: bob, intensity: 0.25}
  - expect:
      - abs(anger(same, bob) - (0.75 - 2 / 120)) < 0.00001 and distress(same) == 0
      - anger(other) == 0 and distress(other) > 0.7 and reproach(other) == 0.25
      - anger(nameless) == 0 and distress(nameless) > 0.7
---
story: A disabled emotion is never felt
world: {model: {disabled: [joy]}, characters: {ann: {}}}
steps:
  - {tag: [GoodEvent, NiceThing], to: ann, intensity: 0.5}
  - expect: joy(ann) == 0 and liking(ann) == 0.5
