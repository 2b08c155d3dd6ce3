# An opinion is the tanh of its evidence. So where evidence adds, opinions a and b join as
# (a + b) / (1 + ab), and where it halves, a is what is left of 2a / (1 + aa).
story: Evidence adds up, and its parts sum to the opinion
world: ../../worlds/hamlet.yaml
steps:
  - {act: sneer, by: p1, to: ann}
  - {act: gift, by: p2, to: ann}
  - let:
      - a = opinion(ann, p1)
      - b = opinion(ann, p2)
  - {act: gift, by: p1, to: ann}
  - expect:
      - abs(opinion(ann, p1) - (a + b) / (1 + a * b)) < 0.0005
      - because(ann, p1, gift) > 0.1 and because(ann, p1, sneer) < -because(ann, p1, gift)
      - abs(because(ann, p1, gift) + because(ann, p1, sneer) - opinion(ann, p1)) < 0.00001
      - because(ann, p1, bump) == 0
---
story: A deed adds to where the opinion started, and only the deed fades
world: ../../worlds/hamlet.yaml
steps:
  - {act: sneer, by: ann, to: [friend, c1]}
  - times: 2
    steps:
      - let: a = opinion(c1, ann)
      - expect: abs(opinion(friend, ann) - (0.8 + a) / (1 + 0.8 * a)) < 0.0005 and a < -0.05
      - wait: 1h
  - wait: 1y
  - expect: abs(opinion(friend, ann) - 0.8) < 0.0005
---
story: A memory halves in the time that its act gives, across a crash too
world: ../../worlds/hamlet.yaml
steps:
  - {act: sneer, by: p1, to: ann}
  - let: fresh = opinion(ann, p1)
  - {wait: 10m, times: 3}
  - crash
  - wait: 30m
  - let: a = opinion(ann, p1)
  - wait: 1h
  - let: b = opinion(ann, p1)
  - expect: fresh < -0.1 and abs(2 * a / (1 + a * a) - fresh) + abs(2 * b / (1 + b * b) - a) < 0.0005
---
story: Where its act does not say, a bump is forgotten in weeks and a theft in a year or so
world: ../../worlds/hamlet.yaml
steps:
  - {act: bump, by: p1, to: ann}
  - {act: steal, by: p2, to: ann}
  - wait: 14d
  - expect: opinion(ann, p1) > -0.02 and opinion(ann, p2) < -0.3
  - wait: 1y
  - expect: opinion(ann, p2) is none
---
story: No start is so high that deeds cannot move it
world:
  characters: {ann: {values: {life: 1}, opinions: {idol: 1}}}
  acts: {kill: {effect: -1, breaks: life}}
steps:
  - expect: abs(opinion(ann, idol) - 0.99) < 0.0005
  - {act: kill, by: p1, to: ann}
  - {act: kill, by: idol, to: ann}
  - expect: opinion(ann, p1) < -0.9 and opinion(ann, idol) < 0 and opinion(ann, idol) > opinion(ann, p1)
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
  - let: a = opinion(smith1, p1)
  - {join: outlaws, who: p1}
  - {join: guild, who: c1}
  - expect:
      - abs(opinion(smith1, p1) - (a - 0.8) / (1 - 0.8 * a)) < 0.0005
      - abs(opinion(c1, p1) + 0.8) < 0.0005
  - {leave: guild, who: c1}
  - expect: opinion(c1, p1) == 0
  - {leave: outlaws, who: p1}
  - expect: opinion(smith1, p1) == a and a > 0.1
---
story: Kindnesses level off, and wrongs add up unless their act gives `repeats`
world: ../../worlds/hamlet.yaml
steps:
  - {act: bump, by: p1, to: ann, times: 10}
  - {act: sneer, by: p2, to: ann, times: 10}
  - {act: gift, by: p3, to: ann, times: 20}
  - let:
      - bumps = opinion(ann, p1)
      - sneers = opinion(ann, p2)
      - gifts = opinion(ann, p3)
  - {act: bump, by: p1, to: ann, times: 90}
  - {act: sneer, by: p2, to: ann, times: 90}
  - {act: gift, by: p3, to: ann, times: 1000}
  - {act: sneer, by: p4, to: ann}
  - let: a = opinion(ann, p4)
  - expect:
      - opinion(ann, p1) < bumps - 0.2
      - abs(opinion(ann, p2) - sneers) < 0.001 and abs(sneers - 2 * a / (1 + a * a)) < 0.001 # 1 + 0.5 + 0.25...
      - abs(opinion(ann, p3) - gifts) < 0.001 and abs(gifts - 0.31) < 0.01
---
story: The order of repeats matters little, and one against a stranger counts too
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, intensity: 0.5}
  - {act: steal, by: p1, to: ann}
  - {act: steal, by: p2, to: ann}
  - let: one = opinion(ann, p2)
  - {act: steal, by: p2, to: ann, intensity: 0.5}
  - {act: steal, by: p3, to: traveller, seen_by: ann}
  - {act: steal, by: p3, to: ann}
  - expect:
      - abs(opinion(ann, p1) - opinion(ann, p2)) < 0.05
      - max(opinion(ann, p1), opinion(ann, p2)) < one - 0.1 and opinion(ann, p3) < one - 0.05
---
story: Repeats weigh the same whether or not they merge into one memory
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann}
  - {act: steal, by: p1, to: ann, intensity: 0.1}
  - {act: steal, by: p1, to: ann, intensity: 0.5}
  - {act: steal, by: p2, to: ann, id: purse}
  - {act: steal, by: p2, to: ann, intensity: 0.1, id: button}
  - {act: steal, by: p2, to: ann, intensity: 0.5, id: hen}
  - expect:
      - memories(ann, p1) == 1 and memories(ann, p2) == 3
      - abs(opinion(ann, p1) - opinion(ann, p2)) < 0.0005 and opinion(ann, p1) < -0.5
---
story: Repeats fade each from its own time, whether or not they merge
world: ../../worlds/hamlet.yaml
steps:
  - times: 3
    every: 1h
    steps:
      - {act: sneer, by: p1, to: ann}
      - {act: sneer, by: p2, to: ann, id: "jibe{n}"}
  - {act: sneer, by: p3, to: ann}
  - expect:
      - abs(opinion(ann, p1) - opinion(ann, p2)) < 0.0005
      - opinion(ann, p3) < opinion(ann, p1) and opinion(ann, p1) < opinion(ann, p3) / 2
---
story: What one player did never moves the opinion of another
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann}
  - let: thief = opinion(ann, p1)
  - {act: steal, by: "thief{n}", to: ann, times: 600}
  - expect:
      - abs(opinion(ann, p1) - thief) < 0.0005 and thief < -0.3
      - abs(opinion(ann, thief300) - thief) < 0.0005
      - abs(opinion(ann, thief600) - thief) < 0.0005
---
story: Usefulness sums the faded stakes
world: ../../worlds/hamlet.yaml
steps:
  - {act: gift, by: p1, to: ann, seen_by: [friend, c1], times: 2}
  - {act: steal, by: p1, to: ann, seen_by: [friend, c1]}
  - {act: sneer, by: p2, to: ann}
  - expect:
      - abs(usefulness(ann, p1) - 0.1974) < 0.0005 # tanh(0.4 + 0.4 - 0.6)
      - abs(usefulness(friend, p1) - 0.1586) < 0.0005 # tanh(0.8 * (0.4 + 0.4 - 0.6))
      - usefulness(c1, p1) == 0
  - wait: 1h
  - expect: abs(usefulness(ann, p2) + 0.1974) < 0.0005 # tanh(-0.4 / 2)
---
story: Threat comes from violence that is suffered, seen or heard of, and not from theft
world: ../../worlds/hamlet.yaml
steps:
  - apply: {acts: {beat: {effect: -0.6, provokes: danger}}}
  - {act: steal, by: p1, to: ann, seen_by: c1}
  - {act: beat, by: p2, to: ann, seen_by: c1, id: beating}
  - {tell: beating, by: c1, to: c2}
  - let: fresh = threat(ann, p2)
  - expect:
      - threat(ann, p1) == 0 and threat(c1, p1) == 0
      - fresh > threat(c1, p2) and threat(c1, p2) > threat(c2, p2) and threat(c2, p2) > 0
  - wait: 90d
  - expect: threat(ann, p2) < fresh / 2
---
story: Outputs follow the opinion, may use each other, and may be constants
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann}
  - expect:
      - abs(price(ann, p1) - (1 - 0.3 * opinion(ann, p1))) < 0.0005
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
