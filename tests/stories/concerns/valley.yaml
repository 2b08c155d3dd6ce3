# Nobody here is swayed by personality or mood, so each feeling is exactly as strong as its appraisal.
world: valley
facts:
  pip.alive: {value: true, irreversible: true}
  grain: {value: 100, range: [0, 100]}
  roof.sound: {value: true}
archetypes:
  plain: {emotions: {influence: 0}, opinions: {nan: 0.8, rival: -0.5}}
  parent: {emotions: {influence: 0}, opinions: {nan: 0.8, rival: -0.5}, goals: {pip_lives: {want: pip.alive, importance: 1}}}
characters:
  mother: {archetype: parent}
  father: {archetype: parent}
  cook: {archetype: plain, goals: {eat: {want: grain >= 80, importance: 0.9}}}
  thatcher: {archetype: plain, goals: {dry: {want: roof.sound, importance: 0.6}}}
  ann: {archetype: plain, values: {life: 1}}
  bob: {archetype: plain}
acts:
  rob: {effect: -0.6}
  stab: {effect: -0.9, provokes: danger}
  kill: {effect: -1, breaks: life}
  kidnap: {effect: -0.9}
  release: {effect: 0.5, undoes: [kidnap]}
  visit: {effect: 0.2}
