# Stake d = e x care, judgement w = e x value, and worth m = (d + w) / 2.
story: The target has the whole stake, and judges by its own values
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: [ann, c1]}
  - expect:
      - abs(anger(ann, p1) - max(0.6, 0.6 * 0.8)) < 0.0005
      - distress(ann) == 0 and reproach(ann) == 0 and pity(ann) == 0
      - abs(opinion(ann, p1) + (0.6 + 0.6 * 0.8) / 2) < 0.0005
      - abs(opinion(c1, p1) + (0.6 + 0.6 * 0.5) / 2) < 0.0005
---
story: An act that names no value is judged at a half, and intensity scales the effect
world: ../../worlds/hamlet.yaml
steps:
  - {act: bump, by: p1, to: ann, intensity: 0.5}
  - expect: abs(opinion(ann, p1) + (0.1 + 0.1 * 0.5) / 2) < 0.0005
---
story: Only the actor, the target and the witnesses perceive a deed
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: c1, to: ann, seen_by: [c2, guild, smith1], id: theft}
  - expect:
      - knows(c1, theft) and knows(ann, theft) and knows(c2, theft) and knows(smith3, theft)
      - not knows(friend, theft) and dominant(friend) is none and memories(friend) == 0
      - memories(smith1) == 1 and opinion(smith1, c1) == opinion(smith2, c1)
---
story: A witness has a stake from a care of one half upward
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, seen_by: [friend, cousin, neighbour, c1]}
  - expect:
      - abs(anger(friend, p1) - max(0.6 * 0.8, 0.6 * 0.2)) < 0.0005
      - abs(opinion(friend, p1) + (0.6 * 0.8 + 0.6 * 0.2) / 2) < 0.0005
      - abs(opinion(cousin, p1) + (0.6 * 0.5 + 0.6 * 0.5) / 2) < 0.0005
      - anger(neighbour) == 0 and distress(neighbour) == 0
      - abs(reproach(neighbour, p1) - 0.6 * 0.5) < 0.0005
      - abs(opinion(neighbour, p1) + 0.6 * 0.5 / 2) < 0.0005
      - opinion(c1, p1) == opinion(neighbour, p1) and pity(c1) == 0
---
story: All but the target feel for its fortunes, by how much they care
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, seen_by: [neighbour, foe]}
  - {act: gift, by: p2, to: ann, seen_by: [friend, critic]}
  - expect:
      - abs(pity(neighbour, ann) - 0.6 * 0.4) < 0.0005
      - abs(gloating(foe, ann) - 0.6 * 0.5) < 0.0005
      - abs(happy_for(friend, ann) - 0.4 * 0.8) < 0.0005
      - abs(resentment(critic, ann) - 0.4 * 0.25) < 0.0005
      - abs(gratitude(friend, p2) - max(0.4 * 0.8, 0.4 * 0.5)) < 0.0005
      - pity(ann) == 0 and happy_for(ann) == 0
---
story: Care is the present opinion of the target, and not only the authored one
world: ../../worlds/hamlet.yaml
steps:
  - {act: gift, by: ann, to: c1}
  - {act: steal, by: p1, to: ann, seen_by: c1}
  - expect: abs(pity(c1, ann) - 0.6 * (0.4 + 0.4 * 0.5) / 2) < 0.0005
---
story: Harm to an enemy is excused, and then admired
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, seen_by: [critic, foe, enemy]}
  - expect:
      - abs(reproach(critic, p1) - 0.6 * 0.5 * (1 - 2 * 0.25)) < 0.0005
      - reproach(foe) == 0 and admiration(foe) == 0 and opinion(foe, p1) == 0
      - abs(admiration(enemy, p1) + 0.6 * 0.5 * (1 - 2 * 0.9)) < 0.0005
      - abs(opinion(enemy, p1) + 0.6 * 0.5 * (1 - 2 * 0.9) / 2) < 0.0005
---
story: The actor is proud or ashamed, and thinks no differently of itself
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: c1, to: ann}
  - {act: gift, by: c2, to: ann}
  - {act: steal, by: friend, to: ann}
  - {act: steal, by: enemy, to: ann}
  - expect:
      - abs(shame(c1) - 0.6 * 0.5) < 0.0005
      - abs(pride(c2) - 0.4 * 0.5) < 0.0005
      - abs(remorse(friend) - max(0.6 * 0.8, 0.6 * 0.2)) < 0.0005
      - abs(pride(enemy) + 0.6 * 0.5 * (1 - 2 * 0.9)) < 0.0005
      - abs(gloating(enemy, ann) - 0.6 * 0.9) < 0.0005
      - opinion(c1, c1) == 0
---
story: An accident is not judged, and is worth an eighth of its stake
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: c1, to: ann, seen_by: [friend, c2], accident: true}
  - expect:
      - abs(distress(ann) - 0.6) < 0.0005
      - anger(ann) == 0 and reproach(c2) == 0 and shame(c1) == 0
      - abs(opinion(ann, c1) + 0.6 / 8) < 0.0005
      - abs(opinion(friend, c1) + 0.6 * 0.8 / 8) < 0.0005
      - opinion(c2, c1) == 0 and memories(c2) == 1
---
story: A deed done to oneself is not judged, and moves no opinion
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: ann, to: ann, seen_by: [friend, c1]}
  - expect:
      - abs(distress(ann) - 0.6) < 0.0005
      - shame(ann) == 0 and remorse(ann) == 0 and reproach(c1) == 0 and anger(friend) == 0
      - abs(opinion(friend, ann) - 0.8) < 0.0005
      - opinion(c1, ann) == 0 and opinion(ann, ann) == 0
---
story: Several targets make one deed each, and do not witness each other's
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: [ann, friend], seen_by: [c1, friend]}
  - expect:
      - memories(ann) == 1 and memories(friend) == 1 and pity(friend) == 0
      - memories(c1, p1) == 2
      - abs(opinion(c1, p1) + 0.2514) < 0.0005 # tanh(atanh(-0.15) * (1 + 0.7))
---
story: The one on whose behalf it is done is the actor
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, on_behalf_of: p2, to: ann}
  - {act: steal, by: cutthroat, on_behalf_of: outlaws, to: c1}
  - expect:
      - opinion(ann, p1) == 0 and anger(ann, p1) == 0
      - abs(opinion(ann, p2) + (0.6 + 0.6 * 0.8) / 2) < 0.0005
      - abs(anger(ann, p2) - 0.6) < 0.0005
      - abs(opinion(c1, outlaws) + (0.6 + 0.6 * 0.5) / 2) < 0.0005
---
story: A hidden actor is judged by those who know of the deed once it is revealed
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, seen_by: c1, hidden: true, id: theft}
  - {tell: theft, by: c1, to: c2}
  - expect:
      - abs(distress(ann) - 0.6) < 0.0005
      - reproach(c1) == 0 and opinion(c1, p1) == 0 and opinion(c2, p1) == 0
      - knows(c2, theft) and memories(ann, p1) == 0
  - restart
  - reveal: theft
  - reveal: theft
  - expect:
      - abs(opinion(ann, p1) + (0.6 + 0.6 * 0.8) / 2) < 0.0005
      - abs(anger(ann, p1) - 0.6) < 0.0005
      - abs(reproach(c1, p1) - 0.6 * 0.5) < 0.0005
      - abs(opinion(c2, p1) + 0.65 * 0.6 * 0.5 / 2) < 0.0005
      - memories(ann) == 1 and memories(ann, p1) == 1
      - opinion(c3, p1) == 0 and not knows(c3, theft)
---
story: An act given as tags takes its stake and judgement from them
world: ../../worlds/hamlet.yaml
steps:
  - {act: taunt, by: p1, to: ann, seen_by: c1}
  - expect:
      - abs(opinion(ann, p1) + (0.2 + 0.6) / 2) < 0.0005
      - abs(opinion(c1, p1) + 0.4 / 2) < 0.0005
---
story: What the world lacks is refused, and changes nothing
world: ../../worlds/hamlet.yaml
steps:
  - {refused: {act: stael, by: p1, to: ann}, because: did you mean "steal"}
  - {refused: {act: steal, by: p1, to: ann, intensity: 2}, because: intensity}
  - {refused: {tell: rumour, by: ann, to: c1}, because: rumour}
  - {refused: {reveal: rumour}, because: rumour}
  - {refused: {retract: rumour}, because: rumour}
  - {refused: {pardon: p1, for: stael}, because: stael}
  - {refused: {join: gild, who: ann}, because: did you mean "guild"}
  - {refused: {apply: {characters: {ann: {values: {proprety: 1}}}}}, because: proprety}
  - {refused: {apply: {outputs: {a: "b(self, other)", b: "a(self, other)"}}}}
  - expect: memories(ann) == 0 and dominant(ann) is none
