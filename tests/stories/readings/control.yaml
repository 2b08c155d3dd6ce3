story: A set opinion overrides a ceiling and lasts, and the wrong is still remembered
world:
  acts: {maim: {effect: -1}, gift: {effect: 0.3}}
  characters: {lord: {opinions: {p1: -0.4}}}
steps:
  - {act: maim, by: p1, to: lord, id: wound}
  - {opinion: 0.5, who: lord, of: p1}
  - crash
  - wait: 365d
  - {pardon: p1}
  - expect: abs(opinion(lord, p1) - 0.5) < 0.001 and knows(lord, wound)
  - {opinion: -0.2, who: lord, of: p1}
  - {rename: p1, to: p2}
  - {rename: lord, to: king}
  - expect: abs(opinion(king, p2) + 0.2) < 0.001 and memories(king, p2) == 1
  - {act: gift, by: p2, to: king}
  - expect: opinion(king, p2) > -0.15
  - {act: maim, by: p2, to: king}
  - expect: opinion(king, p2) < -0.8
  - {erase: p2}
  - expect: opinion(king, p2) == 0
---
story: A set opinion takes the place of a written one in trust and attachment
world:
  groups: {court: {opinions: {p1: 0.9}}}
  characters: {lord: {count: 2, groups: court}}
steps:
  - {opinion: 0, who: court, of: p1}
  - expect: abs(opinion(lord2, p1)) < 0.001 and trust(lord1, p1) == 0 and attachment(lord1, p1) == 0
---
story: Deeds during a truce count once it ends, also after a crash and new names
world:
  acts: {theft: {effect: -0.6}}
  characters: {lord: {}}
steps:
  - {opinion: 0.3, who: lord, of: p1, for: 10m}
  - {opinion: 0.1, who: lord, of: p3, for: 1h}
  - {act: theft, by: p1, to: lord}
  - {rename: lord, to: king}
  - {rename: p1, to: p2}
  - crash
  - wait: 9m
  - expect: abs(opinion(king, p2) - 0.3) < 0.001 and because(king, p2, theft) == 0
  - wait: 1m
  - expect: opinion(king, p2) < -0.4 and abs(opinion(king, p3) - 0.1) < 0.001
  - {opinion: 0, who: king, of: p3, for: 0s}
  - expect: opinion(king, p3) == 0
  - {opinion: 0.5, who: king, of: p2, for: 1h}
  - {remove: king}
  - crash
  - wait: 2h
  - {spawn: king}
  - expect: opinion(king, p2) == 0
---
story: Staying away sheds neither a dislike nor a grudge
world:
  acts: {insult: {effect: -0.4}}
  characters: {ann: {}}
steps:
  - times: 4
    every: 1h
    steps:
      - {act: insult, by: p1, to: ann, times: 5}
      - {act: insult, by: p2, to: ann, times: 5}
  - let:
      - before = opinion(ann, p1)
      - trusted = trust(ann, p1)
      - known = familiarity(ann, p1)
  - expect: not grudge(ann, p1) is none
  - {away: p1}
  - wait: 200d
  - {away: p1}
  - crash
  - {rename: p1, to: p3}
  - {rename: ann, to: bea}
  - wait: 200d
  - {back: p3}
  - {back: p3}
  - expect:
      - abs(opinion(bea, p3) - before) < 0.0001 and abs(trust(bea, p3) - trusted) < 0.0001
      - abs(familiarity(bea, p3) - known) < 0.0001 and not grudge(bea, p3) is none
      - opinion(bea, p2) > -0.01 and grudge(bea, p2) is none
  - wait: 400d
  - expect: opinion(bea, p3) > -0.01 and grudge(bea, p3) is none
---
story: What is heard of him while he is away waits for him too
world:
  acts: {theft: {effect: -0.4}}
  characters: {ann: {}, bea: {}, hero: {}}
steps:
  - {act: theft, by: hero, to: ann, id: t}
  - {away: hero}
  - {remove: hero}
  - wait: 1d
  - {tell: t, by: ann, to: bea}
  - let: heard = opinion(bea, hero)
  - wait: 100d
  - {spawn: hero}
  - expect: heard < -0.01 and opinion(bea, hero) == heard
  - {back: hero}
  - wait: 100d
  - expect: opinion(bea, hero) > heard / 2
---
story: Going away and coming back at once changes nothing
world:
  acts: {help: {effect: 0.6}}
  characters: {ann: {}}
steps:
  - {act: help, by: p1, to: ann, times: 30, every: 1d}
  - wait: 100d
  - let:
      - liked = opinion(ann, p1)
      - attached = attachment(ann, p1)
  - {away: p1}
  - {back: p1}
  - expect: opinion(ann, p1) == liked and attachment(ann, p1) == attached
---
story: A traveller takes set and held opinions along, and `away` holds only where it was sent
world:
  acts: {gift: {effect: 0.3}}
  characters: {ann: {}}
worlds: {crypt: {}}
steps:
  - {opinion: 0.5, who: ann, of: p1}
  - {opinion: -0.5, who: ann, of: p2, for: 1h}
  - {act: gift, by: p3, to: ann}
  - {away: p3}
  - let: liked = opinion(ann, p3)
  - wait: 10m
  - {move: ann, to_world: crypt}
  - in: crypt
  - expect: abs(opinion(ann, p1) - 0.5) < 0.001 and opinion(ann, p2) < -0.499 and opinion(ann, p3) == liked
  - wait: 1d
  - expect: opinion(ann, p2) == 0 and opinion(ann, p3) < liked
  - let: left = opinion(ann, p3)
  - {move: ann, to_world: main}
  - in: main
  - wait: 30d
  - expect: abs(opinion(ann, p3) - left) < 0.0001
---
story: A set opinion stays put while the blame for his band's old deeds fades
world:
  acts: {rob: {effect: -0.6}}
  groups: {band: {members: [p1, p2]}}
  characters: {lord: {}}
steps:
  - {act: rob, by: p2, to: lord, times: 3}
  - wait: 1m
  - expect: opinion(lord, p1) < -0.05
  - {opinion: 0, who: lord, of: p1}
  - wait: 300d
  - expect: abs(opinion(lord, p1)) < 0.001
  - {act: rob, by: p2, to: lord}
  - expect: opinion(lord, p1) < -0.02
