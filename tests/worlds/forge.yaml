# Nobody here is swayed by personality or mood, so each feeling is exactly as strong as its appraisal.
world: forge

facts:
  son.alive: {value: true, irreversible: true}
  roof.sound: {value: true}

archetypes:
  plain: {emotions: {influence: 0}}

groups:
  beasts: {kind: animal, members: [mule]}
  tools: {kind: thing, members: [anvil]}

characters:
  smith:
    archetype: plain
    opinions: {rival: -0.6, wife: 0.9}
    goals:
      keep_son: {want: son.alive, importance: 0.9}
      keep_dry: {want: roof.sound, importance: 0.8}
  stoic: {archetype: plain, temper: {control: 0.5}}
  sly: {archetype: plain, temper: {expressiveness: low}}

acts:
  bump: {effect: -0.15}
  block: {effect: -0.15, provokes: goal}
  insult: {effect: -0.3, provokes: ego}
  curse: {effect: -0.2, least_level: 4}
  slap: {effect: -0.2, provokes: danger, least_level: 6}
  beat: {effect: -0.8, provokes: danger}
  rob: {effect: -0.6}
  maim: {effect: -1, lasts: 1y}
  gift: {effect: 0.3}
  apologise: {apology: true}
