# One step moves mood by W x 3s / 5m along its longest axis. Joy set to 1 has 0.975 left after 3s.
story: The default mood comes from the traits
world: {characters: {ann: {personality: [0.5, 0.2, -0.3, 0.4, 0.1]}}}
steps:
  - expect:
      - abs(pleasure(ann) - (0.21 * -0.3 + 0.59 * 0.4 - 0.19 * 0.1)) < 0.00001
      - abs(arousal(ann) - (0.15 * 0.5 + 0.3 * 0.4 + 0.57 * 0.1)) < 0.00001
      - abs(dominance(ann) - (0.25 * 0.5 + 0.17 * 0.2 + 0.6 * -0.3 - 0.32 * 0.4)) < 0.00001
  - let: resting = pleasure(ann)
  - {mood: [-1, -1, -1], to: ann}
  - {feel: {fear: high}, to: ann}
  - reset: ann
  - expect: pleasure(ann) == resting and dominant(ann) is none
---
story: Eight moods and neutral
world: {characters: {c: {count: 11}}}
steps:
  - {mood: [0.3, 0.3, 0.3], to: c1}
  - {mood: [0.3, 0.3, -0.3], to: c2}
  - {mood: [0.3, -0.3, 0.3], to: c3}
  - {mood: [0.3, -0.3, -0.3], to: c4}
  - {mood: [-0.3, 0.3, 0.3], to: c5}
  - {mood: [-0.3, 0.3, -0.3], to: c6}
  - {mood: [-0.3, -0.3, 0.3], to: c7}
  - {mood: [-0.3, -0.3, -0.3], to: c8}
  - {mood: [0.005, -0.005, 0.005], to: c9}
  - {mood: [0.008, -0.008, 0.008], to: c10}
  - {mood: [-0.3, 0, 0], to: c11}
  - expect:
      - mood(c1) is exuberant and mood(c2) is dependent
      - mood(c3) is relaxed and mood(c4) is docile
      - mood(c5) is hostile and mood(c6) is anxious
      - mood(c7) is disdainful and mood(c8) is bored
      - mood(c9) is neutral and mood(c10) is relaxed
      - mood(c11) is hostile # 0 counts as +.
---
story: A feeling pulls mood toward its point, and pushes a mood that lies beyond it
world: {characters: {c: {count: 4, mood: {settles: when_calm}}}}
steps:
  - {mood: [0.6, 0.6, 0.6], to: c2}
  - {mood: [0.6, 0.6, -0.2], to: c3}
  - {mood: [1, 0.5, 0.5], to: c4}
  - {feel: {joy: 1}, to: "c{n}", times: 4} # At (0.4, 0.2, 0.1).
  - wait: 3s
  - let: move = 0.00975
  - expect:
      - abs(pleasure(c1) - move) + abs(arousal(c1) - move / 2) < 0.00001
      - abs(dominance(c1) - move / 4) < 0.00001
      - abs(pleasure(c2) - (0.6 + move)) + abs(arousal(c2) - (0.6 + move / 2)) < 0.00001
      - abs(pleasure(c3) - (0.6 - move / 2)) + abs(arousal(c3) - (0.6 - move)) < 0.00001
      - abs(dominance(c3) - (-0.2 + move * 0.75)) < 0.00001
      - pleasure(c4) == 1 and arousal(c4) > 0.5
---
story: Emotions act through their centre, with the sum of their levels
world: {characters: {ann: {mood: {settles: when_calm}}}}
steps:
  - {feel: {joy: 0.5, distress: 0.5}, to: ann} # Centred on (0, 0, -0.2).
  - {feel: {joy: 0.25}, to: ann, cause: sun} # Not joy's strongest, so it adds nothing.
  - wait: 3s
  - expect: abs(pleasure(ann)) + abs(arousal(ann)) + abs(dominance(ann) + 0.0095) < 0.00001
---
story: Mood moves on the world's grid, before the events of that instant
world: {characters: {c: {count: 2, mood: {settles: when_calm}}}}
steps:
  - wait: 2s
  - {feel: {joy: 1}, to: c1}
  - wait: 999ms
  - expect: pleasure(c1) == 0
  - wait: 1ms
  - {feel: {joy: 1}, to: c2}
  - expect: abs(pleasure(c1) - 119 / 120 * 0.01) < 0.00001 and pleasure(c2) == 0
---
story: Step and inertia set the size of a move, and the return follows it
world: {characters: {ann: {mood: {step: 30s, inertia: 1m, half_life: 30s}}}}
steps:
  - {feel: {joy: 1}, to: ann}
  - wait: 30s
  - expect: abs(pleasure(ann) - 0.75 * 0.5 / 2) < 0.00001
---
story: The way back to the default mood halves every half-life
world: {characters: {plain: {}, kind: {personality: {agreeableness: 1}, mood: {half_life: 5m}}}}
steps:
  - {mood: [0.8, -0.4, 0.2], to: [plain, kind]}
  - wait: 10m
  - expect:
      - abs(pleasure(plain) - 0.4) + abs(arousal(plain) + 0.2) < 0.0001
      - abs(pleasure(kind) - (0.59 + (0.8 - 0.59) / 4)) < 0.0001
  - wait: 10y
  - expect: mood(plain) is neutral and abs(pleasure(kind) - 0.59) < 0.00001
---
story: A sensation draws the mood as far from home as its own point, whatever the traits
world:
  archetypes: {drinker: {emotions: {baseline: 0.5}, mood: {settles: when_calm}}}
  characters:
    ann: {archetype: drinker, personality: {openness: 1, neuroticism: 1}}
    bob: {archetype: drinker}
steps:
  - let:
      - p = pleasure(ann)
      - a = arousal(ann)
      - d = dominance(ann)
  - {sense: [0.25, -0.5, 0], to: [ann, bob], intensity: 0.5, cause: ale}
  - wait: 3s
  - expect: # Each step goes 0.475 x 3s / 5m of the way.
      - dominant(ann) is sensation
      - abs(arousal(bob) + 0.5 * 0.00475) + abs(pleasure(bob) - 0.25 * 0.00475) < 0.00001
      - abs(arousal(ann) - a - arousal(bob)) + abs(pleasure(ann) - p - pleasure(bob)) < 0.00001
  - wait: 57s
  - expect: dominant(ann) is none
  - {sense: [0.25, -0.5, 0], to: ann, cause: ale, times: 360, every: 10s}
  - expect: abs(pleasure(ann) - p - 0.25) + abs(arousal(ann) - a + 0.5) + abs(dominance(ann) - d) < 0.001
---
story: A mild sensation does not ease a mood that is worse already
world: {characters: {ann: {mood: {settles: when_calm}}}}
steps:
  - {mood: [-0.75, 0, 0], to: ann}
  - {sense: [-0.25, -0.25, 0], to: ann, cause: hunger}
  - wait: 1m
  - expect: pleasure(ann) == -0.75 and arousal(ann) < -0.01
---
story: With no pull, a sensation pushes the mood as an emotion does
world:
  model: {constants: {sensation_pull: 0}}
  characters: {ann: {mood: {settles: when_calm}}}
steps:
  - {sense: [0.25, -0.5, 0], to: ann, intensity: 0.5, cause: ale}
  - wait: 3s
  - expect: abs(arousal(ann) + 0.00475) + abs(pleasure(ann) - 0.002375) < 0.00001
---
story: A world replaces rows of the model
world:
  model:
    pad: {joy: [-0.5, 0, 0]}
    mood_traits: {openness: [0, 1, 0]}
    default_mood: {pleasure: [0, 0.5, 0, 0, 0]}
  characters:
    dour: {mood: {settles: when_calm}}
    alert: {}
    tidy: {personality: {conscientiousness: 1}}
steps:
  - {mood: [0, 0.5, 0], to: alert}
  - {tag: GoodEvent, to: alert, intensity: 0.5}
  - expect:
      - abs(joy(alert) - (0.5 + 0.2 * 0.5)) < 0.00001
      - pleasure(tidy) == 0.5 and abs(dominance(tidy) - 0.17) < 0.00001
  - {feel: {joy: 1}, to: dour}
  - wait: 3s
  - expect: abs(pleasure(dour) + 0.00975) < 0.00001
