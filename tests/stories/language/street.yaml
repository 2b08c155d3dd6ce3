story: Everyone trades with a stranger
world: ../../../clients/examples/street/street.yaml
steps:
  - expect:
      - choice(pip, encounter, p1) is trade and choice(captain, encounter, p1) is trade
      - choice(smith, encounter, p1) is trade and choice(grocer, encounter, p1) is trade
---
story: An assaulted child flees, the captain and the father fight, and the grocer calls the guard
world: ../../../clients/examples/street/street.yaml
steps:
  - {act: assault, by: p1, to: pip, seen_by: [captain, smith, grocer]}
  - times: 2
    every: 1h
    steps:
      - expect:
          - choice(pip, encounter, p1) is flee
          - choice(captain, encounter, p1) is fight
          - choice(smith, encounter, p1) is fight
          - choice(grocer, encounter, p1) is call_guard
          - choice(pip, encounter, p2) is trade
---
story: A robbed grocer calls the guard, but not when the captain is dead
world: ../../../clients/examples/street/street.yaml
steps:
  - {act: theft, by: p1, to: grocer}
  - expect: choice(grocer, encounter, p1) is call_guard
  - {die: captain}
  - expect: choice(grocer, encounter, p1) is not call_guard
