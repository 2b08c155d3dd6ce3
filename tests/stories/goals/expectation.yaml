story: A prize below the odds settles every alternative, and disappoints, across a crash
world: raffle.yaml
steps:
  - {may_set: {ann.purse: 100}, likelihood: 0.7, cause: first}
  - {may_set: {ann.purse: 60}, likelihood: 0.3, cause: second}
  - crash
  - set: {ann.purse: 60, bob.purse: 60}
  - expect:
      - hope(ann) == 0 and disappointment(ann) > 2 * joy(ann)
      - joy(ann) > 0 and joy(ann) < joy(bob) and disappointment(bob) == 0
  - wait: 5m
  - confirm: first
  - expect: dominant(ann) is none
---
story: The best of the alternatives satisfies, and surprises by how unlikely it was
world: raffle.yaml
steps:
  - {may_set: {ann.purse: 100}, likelihood: 0.1, cause: first}
  - {may_set: {ann.purse: 60}, likelihood: 0.9, cause: second}
  - {may_set: {bob.purse: 100}, likelihood: 0.9, cause: first}
  - {may_set: {bob.purse: 60}, likelihood: 0.1, cause: second}
  - set: {ann.purse: 100, bob.purse: 100}
  - expect:
      - disappointment(ann) == 0 and hope(ann) == 0 and joy(ann) == joy(bob)
      - surprise(ann) > 0.2 and surprise(bob) is none and satisfaction(bob) > satisfaction(ann)
---
story: The lesser of two losses is a relief
world: raffle.yaml
steps:
  - {may_set: {ann.purse: 0}, likelihood: 0.8, cause: ruin}
  - {may_set: {ann.purse: 45}, likelihood: 0.2, cause: fine}
  - set: {ann.purse: 45}
  - expect: fear(ann) == 0 and relief(ann) > 2 * distress(ann) and distress(ann) > 0
---
story: That nothing changes may be one of the alternatives
world: raffle.yaml
steps:
  - {may_set: {ann.purse: 100}, likelihood: 0.6, cause: win}
  - {may_set: {ann.purse: 50}, likelihood: 0.4, cause: blank}
  - set: {ann.purse: 50}
  - expect: hope(ann) == 0 and disappointment(ann) > 0.2 and distress(ann) == 0
---
story: Thirds that are rounded still sum to 1
world: raffle.yaml
steps:
  - {may_set: {ann.purse: 100}, likelihood: 0.33, cause: first}
  - {may_set: {ann.purse: 80}, likelihood: 0.33, cause: second}
  - {may_set: {ann.purse: 60}, likelihood: 0.33, cause: third}
  - set: {ann.purse: 60}
  - expect: hope(ann) == 0 and disappointment(ann) > 0.1
---
story: Prospects whose odds do not sum to 1 close one by one
world: raffle.yaml
steps:
  - {may_set: {ann.purse: 100}, likelihood: 0.4, cause: legacy}
  - {may_set: {ann.purse: 60}, likelihood: 0.3, cause: wages}
  - set: {ann.purse: 60}
  - expect: satisfaction(ann) > 0 and hope(ann) > 0.1 and disappointment(ann) == 0
---
story: Surprise goes by how unlikely the outcome was, whichever way it went, and is brief
world: raffle.yaml
steps:
  - {appraise: {desirability: -0.5, likelihood: 0.9}, to: [ann, bob], cause: storm}
  - {confirm: storm, to: ann}
  - {disconfirm: storm, to: bob}
  - expect: abs(surprise(ann) - 0.8 * 0.1 * 0.5) + abs(surprise(bob) - 0.8 * 0.9 * 0.5) < 0.001
  - wait: 15s
  - expect: surprise(bob) == 0 and relief(bob) > 0.2
---
story: What was certain, or had no odds, or was never foreseen, does not surprise
world: raffle.yaml
steps:
  - {appraise: {desirability: 1, likelihood: 1}, to: ann, cause: dawn}
  - {tag: GoodUnlikelyFutureEvent, to: ann, cause: letter}
  - confirm: dawn
  - confirm: letter
  - set: {ann.purse: 100}
  - expect: surprise(ann) == 0 and satisfaction(ann) is high
---
story: Regret goes by the kindness that was repaid with harm
world: raffle.yaml
steps:
  - {act: shelter, by: ann, to: p1}
  - {act: greet, by: bob, to: p1}
  - wait: 1h
  - {act: rob, by: p1, to: [ann, bob]}
  - expect: regret(ann, p1) > 0.2 and regret(bob) is none and anger(ann, p1) is mid
  - wait: 5m
  - expect: regret(ann) == 0
---
story: No regret follows an accident, another's deed, or a kindness of long ago
world: raffle.yaml
steps:
  - {act: shelter, by: ann, to: p1}
  - {act: rob, by: p1, to: ann, accident: true}
  - {act: rob, by: p2, to: ann}
  - expect: regret(ann) == 0
  - wait: 2y
  - {act: rob, by: p1, to: ann}
  - expect: regret(ann) is none
