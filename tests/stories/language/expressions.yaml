story: if chooses between numbers, truths or words, and reads only the branch that it takes
world:
  facts: {coins: {value: 0}}
  characters: {ann: {}}
  outputs:
    share: if(coins > 0, 1 / coins, 0)
    greeting: if(opinion(self, other) < 0, "scowl", if(joy(self) > 0.5, "beam", "nod"))
steps:
  - expect: [share(ann) == 0, "greeting(ann, p1) is nod", "if(coins == 0, true, false)"]
  - {set: {coins: 4}}
  - {feel: {joy: 0.9}, to: ann}
  - expect: [share(ann) == 0.25, "greeting(ann, p1) is beam"]
---
story: Traits and values can be read, and a group gives its mean
world:
  acts: {theft: {effect: -0.5, breaks: property}}
  groups: {watch: {members: [ann, bob]}}
  characters:
    ann: {personality: [0.1, 0.2, 0.3, -0.4, 0.5], values: {property: 0.9}}
    bob: {}
steps:
  - expect:
      - openness(ann) == 0.1 and conscientiousness(ann) == 0.2 and extraversion(ann) == 0.3
      - agreeableness(ann) == -0.4 and neuroticism(ann) == 0.5 and neuroticism(watch) == 0.25
      - cares_for(ann, property) == 0.9
      - cares_for(bob, property) > 0 and cares_for(bob, property) < 0.9
---
story: A world's own names come before the newer built-in ones, and leave the stages alone
world:
  acts: {gift: {effect: 0.2}}
  facts: {stage: {value: 2}, alive: {value: true}, demeanour: {value: 7}, jealousy: {value: 1}}
  characters: {ann: {}}
  outputs:
    if: 3
    familiarity: 0
    cares_for: opinion(self, other)
    liking_for_p1: cares_for(self, p1)
steps:
  - {act: gift, by: p1, to: ann}
  - expect:
      - stage == 2 and alive and demeanour == 7 and jealousy == 1 and if(ann) == 3
      - stage(ann, p1) is acquaintance and demeanour(ann) is not sad and jealousy(ann) == 0
  - {rename: p1, to: kay}
  - expect: liking_for_p1(ann) > 0
---
story: A world's own stages are tried in order, and follow a rename, a crash and a retune
world:
  acts: {gift: {effect: 0.5}}
  characters: {ann: {}, king: {opinions: {p3: -0.9}}}
  outputs:
    fond: opinion(self, other) > 0.1
    welcome: stage(self, other) is guest
  model:
    stages:
      - outlaw: if(fond(self, other), false, opinion(king, other) < -0.5)
      - guest: fond(self, other)
steps:
  - {act: gift, by: p1, to: ann}
  - expect: ["welcome(ann, p1)", "stage(ann, p2) is none", "stage(ann, p3) is outlaw"]
  - {rename: king, to: usurper}
  - crash
  - expect: stage(ann, p3) is outlaw
  - apply: {model: {stages: [{anyone: "true"}]}, outputs: {welcome: "true"}}
  - expect: stage(ann, p3) is anyone
