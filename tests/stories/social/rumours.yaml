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
      - knows(wren, lie) and opinion(wren, guard) < 0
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
      - anger(mara, guard) > 0 and memories(mara) == 1
      - memories(guard) + memories(ned) == 0
  - {retract: lie}
  - expect: dominant(mara) is none
