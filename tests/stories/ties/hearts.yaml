story: A parting hurts the one who is left for days, and the attachment fades over months
world:
  characters: {ann: {ties: {bob: spouse}}, bob: {}}
steps:
  - {untie: spouse, who: bob, to: ann}
  - wait: 3d
  - expect:
      - distress(ann, bob) > 0.2 and distress(ann) > distress(bob)
      - attachment(ann, bob) > 0.7 and opinion(ann, bob) < 0
  - wait: 180d
  - expect: distress(ann) is none and attachment(ann, bob) < 0.05
---
story: Making it up ends the heartbreak, and not the memory
world:
  characters: {ann: {ties: {bob: lover}}, bob: {}}
steps:
  - let: before = opinion(ann, bob)
  - {untie: lover, who: bob, to: ann}
  - wait: 1d
  - {tie: lover, who: bob, to: ann}
  - expect: distress(ann) is none and opinion(ann, bob) > 0 and opinion(ann, bob) < before
---
story: Marrying and parting again buys neither goodwill nor devotion
world:
  characters: {ann: {}}
steps:
  - {tie: spouse, who: p1, to: ann}
  - wait: 1h
  - {untie: spouse, who: p1, to: ann}
  - let: once = opinion(ann, p1)
  - {tie: spouse, who: p1, to: ann}
  - {untie: spouse, who: p1, to: ann}
  - expect: once < 0 and opinion(ann, p1) < once and attachment(ann, p1) < 0.01
---
story: The end of a rivalry grieves nobody
world:
  characters: {ann: {ties: {vic: rival}}, vic: {}}
steps:
  - {untie: rival, who: ann, to: vic}
  - expect: distress(ann) is none and distress(vic) is none and opinion(vic, ann) == 0
---
story: A wife who hears that her husband kissed another is jealous of her, and hurt by him
world:
  acts: {kiss: {effect: 0.5, appeal: 0.8, intimate: true}}
  characters: {wife: {ties: {tom: spouse}}, tom: {}, maid: {}, cook: {}}
steps:
  - let: before = opinion(wife, tom)
  - {act: kiss, by: tom, to: maid, seen_by: cook, id: kissing}
  - expect: jealousy(wife) is none and jealousy(cook) is none
  - {tell: kissing, by: cook, to: wife}
  - expect:
      - jealousy(wife, maid) > 0.2 and jealousy(wife, tom) is none
      - opinion(wife, tom) < before and disappointment(wife, tom) > 0.1
      - liking(wife) is none and happy_for(wife) is none and pity(wife) is none
  - wait: 12h
  - expect: jealousy(wife, maid) > 0.05
  - wait: 14d
  - expect: jealousy(wife) is none
---
story: Nobody is jealous of a hug, of a kiss before the wedding, or after the parting
world:
  acts: {kiss: {effect: 0.5, appeal: 0.8, intimate: true}, hug: {effect: 0.4}}
  characters: {ann: {}, tom: {}, cook: {}}
steps:
  - {act: kiss, by: p1, to: ann, seen_by: cook, id: old}
  - wait: 1d
  - {tie: spouse, who: ann, to: tom}
  - {tell: old, by: cook, to: tom}
  - {act: hug, by: p2, to: ann, seen_by: tom}
  - {untie: spouse, who: tom, to: ann}
  - {act: kiss, by: p3, to: ann, seen_by: tom}
  - expect: jealousy(tom) is none
---
story: He learns later whom to be jealous of, and a pardon ends it
world:
  acts: {kiss: {effect: 0.5, appeal: 0.8, intimate: true}}
  characters: {ann: {ties: {tom: spouse}}, tom: {}}
steps:
  - {act: kiss, by: p1, to: ann, seen_by: tom, hidden: true, id: masked}
  - expect: jealousy(tom) > 0.2 and jealousy(tom, p1) is none and opinion(tom, p1) == 0
  - {reveal: masked}
  - expect: jealousy(tom, p1) > 0.2 and opinion(tom, p1) < 0
  - {pardon: p1}
  - expect: jealousy(tom) is none
---
story: An advance on his wife is no more forgivable for doing her a little harm
world:
  acts:
    woo: {effect: 0, appeal: 0.8, intimate: true}
    pester: {effect: -0.05, appeal: 0.8, intimate: true}
  characters: {ann: {ties: {tom: spouse}}, tom: {}}
steps:
  - {act: woo, by: p1, to: ann, seen_by: tom}
  - {act: pester, by: p2, to: ann, seen_by: tom}
  - expect: opinion(tom, p1) < 0 and opinion(tom, p2) <= opinion(tom, p1)
---
story: A forced kiss angers her husband, and does not make him jealous
world:
  acts: {force: {effect: -0.6, intimate: true}}
  characters: {ann: {ties: {tom: spouse}}, tom: {}}
steps:
  - {act: force, by: p1, to: ann, seen_by: tom}
  - expect: anger(tom, p1) > 0.2 and pity(tom, ann) > 0.2 and jealousy(tom) is none
---
story: Harm hurts the more, the dearer its doer, unless it was an accident
world:
  acts: {slap: {effect: -0.5}}
  characters: {ann: {ties: {tom: spouse, col: kin, bea: friend}}}
steps:
  - {act: slap, by: tom, to: ann}
  - {act: slap, by: col, to: ann}
  - {act: slap, by: p1, to: ann}
  - {act: slap, by: bea, to: ann, accident: true}
  - expect:
      - disappointment(ann, tom) > disappointment(ann, col) and disappointment(ann, col) > 0.1
      - disappointment(ann, p1) is none and disappointment(ann, bea) is none
---
story: A lover's kiss with another costs much more than a flirt, and less than an affair
world:
  include: standard_acts
  characters: {ann: {ties: {p1: lover, p2: lover, p3: lover}}, ivy: {}}
steps:
  - {act: flirt, by: p1, to: ivy, seen_by: ann}
  - {act: kiss, by: p2, to: ivy, seen_by: ann}
  - {act: make_love, by: p3, to: ivy, seen_by: ann}
  - expect:
      - opinion(ann, p1) > 0.6 and opinion(ann, p2) < 0.45 and opinion(ann, p2) > 0.2
      - opinion(ann, p3) < opinion(ann, p2) - 0.1 and opinion(ann, p3) > 0
---
story: A wife who was cheated on is sad for days, and a stranger's wrong of that size passes
world:
  include: standard_acts
  characters: {ann: {ties: {p1: spouse}}, bea: {}}
steps:
  - {act: cheat_on, by: p1, to: [ann, bea]}
  - wait: 1d
  - expect: distress(ann) > 0.2 and demeanour(ann) is sad and distress(bea) < 0.05
  - wait: 14d
  - expect: distress(ann) is none
