story: A lover who is made a friend is heartbroken, and one who is made a spouse is not
world:
  characters: {ann: {ties: {bob: lover}}, bob: {}, cat: {ties: {dan: lover}}, dan: {}}
steps:
  - {tie: friend, who: bob, to: ann}
  - {tie: spouse, who: dan, to: cat}
  - expect:
      - tie(ann, bob) is friend and opinion(ann, bob) < opinion(bob, ann)
      - distress(ann) > 0.4 and distress(ann) > distress(bob) and distress(cat) is none
  - wait: 1d
  - expect: distress(ann) > 0.1
  - {tie: lover, who: bob, to: ann}
  - expect: distress(ann) is none
---
story: It hurts when a friend turns rival, and not when he marries into the family
world:
  characters: {ann: {ties: {bob: friend}}, bob: {}, cat: {ties: {dan: friend}}, dan: {}}
steps:
  - {tie: rival, who: bob, to: ann}
  - {tie: kin, who: dan, to: cat}
  - expect: distress(ann) > 0.3 and distress(cat) is none
---
story: Friendship is no cure for being left, and she tells her father
world:
  characters: {ann: {ties: {bob: spouse, father: parent}}, bob: {}, father: {}}
steps:
  - {untie: spouse, who: bob, to: ann}
  - {tie: friend, who: bob, to: ann}
  - wait: 1d
  - {talk: ann, to: father}
  - expect: distress(ann) > 0.3 and opinion(father, bob) < 0
---
story: Promises and feats are remembered for what they show
world:
  acts:
    keep_promise: {effect: 0.3, trust: 0.6}
    break_promise: {effect: -0.3, trust: -0.7}
    trounce: {effect: -0.2, respect: 0.8}
  characters: {ann: {}}
steps:
  - {act: keep_promise, by: p1, to: ann, times: 30, every: 1d}
  - {act: break_promise, by: p2, to: ann}
  - {act: trounce, by: p3, to: ann}
  - let: earned = trust(ann, p1)
  - wait: 30d
  - expect: trust(ann, p1) > 0.6 * earned and trust(ann, p2) < -0.25 and respect(ann, p3) > 0.25
  - wait: 1000d
  - expect: abs(trust(ann, p1)) < 0.01 and abs(trust(ann, p2)) < 0.01
---
story: She is furious to learn, long after, that the killer was her friend
world:
  acts: {murder: {effect: -1, kills: true}}
  characters: {ann: {ties: {pip: child, hugo: friend}}, pip: {}, hugo: {}}
steps:
  - {act: murder, by: red_mask, to: pip, seen_by: ann}
  - wait: 30d
  - {unmask: red_mask, as: hugo}
  - expect: anger(ann, hugo) > 0.5 and disappointment(ann, hugo) > 0.2
  - wait: 1h
  - {unmask: red_mask, as: hugo}
  - expect: anger(ann, hugo) is none
---
story: A mother who was told that her child is dead hates the liar more than a neighbour does
world:
  acts: {murder: {effect: -1, kills: true}}
  characters: {ann: {ties: {pip: child}}, pip: {}, liar: {}, neighbour: {}}
steps:
  - {act: murder, by: p1, to: pip, alleged: true, seen_by: liar, id: lie}
  - {tell: lie, by: liar, to: [ann, neighbour]}
  - {expose: lie}
  - expect: opinion(ann, liar) < opinion(neighbour, liar) - 0.2 and distress(ann) < 0.05
---
story: Months of kindness earn a trust that keeps, and one theft ends it
world:
  acts: {gift: {effect: 0.3}, theft: {effect: -0.6}, chat: {effect: 0.1, counts_as: pleasantry}}
  characters: {ann: {}, bea: {}}
steps:
  - times: 60
    every: 1d
    steps:
      - {act: gift, by: p1, to: [ann, bea]}
      - {act: chat, by: p3, to: ann}
  - {act: gift, by: p2, to: ann, times: 60}
  - expect: abs(trust(ann, p1) - 0.45) < 0.02 and trust(ann, p3) == 0
  - wait: 30d
  - expect: trust(ann, p1) > 0.3 and trust(ann, p2) < 0.05
  - {act: theft, by: p1, to: ann}
  - {opinion: 0, who: bea, of: p1}
  - expect: trust(ann, p1) < 0 and abs(trust(bea, p1)) < 0.001
