story: Repeats of one act, actor and target merge, and a deed with an id stays apart
world: ../../worlds/hamlet.yaml
steps:
  - {act: bump, by: p1, to: ann, times: 5, every: 1m}
  - expect: memories(ann) == 1
  - {act: gift, by: p1, to: ann}
  - {act: bump, by: p2, to: ann}
  - {act: bump, by: p1, to: c1, seen_by: ann}
  - {act: bump, by: p1, to: ann, id: shove}
  - expect: memories(ann) == 5 and memories(ann, p1) == 4 and memories(ann, c1) == 1
---
story: Nobody counts one id twice
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, id: theft}
  - let: once = opinion(ann, p1)
  - {act: steal, by: p1, to: ann, id: theft, seen_by: c1}
  - {tell: theft, by: c1, to: ann}
  - expect:
      - memories(ann) == 1 and knows(c1, theft)
      - opinion(ann, p1) == once and once < -0.3
---
story: A character holds 256 memories, and 8 about one actor
world: ../../worlds/hamlet.yaml
steps:
  - {act: bump, by: "p{n}", to: ann, times: 300}
  - {act: bump, by: p1, to: c1, id: "bump{n}", times: 20}
  - expect: memories(ann) == 256 and memories(c1, p1) == 8
---
story: When full, the least weighty goes, and what it added stays and fades
world: ../../worlds/hamlet.yaml
steps:
  - apply: {characters: {ann: {memory: {capacity: 2}}}}
  - {act: steal, by: p1, to: ann, id: theft}
  - {act: bump, by: p2, to: ann, id: shove}
  - {act: bump, by: p2, to: c1} # The same, remembered.
  - {act: gift, by: p3, to: ann, id: apple}
  - restart
  - expect:
      - memories(ann) == 2 and knows(ann, theft) and knows(ann, apple) and not knows(ann, shove)
      - abs(opinion(ann, p2) - opinion(c1, p2)) < 0.0005 and opinion(ann, p2) < -0.05
      - abs(because(ann, p2, bump) - opinion(ann, p2)) < 0.0005
  - wait: 7d
  - expect: abs(opinion(ann, p2) - opinion(c1, p2)) < 0.0005 and opinion(ann, p2) > -0.05
---
story: A weighty memory that has faded goes before a light and fresh one
world: ../../worlds/hamlet.yaml
steps:
  - apply: {characters: {ann: {memory: {capacity: 2}}}}
  - {act: sneer, by: p1, to: ann, id: jibe}
  - wait: 4h
  - {act: bump, by: "q{n}", to: ann, id: "shove{n}", times: 2}
  - expect: not knows(ann, jibe) and knows(ann, shove1) and knows(ann, shove2)
---
story: Older things still count as repeats, and are pardoned by act
world: ../../worlds/hamlet.yaml
steps:
  - apply: {characters: {ann: {memory: {per_subject: 1}}}}
  - {spawn: twin, values: {property: 0.8}}
  - {act: bump, by: p1, to: ann, id: "shove{n}", times: 3}
  - {act: steal, by: p1, to: ann, id: theft}
  - {act: bump, by: p1, to: twin, id: "push{n}", times: 3}
  - {act: steal, by: p1, to: twin}
  - {act: steal, by: p2, to: twin}
  - expect:
      - memories(ann, p1) == 1 and knows(ann, theft)
      - abs(opinion(ann, p1) - opinion(twin, p1)) < 0.0005 and opinion(ann, p1) < opinion(twin, p2) - 0.05
  - {pardon: p1, for: bump}
  - expect: abs(opinion(ann, p1) - opinion(twin, p2)) < 0.0005
---
story: Backstory never goes and never fades
world:
  groups:
    watch: {members: [captain]}
    town: {remembers: [{id: flood, about: miller, text: He kept the sluice shut, opinion: -0.4}]}
  characters:
    ann:
      groups: [town]
      memory: {capacity: 2}
      opinions: {captain: 0.5}
      remembers: [{id: siege, about: watch, text: They held the gate, opinion: 0.3}]
    bob: {}
  acts: {kill: {effect: -1}}
steps:
  - {act: kill, by: "p{n}", to: ann, times: 20}
  - wait: 10y
  - crash
  - expect:
      - knows(ann, siege) and knows(ann, flood) and not knows(bob, flood)
      - abs(opinion(ann, watch) - 0.3) < 0.0005
      - abs(opinion(ann, captain) - 0.6957) < 0.0005 # tanh(atanh(0.5) + atanh(0.3))
      - abs(opinion(ann, miller) + 0.4) < 0.0005
