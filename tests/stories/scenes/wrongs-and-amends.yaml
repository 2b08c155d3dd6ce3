story: A season of pay and pleasant words does not win back the miner whose hand the foreman crushed
for_any: {nature: [-0.9, 0.9]}
world:
  include: standard_acts
  acts:
    crush_hand: {effect: -0.92, provokes: danger}
    pay_bonus: {effect: 0.5}
    mend_roof: {effect: 0.7}
  characters: {hewer: {personality: {agreeableness: $nature}}}
steps:
  - {act: crush_hand, by: foreman, to: hewer}
  - times: 12
    every: 7d
    steps:
      - {act: apologise, by: foreman, to: hewer}
      - {act: pay_bonus, by: foreman, to: hewer}
      - {act: mend_roof, by: foreman, to: hewer}
      - {act: praise, by: foreman, to: hewer}
      - expect: opinion(hewer, foreman) < 0
---
story: A crowd of passengers and the mate's own small courtesies do not push a drowning out of mind
world:
  include: standard_acts
  acts: {drown: {effect: -1, breaks: life}, tip: {effect: 0.2}}
  characters: {bosun: {opinions: {davy: 0.95}}}
steps:
  - {act: drown, by: mate, to: davy, seen_by: bosun, id: overboard}
  - {act: tip, by: "passenger{n}", to: bosun, times: 300, every: 10m}
  - {act: tip, by: mate, to: bosun, id: "coin{n}", times: 20, every: 1h}
  - restart
  - wait: 90d
  - expect: knows(bosun, overboard) and opinion(bosun, mate) < -0.2
---
story: The helpful lodger turns out to have poisoned her husband
world:
  acts: {poison: {effect: -1, breaks: life}, plough: {effect: 0.6}}
  characters: {farmer: {opinions: {osric: 1}, values: {life: 0.8}}}
steps:
  - {act: poison, by: lodger, to: osric, seen_by: farmer, hidden: true, id: broth}
  - {act: plough, by: lodger, to: farmer, times: 20, every: 5d}
  - {act: plough, by: lodger, to: farmer}
  - expect: opinion(farmer, lodger) > 0.2
  - {reveal: broth}
  - expect: opinion(farmer, lodger) < -0.1 and anger(farmer, lodger) > 0.3
  - wait: 60d
  - expect: opinion(farmer, lodger) < -0.2
---
story: Word from a trusted shipmate that her brother was tortured counts for months, though no more than the sight
world:
  acts: {rack: {effect: -1, breaks: mercy, provokes: danger}}
  archetypes: {sibling: {opinions: {ewan: 1, lookout: 0.9}}}
  characters: {present: {archetype: sibling}, ashore: {archetype: sibling}, lookout: {}}
steps:
  - {act: rack, by: corsair, to: ewan, seen_by: [present, lookout], id: hold}
  - expect: opinion(ashore, corsair) == 0
  - {tell: hold, by: lookout, to: ashore}
  - expect: opinion(ashore, corsair) < -0.35 and opinion(ashore, corsair) >= opinion(present, corsair) - 0.02
  - wait: 60d
  - expect: opinion(ashore, corsair) < -0.2
---
story: Cutting off the station's air and restoring it in small steps earns no thanks on balance
world:
  facts: {deck.air: {value: 100, range: [0, 100]}}
  characters: {botanist: {goals: {breathe: {want: deck.air >= 100, importance: 1}}}}
steps:
  - let: last = opinion(botanist, rigger)
  - times: 3
    every: 20m
    steps:
      - {set: {deck.air: 20}, by: rigger}
      - {set: {deck.air: 40}, by: rigger}
      - {set: {deck.air: 60}, by: rigger}
      - {set: {deck.air: 80}, by: rigger}
      - {set: {deck.air: 100}, by: rigger}
      - expect: opinion(botanist, rigger) < last
      - let: last = opinion(botanist, rigger)
---
story: The captain who goes back for the man he marooned stands between a brute and a stranger
world:
  acts:
    maroon: {effect: -0.9}
    fetch_back: {effect: 0.95, undoes: [maroon]}
  characters: {fetched: {}, forsaken: {}}
steps:
  - {act: maroon, by: captain, to: [fetched, forsaken]}
  - wait: 2d
  - {act: fetch_back, by: captain, to: fetched}
  - {act: fetch_back, by: whaler, to: forsaken}
  - expect:
      - opinion(fetched, captain) < 0
      - opinion(fetched, captain) > opinion(forsaken, captain) + 0.05
      - opinion(forsaken, whaler) > 0.3 and opinion(forsaken, captain) < -0.3
  - wait: 30d
  - expect: opinion(fetched, captain) <= 0
---
story: Freeing another hostage does not mend what was done to her son
world:
  acts:
    seize: {effect: -0.95, breaks: liberty}
    set_free: {effect: 0.9, undoes: [seize]}
  characters: {chatelaine: {opinions: {aldous: 1, groom: 0.6}}}
steps:
  - {act: seize, by: besieger, to: [aldous, groom], seen_by: chatelaine}
  - wait: 3d
  - {act: set_free, by: besieger, to: groom, seen_by: chatelaine}
  - expect: opinion(chatelaine, besieger) < -0.2
  - let: halfway = opinion(chatelaine, besieger)
  - {act: set_free, by: besieger, to: aldous, seen_by: chatelaine}
  - expect: opinion(chatelaine, besieger) > halfway and opinion(chatelaine, besieger) < 0
---
story: A deadly slip of the winch is held against its doer less than a cut rope, and grieved all the same
world:
  acts: {drop_cage: {effect: -1, breaks: life}}
  characters: {hilde: {opinions: {jory: 1}}, maud: {opinions: {perran: 1}}}
steps:
  - {act: drop_cage, by: winchman, to: jory, seen_by: hilde, accident: true}
  - {act: drop_cage, by: wrecker, to: perran, seen_by: maud}
  - expect:
      - opinion(hilde, winchman) <= 0
      - opinion(hilde, winchman) > opinion(maud, wrecker) + 0.15
      - distress(hilde) > 0.4
  - wait: 3h
  - expect: pleasure(hilde) < -0.05 and pleasure(maud) < -0.05
---
story: Being tripped at school every day adds up over a fortnight, and sweets every day level off
world:
  acts: {trip_up: {effect: -0.3}, share_sweets: {effect: 0.3}}
  characters: {pupil: {}}
steps:
  - {act: trip_up, by: bully, to: pupil}
  - {act: share_sweets, by: chum, to: pupil}
  - let: once = opinion(pupil, bully)
  - times: 14
    steps:
      - wait: 1d
      - {act: trip_up, by: bully, to: pupil}
      - {act: share_sweets, by: chum, to: pupil}
  - expect:
      - opinion(pupil, bully) < once - 0.1
      - opinion(pupil, chum) > 0.05 and opinion(pupil, chum) < -opinion(pupil, bully)
---
story: A purser's own kinds of small talk share the limit of the standard ones
world:
  include: standard_acts
  acts:
    toast: {effect: 0.5, counts_as: pleasantry}
    salute: {effect: 0.3, counts_as: pleasantry}
    serenade: {effect: 0.6, counts_as: pleasantry}
    pull_aboard: {effect: 0.9}
  characters: {dowager: {personality: {agreeableness: 1, extraversion: 1}}}
steps:
  - times: 30
    every: 17h
    steps:
      - {act: toast, by: purser, to: dowager}
      - {act: salute, by: purser, to: dowager}
      - {act: serenade, by: purser, to: dowager}
      - {act: compliment, by: purser, to: dowager}
      - expect: opinion(dowager, purser) <= 0.35
  - {act: pull_aboard, by: stoker, to: dowager}
  - expect: opinion(dowager, purser) > 0.03 and opinion(dowager, stoker) > opinion(dowager, purser)
