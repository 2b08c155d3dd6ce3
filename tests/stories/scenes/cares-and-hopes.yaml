story: A sailor's wife grieves from the day the news reaches her
world:
  facts: {rowan.alive: {value: true, irreversible: true}}
  archetypes: {family: {goals: {safe_home: {want: rowan.alive, importance: 1}}}}
  characters: {brother: {archetype: family}, wife: {archetype: family}}
steps:
  - {set: {rowan.alive: false}, seen_by: brother}
  - wait: 60d
  - expect: distress(wife) is none and abs(pleasure(wife)) < 0.05
  - {set: {rowan.alive: false}, seen_by: wife}
  - wait: 8h
  - expect:
      - distress(wife) > 0.2 and distress(wife) > distress(brother)
      - pleasure(wife) < -0.1
---
story: The town dreads the assault all night, and breathes again when the enemy marches off
world:
  facts: {gate.held: {value: true, irreversible: true}}
  characters: {cooper: {goals: {hold_out: {want: gate.held, importance: 1}}}}
steps:
  - {may_set: {gate.held: false}, likelihood: 0.75, cause: assault}
  - wait: 4h
  - expect: fear(cooper) > 0.1 and pleasure(cooper) < -0.03
  - {disconfirm: assault}
  - expect: relief(cooper) > 0.15 and fear(cooper) is none
  - wait: 3h
  - expect: fear(cooper) is none and pleasure(cooper) > -0.05
---
story: Water ends one of a trapped miner's troubles, and only the way out ends the other
world:
  facts: {gallery.water: true, gallery.open: true}
  characters:
    collier:
      goals:
        drink: {want: gallery.water, importance: 0.95}
        get_out: {want: gallery.open, importance: 1}
steps:
  - set: {gallery.water: false, gallery.open: false}
  - wait: 3h
  - let: worst = pleasure(collier)
  - expect: worst < -0.1
  - set: {gallery.water: true}
  - wait: 2h
  - expect: pleasure(collier) < -0.04 and pleasure(collier) > worst
  - set: {gallery.open: true}
  - wait: 3h
  - expect: pleasure(collier) > -0.05 and distress(collier) is none
---
story: An evening of jokes in the mess does not cure a pilot of her twin's death
world:
  include: standard_acts
  facts: {castor.alive: {value: true, irreversible: true}}
  characters: {pilot: {opinions: {medic: 0.7}, goals: {twin: {want: castor.alive, importance: 1}}}}
steps:
  - set: {castor.alive: false}
  - wait: 5h
  - times: 25
    every: 4m
    steps:
      - {act: joke, by: medic, to: pilot}
      - {act: console, by: medic, to: pilot}
  - wait: 10h
  - expect: distress(pilot) > 0.1 and pleasure(pilot) < -0.05
  - expect: opinion(pilot, medic) > 0.5
---
story: Losing both sons at the wall is no lighter than losing one, and the second death is fresh
world:
  facts: {"*.alive": {value: true, irreversible: true}}
  characters:
    mason: {goals: {elder: {want: hugh.alive, importance: 1}, younger: {want: wat.alive, importance: 1}}}
    fletcher: {goals: {elder: {want: giles.alive, importance: 1}}}
steps:
  - set: {hugh.alive: false, giles.alive: false}
  - wait: 12d
  - set: {wat.alive: false}
  - wait: 6h
  - expect:
      - distress(mason) > distress(fletcher) + 0.03
      - pleasure(mason) < pleasure(fletcher) and pleasure(mason) >= -1
---
story: A flogged deckhand is still low at the next watch, and a scolded one is not
world:
  include: standard_acts
  acts: {flog: {effect: -0.95, provokes: danger}}
  characters: {deckhand: {}, steward: {}}
steps:
  - {act: flog, by: mate, to: deckhand}
  - {act: criticise, by: mate, to: steward}
  - wait: 3h
  - expect: pleasure(deckhand) < -0.08 and abs(pleasure(steward)) < 0.05
  - {meet: mate, to: [deckhand, steward]}
  - expect: max(anger(deckhand, mate), fear(deckhand)) > 0.25
  - expect: anger(steward, mate) < 0.2 and fear(steward) is none
---
story: Failing an exam she was sure of is a shock, and failing a hopeless one is not
world:
  facts: {"*.passed": false}
  archetypes: {candidate: {goals: {pass: {want: self.passed, importance: 0.8}}}}
  characters: {swot: {archetype: candidate}, truant: {archetype: candidate}}
steps:
  - {may_set: {swot.passed: true}, likelihood: 0.95, cause: finals}
  - {may_set: {truant.passed: true}, likelihood: 0.15, cause: finals}
  - wait: 30s
  - {disconfirm: finals}
  - expect:
      - surprise(swot) > surprise(truant) + 0.2
      - disappointment(swot) > disappointment(truant)
  - wait: 1h
  - expect: surprise(swot) is none
---
story: One harvest settles both forecasts, and the farmer who was promised plenty takes it worse
world:
  facts: {"*.sacks": {value: 0, range: [0, 200]}}
  archetypes: {grower: {goals: {full_barn: {want: self.sacks >= 200, importance: 0.9}}}}
  characters: {lowland: {archetype: grower}, upland: {archetype: grower}}
steps:
  - {may_set: {lowland.sacks: 200}, likelihood: 0.85, cause: fat}
  - {may_set: {lowland.sacks: 50}, likelihood: 0.15, cause: lean}
  - {may_set: {upland.sacks: 200}, likelihood: 0.1, cause: fat}
  - {may_set: {upland.sacks: 50}, likelihood: 0.9, cause: lean}
  - wait: 20s
  - set: {lowland.sacks: 50, upland.sacks: 50}
  - expect:
      - hope(lowland) is none and hope(upland) is none
      - surprise(lowland) > surprise(upland) + 0.15
      - max(disappointment(lowland), distress(lowland)) > max(disappointment(upland), distress(upland)) + 0.03
---
story: The warden regrets opening the airlock to the castaway who knifes him, and not to the one who thanks him
world:
  include: standard_acts
  acts: {let_aboard: {effect: 0.8}, knife: {effect: -0.85, provokes: danger}}
  characters: {warden: {}, chemist: {}}
steps:
  - {act: let_aboard, by: warden, to: [drifter, pilgrim]}
  - wait: 1h
  - {act: thank, by: pilgrim, to: warden}
  - expect: regret(warden) is none
  - wait: 1d
  - {act: knife, by: drifter, to: [warden, chemist]}
  - expect: regret(warden) > 0.1 and regret(chemist) is none
  - expect: opinion(warden, drifter) < -0.2 and opinion(warden, pilgrim) >= 0
---
story: A shepherd who loses the flock to an unlikely flood is stunned, with nobody to blame and nothing to regret
world:
  facts: {"*.flock": {value: true, irreversible: true}}
  archetypes: {herder: {goals: {livelihood: {want: self.flock, importance: 0.9}}}}
  characters: {hillside: {archetype: herder}, riverside: {archetype: herder}}
steps:
  - {may_set: {hillside.flock: false}, likelihood: 0.1, cause: flood}
  - {may_set: {riverside.flock: false}, likelihood: 0.9, cause: flood}
  - wait: 15s
  - set: {hillside.flock: false, riverside.flock: false}
  - expect:
      - surprise(hillside) > surprise(riverside) + 0.2
      - distress(hillside) > 0.4 and distress(riverside) > 0.3
      - regret(hillside) is none and anger(hillside) is none
