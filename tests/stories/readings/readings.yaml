story: Trust takes days, however many promises are kept in one
world:
  acts: {keep: {effect: 0.3, trust: 0.6}, fail: {effect: -0.3, trust: -0.6}}
  characters: {ann: {}}
steps:
  - {act: keep, by: steady, to: ann, times: 14, every: 1d}
  - {act: keep, by: hasty, to: ann, times: 200}
  - expect: trust(ann, hasty) < 0.4 and trust(ann, steady) > trust(ann, hasty) + 0.1
  - {act: fail, by: steady, to: ann, times: 3}
  - expect: trust(ann, steady) < 0
---
story: Small talk earns no trust, and makes someone familiar
world:
  acts: {chat: {effect: 0.2, counts_as: pleasantry}}
  characters: {ann: {}}
steps:
  - {act: chat, by: p1, to: ann, times: 30, every: 1d}
  - {act: chat, by: ann, to: p2}
  - expect:
      - opinion(ann, p1) > 0.05 and trust(ann, p1) == 0 and respect(ann, p1) == 0
      - familiarity(ann, p1) > 0.7 and attachment(ann, p1) < 0.25
      - familiarity(ann, p2) > 0 and familiarity(ann, p2) < 0.15
---
story: Stealing and giving back earns neither trust nor attachment
world:
  acts: {theft: {effect: -0.5}, repay: {effect: 0.5, trust: 0.9, undoes: [theft]}}
  characters: {ann: {}}
steps:
  - times: 20
    every: 1d
    steps:
      - {act: theft, by: p1, to: ann}
      - {act: repay, by: p1, to: ann}
  - expect: trust(ann, p1) < -0.3 and attachment(ann, p1) == 0
---
story: Nothing makes the killer of her child trusted or attractive
world:
  acts:
    murder: {effect: -1, kills: true}
    woo: {effect: 0.5, trust: 1, respect: 1, appeal: 1}
  characters: {ann: {ties: {pip: child}, opinions: {p1: 0.9}}, pip: {}}
steps:
  - let: before = attachment(ann, p1)
  - {act: murder, by: p1, to: pip, seen_by: ann}
  - {act: woo, by: p1, to: ann, times: 60, every: 1d}
  - expect:
      - trust(ann, p1) < -0.5 and respect(ann, p1) < 0 and attraction(ann, p1) < 0
      - attachment(ann, p1) < before / 2
---
story: Attachment grows by days of kindness, with or without ids, and not by their number
world:
  acts: {help: {effect: 0.6}}
  characters: {ann: {}, bea: {}}
steps:
  - {act: help, by: p1, to: ann, times: 60, every: 1d}
  - {act: help, by: p2, to: bea, id: "help{n}", times: 60, every: 1d}
  - {act: help, by: p3, to: bea, times: 500}
  - expect:
      - attachment(bea, p2) > 0.45 and attachment(bea, p3) < 0.05
      - abs(attachment(ann, p1) - attachment(bea, p2)) < 0.08
---
story: A father minds harm to a son whom he dislikes, and stays attached to a killer
world:
  acts: {beat: {effect: -0.7}, murder: {effect: -1, breaks: life, kills: true}}
  characters:
    father: {ties: {rake: child}, opinions: {rake: -0.5}}
    foe: {opinions: {rake: -0.5}}
    rake: {}
steps:
  - {act: beat, by: p1, to: rake, seen_by: [father, foe]}
  - expect: opinion(father, p1) < -0.3 and opinion(foe, p1) >= 0
  - {act: murder, by: rake, to: pedlar, seen_by: father}
  - expect: attachment(father, rake) > 0.9
---
story: Partners begin attracted and familiar, and a town that likes itself is hardly attached
world:
  groups: {town: {opinions: {town: 0.6}}}
  characters: {ann: {groups: town, ties: {tom: spouse}}, tom: {groups: town}, col: {groups: town}}
steps:
  - expect:
      - attraction(ann, tom) > 0.5 and familiarity(ann, tom) > 0.8 and trust(ann, tom) > 0.7
      - attraction(ann, col) == 0 and familiarity(ann, col) == 0 and attachment(ann, col) < 0.3
