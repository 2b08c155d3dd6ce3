# What a designer expects of a mind in grief or joy, with the default gains.
story: Grief and elation tip a close call, and leave a plain one alone
world:
  characters: {calm: {}, mother: {opinions: {pip: 0.95}}, bride: {}, wretch: {}, pip: {}}
  acts: {kill: {effect: -1}}
  concepts:
    fed: {valence: 0.5}
    sold: {}
    drowned: {valence: -0.9}
    robbed: {valence: -0.6}
    windfall: {valence: 0.7}
  decisions:
    supper:
      fast: [{value: -1}]
      eat: [{if: fed, chance: 0.97, value: 1}, {value: -20}]
    market:
      stay: [{value: 0.9}]
      go: [{if: sold, chance: 1, value: 1}]
    river:
      bridge: [{value: -1}]
      swim: [{if: drowned, chance: 0.3, value: -10}, {value: 0}]
    lottery:
      keep: [{value: 0}]
      stake_all: [{if: windfall, chance: 0.2, value: 2}, {value: -1}]
    road:
      long: [{value: -3.3}]
      short: [{if: robbed, chance: 0.3, value: -10}, {value: 0}]
    wager:
      pass: [{value: 0}]
      bet: [{if: windfall, chance: 0.45, value: 1}, {value: -1}]
steps:
  - {act: kill, by: p1, to: pip, seen_by: mother}
  - wait: 3d
  - {mood: [1, 0, 0], to: bride}
  - {mood: [-1, 0, 0], to: wretch}
  - expect:
      - pleasure(mother) < -0.3
      - choice(calm, road) is short and choice(mother, road) is long
      - choice(calm, wager) is pass and choice(bride, wager) is bet
      - choice(mother, supper) is eat and choice(wretch, supper) is eat
      - choice(mother, market) is go and choice(wretch, market) is go
      - choice(bride, market) is go and choice(bride, river) is bridge
      - choice(bride, lottery) is keep
---
story: A grave memory comes to mind before newer and commoner ones, until it is pardoned
world:
  characters: {mother: {opinions: {pip: 0.95}}, pip: {}}
  acts: {kill: {effect: -1}, greet: {effect: 0.1}, jostle: {effect: -0.2}}
steps:
  - {act: kill, by: p1, to: pip, seen_by: mother}
  - times: 30
    steps:
      - wait: 1d
      - {act: greet, by: p2, to: mother, times: 5}
  - {act: greet, by: p1, to: mother, times: 10}
  - {act: jostle, by: p3, to: mother}
  - wait: 10m
  - expect: recalls(mother) is kill and recalls(mother, p1) is kill and recalls(mother, p2) is greet
  - wait: 365d
  - {act: greet, by: p1, to: mother}
  - wait: 1m
  - expect: recalls(mother, p1) is kill
  - {pardon: p1}
  - expect: recalls(mother, p1) is greet
---
story: A small wrong gives way to what has happened since
world:
  characters: {ann: {}}
  acts: {insult: {effect: -0.4}, greet: {effect: 0.1}}
steps:
  - {act: insult, by: p1, to: ann}
  - wait: 3d
  - {act: greet, by: p1, to: ann}
  - wait: 1h
  - expect: recalls(ann, p1) is greet
---
story: Dwelling on a killing every day hurts, and does not draw out the grief
world:
  archetypes: {parent: {opinions: {pip: 0.95}}}
  characters: {mother: {archetype: parent}, father: {archetype: parent}, pip: {}}
  acts: {kill: {effect: -1}}
steps:
  - {act: kill, by: p1, to: pip, seen_by: [mother, father]}
  - times: 90
    steps:
      - times: 10
        steps: [{recall: mother}, {wait: 1m}]
      - wait: 1430m
      - expect: abs(pleasure(mother) - pleasure(father)) < 0.01
  - expect:
      - dominant(mother) is none and abs(pleasure(mother)) < 0.01
      - opinion(mother, p1) == opinion(father, p1)
  - {recall: mother}
  - expect: anger(mother, p1) > 0.2 and anger(mother, p1) < 0.7
---
story: Dwelling on a loss that was one's own fault does not make the sorrow endless
world:
  facts: {pip.alive: {value: true, irreversible: true}}
  characters:
    ann:
      personality: {neuroticism: 1}
      temper: {escalation: 1}
      goals: {child: {want: pip.alive, importance: 1}}
steps:
  - {set: {pip.alive: false}, by: ann}
  - times: 90
    steps:
      - times: 10
        steps: [{recall: ann}, {recall: ann, about: pip}, {wait: 1s}]
      - wait: 1d
  - expect: condition(ann) is well
