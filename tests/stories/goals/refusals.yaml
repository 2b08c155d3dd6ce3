story: An undeclared fact is refused
world: castle.yaml
steps:
  - {refused: {set: {gran: 1}}, because: did you mean "grain"}
  - {refused: {set: {p1.helth: 1}}, because: did you mean "p1.health"}
  - {refused: {may_set: {weather: 1}}, because: unknown fact "weather"}
  - {refused: {goal: g, to: fool, want: gran > 1}, because: gran}
  - {refused: {apply: {characters: {fool: {goals: {g: {want: gran > 1}}}}}}, because: gran}
---
story: A value out of range or of the wrong type is refused
world: castle.yaml
steps:
  - {refused: {set: {grain: 101}}, because: "100"}
  - {refused: {set: {p1.health: -1}}, because: p1.health}
  - {refused: {may_set: {grain: -1}}, because: grain}
  - {refused: {set: {grain: true}}, because: grain takes a number}
  - {refused: {set: {plague: 1}}, because: plague takes true or false}
  - {refused: {may_set: {grain: 0}, likelihood: 2}, because: likelihood}
  - {refused: {set: {}}, because: give 1 to 1024 facts}
---
story: A refused step changes nothing
world: castle.yaml
steps:
  - refused: {set: {gate.shut: false, grain: 101}}
  - {refused: {set: {gate.shut: false}, seen_by: ['']}, because: a name is missing}
  - expect: gate.shut and distress(porter) == 0
---
story: An irreversible fact changes once
world: castle.yaml
steps:
  - set: {king.alive: false, wall: 50}
  - {refused: {set: {king.alive: true}}, because: king.alive is irreversible}
  - {refused: {set: {king.alive: true}, hearsay: true}, because: irreversible}
  - {refused: {may_set: {king.alive: true}}, because: irreversible}
  - {refused: {set: {wall: 40}}, because: irreversible}
---
story: A bad declaration is refused
world: castle.yaml
steps:
  - {refused: {apply: {facts: {x: {value: 5, range: [0, 1]}}}}, because: value}
  - {refused: {apply: {facts: {x: {value: 0, range: [1, 0]}}}}, because: lowest}
  - {refused: {apply: {facts: {x: {value: true, range: [0, 1]}}}}, because: only a number}
  - {refused: {apply: {facts: {x: {irreversible: true}}}}, because: needs a value}
  - {refused: {apply: {facts: {self.luck: {value: 0}}}}, because: "*.luck"}
  - {refused: {apply: {facts: {grain: {value: true}}}}}
---
story: A bad goal is refused
world: castle.yaml
steps:
  - {refused: {goal: g, to: fool, want: grain}, because: true or false}
  - {refused: {goal: g, to: fool}, because: want}
  - {refused: {goal: g, to: fool, want: joy(fool) > 0}, because: fact}
  - {refused: {goal: g, to: fool, want: other.health > 0}, because: other}
  - {refused: {goal: g, to: fool, want: plague, importance: 2}, because: importance}
  - {refused: {goal: g, to: nobody, want: plague}, because: nobody}
  - {refused: {drop_goal: g, to: fool}, because: none of them has a goal}
---
story: A want may nest 32 deep
world: castle.yaml
steps:
  - {goal: g, to: fool, want: ((((((((((((((((((((((((((((((((plague))))))))))))))))))))))))))))))))}
  - refused: {goal: g, to: fool, want: (((((((((((((((((((((((((((((((((plague)))))))))))))))))))))))))))))))))}
    because: nested past the limit of 32
---
story: A character may be given 256 goals
world: castle.yaml
steps:
  - {goal: "g{n}", to: fool, want: gate.shut, times: 256}
  - {refused: {goal: one_more, to: fool, want: gate.shut}, because: limit of 256}
