# Nobody here is swayed by personality or mood, so each feeling is exactly as strong as its appraisal.
world: raffle
facts:
  "*.purse": {value: 50, range: [0, 100]}
archetypes:
  punter: {emotions: {influence: 0}, goals: {rich: {want: self.purse >= 100, importance: 0.6}}}
characters:
  ann: {archetype: punter}
  bob: {archetype: punter}
acts:
  shelter: {effect: 0.6}
  greet: {effect: 0.1}
  rob: {effect: -0.6}
