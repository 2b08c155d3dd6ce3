story: Hearing of a kidnap again does not undo the release
world: street.yaml
steps:
  - {act: kidnap, by: p1, to: pip, id: k, seen_by: [a, b]}
  - {tell: k, by: a, to: m}
  - {act: release, by: p1, to: pip, seen_by: m}
  - wait: 30d
  - let: before = opinion(m, p1)
  - {tell: k, by: b, to: m}
  - expect: abs(opinion(m, p1) - before) < 0.01 and distress(m) < 0.05
---
story: A killing that is retold a year later is not mourned anew
world: street.yaml
steps:
  - {act: kill, by: p1, to: pip, id: k, seen_by: [a, b]}
  - {tell: k, by: a, to: m}
  - wait: 1y
  - {tell: k, by: b, to: m}
  - wait: 1d
  - expect: distress(m) < 0.05 and opinion(m, p1) < -0.5
---
story: Fresh word of an old stabbing excuses no new one
world: street.yaml
steps:
  - {act: stab, by: p1, to: p2, id: old, seen_by: a}
  - wait: 1y
  - {tell: old, by: a, to: g}
  - {act: stab, by: p2, to: p1, seen_by: g}
  - expect: opinion(g, p2) < -0.15
---
story: A hidden answer keeps its excuse when it comes to light
world: street.yaml
steps:
  - {act: stab, by: p1, to: p2, seen_by: a}
  - {act: stab, by: p2, to: p1, id: answer, hidden: true, seen_by: [a, g]}
  - wait: 1d
  - reveal: answer
  - expect: opinion(a, p2) > -0.05 and opinion(g, p2) < -0.2
---
story: A token of healing eases next to nothing
world: street.yaml
steps:
  - {act: stab, by: p1, to: pip, seen_by: m}
  - wait: 1d
  - let: before = distress(m)
  - {act: heal, by: p1, to: m}
  - {act: heal, by: p1, to: pip, intensity: 0.01, seen_by: m}
  - expect: before > 0.5 and distress(m) > 0.95 * before
---
story: A release ends the anguish of a kidnap that had its own cause
world: street.yaml
steps:
  - {act: kidnap, by: p1, to: pip, cause: ransom, seen_by: m}
  - wait: 1d
  - expect: distress(m) > 0.5
  - {act: release, by: hero, to: pip, seen_by: m}
  - expect: distress(m) is none
---
story: A later accident does not make a stabbing one
world: street.yaml
steps:
  - {act: stab, by: p1, to: m}
  - wait: 1d
  - let: before = anger_held(m, p1)
  - {act: stab, by: p1, to: m, accident: true, intensity: 0.01}
  - expect: before > 50 and anger_held(m, p1) >= before
---
story: A second and lesser loss does not shorten the first grief
world: street.yaml
steps:
  - {act: kill, by: p1, to: pip, seen_by: m}
  - wait: 20d
  - {act: kill, by: p1, to: pip, intensity: 0.5, seen_by: m}
  - wait: 8d
  - expect: distress(m) > 0.15
---
story: What was pardoned is no longer owed
world: street.yaml
steps:
  - {act: kidnap, by: p1, to: g, times: 3}
  - {pardon: p1}
  - {act: kidnap, by: p1, to: g}
  - {act: release, by: p1, to: g}
  - {act: kidnap, by: p1, to: a}
  - {act: release, by: p1, to: a}
  - expect: opinion(g, p1) > opinion(a, p1) - 0.05
