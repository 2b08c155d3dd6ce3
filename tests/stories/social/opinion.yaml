# A theft from ann is worth -0.54 to her, a gift 0.3, a sneer -0.3 and a bump -0.15.
story: Evidence adds up, and its parts sum to the opinion
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann}
  - {act: gift, by: p1, to: ann}
  - expect:
      - abs(opinion(ann, p1) + 0.2864) < 0.0005 # tanh(atanh(-0.54) + atanh(0.3))
      - abs(because(ann, p1, gift) / because(ann, p1, steal) + 0.5123) < 0.0005 # atanh(0.3) / atanh(-0.54)
      - abs(because(ann, p1, gift) + because(ann, p1, steal) - opinion(ann, p1)) < 0.00001
      - because(ann, p1, bump) == 0
---
story: A deed adds to where the opinion started, and only the deed fades
world: ../../worlds/hamlet.yaml
steps:
  - {act: sneer, by: ann, to: friend}
  - expect: abs(opinion(friend, ann) - 0.6579) < 0.0005 # tanh(atanh(0.8) + atanh(-0.3))
  - wait: 1h
  - expect: abs(opinion(friend, ann) - 0.7370) < 0.0005 # tanh(atanh(0.8) + atanh(-0.3) / 2)
  - wait: 1y
  - expect: abs(opinion(friend, ann) - 0.8) < 0.0005
---
story: A memory halves in a week unless its act says otherwise, across a crash too
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann}
  - {wait: 1d, times: 3}
  - crash
  - wait: 4d
  - expect: abs(opinion(ann, p1) + 0.2932) < 0.0005 # tanh(atanh(-0.54) / 2)
  - wait: 7d
  - expect: abs(opinion(ann, p1) + 0.1499) < 0.0005 # tanh(atanh(-0.54) / 4)
---
story: No start and no deed counts for more than 0.99
world:
  characters: {ann: {values: {life: 1}, opinions: {idol: 1}}}
  acts: {kill: {effect: -1, breaks: life}}
steps:
  - {act: kill, by: p1, to: ann}
  - {act: kill, by: idol, to: ann}
  - expect:
      - abs(opinion(ann, p1) + 0.99) < 0.0005
      - abs(opinion(ann, idol)) < 0.0005
---
story: An opinion starts from the name, else its groups, else what one's own groups think
world:
  groups:
    guild: {opinions: {outlaws: -0.8, king: 0.6}}
    outlaws: {members: [robin, john]}
  characters:
    plain: {groups: [guild]}
    soft: {groups: [guild], opinions: {outlaws: -0.2}}
    fond: {groups: [guild], opinions: {outlaws: -0.2, robin: 0.7}}
steps:
  - expect:
      - abs(opinion(fond, robin) - 0.7) < 0.0005
      - abs(opinion(fond, john) + 0.2) < 0.0005
      - abs(opinion(soft, robin) + 0.2) < 0.0005
      - abs(opinion(plain, robin) + 0.8) < 0.0005
      - abs(opinion(plain, king) - 0.6) < 0.0005
      - opinion(plain, p1) == 0
---
story: Joining and leaving a group moves the start at once, on either side
world: ../../worlds/hamlet.yaml
steps:
  - {act: gift, by: p1, to: smith1}
  - {join: outlaws, who: p1}
  - {join: guild, who: c1}
  - expect:
      - abs(opinion(smith1, p1) + 0.6579) < 0.0005 # tanh(atanh(-0.8) + atanh(0.3))
      - abs(opinion(c1, p1) + 0.8) < 0.0005
  - {leave: guild, who: c1}
  - expect: opinion(c1, p1) == 0
  - {leave: outlaws, who: p1}
  - expect: abs(opinion(smith1, p1) - 0.3) < 0.0005
---
story: Each repeat counts for a share of the one before
world: ../../worlds/hamlet.yaml
steps:
  - {act: bump, by: p1, to: ann, times: 3}
  - {act: sneer, by: p2, to: ann, times: 3}
  - {act: gift, by: p3, to: ann, times: 1000}
  - expect:
      - abs(opinion(ann, p1) + 0.3194) < 0.0005 # tanh(atanh(-0.15) * (1 + 0.7 + 0.49))
      - abs(opinion(ann, p2) + 0.4942) < 0.0005 # tanh(atanh(-0.3) * (1 + 0.5 + 0.25))
      - abs(opinion(ann, p3) - 0.7746) < 0.0005 # tanh(atanh(0.3) / (1 - 0.7))
---
story: The weightiest of the repeats counts in full, whenever it came and whoever the target was
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, intensity: 0.5}
  - {act: steal, by: p1, to: ann}
  - {act: steal, by: p2, to: ann}
  - {act: steal, by: p2, to: ann, intensity: 0.5}
  - {act: steal, by: p3, to: traveller, seen_by: ann}
  - {act: steal, by: p3, to: ann}
  - expect:
      - abs(opinion(ann, p1) + 0.6629) < 0.0005 # tanh(atanh(-0.54) + 0.7 * atanh(-0.27))
      - abs(opinion(ann, p2) + 0.6629) < 0.0005 # tanh(atanh(-0.54) + 0.7 * atanh(-0.27))
      - abs(opinion(ann, p3) + 0.6501) < 0.0005 # tanh(atanh(-0.54) + 0.7 * atanh(-0.24))
---
story: Repeats are ranked by weight even where they merge into one memory
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann}
  - {act: steal, by: p1, to: ann, intensity: 0.1}
  - {act: steal, by: p1, to: ann, intensity: 0.5}
  - expect: abs(opinion(ann, p1) + 0.6775) < 0.0005 # tanh(atanh(-0.54) + 0.7 * atanh(-0.27) + 0.49 * atanh(-0.054))
---
story: Repeats fade each from its own time
world: ../../worlds/hamlet.yaml
steps:
  - {act: sneer, by: p1, to: ann, times: 3, every: 1h}
  - {act: sneer, by: p2, to: ann, id: "jibe{n}", times: 3, every: 1h}
  - expect:
      - abs(opinion(ann, p1) + 0.0254) < 0.0005 # tanh(atanh(-0.3) * (1 / 16 + 0.5 / 32 + 0.25 / 64))
      - abs(opinion(ann, p2) + 0.2004) < 0.0005 # tanh(atanh(-0.3) * (1 / 2 + 0.5 / 4 + 0.25 / 8))
---
story: What one player did never moves the opinion of another
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann}
  - {act: steal, by: "thief{n}", to: ann, times: 600}
  - expect:
      - abs(opinion(ann, p1) + 0.54) < 0.0005
      - abs(opinion(ann, thief300) + 0.54) < 0.0005
      - abs(opinion(ann, thief600) + 0.54) < 0.0005
---
story: Usefulness sums the faded stakes, and threat the harm received or seen
world: ../../worlds/hamlet.yaml
steps:
  - {act: gift, by: p1, to: ann, seen_by: [friend, c1], times: 2}
  - {act: steal, by: p1, to: ann, seen_by: [friend, c1], id: theft}
  - {tell: theft, by: c1, to: c2}
  - expect:
      - abs(usefulness(ann, p1) - 0.1974) < 0.0005 # tanh(0.4 + 0.4 - 0.6)
      - abs(usefulness(friend, p1) - 0.1586) < 0.0005 # tanh(0.8 * (0.4 + 0.4 - 0.6))
      - usefulness(c1, p1) == 0 and threat(c2, p1) == 0 and threat(ann, p2) == 0
      - abs(threat(ann, p1) - 0.5370) < 0.0005 # tanh(0.6)
      - abs(threat(c1, p1) - 0.5370) < 0.0005 # tanh(0.6)
  - wait: 7d
  - expect:
      - abs(usefulness(ann, p1) - 0.0997) < 0.0005 # tanh(0.2 / 2)
      - abs(threat(ann, p1) - 0.2913) < 0.0005 # tanh(0.6 / 2)
---
story: Outputs follow the opinion, may use each other, and may be constants
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann}
  - expect:
      - abs(price(ann, p1) - (1 + 0.3 * 0.54)) < 0.0005
      - dear(ann, p1) and not dear(ann, p2)
      - toll(ann, p1) == 5 and open(ann, p1)
---
story: A dislike is in no band, and `none` is near 0 on either side
world: ../../worlds/hamlet.yaml
steps:
  - expect:
      - opinion(enemy, ann) is not none and opinion(enemy, ann) is not high
      - -opinion(enemy, ann) is high
      - -0.04 is none and 0.04 is none and -0.05 is not none and -0.05 is not low
