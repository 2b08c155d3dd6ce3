story: One taunt in the schoolyard spoils nobody's afternoon, whatever their nerves
for_any: {nerves: [-0.9, 0.9]}
world:
  include: standard_acts
  characters: {pupil: {personality: {neuroticism: $nerves}}}
steps:
  - let: usual = pleasure(pupil)
  - {act: mock, by: classmate, to: pupil}
  - expect: opinion(pupil, classmate) < 0 and opinion(pupil, classmate) > -0.45
  - wait: 3h
  - expect:
      - abs(pleasure(pupil) - usual) < 0.05 and dominant(pupil) is none
      - condition(pupil) is well and grudge(pupil, classmate) is none
---
story: Old shipmates stay friends through one sharp quarrel
world:
  include: standard_acts
  characters: {carpenter: {opinions: {sailmaker: 0.8}}, sailmaker: {opinions: {carpenter: 0.8}}}
steps:
  - {act: criticise, by: carpenter, to: sailmaker}
  - wait: 10s
  - {act: insult, by: sailmaker, to: carpenter}
  - expect: opinion(carpenter, sailmaker) > 0.3 and opinion(sailmaker, carpenter) > 0.3
  - wait: 1h
  - {act: apologise, by: sailmaker, to: carpenter}
  - wait: 21d
  - expect: opinion(carpenter, sailmaker) > 0.65 and opinion(sailmaker, carpenter) > 0.65
---
story: A month with a moaning bunkmate is no reason for fear
world:
  include: standard_acts
  characters: {technician: {personality: {neuroticism: 0.7}}}
steps:
  - times: 30
    every: 1d
    steps:
      - {act: complain, by: bunkmate, to: technician}
      - {act: boast, by: bunkmate, to: technician}
      - {act: refuse, by: bunkmate, to: technician}
  - {meet: bunkmate, to: technician}
  - expect:
      - opinion(technician, bunkmate) < 0
      - threat(technician, bunkmate) < 0.1 and fear(technician) < 0.1
      - condition(technician) is well
---
story: Forty stolen apples are not a killing, and a boy who then saves her life is liked
world:
  acts: {scrump: {effect: -0.1, breaks: property}, drag_from_fire: {effect: 1, upholds: life}}
  characters: {orchardist: {}}
steps:
  - {act: scrump, by: urchin, to: orchardist, times: 40, every: 1d}
  - expect: opinion(orchardist, urchin) < -0.03
  - expect: distress(orchardist) is none and pleasure(orchardist) > -0.1 and threat(orchardist, urchin) < 0.15
  - wait: 7d
  - {act: drag_from_fire, by: urchin, to: orchardist}
  - expect: opinion(orchardist, urchin) > 0.1
---
story: A bump with an ore cart is forgotten by the end of the shift
world:
  acts: {bump: {effect: -0.2, provokes: danger}}
  characters: {trammer: {}, aunt: {opinions: {trammer: 0.9}}}
steps:
  - {act: bump, by: putter, to: trammer, seen_by: aunt, accident: true}
  - expect: opinion(trammer, putter) > -0.12 and opinion(aunt, putter) > -0.12 and anger(trammer, putter) < 0.15
  - wait: 6h
  - {meet: putter, to: [trammer, aunt]}
  - expect:
      - fear(trammer) < 0.1 and fear(aunt) < 0.1 and temper(trammer, putter) is calm
      - abs(pleasure(trammer)) < 0.05 and abs(pleasure(aunt)) < 0.05
---
story: Nobody mourns a lost chess set, or lies awake over a doubtful pudding
world:
  facts: {chess.whole: {value: true, irreversible: true}, galley.pudding: true}
  characters:
    navigator: {goals: {pastime: {want: chess.whole, importance: 0.1}, dessert: {want: galley.pudding, importance: 0.15}}}
steps:
  - set: {chess.whole: false}
  - {may_set: {galley.pudding: false}, likelihood: 0.6}
  - expect: distress(navigator) < 0.3 and fear(navigator) < 0.2
  - wait: 4h
  - expect: distress(navigator) is none and fear(navigator) is none and pleasure(navigator) > -0.05
---
story: Second-hand word of a stranger's rudeness to a stranger hardly matters
world:
  include: standard_acts
  characters: {porter: {}, matron: {}}
steps:
  - {act: insult, by: coachman, to: tinker, seen_by: porter, id: words}
  - {tell: words, by: porter, to: matron, times: 5, every: 1m}
  - expect: opinion(matron, coachman) > -0.15 and opinion(matron, coachman) <= 0
  - wait: 1h
  - {meet: coachman, to: matron}
  - expect: fear(matron) is none and anger(matron, coachman) < 0.1 and abs(pleasure(matron)) < 0.05
---
story: A graze from a deadly weapon is only a graze
world:
  acts: {cutting_torch: {effect: -1, provokes: danger}, cover_shift: {effect: 0.5}}
  characters: {fitter: {}}
steps:
  - {act: cutting_torch, by: apprentice, to: fitter, intensity: 0.04}
  - expect: opinion(fitter, apprentice) < 0 and opinion(fitter, apprentice) > -0.3
  - wait: 4h
  - expect: pleasure(fitter) > -0.08 and fear(fitter) < 0.1
  - {act: cover_shift, by: apprentice, to: fitter, times: 4, every: 1d}
  - expect: opinion(fitter, apprentice) > 0.05
