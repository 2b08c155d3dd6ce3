story: A fire threatens the mill
world:
  facts: {mill.standing: {value: true, irreversible: true}}
  acts: {insult: {effect: -0.5}, help: {effect: 0.7}}
  characters:
    miller:
      personality: {neuroticism: 0.3}
      mood: {inertia: 1m}
      goals: {keep_mill: {want: mill.standing, importance: high}}
    baker: {opinions: {miller: 0.8}, mood: {inertia: 1m}}
steps:
  - wait: 10s
  - {may_set: {mill.standing: false}, likelihood: 0.7, cause: fire}
  - wait: 30s
  - {act: insult, by: reeve, to: miller, seen_by: baker}
  - wait: 50s
  - {act: help, by: baker, to: miller}
  - wait: 2s
  - disconfirm: fire
  - expect: relief(miller) > 0.3 and fear(miller) is none and gratitude(miller, baker) > 0.3
