# Expected figures come from the formulas in docs/reference/characters/mind.md.
story: The base level rises with use and falls with age
world:
  characters: {ann: {}}
  concepts:
    once: {}
    drilled: {uses: 20}
    old: {uses: 3, first_used: 400s, last_used: 25s}
steps:
  - expect:
      - activation(ann, once) == 0 # An age is at least a second.
      - abs(activation(ann, drilled) - 0.01288) < 0.0001 # ln(1/10 + 38/(31.62 + 10))
      - abs(activation(ann, old) + 1.02165) < 0.0001 # ln(1/5 + 4/(20 + 5))
  - wait: 100s
  - expect: abs(activation(ann, once) + 2.30259) < 0.0001 # ln(1/10)
  - {think: ann, primes: [once, once], steps: 0}
  - wait: 44s
  - expect: abs(activation(ann, once) + 1.00669) < 0.0001 # ln(1/6.633 + 4/(12 + 6.633))
---
story: A concept is shared until a character uses it
world:
  characters: {ann: {}, bob: {}}
  concepts: {well: {uses: 5}}
steps:
  - {think: ann, primes: [well], steps: 0}
  - wait: 25s
  - expect:
      - abs(activation(ann, well) + 0.75469) < 0.001 # ln(1/5 + 10/(32.02 + 5))
      - abs(activation(bob, well) + 1.23032) < 0.001 # ln(1/10 + 8/(31.62 + 10))
  - {apply: {concepts: {well: {uses: 20}}}}
  - restart
  - expect:
      - abs(activation(ann, well) + 0.75469) < 0.001
      - abs(activation(bob, well) - 0.01288) < 0.001
---
story: What is close to the mood comes to mind, unless that gain is zero
world:
  characters:
    ann: {}
    steady: {mood_gains: {activation: 0}}
  concepts:
    grave: {valence: -0.6}
    feast: {valence: 0.6}
    spoon: {}
steps:
  - expect: activation(ann, grave) == 0 and activation(ann, feast) == 0
  - {mood: [-0.4, 0, 0], to: [ann, steady]}
  - expect:
      - abs(activation(ann, grave) - 0.2) < 0.0001 # 0.5 (0.6 - 0.2)
      - abs(activation(ann, feast) + 0.2) < 0.0001 # 0.5 (0.6 - 1)
      - abs(activation(ann, spoon) + 0.2) < 0.0001 # 0.5 (0 - 0.4)
      - recalls(ann) is grave
      - activation(steady, grave) == 0 and activation(steady, feast) == 0
  - {mood: [1, 0, 0], to: ann}
  - expect: abs(activation(ann, feast) - 0.1) < 0.0001 and recalls(ann) is feast
---
story: An archetype adds concepts to the world's, and changes them
world:
  concepts: {forge: {}}
  archetypes:
    smith:
      concepts:
        forge: {valence: 0.5}
        tongs: {uses: 20, links: {forge: 0.5}}
  characters: {sam: {archetype: smith}, ann: {}}
steps:
  - {mood: [0.5, 0, 0], to: [sam, ann]}
  - expect:
      - activation(sam, forge) == 0.25 and activation(ann, forge) == -0.25
      - recalls(sam, forge) is tongs and recalls(ann, tongs) is none
  - {spawn: sue, archetype: smith}
  - expect: recalls(sue, forge) is tongs
---
story: A feature calls up the most active concept that has it
world:
  characters: {ann: {}}
  concepts:
    apple: {valence: 0.5, features: [red, round]}
    blood: {valence: -0.5, features: [red]}
    moon: {valence: -0.9, features: [round]}
steps:
  - {mood: [-0.9, 0, 0], to: ann}
  - expect: recalls(ann, red) is blood and recalls(ann, round) is moon and recalls(ann, blue) is none
  - {mood: [0.5, 0, 0], to: ann}
  - expect: recalls(ann, red) is apple and recalls(ann, round) is apple
