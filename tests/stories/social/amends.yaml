story: A pardon drops the weight and the anger of one act, and keeps the memory
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: [ann, c1], id: theft}
  - {act: bump, by: p1, to: ann}
  - let: fed = 0.2 + 0.5 * 0.6 * 0.8 # The anger at the bump, fed by the theft.
  - {act: steal, by: p2, to: ann}
  - {act: bump, by: p3, to: ann}
  - let: other_thief = opinion(ann, p2)
  - {pardon: p1, for: steal}
  - crash
  - expect:
      - knows(ann, theft) and because(ann, p1, steal) == 0
      - abs(opinion(ann, p1) - opinion(ann, p3)) < 0.0005 and opinion(ann, p1) < 0
      - abs(anger(ann, p1) - fed) < 0.0005
      - opinion(c1, p1) == 0 and anger(c1, p1) == 0
      - opinion(ann, p2) == other_thief and other_thief < -0.3
      - abs(anger(ann, p2) - 0.6) < 0.0005
---
story: A pardon reaches only those among whom it is given, and no later deed
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, seen_by: [guild, c1, c2]}
  - let: seen = opinion(c1, p1)
  - {pardon: p1, for: steal, among: [guild, c1]}
  - expect:
      - opinion(smith2, p1) == 0 and opinion(c1, p1) == 0
      - opinion(c2, p1) == seen and seen < -0.1
  - {act: steal, by: p1, to: ann, seen_by: c1}
  - expect: abs(opinion(c1, p1) - seen) < 0.0005
---
story: A pardon for no act in particular leaves the good deeds
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann}
  - {act: bump, by: p1, to: ann}
  - {act: gift, by: p1, to: ann}
  - {act: gift, by: p2, to: ann}
  - pardon: p1
  - expect: abs(opinion(ann, p1) - opinion(ann, p2)) < 0.0005 and opinion(ann, p1) > 0.1
---
story: A retracted deed leaves every memory, opinion and feeling, hearsay included
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, intensity: 0.5}
  - let: before = opinion(ann, p1)
  - {act: steal, by: p1, to: ann, seen_by: [neighbour, foe], id: theft}
  - {tell: theft, by: ann, to: friend}
  - retract: theft
  - expect:
      - memories(ann) == 1 and memories(neighbour) == 0 and memories(friend) == 0
      - abs(opinion(ann, p1) - before) < 0.0005
      - abs(anger(ann, p1) - 0.3) < 0.0005
      - dominant(neighbour) is none and dominant(foe) is none and dominant(friend) is none
      - opinion(friend, p1) == 0 and threat(neighbour, p1) == 0
---
story: A deed that has become an older thing can still be retracted
world: ../../worlds/hamlet.yaml
steps:
  - apply: {characters: {ann: {memory: {capacity: 1}}}}
  - {act: bump, by: p1, to: ann, seen_by: c1, id: shove}
  - {act: steal, by: p2, to: ann}
  - retract: shove
  - expect: opinion(c1, p1) == 0 and opinion(ann, p1) == 0
---
story: An erased name leaves everything, and may then be used by a stranger
world: ../../worlds/hamlet.yaml
steps:
  - {join: outlaws, who: p1}
  - {act: steal, by: p1, to: ann}
  - {act: gift, by: p2, to: p1, seen_by: c1}
  - let:
      - thief = opinion(ann, p1)
      - giver = opinion(c1, p2)
  - erase: p1
  - restart
  - expect:
      - memories(ann, p1) == 0 and memories(c1, p1) == 0 and anger(ann, p1) == 0
      - opinion(ann, p1) == 0 and opinion(smith1, p1) == 0 and threat(ann, p1) == 0
      - opinion(c1, p2) == giver and giver > 0
  - {act: steal, by: p1, to: ann}
  - expect: abs(opinion(ann, p1) - thief) < 0.0005 and thief < -0.3
---
story: A new name keeps the deeds, the feelings and the groups of the old
world: ../../worlds/hamlet.yaml
steps:
  - {join: outlaws, who: p1}
  - {act: steal, by: p1, to: ann}
  - let: thief = opinion(ann, p1)
  - {rename: p1, to: p9}
  - {rename: ann, to: anna}
  - crash
  - {refused: {reset: ann}, because: '"ann" was renamed to "anna"'}
  - expect:
      - abs(opinion(anna, p9) - thief) < 0.0005 and thief < -0.3
      - abs(anger(anna, p9) - 0.6) < 0.0005
      - abs(opinion(smith1, p9) + 0.8) < 0.0005
      - abs(opinion(friend, anna) - 0.8) < 0.0005
      - opinion(anna, p1) == 0 and opinion(smith1, p1) == 0 and opinion(friend, ann) == 0
---
story: One of a count keeps what the count gave it under a new name
world:
  archetypes: {grump: {opinions: {p1: -0.4}}}
  characters:
    trader: {archetype: grump, count: 3}
    trader2: {opinions: {p2: 0.3}}
steps:
  - {rename: trader2, to: tom}
  - restart
  - expect: abs(opinion(tom, p1) + 0.4) < 0.0005 and abs(opinion(tom, p2) - 0.3) < 0.0005
