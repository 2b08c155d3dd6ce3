story: Each outcome has its emotion, at the prospect's own strength
world: {characters: {c: {count: 4, emotions: {influence: 0}}}}
steps:
  - {tag: GoodLikelyFutureEvent, to: [c1, c2], intensity: 0.5, cause: ship}
  - {tag: BadLikelyFutureEvent, to: [c3, c4], intensity: 0.75, cause: ship}
  - wait: 30s
  - {confirm: ship, to: [c1, c3]}
  - disconfirm: ship
  - expect:
      - satisfaction(c1) == 0.5 and disappointment(c1) == 0
      - disappointment(c2) == 0.5
      - fears_confirmed(c3) == 0.75 and relief(c3) == 0
      - relief(c4) == 0.75
      - hope(c1) + hope(c2) + fear(c3) + fear(c4) == 0
---
story: As a tag, an outcome takes the larger of its own strength and what is left of the prospect
world: {characters: {c: {count: 2, emotions: {influence: 0}}}}
steps:
  - {tag: BadLikelyFutureEvent, to: [c1, c2], intensity: 0.75, cause: raid}
  - wait: 30s # 0.5 is left.
  - {tag: EventConfirmed, to: c1, intensity: 0.25, cause: raid}
  - {tag: EventDisconfirmed, to: c2, intensity: 0.625, cause: raid}
  - expect: abs(fears_confirmed(c1) - 0.5) < 0.00001 and relief(c2) == 0.625
---
story: No prospect, no emotion
world: {characters: {ann: {}}}
steps:
  - {tag: GoodLikelyFutureEvent, to: ann, intensity: 0.5, cause: ship}
  - {confirm: caravan, to: ann}
  - {tag: EventDisconfirmed, to: ann, cause: caravan}
  - expect: hope(ann) == 0.5 and satisfaction(ann) + disappointment(ann) == 0
  - reset: ann
  - {confirm: ship, to: ann}
  - expect: dominant(ann) is none
---
story: A prospect outlasts its feeling and a crash, unless prospects close
world: {characters: {patient: {}, hasty: {emotions: {prospects: close}}}}
steps:
  - {tag: BadLikelyFutureEvent, to: [patient, hasty], intensity: 0.5, cause: raid}
  - wait: 1d
  - crash
  - disconfirm: raid
  - expect: abs(relief(patient) - 0.5) < 0.001 and relief(hasty) == 0
---
story: The seventeenth prospect pushes out the oldest
world: {characters: {ann: {}}}
steps:
  - {tag: BadLikelyFutureEvent, to: ann, intensity: 0.5, cause: "omen{n}", times: 17, every: 2m}
  - {disconfirm: omen1, to: ann}
  - expect: relief(ann) == 0
  - {disconfirm: omen2, to: ann}
  - expect: relief(ann) > 0.4
