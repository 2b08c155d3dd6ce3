# A stake is the effect times the care for its target, and a judgement the effect times a value.
story: The target has the whole stake, and judges by its own values
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: [ann, c1]}
  - expect:
      - abs(anger(ann, p1) - max(0.6, 0.6 * 0.8)) < 0.0005
      - distress(ann) == 0 and reproach(ann) == 0 and pity(ann) == 0
      - -opinion(c1, p1) is mid and opinion(ann, p1) < opinion(c1, p1) - 0.03
---
story: An act that names no value is judged at a half, and intensity scales the effect
world: ../../worlds/hamlet.yaml
steps:
  - {act: bump, by: p1, to: ann, intensity: 0.5, seen_by: c1}
  - {act: bump, by: p2, to: ann}
  - expect:
      - abs(anger(ann, p1) - 0.1) < 0.0005 and abs(reproach(c1, p1) - 0.1 * 0.5) < 0.0005
      - abs(opinion(ann, p1) / opinion(ann, p2) - 0.5) < 0.05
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
story: A witness's stake grows with its care for the target
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, seen_by: [friend, cousin, neighbour, c1]}
  - expect:
      - abs(anger(friend, p1) - max(0.6 * 0.8, 0.6 * 0.2)) < 0.0005
      - anger(friend) > anger(cousin) and anger(cousin) > anger(neighbour)
      - anger(neighbour) < reproach(neighbour, p1)
      - anger(c1) == 0 and distress(c1) == 0 and abs(reproach(c1, p1) - 0.6 * 0.5) < 0.0005
      - opinion(cousin, p1) < opinion(neighbour, p1) and opinion(neighbour, p1) < opinion(c1, p1)
      - opinion(c1, p1) < 0 and pity(c1) > 0 and pity(c1) < 0.1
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
  - {act: steal, by: p1, to: ann, seen_by: [c1, c2]}
  - expect: abs(pity(c1, ann) - 0.6 * opinion(c1, ann)) < 0.0005 and pity(c1, ann) > pity(c2, ann)
---
story: Harm to an enemy is excused, and then pleases
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, to: ann, seen_by: [c1, critic, foe, enemy]}
  - expect:
      - reproach(c1) > reproach(critic) and reproach(critic) > reproach(foe) and reproach(enemy) == 0
      - opinion(c1, p1) < opinion(critic, p1) and opinion(critic, p1) < 0
      - opinion(foe, p1) < opinion(enemy, p1) and opinion(enemy, p1) > 0.1
      - gloating(enemy, ann) is mid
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
      - shame(enemy) == 0 and remorse(enemy) == 0
      - abs(gloating(enemy, ann) - 0.6 * 0.9) < 0.0005
      - opinion(c1, c1) == 0
---
story: An accident is not judged, and costs its doer little
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: c1, to: ann, seen_by: [friend, c2], accident: true}
  - expect:
      - abs(distress(ann) - 0.6) < 0.0005
      - anger(ann) == 0 and reproach(c2) == 0 and shame(c1) == 0
      - opinion(ann, c1) > -0.1 and opinion(ann, c1) < opinion(friend, c1) and opinion(friend, c1) < 0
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
  - {act: steal, by: p2, to: ann, seen_by: c2}
  - {act: steal, by: p2, to: friend, seen_by: c2}
  - expect:
      - memories(ann, p1) == 1 and memories(friend, p1) == 1 and pity(friend) == 0
      - memories(c1, p1) == 2
      - abs(opinion(c1, p1) - opinion(c2, p2)) < 0.0005 and opinion(c1, p1) < -0.2
---
story: The one on whose behalf it is done is the actor
world: ../../worlds/hamlet.yaml
steps:
  - {act: steal, by: p1, on_behalf_of: p2, to: ann}
  - {act: steal, by: cutthroat, on_behalf_of: outlaws, to: c1}
  - {act: steal, by: p3, to: [ann, c1]}
  - expect:
      - opinion(ann, p1) == 0 and anger(ann, p1) == 0
      - abs(opinion(ann, p2) - opinion(ann, p3)) < 0.0005
      - abs(anger(ann, p2) - 0.6) < 0.0005
      - abs(opinion(c1, outlaws) - opinion(c1, p3)) < 0.0005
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
      - abs(anger(ann, p1) - 0.6) < 0.0005
      - abs(reproach(c1, p1) - 0.6 * 0.5) < 0.0005
      - memories(ann) == 1 and memories(ann, p1) == 1
      - opinion(c3, p1) == 0 and not knows(c3, theft)
  - {act: steal, by: p2, to: ann, seen_by: c1, id: open_theft}
  - {tell: open_theft, by: c1, to: c2}
  - expect:
      - abs(opinion(ann, p1) - opinion(ann, p2)) < 0.0005
      - abs(opinion(c2, p1) - opinion(c2, p2)) < 0.0005 and opinion(c2, p1) < 0
---
story: An act given as tags takes its stake and judgement from them
world: ../../worlds/hamlet.yaml
steps:
  - {act: taunt, by: p1, to: ann, seen_by: c1}
  - expect:
      - abs(usefulness(ann, p1) + 0.1974) < 0.0005 # tanh(-0.2)
      - abs(anger(ann, p1) - 0.6) < 0.0005 and abs(reproach(c1, p1) - 0.4) < 0.0005
      - opinion(ann, p1) < opinion(c1, p1) and opinion(c1, p1) < -0.05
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
