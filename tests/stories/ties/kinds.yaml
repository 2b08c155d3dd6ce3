story: A tie reads the same from both sides, and a player can have one
world:
  characters:
    miller: {ties: {elsa: child, p1: friend, baron: master, cooper: rival}}
    elsa: {}
    baron: {}
    cooper: {}
steps:
  - expect:
      - tie(elsa, miller) is parent and tie(baron, miller) is servant
      - tie(miller, p1) is friend and tie(elsa, p1) is none and tie(miller, miller) is none
      - attachment(miller, elsa) > attachment(miller, p1) and attachment(miller, cooper) == 0
      - opinion(miller, p1) > 0.4 and opinion(cooper, miller) < 0
---
story: A world adds kinds of its own, and retunes those that are built in
world:
  model:
    ties:
      mentor: {other: pupil, attachment: 0.5, opinion: 0.4}
      ally: {attachment: 0.1, opinion: 0.9}
      rival: {opinion: -0.8}
  characters: {kay: {ties: {merlin: mentor, bors: ally, lot: rival}}, merlin: {}, bors: {}, lot: {}}
steps:
  - expect:
      - tie(merlin, kay) is pupil and attachment(kay, merlin) == 0.5 and opinion(merlin, kay) == 0.4
      - tie(bors, kay) is ally and attachment(bors, kay) == 0.1
      - opinion(lot, kay) == -0.8
---
story: No group weakens a tie, and a written opinion goes before both
world:
  groups:
    reds: {opinions: {blues: -0.7, reds: 0.9}}
    blues: {}
  characters:
    rosa: {groups: [reds], ties: {ben: lover, rolf: kin, bert: sibling}, opinions: {bert: 0}}
    rolf: {groups: [reds]}
    ben: {groups: [blues]}
    bert: {groups: [blues]}
steps:
  - expect:
      - opinion(rosa, ben) == 0.8 and opinion(rolf, ben) == -0.7
      - opinion(rosa, rolf) == 0.9 and opinion(rosa, bert) == 0
---
story: An archetype ties all of its kind, but for the one whom it names and one who opts out
world:
  archetypes: {household: {ties: {earl: master}}}
  characters:
    earl: {archetype: household}
    groom: {archetype: household, count: 3}
    groom3: {ties: {earl: none}}
steps:
  - expect: tie(earl, groom1) is servant and tie(earl, groom3) is none and tie(earl, earl) is none
  - {untie: servant, who: earl, to: groom2}
  - crash
  - expect: tie(groom2, earl) is none and tie(groom1, earl) is master
---
story: A pair has one tie, the latest, whether a step or a spawn makes it
world:
  characters: {ann: {ties: {bob: friend, wolf: rival}}, bob: {}}
steps:
  - {tie: spouse, who: bob, to: ann}
  - {tie: spouse, who: ann, to: bob}
  - {spawn: wolf, ties: {ann: master}}
  - expect: tie(ann, bob) is spouse and tie(ann, wolf) is servant and tie(wolf, ann) is master
---
story: A tie that makes no sense is refused, and changes nothing
world:
  groups: {guild: {}}
  characters: {ann: {ties: {bob: spouse}}, bob: {}}
steps:
  - {refused: {tie: friend, who: ann, to: ann}, because: itself}
  - {refused: {tie: spuse, who: ann, to: p1}, because: did you mean "spouse"}
  - {refused: {tie: friend, who: ann, to: guild}, because: is a group}
  - {refused: {untie: lover, who: ann, to: bob}, because: is the spouse}
  - {refused: {untie: friend, who: ann, to: p1}, because: no tie}
  - {refused: {spawn: cat, ties: {cat: friend}}, because: itself}
  - {refused: {spawn: cat, ties: {ann: owner}}, because: unknown kind of tie}
  - {refused: {apply: {characters: {bob: {ties: {ann: child}}}}}, because: a pair has one tie}
  - {refused: {apply: {characters: {bob: {ties: {bob: kin}}}}}, because: itself}
  - {refused: {apply: {model: {ties: {ward: {other: parent}}}}}, because: already}
  - {refused: {apply: {outputs: {wed: "tie(self, other) is spose"}}}, because: unknown kind of tie}
  - expect: tie(ann, bob) is spouse and tie(ann, p1) is none and distress(bob) is none
