story: A stranger is served, a beast is wary, and everyone at rest is calm
world: market-town.yaml
steps:
  - expect:
      - price(baker, p1) == 1 and will_trade(baker, p1) and not hostile(guard1, p1)
      - choice(baker, encounter, p1) is trade and choice(wolf, encounter, p1) is ignore
      - demeanour(captain) is calm and demeanour(bandit1) is calm and demeanour(beggar) is calm
      - choice(guard1, encounter, bandit1) is fight and choice(bandit1, encounter, guard1) is fight
      - choice(pip, encounter, wolf) is flee and choice(guard1, encounter, wolf) is fight
---
story: A thief is overcharged and arrested, even on hearsay, and nobody draws a sword
world: market-town.yaml
steps:
  - {act: steal, by: p1, to: baker, seen_by: [guard1, fence, beggar], id: theft}
  - expect:
      - demeanour(baker) is irritable and not will_trade(baker, p1)
      - choice(baker, encounter, p1) is call_guard and choice(guard1, encounter, p1) is arrest
      - choice(fence, encounter, p1) is trade and choice(beggar, encounter, p1) is trade
  - {tell: theft, by: guard1, to: guard2}
  - expect: choice(guard2, encounter, p1) is arrest
  - wait: 7d
  - expect:
      - will_trade(baker, p1) and price(baker, p1) > 1.1 and price(baker, p2) == 1
      - not hostile(baker, p1) and not afraid(baker, p1)
---
story: A guard arrests a hero who steals, until he is pardoned
world: market-town.yaml
steps:
  - {act: save_life, by: p1, to: pip, seen_by: guard1}
  - {act: steal, by: p1, to: baker, seen_by: guard1}
  - {act: steal, by: p2, to: baker, seen_by: guard1}
  - expect:
      - opinion(guard1, p1) > 0.2 and choice(guard1, encounter, p1) is arrest
      - blame(guard1, p1, property) > 0.15 and blame(guard1, p1, life) == 0
      - abs(blame(guard1, p1, property) - blame(guard1, p2, property)) < 0.01
      - blame(guard1, p3, property) == 0
  - {pardon: p1, among: watch}
  - expect: choice(guard1, encounter, p1) is trade and blame(guard1, p1, property) == 0
---
story: A robbed merchant calls the guard, and a robbed smith fights only while he is angry
world: market-town.yaml
steps:
  - {act: rob, by: p1, to: baker}
  - {act: rob, by: p2, to: smith}
  - expect: choice(baker, encounter, p1) is call_guard and choice(smith, encounter, p2) is fight
  - wait: 7d
  - expect: choice(baker, encounter, p1) is call_guard and choice(smith, encounter, p2) is call_guard
---
story: Even a merchant fights her son's killer
world:
  include: standard_people
  characters: {edda: {archetype: merchant, ties: {rafe: child}}, rafe: {archetype: bandit}}
steps:
  - {act: kill, by: p1, to: rafe, seen_by: edda}
  - wait: 3d
  - expect: choice(edda, encounter, p1) is fight
---
story: A thief minds a theft little, and admires it if her profile says so
world:
  include: standard_people
  characters:
    edda: {archetype: merchant}
    fence: {archetype: thief}
    wren: {archetype: thief, reactions: {steal: {witness: {GoodActOther: 0.4}}}}
steps:
  - {act: steal, by: p1, to: edda, seen_by: [fence, wren]}
  - expect: abs(opinion(fence, p1)) < 0.05 and opinion(wren, p1) > 0.05
---
story: An insult starts a fight only with a bandit
world: market-town.yaml
steps:
  - {act: insult, by: p1, to: [captain, lord, priest, bandit1]}
  - expect:
      - choice(bandit1, encounter, p1) is fight and choice(priest, encounter, p1) is trade
      - choice(captain, encounter, p1) is ignore and choice(lord, encounter, p1) is ignore
---
story: A guard who is struck strikes back, and later makes an arrest
world: market-town.yaml
steps:
  - {act: punch, by: p1, to: captain}
  - expect: choice(captain, encounter, p1) is fight
  - wait: 1h
  - expect: choice(captain, encounter, p1) is arrest
---
story: A beaten child flees, his father fights and the priest calls the guard
world: market-town.yaml
steps:
  - {act: beat, by: p1, to: pip, seen_by: [smith, priest, guard1, lark]}
  - times: 2
    every: 1h
    steps:
      - expect:
          - choice(pip, encounter, p1) is flee and afraid(lark, p1) and not afraid(guard1, p1)
          - choice(smith, encounter, p1) is fight and choice(priest, encounter, p1) is call_guard
          - choice(guard1, encounter, p1) is arrest and choice(pip, encounter, p2) is trade
---
story: A week after a murder the whole town knows, and the father still grieves
world: market-town.yaml
steps:
  - {act: murder, by: p1, to: pip, seen_by: [smith, beggar, lark, guard1]}
  - expect:
      - choice(pip, encounter, p1) is ignore and not hostile(pip, p1)
      - demeanour(lark) is uneasy or demeanour(lark) is frightened
  - wait: 7d
  - expect:
      - choice(smith, encounter, p1) is fight and choice(captain, encounter, p1) is fight
      - choice(beggar, encounter, p1) is flee and choice(lark, encounter, p1) is flee
      - hostile(baker, p1) and afraid(baker, p1) and not will_trade(baker, p1)
      - demeanour(smith) is miserable or demeanour(smith) is sad
      - not hostile(bandit1, p1)
---
story: Killing a bandit or a wolf is no crime
world: market-town.yaml
steps:
  - {act: kill, by: p1, to: bandit1, seen_by: [guard1, baker, bandit2]}
  - {act: kill, by: p2, to: wolf, seen_by: [guard1, lark]}
  - expect:
      - friendly(guard1, p1) and price(baker, p1) < 1 and choice(bandit2, encounter, p1) is fight
      - choice(guard1, encounter, p2) is trade and not afraid(lark, p2)
---
story: Gifts win a discount, and it takes a rescue to win a follower
world: market-town.yaml
steps:
  - {times: 7, every: 1d, steps: [{act: give, by: p1, to: baker}]}
  - {act: save_life, by: p2, to: pip, seen_by: smith}
  - expect:
      - friendly(baker, p1) and price(baker, p1) < 0.95 and not will_follow(baker, p1)
      - will_help(smith, p2) and will_follow(smith, p2)
---
story: A world's own archetype, group or option extends the standard one, and its output replaces it
world:
  include: standard_people
  archetypes:
    guard: {values: {law: 0.2}}
    miller: {extends: merchant}
  groups: {watch: {opinions: {p1: -0.9}}}
  characters: {wat: {archetype: guard}, edda: {archetype: miller}, rob: {archetype: bandit}}
  outputs: {price: 10, hostile: "-opinion(self, other)"}
  decisions:
    encounter:
      haggle: [{value: "if(member(self, watch), -1, 1)"}]
steps:
  - expect:
      - cares_for(wat, law) == 0.2 and cares_for(wat, property) == 0.9 and member(edda, town)
      - price(edda, p1) == 10 and hostile(wat, p1) == 0.9 and hostile(wat, rob) == 0.7
      - choice(edda, encounter, p1) is haggle and choice(wat, encounter, p1) is fight
