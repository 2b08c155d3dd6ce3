story: Whoever harms a goal is blamed as for a deed, and the distress stays
world: castle.yaml
steps:
  - {set: {grain: 0}, by: p1}
  - expect:
      - abs(distress(cook) - 0.52) < 0.001 and abs(anger(cook, p1) - 0.52) < 0.001
      - abs(opinion(cook, p1) + 0.39) < 0.001 # (0.52 + 0.26) / 2
      - memories(cook, p1) == 1 and memories(fool, p1) == 0
  - crash
  - wait: 7d
  - expect: abs(opinion(cook, p1) + 0.203) < 0.001 # tanh(atanh(0.39) / 2)
---
story: Whoever helps a goal is thanked, and the joy stays
world: castle.yaml
steps:
  - set: {grain: 0}
  - {set: {grain: 100}, by: p1}
  - expect:
      - abs(joy(cook) - 0.52) < 0.001 and abs(gratitude(cook, p1) - 0.52) < 0.001
      - abs(opinion(cook, p1) - 0.39) < 0.001
---
story: Nobody blames what they did not see, or what cost them nothing
world: castle.yaml
steps:
  - {set: {grain: 90}, by: p1}
  - {set: {grain: 0}, by: p1, seen_by: fool}
  - expect: memories(cook, p1) == 0 and memories(fool, p1) == 0
---
story: Spoiling one's own goal brings anger at oneself
world: castle.yaml
steps:
  - {set: {grain: 0}, by: cook}
  - expect: abs(anger(cook, cook) - 0.52) < 0.001 and abs(distress(cook) - 0.52) < 0.001 and opinion(cook, cook) == 0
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
  - expect: abs(because(cook, p1, stores) + 0.39) < 0.001
  - {pardon: p1, for: stores}
  - expect: opinion(cook, p1) == 0
---
story: Blame outlasts an apply
world: castle.yaml
steps:
  - {set: {grain: 0}, by: p1}
  - apply: {acts: {wave: {effect: 0.1}}}
  - expect: abs(opinion(cook, p1) + 0.39) < 0.001
