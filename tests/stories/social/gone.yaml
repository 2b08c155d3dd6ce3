story: One whose time is up is still a comrade, across a restart and for as long as it is remembered
world: &watch
  acts: {murder: {effect: -1, lasts: 10y}}
  groups: {watch: {opinions: {watch: 0.8}}}
  characters: {guard: {count: 2, groups: watch}, beggar: {}}
worlds: {cart: {}}
steps:
  - {spawn: recruit, groups: watch, expires: 1m}
  - {act: murder, by: p1, to: recruit, seen_by: beggar, id: m1}
  - wait: 100d
  - restart
  - {tell: m1, by: beggar, to: guard1}
  - expect: opinion(guard1, recruit) == 0.8 and anger(guard1, p1) > 0.2
  - note: Another of that name is no comrade.
  - spawn: recruit
  - expect: opinion(guard1, recruit) == 0
---
story: A death may be reported after the removal, and a name that nobody holds is let go
world: *watch
steps:
  - {spawn: 'recruit{n}', groups: watch, times: 3}
  - {remove: 'recruit{n}', times: 3}
  - {act: murder, by: p1, to: recruit1, seen_by: guard1}
  - expect: anger(guard1, p1) > 0.2
  - erase: recruit3
  - expect: opinion(guard1, recruit2) == 0.8 and opinion(guard1, recruit3) == 0
  - {rename: recruit1, to: the_fallen}
  - wait: 2d
  - restart
  - expect:
      - opinion(guard1, the_fallen) == 0.8
      - opinion(guard1, recruit1) == 0 and opinion(guard1, recruit2) == 0
---
story: A traveller who has left its group is still out of it after a trip, and a comrade while away
world: *watch
worlds: {cart: {}, inn: {}}
steps:
  - {leave: watch, who: guard1}
  - {move: guard1, to_world: cart}
  - {move: guard2, to_world: cart}
  - {spawn: recruit, groups: watch}
  - expect: opinion(recruit, guard2) == 0.8 and opinion(recruit, guard1) == 0
  - in: cart
  - {move: guard1, to_world: inn}
  - restart
  - in: inn
  - {move: guard1, to_world: main}
  - in: main
  - expect: opinion(guard1, recruit) == 0
---
story: Blame for a goal and a deed of the same name stay two things
world:
  acts: {rescue: {effect: 0.9}}
  facts: {ann.health: {value: 100, range: [0, 100]}}
  characters:
    ann: {goals: {rescue: {want: ann.health >= 75, importance: high}}}
    bob: {opinions: {ann: 0.8}}
steps:
  - {set: {ann.health: 5}, by: p1}
  - wait: 1d
  - recall: ann
  - expect: gratitude(ann) == 0 and anger(ann, p1) > 0
  - {act: rescue, by: p1, to: ann}
  - expect: memories(ann, p1) == 2
---
story: Blame for a goal that was added in play can be pardoned by its name
world:
  facts: {gate.shut: {value: true}}
  characters: {ann: {}}
steps:
  - {goal: safety, to: ann, want: gate.shut}
  - {set: {gate.shut: false}, by: p1}
  - expect: opinion(ann, p1) < -0.05 and opinion(ann, p1) is not none
  - {pardon: p1, for: safety}
  - expect: opinion(ann, p1) is none
