story: Whoever harms a goal is blamed as for a deed of its size, and the distress stays
world: castle.yaml
steps:
  - apply: {acts: {wrong: {effect: -0.8}}}
  - {set: {grain: 0}, by: p1}
  - {act: wrong, by: p2, to: fool}
  - expect:
      - abs(distress(cook) - 0.52) < 0.001 and abs(anger(cook, p1) - 0.8) < 0.001
      - abs(opinion(cook, p1) - opinion(fool, p2)) < 0.001 and opinion(cook, p1) < -0.5
      - memories(cook, p1) == 1 and memories(fool, p1) == 0
  - crash
  - wait: 1y
  - expect: abs(opinion(cook, p1) - opinion(fool, p2)) < 0.001 and opinion(cook, p1) > -0.7
---
story: A small part of a goal brings a small part of the blame
world: castle.yaml
steps:
  - {set: {grain: 76}, by: p1}
  - expect:
      - abs(anger(cook, p1) - 0.8 * 4 / 80) < 0.001 and grudge(cook, p1) is none
      - opinion(cook, p1) < 0 and opinion(cook, p1) > -0.1
---
story: Whoever helps a goal is thanked, and the joy stays
world: castle.yaml
steps:
  - set: {grain: 0}
  - {set: {grain: 100}, by: p1}
  - expect:
      - abs(joy(cook) - 0.8) < 0.001 and abs(gratitude(cook, p1) - 0.8) < 0.001
      - opinion(cook, p1) is mid
---
story: Nobody blames what they did not see, or what cost them nothing
world: castle.yaml
steps:
  - {set: {grain: 90}, by: p1}
  - {set: {grain: 0}, by: p1, seen_by: fool}
  - expect: memories(cook, p1) == 0 and memories(fool, p1) == 0
---
story: Spoiling one's own goal brings remorse and anger at oneself
world: castle.yaml
steps:
  - {set: {grain: 0}, by: cook}
  - expect: abs(anger(cook, cook) - 0.52) < 0.001 and abs(distress(cook) - 0.52) < 0.001 and opinion(cook, cook) == 0
  - expect: abs(remorse(cook) - 0.52) < 0.001
---
story: Winning one's own goal gratifies
world: castle.yaml
steps:
  - set: {grain: 40}
  - {set: {grain: 80}, by: cook}
  - expect: abs(gratification(cook) - 0.4) < 0.001 and abs(joy(cook) - 0.4) < 0.001 and gratitude(cook) == 0
---
story: Harm to a goal can be pardoned
world: castle.yaml
steps:
  - {set: {grain: 0}, by: p1}
  - pardon: p1
  - expect: opinion(cook, p1) == 0 and anger(cook, p1) == 0 and memories(cook, p1) == 1
---
story: Harm to a goal can be asked about and pardoned by the goal's name
world: castle.yaml
steps:
  - {set: {grain: 0}, by: p1}
  - expect: because(cook, p1, stores) < -0.5 and abs(because(cook, p1, stores) - opinion(cook, p1)) < 0.001
  - {pardon: p1, for: stores}
  - expect: opinion(cook, p1) == 0
---
story: Blame outlasts an apply
world: castle.yaml
steps:
  - {set: {grain: 0}, by: p1}
  - let: blame = opinion(cook, p1)
  - apply: {acts: {wave: {effect: 0.1}}}
  - expect: opinion(cook, p1) == blame and blame < -0.5
