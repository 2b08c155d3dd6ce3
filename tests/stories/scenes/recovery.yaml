story: Two years after the pit took her husband, a widow can enjoy a fair
world:
  acts: {treat: {effect: 0.5}}
  facts: {denzil.alive: {value: true, irreversible: true}}
  characters: {widow: {goals: {husband: {want: denzil.alive, importance: 1}}}}
steps:
  - set: {denzil.alive: false}
  - wait: 1d
  - let: raw = distress(widow)
  - wait: 30d
  - expect: raw > 0.15 and distress(widow) < raw
  - wait: 2y
  - expect: distress(widow) is none and condition(widow) is well and abs(pleasure(widow)) < 0.05
  - {act: treat, by: niece, to: widow}
  - expect: max(joy(widow), gratitude(widow)) > 0.15
---
story: A year after the siege he sleeps soundly, and still cannot abide his torturer
world:
  acts: {brand: {effect: -0.97, breaks: mercy, provokes: danger}}
  characters: {sapper: {}}
steps:
  - {act: brand, by: gaoler, to: sapper, overpowering: true}
  - wait: 1y
  - expect:
      - abs(pleasure(sapper)) < 0.08 and fear(sapper) is none and anger(sapper) is none
      - opinion(sapper, gaoler) < -0.2
  - {meet: gaoler, to: sapper}
  - expect: max(fear(sapper), anger(sapper, gaoler)) > 0.1
  - wait: 2d
  - expect: abs(pleasure(sapper)) < 0.1 and fear(sapper) < 0.1
---
story: A pilfered ration is lived down by honest work
world:
  include: standard_acts
  acts: {pilfer: {effect: -0.5, breaks: property}, stand_watch: {effect: 0.4}, mend_kit: {effect: 0.4}}
  characters: {coxswain: {}}
steps:
  - {act: pilfer, by: stowaway, to: coxswain}
  - expect: opinion(coxswain, stowaway) < -0.05
  - {act: apologise, by: stowaway, to: coxswain}
  - times: 10
    steps:
      - wait: 4d
      - {act: stand_watch, by: stowaway, to: coxswain}
      - {act: mend_kit, by: stowaway, to: coxswain}
  - expect: opinion(coxswain, stowaway) > 0.1 and grudge(coxswain, stowaway) is none
---
story: The boat that was reported lost comes in, and the mourning stops
world:
  facts: {skiff.afloat: {value: true, irreversible: true}}
  characters: {netmaker: {goals: {son_home: {want: skiff.afloat, importance: 1}}}}
steps:
  - {set: {skiff.afloat: false}, hearsay: true}
  - wait: 2h
  - expect: pleasure(netmaker) < -0.05
  - crash
  - set: {skiff.afloat: true}
  - expect: max(joy(netmaker), relief(netmaker)) > 0.25 and distress(netmaker) < 0.1
  - wait: 3h
  - expect: pleasure(netmaker) > -0.05 and condition(netmaker) is well
---
story: A scholar who gives up the lost scholarship stops pining for it
world:
  facts: {bursary.held: true}
  characters: {scholar: {goals: {stay_on: {want: bursary.held, importance: 0.95}}}}
steps:
  - set: {bursary.held: false}
  - wait: 1h
  - expect: pleasure(scholar) < -0.05
  - {drop_goal: stay_on, to: scholar}
  - wait: 6h
  - expect: pleasure(scholar) > -0.05 and distress(scholar) is none
---
story: A reactor warning that nothing ever comes of does not frighten her for ever
world:
  facts: {core.intact: {value: true, irreversible: true}}
  characters: {engineer: {personality: {neuroticism: 0.5}, goals: {survive: {want: core.intact, importance: 1}}}}
steps:
  - let: usual = pleasure(engineer)
  - {may_set: {core.intact: false}, likelihood: 0.6, cause: alarm}
  - wait: 1h
  - let: early = fear(engineer)
  - expect: early > 0.1
  - wait: 5d
  - expect: fear(engineer) < early
  - wait: 180d
  - expect: fear(engineer) is none and abs(pleasure(engineer) - usual) < 0.05
---
story: The bully of one term is nobody much a year later
world:
  include: standard_acts
  acts: {hide_satchel: {effect: -0.25}}
  characters: {junior: {}}
steps:
  - times: 20
    every: 2d
    steps:
      - {act: mock, by: senior, to: junior}
      - {act: hide_satchel, by: senior, to: junior}
  - expect: opinion(junior, senior) < -0.2
  - wait: 1y
  - {meet: senior, to: junior}
  - expect:
      - opinion(junior, senior) > -0.15
      - fear(junior) is none and anger(junior, senior) < 0.2 and abs(pleasure(junior)) < 0.05
---
story: A wronged tenant is still glad of his neighbours, and a pardon lifts his gloom
world:
  acts: {evict: {effect: -0.95}, lend_cart: {effect: 0.5}}
  characters: {tenant: {opinions: {thatcher: 0.5}}}
steps:
  - {act: evict, by: squire, to: tenant}
  - wait: 2h
  - expect: pleasure(tenant) < -0.05 and opinion(tenant, thatcher) > 0.45
  - {act: lend_cart, by: drover, to: tenant}
  - expect: opinion(tenant, drover) > 0.08 and anger(tenant, drover) is none
  - let: gloom = pleasure(tenant)
  - {pardon: squire, for: evict}
  - wait: 1d
  - expect:
      - pleasure(tenant) > gloom and anger(tenant, squire) is none
      - opinion(tenant, squire) > -0.05
