story: A character takes its feelings and memories to another world, once, across a crash
world: ../../worlds/hamlet.yaml
worlds: {crypt: ../../worlds/hamlet.yaml}
steps:
  - spawn: pilgrim
  - {act: steal, by: p1, to: pilgrim, id: theft}
  - let: thief = opinion(pilgrim, p1)
  - {move: pilgrim, to_world: crypt}
  - crash
  - {refused: {reset: pilgrim}, because: pilgrim}
  - in: crypt
  - expect:
      - knows(pilgrim, theft) and memories(pilgrim) == 1
      - abs(opinion(pilgrim, p1) - thief) < 0.0005 and thief < -0.3
      - abs(anger(pilgrim, p1) - 0.6) < 0.0005
---
story: A traveller's memories keep their age, whatever the clocks say
world: ../../worlds/hamlet.yaml
worlds: {crypt: ../../worlds/hamlet.yaml}
steps:
  - spawn: pilgrim
  - {act: steal, by: p1, to: [pilgrim, c1]}
  - wait: 7d
  - let: after_one_week = opinion(c1, p1)
  - {move: pilgrim, to_world: crypt}
  - wait: 7d
  - let: after_two = opinion(c1, p1)
  - expect: after_two > after_one_week + 0.01
  - wait: 1y
  - in: crypt
  - expect: abs(opinion(pilgrim, p1) - after_one_week) < 0.0005
  - wait: 7d
  - {move: pilgrim, to_world: hamlet}
  - in: main
  - expect: abs(opinion(pilgrim, p1) - after_two) < 0.0005
---
story: A move that cannot be made leaves the character where it was
world: ../../worlds/hamlet.yaml
worlds: {crypt: {characters: {ann: {}}}}
steps:
  - {act: steal, by: p1, to: ann, id: theft}
  - {refused: {move: ann, to_world: nowhere}, because: nowhere}
  - {refused: {move: ann, to_world: crypt}, because: ann}
  - expect: knows(ann, theft)
  - in: crypt
  - expect: memories(ann) == 0
---
story: A character comes home when the unsaved world that it went to is lost
world: ../../worlds/hamlet.yaml
worlds: {raid: {saved: false}}
steps:
  - spawn: pilgrim
  - {act: steal, by: p1, to: pilgrim, id: theft}
  - {move: pilgrim, to_world: raid}
  - {refused: {reset: pilgrim}, because: pilgrim}
  - crash
  - expect: knows(pilgrim, theft)
---
story: A copy starts with what she knows, and she stays at home
world: ../../worlds/hamlet.yaml
worlds: {raid: {saved: false}}
steps:
  - {act: steal, by: p1, to: ann, id: theft}
  - {copy: ann, to_world: raid}
  - expect: knows(ann, theft)
  - in: raid
  - expect: knows(ann, theft) and opinion(ann, p1) < -0.3
