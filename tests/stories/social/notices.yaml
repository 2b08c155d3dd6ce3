story: A witness who has gone, or who is a player, costs nobody else the deed
world: &town
  acts: {steal: {effect: -0.5}}
  facts: {gate.shut: {value: true}}
  characters:
    baker: {goals: {safety: {want: gate.shut}}}
    miller: {opinions: {baker: 0.8}}
    smith: {}
    guard_: {count: 16}
steps:
  - {spawn: pedlar, expires: 1m}
  - wait: 2m
  - noticed: {act: steal, by: p1, to: baker, seen_by: [pedlar, miller, p2]}
    because: 'skipped "pedlar", "p2"'
  - noticed: {act: steal, by: p3, to: baker, seen_by: pedlar}
  - expect:
      - opinion(baker, p1) < 0 and opinion(miller, p1) < 0
      - opinion(baker, p3) < 0
---
story: Every list of those who perceive or listen skips a missing name
world: *town
steps:
  - noticed: {tag: GoodEvent, to: [ghost, smith]}
  - expect: joy(smith) > 0
  - noticed: {feel: {pity: 0.5}, to: [smith, ghost]}
  - expect: pity(smith) > 0
  - noticed: {may_set: {gate.shut: false}, seen_by: [ghost, baker]}
  - expect: fear(baker) > 0
  - noticed: {set: {gate.shut: false}, seen_by: ghost}
  - expect: not gate.shut and distress(baker) == 0
  - {act: steal, by: p1, to: baker, id: theft}
  - noticed: {tell: theft, by: baker, to: [ghost, miller]}
  - noticed: {talk: baker, to: [smith, ghost]}
  - expect: opinion(miller, p1) < 0 and opinion(smith, p1) < 0
  - noticed: {meet: p1, to: [ghost, baker]}
  - noticed: {recall: [baker, ghost]}
  - noticed: {pardon: p1, among: [ghost, baker]}
  - expect: opinion(baker, p1) == 0 and opinion(miller, p1) < 0
  - note: With nobody left, there is no event to save.
  - {refused: {tell: theft, by: baker, to: [smyth]}, because: did you mean "smith"}
---
story: A target that nearly spells a character has a notice, each time
world: *town
steps:
  - {noticed: {act: steal, by: p1, to: bakr, seen_by: smith}, because: did you mean "baker"}
  - {noticed: {act: steal, by: p1, to: bakr}, because: did you mean "baker"}
  - {noticed: {act: steal, by: p1, to: bakker}, because: did you mean "baker"}
  - {noticed: {act: steal, by: p1, to: abker}, because: did you mean "baker"}
  - {noticed: {act: steal, by: p1, to: [miller, smyth]}, because: did you mean "smith"}
  - {noticed: {act: steal, by: p1, to: BAKER}, because: did you mean "baker"}
  - {noticed: {act: steal, by: p1, to: gaurd_3}, because: did you mean "guard_3"}
  - {noticed: {act: steal, by: p1, seen_by: miler}, because: did you mean "miller"}
  - spawn: wolfgang
  - {noticed: {act: steal, by: p1, to: wolfgan}, because: did you mean "wolfgang"}
---
story: Numbered names, short names and players who have acted raise no alarm
world: *town
steps:
  - spawn: p1
  - spawn: bob
  - {act: steal, by: smith, to: [p2, p11, guard_17, guard_, rob, ingrid]}
  - {act: steal, by: baked, to: smith}
  - {act: steal, by: smith, to: baked}
  - expect: opinion(smith, baked) < 0
---
story: A rumour that nobody hears has a notice
world: *town
steps:
  - {noticed: {act: steal, by: p1, to: baker, alleged: true}, because: nobody hears}
  - {noticed: {act: steal, by: smith, seen_by: smith, alleged: true}, because: nobody hears}
  - {act: steal, by: p1, to: baker, seen_by: smith, alleged: true}
  - expect: opinion(baker, p1) == 0 and memories(smith) == 1
