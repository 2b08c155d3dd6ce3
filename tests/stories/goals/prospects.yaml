story: A possible loss is feared by its likelihood, and changes no fact
world: castle.yaml
steps:
  - {may_set: {king.alive: false}, likelihood: 0.4, cause: plot, seen_by: page}
  - may_set: {grain: 0}
  - expect:
      - abs(fear(page) - 0.36) < 0.001 and distress(page) == 0 and fear(queen) == 0
      - abs(fear(cook) - 0.26) < 0.001 # 0.52 x the default of 0.5
      - king.alive and grain == 100
---
story: A possible gain is hoped for, and satisfies when it comes
world: castle.yaml
steps:
  - set: {grain: 0}
  - {may_set: {grain: 80}, likelihood: 0.5, cause: cart}
  - expect: abs(hope(cook) - 0.4) < 0.001 # 0.8 x 0.5
  - set: {grain: 100}
  - expect: hope(cook) == 0 and abs(satisfaction(cook) - 0.4) < 0.001 and abs(joy(cook) - 0.8) < 0.001
---
story: A hope that is disconfirmed disappoints
world: castle.yaml
steps:
  - set: {grain: 0}
  - {may_set: {grain: 80}, likelihood: 0.5, cause: cart}
  - disconfirm: cart
  - expect: hope(cook) == 0 and abs(disappointment(cook) - 0.4) < 0.001
---
story: Confirming a fear ends it, and changes no fact
world: castle.yaml
steps:
  - {may_set: {king.alive: false}, likelihood: 0.4, cause: plot}
  - confirm: plot
  - expect: fear(page) == 0 and abs(fears_confirmed(page) - 0.36) < 0.001 and king.alive
---
story: Without a cause, a prospect goes by its goal's name
world: castle.yaml
steps:
  - may_set: {grain: 0}
  - disconfirm: stores
  - expect: abs(relief(cook) - 0.26) < 0.001 and fear(cook) == 0
---
story: A fear comes true across a crash, for those who see it
world: castle.yaml
steps:
  - {may_set: {king.alive: false}, likelihood: 0.4, cause: plot}
  - crash
  - {set: {king.alive: false}, seen_by: page}
  - expect:
      - abs(fears_confirmed(page) - 0.36) < 0.001 and fear(page) == 0 and abs(distress(page) - 0.9) < 0.001
      - abs(fear(queen) - 0.36) < 0.001
---
story: A small loss only lessens the fear of a great one
world: castle.yaml
steps:
  - {may_set: {grain: 0}, likelihood: 1, cause: rats}
  - set: {grain: 70}
  - expect: fears_confirmed(cook) == 0 and abs(fear(cook) - 0.4579) < 0.001 # 0.52 x (1 - 0.08125)^1.5
---
story: A prospect that is over does not come true later
world: castle.yaml
steps:
  - {may_set: {grain: 0}, cause: rats}
  - disconfirm: rats
  - set: {grain: 0}
  - expect: fears_confirmed(cook) == 0
---
story: What would change nothing, or cannot happen, is not feared
world: castle.yaml
steps:
  - may_set: {grain: 90}
  - {may_set: {grain: 0}, likelihood: 0}
  - set: {grain: 0}
  - expect: fear(cook) == 0 and fears_confirmed(cook) == 0
---
story: One who has not heard of a death can still fear it
world: castle.yaml
steps:
  - {set: {king.alive: false}, seen_by: page}
  - {may_set: {king.alive: false}, likelihood: 0.4}
  - expect: abs(fear(exile) - 0.36) < 0.001 and fear(page) == 0
---
story: A threat to two goals is feared as much as the graver
world: castle.yaml
steps:
  - {goal: a_grave, to: fool, want: gate.shut, importance: 1}
  - {goal: b_slight, to: fool, want: gate.shut, importance: 0.2}
  - {may_set: {gate.shut: false}, likelihood: 1, cause: ram}
  - expect: abs(fear(fool) - 0.65) < 0.001
  - disconfirm: ram
  - expect: abs(relief(fool) - 0.65) < 0.001
---
story: A fear comes true at three quarters of the way, and not before
world: castle.yaml
steps:
  - {may_set: {grain: 0}, cause: rats}
  - set: {grain: 25}
  - expect: fears_confirmed(cook) == 0
  - set: {grain: 15}
  - expect: fears_confirmed(cook) > 0
---
story: A final loss confirms the fear and dashes the hope that share its goal's name
world: castle.yaml
steps:
  - {goal: safe, to: fool, want: grain >= 80 and king.alive, importance: 1}
  - set: {grain: 20}
  - may_set: {grain: 100}
  - may_set: {king.alive: false}
  - set: {king.alive: false}
  - expect:
      - fears_confirmed(fool) > 0 and disappointment(fool) > 0
      - satisfaction(fool) == 0 and relief(fool) == 0 and hope(fool) == 0
