# Nobody has a personality, and those who come to grieve are not swayed by their mood, so at time 0
# a feeling is exactly as strong as its appraisal.
world: castle
facts:
  grain: {value: 100, range: [0, 100]}
  flood: {value: 0, range: [0, 10]}
  debt: {value: 0}
  gate.shut: {value: true}
  plague: {value: false}
  king.alive: {value: true, irreversible: true}
  wall: {value: 100, range: [0, 100], irreversible: true}
  "*.health": {value: 100, range: [0, 100]}
  "*.alive": {value: true, irreversible: true}
archetypes:
  loyal: {emotions: {influence: 0}, goals: {king_lives: {want: king.alive, importance: 0.9}}}
  soldier: {goals: {stay_well: {want: self.health >= 50, importance: 0.8}}}
groups: {court: {}}
characters:
  cook: {emotions: {influence: 0}, goals: {stores: {want: grain >= 80, importance: 0.8}}}
  porter: {goals: {shut: {want: gate.shut}}}
  page: {archetype: loyal, groups: [court]}
  queen: {archetype: loyal, groups: [court]}
  exile: {archetype: loyal}
  guard: {archetype: soldier, count: 3}
  nurse: {goals: {ward_well: {want: p1.health >= 50, importance: 0.8}}}
  fool: {}
