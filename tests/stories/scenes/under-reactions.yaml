story: One of two kidnapped children is freed, and she still suffers for the other
world:
  include: standard_acts
  acts: {kidnap: {effect: -0.9, provokes: danger}, release: {effect: 0.9, undoes: [kidnap]}}
  characters: {m: {opinions: {pip: 0.95, tom: 0.95}}}
steps:
  - {act: kidnap, by: p1, to: [pip, tom], seen_by: m}
  - wait: 1h
  - {act: release, by: hero, to: tom, seen_by: m}
  - wait: 1d
  - expect: distress(m) > 0.3
---
story: Two dead children weigh more than one
world:
  include: standard_acts
  acts: {kill: {effect: -1, breaks: life, provokes: danger}}
  characters: {a: {opinions: {pip: 0.95}}, b: {opinions: {pip: 0.95, tom: 0.95}}}
steps:
  - {act: kill, by: p1, to: pip, seen_by: [a, b]}
  - {act: kill, by: p1, to: tom, seen_by: b}
  - wait: 7d
  - expect: pleasure(b) < pleasure(a) - 0.02
---
story: Killing a thief is not excused
world:
  include: standard_acts
  acts: {kill: {effect: -1, breaks: life, provokes: danger}, steal: {effect: -0.5, breaks: property}}
  characters: {m: {}}
steps:
  - {act: steal, by: v, to: x, seen_by: m, times: 4}
  - {act: kill, by: p1, to: v, seen_by: m}
  - expect: opinion(m,p1) < -0.2
---
story: A mother mourns a son killed in self-defence a fortnight on
world:
  include: standard_acts
  acts: {kill: {effect: -1, breaks: life, provokes: danger}, maim: {effect: -0.9, provokes: danger}}
  characters: {m: {opinions: {pip: 0.95}}}
steps:
  - {act: maim, by: pip, to: p1, seen_by: m}
  - {act: kill, by: p1, to: pip, seen_by: m}
  - wait: 14d
  - expect: distress(m) > 0.2
---
story: An accidental killing by a stranger is not forgiven for five gifts
world:
  include: standard_acts
  acts: {kill: {effect: -1, breaks: life, provokes: danger}, gift: {effect: 0.4}}
  characters: {m: {opinions: {pip: 0.95}}}
steps:
  - {act: kill, by: p1, to: pip, seen_by: m, accident: true}
  - {act: apologise, by: p1, to: m}
  - {act: gift, by: p1, to: m, times: 5, every: 1h}
  - expect: opinion(m,p1) < 0
---
story: A mother who is told of her son's murder grieves nearly like one who saw it
world:
  include: standard_acts
  acts: {kill: {effect: -1, breaks: life, provokes: danger}}
  characters: {m: {opinions: {pip: 0.95}}, w: {}, a: {opinions: {pip: 0.95}}}
steps:
  - {act: kill, by: p1, to: pip, seen_by: [w, a], id: k}
  - {tell: k, by: w, to: m}
  - wait: 14d
  - expect: distress(m) > 0.5 * distress(a)
---
story: A threat to kill her child makes its maker disliked and feared
world:
  characters: {m: {goals: {son: {want: pip.alive, importance: 1}}}}
  facts: {pip.alive: {value: true, irreversible: true}}
steps:
  - {may_set: {pip.alive: false}, likelihood: 0.9, by: p1, cause: r}
  - wait: 1h
  - expect: opinion(m,p1) < -0.1
  - expect: threat(m,p1) > 0.1
---
story: A sunny mother is still low the day after
world:
  include: standard_acts
  acts: {kill: {effect: -1, breaks: life, provokes: danger}}
  characters: {m: {opinions: {pip: 0.95}, personality: [0.5,0.5,0.8,0.8,-0.5]}}
steps:
  - {act: kill, by: p1, to: pip, seen_by: m}
  - wait: 1d
  - expect: pleasure(m) < 0
---
story: An aggressor is not excused by one who hears of the answer first
world:
  include: standard_acts
  acts: {beat: {effect: -0.7, provokes: danger}}
  characters: {m: {}, w: {}}
steps:
  - {act: beat, by: v, to: p1, seen_by: w, id: a}
  - wait: 5s
  - {act: beat, by: p1, to: v, seen_by: w, id: b}
  - {tell: b, by: w, to: m}
  - {tell: a, by: w, to: m}
  - expect: opinion(m,v) < -0.05
---
story: A witness to twenty murders never likes the murderer
world:
  include: standard_acts
  acts: {kill: {effect: -1, breaks: life, provokes: danger}, gift: {effect: 0.4}}
  characters: {m: {}}
steps:
  - {act: kill, by: p1, to: "v{n}", seen_by: m, times: 20}
  - {act: gift, by: p1, to: m, times: 150, every: 7d}
  - expect: opinion(m,p1) < 0
---
story: A secret murderer is guilty next day and recovers in a year
world:
  include: standard_acts
  acts: {kill: {effect: -1, breaks: life, provokes: danger}}
  characters: {m: {}}
steps:
  - {act: kill, by: m, to: v, hidden: true}
  - wait: 1d
  - expect: max(shame(m), remorse(m)) > 0.15
  - wait: 1y
  - expect: pleasure(m) > -0.05
---
story: An honest judge dislikes the man who bribes him
world:
  include: standard_acts
  acts: {bribe: {effect: 0.4, breaks: law}}
  characters: {m: {values: {law: 1}}, r: {values: {law: 0}}}
steps:
  - {act: bribe, by: p1, to: [m, r]}
  - expect: opinion(m,p1) < 0 and opinion(r,p1) > 0.05
---
story: Tags and effect kill alike for a mother
world:
  include: standard_acts
  acts: {tagkill: {target: [BadEvent, {BadActOther: 0.5}]}, effkill: {effect: -1}}
  characters: {a: {opinions: {pip: 0.95}}, b: {opinions: {pip: 0.95}}}
steps:
  - {act: tagkill, by: p1, to: pip, seen_by: a}
  - {act: effkill, by: p1, to: pip, seen_by: b}
  - wait: 3d
  - expect: abs(opinion(a,p1) - opinion(b,p1)) < 0.05 and abs(distress(a) - distress(b)) < 0.1 and abs(threat(a,p1) - threat(b,p1)) < 0.1
---
story: A mother who kills her child by accident is racked with guilt
world:
  include: standard_acts
  acts: {kill: {effect: -1, breaks: life, provokes: danger}}
  characters: {m: {opinions: {pip: 0.95}}}
steps:
  - {act: kill, by: m, to: pip, accident: true}
  - wait: 1d
  - expect: distress(m) > 0.3
  - expect: max(shame(m), remorse(m)) > 0.1
---
story: A threat that is sent every second counts once
world:
  facts: {pip.alive: {value: true, irreversible: true}}
  characters: {m: {goals: {son: {want: pip.alive, importance: 1}}}}
steps:
  - {may_set: {pip.alive: false}, likelihood: 0.5, by: p1}
  - let: first = opinion(m, p1)
  - {may_set: {pip.alive: false}, likelihood: 0.5, by: p1, times: 100, every: 1s}
  - expect: first < -0.1 and abs(opinion(m, p1) - first) < 0.001
---
story: She is not grateful for a gift from her child's killer
world:
  acts: {kill: {effect: -1}, gift: {effect: 0.4}}
  characters: {m: {opinions: {pip: 0.95}}}
steps:
  - {act: kill, by: p1, to: pip, seen_by: m}
  - wait: 1d
  - {act: gift, by: p1, to: m}
  - {act: gift, by: p2, to: m}
  - expect: gratitude(m, p1) < 0.1 and gratitude(m, p2) > 0.2
