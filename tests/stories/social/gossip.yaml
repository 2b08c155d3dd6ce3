# Belief = the teller's own x (0.65 + 0.3 x the listener's opinion of the teller).
story: A listener appraises by its own values and opinions, scaled by its belief
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, id: theft}
  - {tell: theft, by: ann, to: [c1, friend, critic]}
  - {act: steal, by: p2, to: ann, seen_by: c1, intensity: 0.65}
  - {act: steal, by: p3, to: ann, seen_by: critic, intensity: 0.575}
  - {act: steal, by: p4, to: ann, seen_by: friend, intensity: 0.89}
  - expect:
      - abs(reproach(c1, p1) - 0.65 * 0.6 * 0.5) < 0.0005
      - abs(opinion(c1, p1) - opinion(c1, p2)) < 0.0005 and opinion(c1, p1) < 0
      - abs(pity(friend, ann) - (0.65 + 0.3 * 0.8) * 0.6 * 0.8) < 0.0005
      - abs(opinion(friend, p1) - opinion(friend, p4)) < 0.0005 # 0.65 + 0.3 x 0.8
      - abs(opinion(critic, p1) - opinion(critic, p3)) < 0.0005 # 0.65 - 0.3 x 0.25
---
story: Belief thins along the chain, which ends after three hops
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, id: theft}
  - {tell: theft, by: ann, to: c1}
  - {tell: theft, by: c1, to: c2}
  - crash
  - {tell: theft, by: c2, to: c3}
  - {tell: theft, by: c3, to: c4}
  - expect:
      - abs(reproach(c2, p1) - 0.3 * 0.65 * 0.65) < 0.0005
      - abs(reproach(c3, p1) - 0.3 * 0.65 * 0.65 * 0.65) < 0.0005
      - abs(opinion(c3, p1) / opinion(c2, p1) - 0.65) < 0.03
      - not knows(c4, theft)
---
story: A world sets its own number of hops
world: ../../worlds/hamlet.yaml
steps:
  - apply: {gossip: {hops: 1}}
  - {act: steal, by: p1, to: ann, id: theft}
  - {tell: theft, by: ann, to: c1}
  - {tell: theft, by: c1, to: c2}
  - expect: knows(c1, theft) and not knows(c2, theft)
---
story: One cannot tell what one does not know
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, id: theft}
  - {tell: theft, by: c1, to: c2}
  - {talk: c1, to: c2}
  - expect: memories(c2) == 0 and dominant(c2) is none
---
story: Hearing it again changes nothing, unless it is believed more
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, seen_by: c1, id: theft}
  - {tell: theft, by: c1, to: neighbour}
  - wait: 1d
  - let: heard = opinion(neighbour, p1)
  - {tell: theft, by: c1, to: neighbour}
  - expect:
      - dominant(neighbour) is none
      - opinion(neighbour, p1) == heard and heard < 0
  - {act: steal, by: p2, to: ann, seen_by: c1, id: second}
  - {tell: second, by: c1, to: neighbour}
  - {tell: second, by: ann, to: neighbour}
  - {tell: second, by: c1, to: neighbour}
  - {act: steal, by: p3, to: ann, seen_by: neighbour, intensity: 0.77} # 0.65 + 0.3 x 0.4
  - expect:
      - memories(neighbour, p2) == 1
      - abs(opinion(neighbour, p2) - opinion(neighbour, p3)) < 0.0005
---
story: The same teller is heard again only if he is trusted far more
world:
  include: standard_acts
  characters: {ann: {ties: {pip: child}}, pip: {}, bob: {}}
steps:
  - {act: beat, by: p2, to: pip, seen_by: bob, id: blow}
  - {tell: blow, by: bob, to: ann}
  - wait: 1d
  - let: [angry = anger(ann), 'heard = opinion(ann, p2)']
  - {act: give, by: bob, to: ann}
  - {tell: blow, by: bob, to: ann}
  - expect: anger(ann) <= angry and opinion(ann, p2) == heard
  - {opinion: 0.9, who: ann, of: bob}
  - {tell: blow, by: bob, to: ann}
  - expect: opinion(ann, p2) < heard
---
story: Talk passes on the teller's best news, with or without an id
world: ../../worlds/hamlet.yaml
steps:
  - {act: bump, by: p1, to: ann}
  - {act: kill, by: p2, to: ox, seen_by: ann}
  - {talk: ann, to: c1}
  - let: heard = opinion(c1, p2)
  - expect: memories(c1) == 1 and heard < -0.1
  - {talk: ann, to: c1, times: 5}
  - expect:
      - memories(c1) == 2
      - opinion(c1, p2) == heard
---
story: News does not spread by itself unless the world says so
world: ../../worlds/hamlet.yaml
steps:
  - {act: kill, by: p1, to: ox, seen_by: smith1, id: slaughter}
  - wait: 2d
  - expect: not knows(smith2, slaughter) and not knows(smith3, slaughter)
---
story: Sure news reaches a fellow member within a period, and dull news never
world:
  gossip: {every: 1h}
  groups: {family: {}}
  characters: {kin: {groups: [family], count: 2}, loner: {}}
  acts: {kill: {effect: -1, news: 1}, nod: {effect: 0.1, news: 0}}
steps:
  - {act: kill, by: p1, to: ox, seen_by: kin1, id: slaughter}
  - {act: nod, by: p1, to: kin1, id: greeting}
  - expect: not knows(kin2, slaughter)
  - crash
  - wait: 1h
  - expect: knows(kin2, slaughter)
  - wait: 2d
  - expect: not knows(kin2, greeting) and memories(loner) == 0
---
story: News is told for a day after it is learnt, and no longer
world:
  gossip: {every: 1h}
  groups: {family: {}}
  characters: {kin: {groups: [family], count: 2}, loner: {}}
  acts: {kill: {effect: -1, news: 1}, nod: {effect: 0.1, news: 0}}
steps:
  - {leave: family, who: kin2}
  - {act: kill, by: p1, to: ox, seen_by: kin1, id: slaughter}
  - wait: 20h
  - {join: family, who: kin2}
  - wait: 2h
  - expect: knows(kin2, slaughter)
  - {leave: family, who: kin2}
  - wait: 3h
  - {join: family, who: loner}
  - wait: 2d
  - expect: not knows(loner, slaughter)
---
story: A period of 0 turns gossip off
world:
  gossip: {every: 1h}
  groups: {family: {}}
  characters: {kin: {groups: [family], count: 2}, loner: {}}
  acts: {kill: {effect: -1, news: 1}, nod: {effect: 0.1, news: 0}}
steps:
  - {act: kill, by: p1, to: ox, seen_by: kin1, id: slaughter}
  - apply: {gossip: {every: 0}}
  - wait: 2d
  - expect: not knows(kin2, slaughter)
---
story: A teller whose fellows all know its news slows down, to one turn an hour
world:
  gossip: {every: 1m}
  groups: {family: {}}
  characters: {kin: {groups: [family], count: 2}, loner: {}}
  acts: {kill: {effect: -1, news: 1}}
steps:
  - {act: kill, by: p1, to: ox, seen_by: kin1, id: slaughter}
  - wait: 5h
  - {leave: family, who: kin2}
  - {join: family, who: loner}
  - crash
  - wait: 5m
  - expect: knows(kin2, slaughter) and not knows(loner, slaughter)
  - wait: 55m
  - expect: knows(loner, slaughter)
---
story: A teller who has slowed down is quick again with fresh news
world:
  gossip: {every: 1m}
  groups: {family: {}}
  characters: {kin: {groups: [family], count: 2}}
  acts: {kill: {effect: -1, news: 1}}
steps:
  - {act: kill, by: p1, to: ox, seen_by: kin1, id: slaughter}
  - wait: 5h
  - {act: kill, by: p2, to: ox, seen_by: kin1, id: second}
  - wait: 1m
  - expect: knows(kin2, second)
---
story: Dull news is not given up before it has come up
world:
  gossip: {every: 1m}
  groups: {family: {}}
  characters: {kin: {groups: [family], count: 5}}
  acts: {nod: {effect: 0.1, news: 0.02}}
steps:
  - apply: {gossip: {hops: 1}}
  - {act: nod, by: p1, to: kin1, id: greeting}
  - wait: 1d
  - expect: knows(kin2, greeting) and knows(kin3, greeting) and knows(kin4, greeting) and knows(kin5, greeting)
