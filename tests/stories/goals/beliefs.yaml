story: A change reaches all who care, or only those who see it
world: castle.yaml
steps:
  - {set: {king.alive: false}, seen_by: [court, fool]}
  - expect:
      - abs(distress(page) - 0.9) < 0.001 and abs(distress(queen) - 0.9) < 0.001
      - distress(exile) == 0 and distress(fool) == 0 and king.alive is false
  - set: {king.alive: false}
  - expect:
      - abs(distress(exile) - 0.9) < 0.001
      - abs(distress(page) - 0.9) < 0.001
---
story: What was lost and restored unseen is never felt
world: castle.yaml
steps:
  - {set: {grain: 0}, seen_by: fool}
  - set: {grain: 100}
  - expect: dominant(cook) is none
---
story: A change is measured from the character's own belief
world: castle.yaml
steps:
  - {set: {grain: 0}, seen_by: fool}
  - set: {grain: 40}
  - expect: abs(distress(cook) - 0.26) < 0.001 and joy(cook) == 0
---
story: Hearsay counts as reversible until it is seen
world: castle.yaml
steps:
  - {set: {king.alive: false}, hearsay: true}
  - expect: abs(distress(page) - 0.585) < 0.001 and condition(page) is well and not king.alive
  - {set: {king.alive: false}, seen_by: page}
  - expect:
      - abs(distress(page) - 0.9585) < 0.001 # 0.9 joins 0.585
      - abs(distress(queen) - 0.585) < 0.001
---
story: A rumour of death can be undone
world: castle.yaml
steps:
  - {set: {king.alive: false}, hearsay: true}
  - set: {king.alive: true}
  - expect: abs(joy(page) - 0.9) < 0.001 and distress(page) == 0
---
story: Hearing of what one has seen changes nothing
world: castle.yaml
steps:
  - set: {king.alive: false}
  - {set: {king.alive: false}, hearsay: true}
  - expect: abs(distress(page) - 0.9) < 0.001 and joy(page) == 0
  - {refused: {set: {king.alive: true}}, because: irreversible}
---
story: Facts, finality and beliefs survive a crash
world: castle.yaml
steps:
  - {set: {king.alive: false, guard1.health: 25, p1.health: 0}, seen_by: [page, guard1]}
  - crash
  - expect: not king.alive and guard1.health == 25 and p1.health == 0 and distress(exile) == 0
  - {refused: {set: {king.alive: true}}, because: irreversible}
  - restart
  - set: {king.alive: false, guard1.health: 25, p1.health: 0}
  - expect:
      - abs(distress(exile) - 0.9) < 0.001 and abs(distress(nurse) - 0.52) < 0.001
      - abs(distress(page) - 0.9) < 0.001 and abs(distress(guard1) - 0.26) < 0.001
