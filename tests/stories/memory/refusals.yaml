story: Mistakes in concepts and decisions are refused, and named
world:
  characters: {ann: {}}
  concepts: {pressure: {}}
steps:
  - refused: {apply: {concepts: {pipe: {links: {presure: 0.5}}}}}
    because: did you mean "pressure"
  - refused: {apply: {concepts: {pipe: {causes: [flood]}}}}
    because: unknown concept "flood"
  - refused: {apply: {archetypes: {smith: {concepts: {pipe: {negates: [flood]}}}}}}
    because: unknown concept "flood"
  - refused: {apply: {concepts: {pipe: {links: {pipe: 0.5}}}}}
    because: linked to itself
  - refused: {apply: {concepts: {pipe: {links: {pressure: 2}}}}}
    because: 0 to 1
  - refused: {apply: {concepts: {pipe: {valence: -2}}}}
    because: -1 to 1
  - refused: {apply: {concepts: {pipe: {first_used: 1s, last_used: 2s}}}}
    because: first_used
  - refused: {apply: {decisions: {alarm: {}}}}
    because: no options
  - refused: {apply: {decisions: {alarm: {run: []}}}}
    because: no outcomes
  - refused: {apply: {decisions: {alarm: {run: [{chance: 0.7, value: 1}, {chance: 0.4, value: 2}]}}}}
    because: sum to 1.1
  - refused: {apply: {decisions: {alarm: {run: [{value: 1}, {value: 2}]}}}}
    because: only the last outcome
  - refused: {apply: {decisions: {alarm: {run: [{if: flood, chance: 0.5, value: 1}]}}}}
    because: unknown concept "flood"
---
story: A thought that is refused changes nothing
world:
  characters: {ann: {}}
  concepts: {pressure: {}}
steps:
  - refused: {think: ann, want: presure}
    because: did you mean "pressure"
  - refused: {think: ann, primes: [pressure, flood]}
    because: unknown concept "flood"
  - refused: {think: [nobody, no_one]}
    because: nobody
  - refused: {recall: [nobody, no_one]}
    because: nobody
  - expect: attention(ann) is none and activation(ann, pressure) == 0
