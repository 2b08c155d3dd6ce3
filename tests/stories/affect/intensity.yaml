story: Three curves, over a life of peak x lifetime
world:
  characters:
    straight: {}
    steep: {emotions: {decay: exponential}}
    lingering: {emotions: {decay: hyperbolic}}
    slow: {emotions: {lifetime: 4m}}
steps:
  - {tag: GoodEvent, to: [straight, steep, lingering, slow], intensity: 0.5}
  - wait: 15s # A quarter of its life.
  - expect:
      - abs(joy(straight) - 0.375) < 0.00001
      - abs(joy(steep) - 0.5 * 0.251487) < 0.00001 # 0.004 ^ 0.25
      - abs(joy(lingering) - 0.5 * 0.924142) < 0.00001 # (1 + tanh 1.25) / 2
  - wait: 30s
  - expect:
      - abs(joy(straight) - 0.125) < 0.00001
      - abs(joy(steep) - 0.5 * 0.015905) < 0.00001
      - abs(joy(lingering) - 0.5 * 0.075858) < 0.00001
  - wait: 15s
  - expect: joy(straight) + joy(steep) + joy(lingering) == 0 and abs(joy(slow) - 0.25) < 0.00001
---
story: Traits scale a feeling, and a compound twice
world:
  characters:
    tense: {count: 4, personality: {neuroticism: 0.5}}
    keen: {personality: {neuroticism: 0.5}, emotions: {influence: 1}}
steps:
  - {mood: [0, 0, 0], to: [tense1, tense2, tense3, tense4, keen]}
  - {tag: BadEvent, to: [tense1, keen], intensity: 0.5}
  - {tag: [BadEvent, BadActOther], to: tense2, by: bob, intensity: 0.5}
  - {tag: BadEvent, to: tense3}
  - {feel: {distress: 0.5}, to: tense4}
  - expect:
      - abs(distress(tense1) - 0.5 * 1.1) < 0.00001
      - abs(distress(keen) - 0.5 * 1.5) < 0.00001
      - abs(anger(tense2) - 0.5 * 1.1 * 1.1) < 0.00001
      - distress(tense3) == 1
      - distress(tense4) == 0.5
---
story: Mood acts as traits, along its largest axis and by half the strength at most
world: {characters: {c: {count: 5}}}
steps:
  - {mood: [0, 0, 0.5], to: [c1, c2]}
  - {mood: [0.5, 0, 0], to: c3}
  - {mood: [0, 0.5, 0], to: c4}
  - {mood: [0.5, 0, 0.5], to: c5}
  - {tag: GoodEvent, to: [c1, c5], intensity: 0.5}
  - {tag: GoodEvent, to: c2, intensity: 0.1}
  - {tag: BadActOther, to: [c3, c4], by: bob, intensity: 0.5}
  - expect:
      - abs(joy(c1) - (0.5 + 0.2 * (0.46 + 0.59) * 0.5)) < 0.00001
      - abs(joy(c2) - 0.15) < 0.00001
      - abs(reproach(c3) - (0.5 - 0.2 * 0.74 * 0.5)) < 0.00001
      - abs(reproach(c4) - (0.5 + 0.2 * 0.49 * 0.5)) < 0.00001
      - joy(c5) == 0.5 # No axis is strictly the largest.
---
story: A floor hides small feelings, shortens large ones and counts against dominance
world:
  characters:
    sunny: {count: 3, personality: {openness: 1, extraversion: 1}, emotions: {baseline: 0.3}}
steps:
  # Joy is scaled by 1.4 and has a floor of 0.3; distress by 1.2, with a floor of 0.2.
  - {mood: [0, 0, 0], to: "sunny{n}", times: 3}
  - {tag: GoodEvent, to: sunny1, intensity: 0.2}
  - {tag: GoodEvent, to: [sunny2, sunny3], intensity: 0.5}
  - {tag: BadEvent, to: sunny3, intensity: 0.55}
  - expect:
      - dominant(sunny1) is none
      - abs(joy(sunny2) - 0.7) < 0.00001
      - joy(sunny3) > distress(sunny3) and dominant(sunny3) is distress
  - wait: 24s # Half of (0.7 - 0.3) x 2m.
  - expect: abs(joy(sunny2) - 0.5) < 0.0001
  - wait: 25s
  - expect: joy(sunny2) == 0
---
story: A level is the strongest feeling, and a repeat replaces only a weaker one
world: {characters: {ann: {emotions: {influence: 0}}}}
steps:
  - {tag: GoodEvent, to: ann, intensity: 0.5, cause: cake}
  - {tag: GoodEvent, to: ann, intensity: 0.25, cause: sun}
  - {tag: GoodEvent, to: ann, intensity: 0.375, cause: cake}
  - expect: joy(ann) == 0.5
  - wait: 30s
  - {tag: GoodEvent, to: ann, intensity: 0.375, cause: cake}
  - expect: joy(ann) == 0.375
  - {feel: {joy: 0}, to: ann, cause: cake}
  - expect: joy(ann) == 0
---
story: The seventeenth feeling pushes out the weakest
world: {characters: {ann: {}}}
steps:
  - {tag: BadActOther, to: ann, by: "loud{n}", intensity: 0.5, times: 8}
  - {tag: BadActOther, to: ann, by: quiet, intensity: 0.25}
  - {tag: BadActOther, to: ann, by: "louder{n}", intensity: 0.75, times: 7}
  - {tag: BadActOther, to: ann, by: faint, intensity: 0.125}
  - expect: reproach(ann, quiet) == 0.25 and reproach(ann, faint) == 0
  - {tag: BadActOther, to: ann, by: last, intensity: 0.375}
  - expect: reproach(ann, quiet) == 0 and reproach(ann, last) == 0.375
  - times: 8
    steps:
      - expect: reproach(ann, "loud{n}") == 0.5
