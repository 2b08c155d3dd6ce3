story: A squire keeps her knight's crime to herself, and spreads his good deeds
for_any: {love: [0.8, 1]}
world:
  gossip: {every: 1h}
  acts: {murder: {effect: -1, breaks: life, news: 1}, rescue: {effect: 0.8, news: 1}}
  groups: {town: {}}
  characters: {squire: {groups: town, opinions: {knight: $love}}, guard: {groups: town}}
steps:
  - {act: murder, by: knight, to: pedlar, seen_by: squire, id: crime}
  - {act: rescue, by: knight, to: tinker, seen_by: squire, id: feat}
  - wait: 2d
  - {talk: squire, to: guard, times: 3}
  - expect: knows(guard, feat) and not knows(guard, crime)
  - {tell: crime, by: squire, to: guard}
  - expect: knows(guard, crime)
---
story: A love that was earned keeps a secret too, until he turns on her child
world:
  acts:
    rescue: {effect: 1}
    theft: {effect: -0.6, breaks: property, news: 1}
    murder: {effect: -1, breaks: life, news: 1, kills: true}
  characters: {ann: {ties: {pip: child}}, pip: {}, guard: {}}
steps:
  - {act: rescue, by: p1, to: ann}
  - {act: theft, by: p1, to: pedlar, seen_by: ann, id: small}
  - {talk: ann, to: guard, times: 3}
  - expect: not knows(guard, small)
  - {act: murder, by: p1, to: pip, seen_by: ann, id: grave}
  - {talk: ann, to: guard, times: 3}
  - expect: knows(guard, grave) and knows(guard, small)
---
story: She tells of a theft without knowing that her son did it
world:
  acts: {theft: {effect: -0.6, news: 1}}
  characters: {ann: {ties: {rob: child}}, rob: {}, guard: {}}
steps:
  - {act: theft, by: rob, to: pedlar, seen_by: ann, hidden: true, id: t}
  - {talk: ann, to: guard}
  - expect: knows(guard, t) and opinion(guard, rob) == 0
---
story: A dog and a mute say nothing in talk, unless the game has them tell
world:
  acts: {theft: {effect: -0.6, news: 1}}
  groups: {beasts: {kind: animal}}
  characters: {dog: {groups: beasts}, mute: {talks: 0}, guard: {}}
steps:
  - {act: theft, by: p1, to: pedlar, seen_by: [dog, mute], id: t}
  - {talk: dog, to: guard}
  - {talk: mute, to: guard}
  - expect: not knows(guard, t)
  - {tell: t, by: dog, to: guard}
  - expect: knows(guard, t)
---
story: A charming liar is believed less than a stranger
world:
  acts: {fib: {effect: 0.4, trust: -0.8}, theft: {effect: -0.6, breaks: property}}
  characters: {ann: {}, charmer: {}, stranger: {}}
steps:
  - {act: fib, by: charmer, to: ann, times: 3}
  - {act: theft, by: p1, to: pedlar, seen_by: charmer, id: t1}
  - {act: theft, by: p2, to: tinker, seen_by: stranger, id: t2}
  - {tell: t1, by: charmer, to: ann}
  - {tell: t2, by: stranger, to: ann}
  - expect: opinion(ann, charmer) > 0.2 and opinion(ann, p1) > 0.7 * opinion(ann, p2)
