world: street
include: standard_acts
acts:
  kill: {effect: -1}
  kidnap: {effect: -0.9}
  stab: {effect: -0.9}
  release: {effect: 0.9, undoes: [kidnap]}
  heal: {effect: 0.6, undoes: [stab]}
characters: {m: {opinions: {pip: 0.9, tom: 0.9, b: 0.9}}, a: {}, b: {}, g: {}}
