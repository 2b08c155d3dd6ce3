# The margins here are so wide that the noise cannot decide: 1,000 uses give a base level of 3.9,
# and one use a year ago gives -8.6.
story: Working memory holds the most active, and a want moves the focus only within it
world:
  characters: {ann: {}}
  concepts:
    bread: {uses: 1000}
    oven: {uses: 1000}
    latin: {last_used: 365d}
steps:
  - expect: attention(ann) is none and not in_mind(ann, bread)
  - {think: ann, want: bread}
  - expect: attention(ann) is bread and in_mind(ann, oven) and not in_mind(ann, latin)
  - {think: ann, want: oven}
  - crash
  - expect: attention(ann) is oven and in_mind(ann, bread)
  - {think: ann, want: latin}
  - expect: not (attention(ann) is latin)
---
story: With nothing in working memory, the most active thought still takes the focus
world:
  characters: {ann: {}}
  acts: {help: {effect: 0.4}}
steps:
  - {think: ann}
  - expect: attention(ann) is none
  - {act: help, by: p1, to: ann}
  - wait: 100d
  - {think: ann}
  - expect: attention(ann) is help and dominant(ann) is none
---
story: A use of the focus is recorded only when the focus changes
world:
  characters: {ann: {}}
  concepts: {bread: {}}
steps:
  - {think: ann, steps: 50}
  - expect: abs(activation(ann, bread) - 0.69315) < 0.0001 # ln 2
---
story: At a gain of 0.5, a percept always captures a blissful mind and never a wretched one
world:
  archetypes: {keen: {mood_gains: {attention: 0.5, activation: 0}}}
  characters: {glad: {archetype: keen}, sad: {archetype: keen}}
  concepts: {work: {uses: 1000}, bell: {}}
steps:
  - {mood: [1, 0, 0], to: glad}
  - {mood: [-1, 0, 0], to: sad}
  - times: 20
    steps:
      - {think: [glad, sad], want: work, percept: bell}
      - expect: attention(glad) is bell and attention(sad) is work
---
story: Mood colours the chances, unless that gain is zero
world:
  characters: {ann: {}, steady: {mood_gains: {chances: 0}}}
  concepts: {rupture: {valence: -0.6}}
  decisions:
    low_pressure:
      shut_down: [{value: -10}]
      fix_pipe: [{if: rupture, chance: 0.35, value: -4}, {value: -14}]
steps: # The fix wins once 0.35 (1 + fit / 2) is above 0.4, which is below a mood of -2/7.
  - {mood: [-0.28, 0, 0], to: ann}
  - expect: choice(ann, low_pressure) is shut_down
  - {mood: [-0.29, 0, 0], to: ann}
  - expect: choice(ann, low_pressure) is fix_pipe
  - {mood: [-0.6, 0, 0], to: steady}
  - expect: choice(steady, low_pressure) is shut_down
---
story: An intent counts only the outcomes that are in mind
world:
  characters: {ann: {}}
  concepts: {wolves: {uses: 1000}}
  decisions:
    route:
      road: [{value: -2}]
      forest: [{if: wolves, chance: 0.5, value: -10}, {value: 0}]
steps:
  - expect: choice(ann, route) is road and intent(ann, route) is forest
  - {think: ann}
  - expect: intent(ann, route) is road
---
story: Values and chances may depend on the other
world:
  characters: {ann: {}}
  acts: {cheat: {effect: -0.6}}
  decisions:
    loan:
      lend: [{chance: "0.6 + opinion(self, other)", value: 1}, {value: -1}]
      refuse: [{value: 0}]
steps:
  - {act: cheat, by: p1, to: ann}
  - expect: choice(ann, loan, p1) is refuse and choice(ann, loan, p2) is lend
