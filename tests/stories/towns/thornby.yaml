# Thirty people, and two families who have never got on.
story: A month of feud in Thornby
world:
  seed: 7
  gossip: {every: 3h}
  include: standard_acts

  archetypes:
    townsfolk: {vary: 0.4, groups: town, values: {life: 0.8, property: 0.6, honesty: 0.6, law: 0.7}}
    harrow: {extends: townsfolk, groups: harrows}
    vane: {extends: townsfolk, groups: vanes}

  groups:
    town: {label: Thornby, opinions: {town: 0.15}, shared_blame: 0}
    harrows: {label: the Harrows, opinions: {harrows: 0.6, vanes: -0.35}}
    vanes: {label: the Vanes, opinions: {vanes: 0.6, harrows: -0.35}}
    watch: {label: the Watch, within: town, opinions: {watch: 0.5}}
    beasts: {kind: animal}
    flowers: {kind: thing, members: [a rose, a lily]}

  characters:
    # The Harrows have the mill.
    osric: {archetype: harrow, label: Osric, pronouns: he, personality: {agreeableness: -0.5},
            ties: {edda: spouse, rafe: child, wyn: child, pip: child, maud: parent, hob: sibling}}
    edda: {archetype: harrow, label: Edda, pronouns: she, personality: {neuroticism: 0.5},
           ties: {rafe: child, wyn: child, pip: child}}
    rafe: {archetype: harrow, label: Rafe, pronouns: he, personality: {agreeableness: -0.6},
           ties: {wyn: sibling, pip: sibling, corin: rival}}
    wyn: {archetype: harrow, label: Wyn, pronouns: she, opinions: {flowers: 0.8}, ties: {pip: sibling}}
    pip: {archetype: harrow, label: Pip, pronouns: he}
    maud: {archetype: harrow, label: Maud, pronouns: she, ties: {hob: child, rafe: kin, wyn: kin, pip: kin}}
    hob: {archetype: harrow, label: Hob, pronouns: he, ties: {tilly: spouse, rafe: kin}}
    tilly: {archetype: harrow, label: Tilly, pronouns: she}
    # The Vanes have the orchards.
    aldous: {archetype: vane, label: Aldous, pronouns: he,
             ties: {isolde: spouse, corin: child, jory: child, lark: child, brand: sibling, osric: rival}}
    isolde: {archetype: vane, label: Isolde, pronouns: she, ties: {corin: child, jory: child, lark: child}}
    corin: {archetype: vane, label: Corin, pronouns: he, ties: {jory: sibling, lark: sibling, nell: spouse}}
    jory: {archetype: vane, label: Jory, pronouns: he, personality: {agreeableness: 0.6}, ties: {lark: sibling}}
    lark: {archetype: vane, label: Lark, pronouns: she}
    brand: {archetype: vane, label: Brand, pronouns: he, personality: {agreeableness: -0.7},
            ties: {corin: kin, jory: kin}}
    nell: {archetype: vane, label: Nell, pronouns: she}
    sim: {archetype: vane, label: Sim, pronouns: he, ties: {aldous: master}}
    # The rest would rather keep out of it.
    captain: {archetype: townsfolk, label: Captain Dray, pronouns: she, groups: watch, values: {law: 1}}
    guard: {archetype: townsfolk, label: Wat, pronouns: he, groups: watch, ties: {captain: master}}
    priest: {archetype: townsfolk, label: Father Anselm, pronouns: he, talks: 0.1, personality: {agreeableness: 0.8}}
    healer: {archetype: townsfolk, label: Yarrow, pronouns: she, ties: {edda: friend}}
    baker: {archetype: townsfolk, label: Greta, pronouns: she, ties: {smith: spouse, mia: child}}
    smith: {archetype: townsfolk, label: Tom, pronouns: he, ties: {mia: child}}
    mia: {archetype: townsfolk, label: Mia, pronouns: she, ties: {pip: friend}}
    apprentice: {archetype: townsfolk, label: Col, pronouns: he, ties: {smith: master}}
    innkeeper: {archetype: townsfolk, label: Bess, pronouns: she, personality: {extraversion: 0.8}}
    miser: {archetype: townsfolk, label: Grimble, pronouns: he, personality: {agreeableness: -0.8}}
    widow: {archetype: townsfolk, label: Agnes, pronouns: she, ties: {fisher: child}}
    fisher: {archetype: townsfolk, label: Ned, pronouns: he}
    hermit: {label: Old Crow, pronouns: he, talks: 0}
    dog: {label: Bramble, pronouns: it, groups: [town, beasts], ties: {pip: master}}
steps:
  - {label: Sir Kay, who: p1, pronouns: he}
  - {label: Vex, who: p2, pronouns: she}
  - note: Five ordinary days.
  - times: 5
    every: 1d
    steps: &daily
      - {act: buy, by: p1, to: baker, with: a loaf, at: the bakery}
      - {act: chat, by: p1, to: innkeeper, at: the inn}
      - {act: greet, by: priest, to: [widow, maud, isolde]}
      - {act: teach, by: smith, to: apprentice, at: the forge}
      - {act: help, by: apprentice, to: widow}
      - {act: chat, by: jory, to: wyn}
  - {act: cheat, by: osric, to: aldous, seen_by: [sim, hob], at: the mill, id: short_weight}
  - {act: give, by: jory, to: wyn, with: a rose, at: the bridge}
  - {act: steal, by: p1, to: baker, with: 40 gold, at: the mill, seen_by: mia, id: purse}
  - wait: 1d
  - {act: insult, by: corin, to: rafe, seen_by: [innkeeper, fisher, hob], at: the inn}
  - {act: punch, by: rafe, to: corin, seen_by: [innkeeper, fisher, hob], at: the inn}
  - {act: apologise, by: p1, to: baker}
  - {act: repay, by: p1, to: baker, with: 40 gold}
  - {times: 3, every: 1d, steps: *daily}
  - {act: vandalise, by: brand, to: osric, with: the mill wheel, hidden: true, id: wheel}
  - {act: kiss, by: jory, to: wyn, seen_by: lark, at: the bridge}
  - {tie: lover, who: jory, to: wyn}
  - {act: steal, by: red_mask, to: miser, with: a silver cup, id: cup}
  - {times: 2, every: 1d, steps: *daily}
  - {act: steal, by: fisher, to: priest, with: the alms box, alleged: true, seen_by: miser, id: alms}
  - {act: beat, by: [rafe, hob], to: sim, seen_by: [guard, lark], at: the orchard, id: beating}
  - {act: heal, by: healer, to: sim, seen_by: aldous}
  - {act: arrest, by: guard, to: hob, seen_by: [tilly, baker, captain]}
  - {times: 3, every: 1d, steps: *daily}
  - {act: save_life, by: p1, to: mia, seen_by: [baker, pip], at: the weir, id: weir}
  - {act: flirt, by: p2, to: corin, seen_by: [nell, innkeeper], at: the inn}
  - {expose: alms}
  - {times: 2, every: 1d, steps: *daily}
  - note: The sixteenth day. The feud takes a life.
  - {reveal: wheel, to: [osric, rafe]}
  - {act: murder, by: brand, to: rafe, seen_by: [wyn, dog], at: the ford, id: killing}
  - wait: 1h
  - {tell: killing, by: wyn, to: [osric, edda, captain]}
  - wait: 1d
  - {act: arrest, by: captain, to: brand, seen_by: [aldous, osric, smith], id: taken}
  - {untie: lover, who: wyn, to: jory}
  - times: 4
    every: 1d
    steps:
      - {act: console, by: healer, to: edda}
      - {act: console, by: priest, to: [osric, edda, maud]}
  - {unmask: red_mask, as: p2, to: [miser, captain]}
  - {die: maud, seen_by: [hob, priest], id: maud_dies}
  - {act: apologise, by: aldous, on_behalf_of: vanes, to: osric, seen_by: priest}
  - {act: give, by: isolde, to: edda, with: a lily, at: the graveyard}
  - {away: p2}
  - {times: 9, every: 1d, steps: *daily}
  - note: The feud has deepened, and the town has its own view.
  - expect:
      - stage(osric, brand) is enemy and stage(edda, brand) is enemy and stage(sim, hob) is enemy
      - opinion(osric, lark) < opinion(aldous, pip) and opinion(aldous, pip) < -0.2
      - opinion(captain, brand) < -0.3 and opinion(aldous, brand) > 0
      - condition(edda) is grieving and condition(pip) is grieving and condition(baker) is well
      - stage(mia, p1) is friend and stage(baker, p1) is friend and stage(innkeeper, p1) is friend
      - opinion(miser, p2) < -0.15 and stage(smith, p2) is stranger
      - trust(widow, miser) < 0 and opinion(captain, fisher) > 0.1
      - memories(hermit) == 0 and not knows(dog, beating)
