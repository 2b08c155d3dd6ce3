# The two test cases of Smith and Carette (their Tables 4 and 3), over the whole ranges they state.
story: Elsa is told that Anna is dead, across the paper's ranges
for_any: {health_before: [75, 100], fear: mid, health_after: "(0, 25]"}
world:
  facts:
    anna.health: {value: $health_before, range: [0, 100]}
    anna.alive: {value: true, irreversible: true}
  characters:
    elsa:
      goals:
        protect_anna: {want: anna.health >= 75 and anna.alive, importance: high}
steps:
  - {feel: {fear: $fear}, to: elsa, cause: protect_anna}
  - expect: fear(elsa) is mid
  - set: {anna.health: $health_after}
  - expect: fear(elsa) is low and distress(elsa) is mid
---
story: Anna turns to ice, across the paper's ranges
for_any: {health: "(0, 25]", distress: mid}
world:
  facts:
    anna.health: {value: $health, range: [0, 100]}
    anna.alive: {value: true, irreversible: true}
  characters:
    elsa:
      goals:
        protect_anna: {want: anna.health >= 75 and anna.alive, importance: high}
steps:
  - {feel: {distress: $distress}, to: elsa, cause: protect_anna}
  - expect: distress(elsa) is mid
  - set: {anna.alive: false}
  - expect: distress(elsa) is high
