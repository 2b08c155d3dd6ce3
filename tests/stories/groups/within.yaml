story: Membership passes outward through any number of groups, and never inward
world:
  groups:
    realm: {}
    army: {within: [realm]}
    church: {within: [realm]}
    templars: {within: [army, church], members: [p1]}
  characters: {soldier: {groups: army}}
steps:
  - expect:
      - member(p1, templars) and member(p1, army) and member(p1, church) and member(p1, realm)
      - member(soldier, realm) and not member(soldier, church) and not member(soldier, templars)
      - not member(nobody_at_all, realm)
---
story: A membership lasts while anything still gives it
world:
  groups: {realm: {}, army: {within: [realm]}, church: {within: [realm]}}
  characters: {ann: {groups: [army, church]}, bob: {groups: [realm]}}
steps:
  - {leave: army, who: ann}
  - expect: member(ann, realm) and not member(ann, army)
  - {leave: church, who: ann}
  - expect: not member(ann, realm)
  - {join: army, who: bob}
  - {leave: army, who: bob}
  - expect: member(bob, realm)
---
story: Banished from the realm, she is out of its army too
world:
  groups: {realm: {}, army: {within: [realm]}, choir: {}}
  characters: {ann: {groups: [army, choir]}}
steps:
  - {leave: realm, who: ann}
  - expect: not member(ann, realm) and not member(ann, army) and member(ann, choir)
---
story: An outer group's name reaches the members of those within it, once each
world:
  acts: {insult: {effect: -0.3}}
  groups: {realm: {}, army: {within: [realm]}, church: {within: [realm]}}
  characters: {ann: {groups: [army, church]}, bob: {groups: realm}, cy: {}}
steps:
  - {act: insult, by: p1, to: cy, seen_by: realm}
  - expect: memories(ann) == 1 and opinion(ann, p1) < 0 and opinion(ann, p1) == opinion(bob, p1)
---
story: Opinions pass down both trees, and follow each change of sides
world:
  groups:
    order: {opinions: {cult: -0.8, p3: 0.5}}
    chapter: {within: [order], opinions: {merchants: 0.3}}
    cult: {}
    cell: {within: [cult], members: [p1, p2, p3]}
    merchants: {members: [p2]}
  characters:
    knight: {groups: chapter}
    doubter: {groups: chapter, opinions: {cult: -0.1}}
steps:
  - expect:
      - abs(opinion(knight, p1) + 0.8) < 0.001 and abs(opinion(knight, cell) + 0.8) < 0.001
      - abs(opinion(knight, p2) + 0.5) < 0.001
      - abs(opinion(knight, p3) - 0.5) < 0.001
      - abs(opinion(doubter, p1) + 0.1) < 0.001
  - {leave: cell, who: p2}
  - {join: merchants, who: p1}
  - expect: abs(opinion(knight, p2) - 0.3) < 0.001 and abs(opinion(knight, p1) + 0.5) < 0.001
---
story: A backstory that is reached by two ways counts once
world:
  groups:
    realm: {remembers: [{id: war, about: horde, opinion: -0.5, text: The horde burnt the fields}]}
    army: {within: [realm]}
    church: {within: [realm]}
    horde: {}
    riders: {within: [horde], members: [p1]}
  characters: {ann: {groups: [army, church]}}
steps:
  - expect: knows(ann, war) and memories(ann) == 1 and abs(opinion(ann, p1) + 0.5) < 0.001
