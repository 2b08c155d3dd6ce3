story: A kiss charms its target and no onlooker
world:
  include: standard_acts
  characters: {a: {}, b: {}, c: {}, w: {}}
steps:
  - {act: kiss, by: p, to: a, seen_by: [w]}
  - {act: flirt, by: p, to: b, seen_by: [c]}
  - expect:
      - love(w, p) is none and love(c, p) is none
      - attraction(w, p) == 0 and attraction(c, p) == 0 and opinion(w, p) == 0
      - attraction(a, p) > 0.05 and love(a, p) > 0.2
---
story: A kiss from someone who beat her offends
world:
  include: standard_acts
  characters: {a: {}}
steps:
  - {act: beat, by: p, to: a}
  - wait: 1d
  - let: before = opinion(a, p)
  - {act: kiss, by: p, to: a}
  - expect:
      - opinion(a, p) < before and attraction(a, p) < 0
      - love(a, p) is none and anger(a, p) > 0.1
---
story: Killing a dog is a lesser wrong than killing a man, except to its friend and its kind
world:
  include: standard_acts
  groups: {dogs: {kind: animal}}
  characters: {a: {}, w: {}, o: {ties: {rex: friend}}, rex: {groups: dogs}, fly: {groups: dogs}}
steps:
  - {act: kill, by: p, to: rex, seen_by: [w, o, fly]}
  - {act: kill, by: q, to: a, seen_by: [w]}
  - expect:
      - opinion(w, q) / 2 < opinion(w, p) and opinion(w, p) < -0.1
      - threat(w, p) < threat(w, q) / 2
      - opinion(o, p) < -0.5 and opinion(fly, p) < -0.4
---
story: A blow to a thing is less than one to an animal
world:
  include: standard_acts
  groups: {dogs: {kind: animal, members: [rex]}, carts: {kind: thing, members: [cart]}}
  characters: {w: {}}
steps:
  - {act: attack, by: p, to: cart, seen_by: [w]}
  - {act: attack, by: q, to: rex, seen_by: [w]}
  - expect:
      - opinion(w, q) < opinion(w, p) and opinion(w, p) < 0
---
story: A mother feels no gratitude when her child's killer consoles her
world:
  include: standard_acts
  characters: {a: {ties: {b: child}}, b: {}}
steps:
  - {act: murder, by: p, to: b, seen_by: [a]}
  - {act: console, by: p, to: a}
  - expect:
      - gratitude(a, p) < 0.05
