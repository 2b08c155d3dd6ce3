story: A friend's visit eases grief by a share of how well she is liked
world: valley.yaml
steps:
  - set: {pip.alive: false}
  - wait: 1d
  - {act: visit, by: nan, to: mother}
  - expect: abs(distress(mother) / distress(father) - (1 - 0.08 * 0.8)) < 0.001
---
story: A day of visits helps hardly more than one
world: valley.yaml
steps:
  - set: {pip.alive: false}
  - {times: 24, steps: [{wait: 1h}, {act: visit, by: nan, to: mother}]}
  - {act: visit, by: nan, to: father}
  - expect: abs(distress(mother) - distress(father)) < 0.01 and distress(mother) is high
---
story: A stranger, a rival and a kindness to someone else bring no comfort
world: valley.yaml
steps:
  - set: {pip.alive: false}
  - wait: 1d
  - {act: visit, by: p1, to: mother}
  - {act: visit, by: rival, to: mother}
  - {act: visit, by: nan, to: ann, seen_by: mother}
  - expect: distress(mother) == distress(father)
---
story: Whoever caused a grief cannot comfort it, however well he is liked
world: valley.yaml
steps:
  - {act: kidnap, by: nan, to: [ann, bob], accident: true}
  - wait: 1d
  - {act: visit, by: nan, to: ann}
  - expect: opinion(ann, nan) > 0.5 and distress(ann) == distress(bob) and distress(ann) is mid
