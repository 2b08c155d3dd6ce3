# Has a little of everything, for the tests of features that meet.
world: harbour
clock: manual
seed: 5
gossip: {every: 10m}

facts:
  "*.health": {value: 100, range: [0, 100]}
  ship.afloat: {value: true, irreversible: true}

concepts:
  storm: {valence: -0.6, uses: 10, links: {wreck: 0.5}, causes: [wreck]}
  wreck: {valence: -0.9}
  feast: {valence: 0.7, uses: 3}

archetypes:
  local: {values: {property: 0.8}, groups: [quay]}

groups:
  quay: {}
  guards: {opinions: {zorblax: -0.2}}

characters:
  ann:
    archetype: local
    opinions: {zorblax: -0.5, bob: 0.7}
    goals:
      keep_ship: {want: ship.afloat, importance: high}
      stay_well: {want: self.health > 50}
      see_him_fall: {want: zorblax.health < 10, importance: low}
    concepts: {home: {valence: 0.8, links: {feast: 0.4}}}
  bob: {archetype: local, groups: [guards], opinions: {ann: 0.6}}
  cid: {archetype: local, temper: {expressiveness: low}}
  zorblax: {archetype: local}

acts:
  insult: {effect: -0.3}
  steal: {effect: -0.6, breaks: property, news: 1}
  gift: {effect: 0.4}

outputs:
  price: 1 - 0.3 * opinion(self, other)
  loyalty: opinion(self, zorblax) + zorblax.health / 100
  danger: anger(zorblax, self)

decisions:
  sail:
    stay: [{value: "opinion(self, zorblax) - 1"}]
    go: [{if: storm, chance: 0.3, value: -10}, {value: 2}]
