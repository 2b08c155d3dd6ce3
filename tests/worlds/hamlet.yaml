# Nobody here has a trait, so at rest each feeling is exactly as strong as its appraisal.
world: hamlet

groups:
  guild: {opinions: {guild: 0.4, outlaws: -0.8}}
  outlaws: {members: [cutthroat]}

characters:
  ann: {values: {property: 0.8, life: 1, kindness: 0.5}}
  friend: {opinions: {ann: 0.8}, values: {property: 0.2}}
  cousin: {opinions: {ann: 0.5}}
  neighbour: {opinions: {ann: 0.4}}
  critic: {opinions: {ann: -0.25}}
  foe: {opinions: {ann: -0.5}}
  enemy: {opinions: {ann: -0.9}}
  smith: {groups: [guild], count: 3}
  c: {count: 6}

acts:
  bump: {effect: -0.2}
  sneer: {effect: -0.4, lasts: 1h, repeats: 0.5}
  steal: {effect: -0.6, breaks: property, news: 0.7}
  kill: {effect: -1, breaks: life, news: 1, lasts: 1y}
  gift: {effect: 0.4, upholds: kindness}
  taunt: {target: [{BadEvent: 0.2}, {BadActOther: 0.6}], witness: [{BadActOther: 0.4}]}

outputs:
  price: 1 - 0.3 * opinion(self, other)
  dear: price(self, other) > 1.1
  toll: 5
  open: true
