story: Grief falls fastest at first, and ends outright after eight weeks, across a crash
world: valley.yaml
steps:
  - set: {pip.alive: false}
  - wait: 14d
  - expect: abs(distress(mother) - 0.75 * 0.75 * 0.75) < 0.001
  - crash
  - wait: 14d
  - expect: abs(distress(mother) - 0.75 * 0.5 * 0.5) < 0.001
  - wait: 28d
  - expect: dominant(mother) is none and abs(pleasure(mother)) < 0.001
---
story: A theft and a leaking roof leave no concern
world: valley.yaml
steps:
  - {act: rob, by: p1, to: ann}
  - set: {roof.sound: false}
  - expect: anger(ann) is mid and distress(thatcher) is mid
  - wait: 5m
  - expect: dominant(ann) is none and dominant(thatcher) is none
---
story: A slightly worse harm leaves a slightly stronger concern
for_any: {size: [0.55, 0.99]}
world:
  characters: {ann: {}, bob: {}}
  acts: {harm: {effect: -$size}, most: {effect: -1}}
steps:
  - {act: harm, by: p1, to: ann}
  - {act: most, by: p1, to: bob}
  - wait: 5m
  - expect:
      - distress(ann) <= distress(bob) and distress(bob) is high
      - abs(distress(ann) - 0.75 * $size * min(max(($size - 0.6) / 0.3, 0), 1)) < 0.03
---
story: A vital goal weighs until it is met, and less as it comes nearer
world: valley.yaml
steps:
  - set: {grain: 0}
  - wait: 1d
  - let: starving = distress(cook)
  - expect: starving is mid and pleasure(cook) < -0.2
  - set: {grain: 40}
  - expect: abs(distress(cook) - starving / 2) < 0.001
  - set: {grain: 80}
  - expect: distress(cook) == 0 and abs(pleasure(cook)) < 0.01
---
story: Giving up a goal ends the distress and the worry over it
world: valley.yaml
steps:
  - set: {grain: 0}
  - {may_set: {pip.alive: false}, likelihood: 0.8, cause: fever}
  - wait: 1h
  - {drop_goal: eat, to: cook}
  - {drop_goal: pip_lives, to: father}
  - expect: distress(cook) == 0 and fear(father) == 0 and fear(mother) is mid
---
story: A worry ends with its threat
world: valley.yaml
steps:
  - {may_set: {pip.alive: false}, likelihood: 0.8, cause: fever}
  - wait: 6h
  - expect: fear(mother) is mid and pleasure(mother) < -0.2
  - {disconfirm: fever, to: mother}
  - expect: fear(mother) == 0 and relief(mother) is high and pleasure(mother) > -0.01
  - {set: {pip.alive: false}, seen_by: father}
  - expect: fear(father) == 0 and fears_confirmed(father) is high
---
story: A worry that hears no more fades in two days, and its outcome is still felt
world: valley.yaml
steps:
  - {may_set: {pip.alive: false}, likelihood: 0.8, cause: fever}
  - wait: 2d
  - expect: fear(mother) == 0
  - disconfirm: fever
  - expect: relief(mother) is high
---
story: A worry follows the latest odds, down as well as up
world: valley.yaml
steps:
  - {may_set: {pip.alive: false}, likelihood: 0.4, cause: fever}
  - wait: 1h
  - {may_set: {pip.alive: false}, likelihood: 0.8, cause: fever, seen_by: mother}
  - {may_set: {pip.alive: false}, likelihood: 0.1, cause: fever, seen_by: father}
  - wait: 5m
  - expect: abs(fear(mother) - 0.75 * 0.8) < 0.01 and abs(fear(father) - 0.75 * 0.1) < 0.01
---
story: The shock of a stabbing is over in half a day, the anger in a week and the hurt in two months
world: valley.yaml
steps:
  - {act: stab, by: p1, to: ann}
  - wait: 1h
  - expect: fear(ann, p1) > 0.2 and anger(ann, p1) > 0.5 and distress(ann) > 0.5
  - wait: 12h
  - expect: fear(ann) == 0 and anger(ann, p1) is mid
  - wait: 7d
  - expect: anger(ann) == 0 and distress(ann) is mid
  - wait: 50d
  - expect: dominant(ann) is none and opinion(ann, p1) < -0.5
---
story: A grave accident is grieved, and leaves no anger
world: valley.yaml
steps:
  - {act: stab, by: p1, to: ann, accident: true}
  - wait: 1h
  - expect: distress(ann) > 0.5 and anger(ann) == 0
---
story: Guilt over a killing lasts for two weeks, and over a theft for minutes
world: valley.yaml
steps:
  - {act: kill, by: ann, to: pedlar}
  - {act: rob, by: bob, to: pedlar}
  - wait: 1d
  - expect: shame(ann) is mid and shame(bob) == 0
  - wait: 13d
  - expect: shame(ann) == 0
---
story: A pardon ends the anger at a grave wrong, and a retraction all that it left
world: valley.yaml
steps:
  - {act: stab, by: p1, to: ann}
  - {act: stab, by: p2, to: bob, id: brawl}
  - wait: 1h
  - pardon: p1
  - retract: brawl
  - expect:
      - anger(ann) == 0 and distress(ann) > 0.5
      - dominant(bob) is none
---
story: Distress over a wrong ends when anyone undoes it, and the anger stays
world: valley.yaml
steps:
  - {act: kidnap, by: p1, to: [ann, bob]}
  - wait: 1d
  - {act: release, by: p2, to: ann}
  - expect: distress(ann) == 0 and anger(ann, p1) is mid and distress(bob) is mid
---
story: A reset ends every concern
world: valley.yaml
steps:
  - {set: {pip.alive: false}, by: p1}
  - reset: mother
  - expect: dominant(mother) is none and pleasure(mother) == 0 and condition(mother) is well
---
story: A mood that the game sets is the mood that is read, even in grief
world: valley.yaml
steps:
  - set: {pip.alive: false}
  - {mood: [0.2, 0, 0], to: mother}
  - expect: abs(pleasure(mother) - 0.2) < 0.001
  - wait: 1d
  - expect: abs(pleasure(mother) - pleasure(father)) < 0.001 and pleasure(mother) < -0.3
---
story: However many concerns there are, a good hour can still lift the mood
world: valley.yaml
steps:
  - {act: kidnap, by: "p{n}", to: ann, times: 20}
  - wait: 1d
  - let: low_ebb = pleasure(ann)
  - expect: low_ebb < -0.6 and low_ebb >= -0.801
  - {tag: GoodEvent, to: ann, times: 60, every: 1m}
  - expect: pleasure(ann) > low_ebb + 0.2
