story: An alleged deed touches only those who claim to have seen it
world:
  gossip: {every: 1h}
  groups: {town: {}}
  characters:
    guard: {groups: town}
    mara: {groups: town}
    wren: {groups: town}
    ned: {groups: town}
  acts: {steal: {effect: -0.6, news: 1}}
steps:
  - {act: steal, by: guard, to: mara, seen_by: wren, id: lie, alleged: true}
  - crash
  - expect:
      - knows(wren, lie) and opinion(wren, guard) == 0
      - dominant(guard) is none and memories(guard) == 0
      - dominant(mara) is none and memories(mara) == 0
---
story: A rumour reaches its victim and never the accused, until it is retracted
world:
  gossip: {every: 1h}
  groups: {town: {}}
  characters:
    guard: {groups: town}
    mara: {groups: town}
    wren: {groups: town}
    ned: {groups: town}
  acts: {steal: {effect: -0.6, news: 1}}
steps:
  - {act: steal, by: guard, to: mara, seen_by: wren, id: lie, alleged: true}
  - {tell: lie, by: wren, to: [guard, mara]}
  - expect: anger(mara, guard) > 0 and dominant(guard) is none
  - wait: 1d
  - expect:
      - knows(ned, lie) and opinion(ned, guard) < 0
      - memories(guard) == 0
  - {retract: lie}
  - expect:
      - memories(wren) + memories(mara) + memories(ned) == 0
      - opinion(town, guard) == 0
---
story: A victim may make the accusation, and the accused is no witness of it
world:
  gossip: {every: 1h}
  groups: {town: {}}
  characters:
    guard: {groups: town}
    mara: {groups: town}
    wren: {groups: town}
    ned: {groups: town}
  acts: {steal: {effect: -0.6, news: 1}}
steps:
  - {act: steal, by: guard, to: [mara, ned], seen_by: [mara, guard], id: lie, alleged: true}
  - expect:
      - anger(mara, guard) is none and memories(mara) == 1
      - memories(guard) + memories(ned) == 0
  - {retract: lie}
  - expect: dominant(mara) is none
---
story: A liar does not believe his own tale, even when it comes back to him
world:
  include: standard_acts
  characters:
    corvin: {ties: {pip: child}}
    maud: {ties: {pip: friend}}
    ned: {}
    pip: {}
    wat: {}
steps:
  - {act: murder, by: wat, to: pip, seen_by: corvin, id: lie, alleged: true}
  - {tell: lie, by: corvin, to: maud}
  - {tell: lie, by: maud, to: corvin}
  - crash
  - {meet: wat, to: corvin}
  - {reveal: lie, to: ned}
  - expect:
      - opinion(maud, wat) < -0.3 and condition(maud) is grieving and opinion(ned, wat) < 0
      - knows(corvin, lie) and dominant(corvin) is none and condition(corvin) is well
      - opinion(corvin, wat) == 0 and trust(corvin, wat) == 0 and threat(corvin, wat) is none
  - {act: murder, by: wat, to: pip, seen_by: corvin, id: lie}
  - expect: opinion(corvin, wat) < -0.5 and condition(corvin) is grieving
---
story: Liars in league believe nothing of a hidden or a masked deed, and a player's dupe believes it all
world:
  acts: {steal: {effect: -0.6}}
  groups: {gang: {}}
  characters: {ann: {groups: gang}, bea: {groups: gang}, baker: {}}
steps:
  - {act: steal, by: wat, to: ann, seen_by: gang, id: one, alleged: true, hidden: true}
  - {act: steal, by: mask, to: ann, seen_by: gang, alleged: true}
  - {reveal: one}
  - {unmask: mask, as: wat}
  - expect: opinion(gang, wat) == 0 and dominant(ann) is none and dominant(bea) is none
  - {act: steal, by: wat, to: baker, seen_by: [p1, baker], id: two, alleged: true}
  - expect: anger(baker, wat) > 0 and opinion(baker, wat) < 0
