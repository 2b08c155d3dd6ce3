story: A day of frights does not push out a month's grief
world:
  acts:
    kill: {effect: -1, breaks: life, provokes: danger}
  characters: {widow: {opinions: {tom: 0.9}}, tom: {}}
steps:
  - {act: kill, by: p1, to: tom, seen_by: widow}
  - wait: 35d
  - let: before = distress(widow)
  - {act: kill, by: "raider{n}", to: "stranger{n}", seen_by: widow, times: 12, every: 1m}
  - wait: 2d
  - expect: before > 0.05 and distress(widow) > 0.7 * before
