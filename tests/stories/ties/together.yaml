story: A mother tells of her son's death, which does him no discredit
world:
  characters: {ann: {ties: {pip: child}}, pip: {}, tom: {ties: {pip: child}}}
steps:
  - {die: pip, seen_by: ann}
  - {talk: ann, to: tom}
  - expect: memories(tom) == 1 and condition(tom) is grieving
---
story: An intimacy that two do together makes a partner jealous, in either order
world:
  acts: {dance: {effect: 0.5, appeal: 0.8, intimate: true}}
  characters: {tom: {ties: {ann: spouse}}, ann: {}, ned: {ties: {bea: spouse}}, bea: {}}
steps:
  - {act: dance, by: [tom, ann], seen_by: ned}
  - {act: dance, by: [tom, ann, p3]}
  - expect: jealousy(ned) == 0 and jealousy(tom) == 0
  - {act: dance, by: [ann, p1], seen_by: tom}
  - {act: dance, by: [p2, bea], seen_by: ned}
  - expect:
      - jealousy(tom, p1) > 0.3 and opinion(tom, p1) < 0 and opinion(tom, ann) < 0.6
      - jealousy(ned, p2) > 0.3 and opinion(ned, p2) == opinion(tom, p1)
---
story: What is done to a mask is done to its wearer, for one who has seen through it
world:
  acts:
    kiss: {effect: 0.5, appeal: 0.8, intimate: true}
    beat: {effect: -0.7}
  characters: {tom: {ties: {ann: spouse}}, ann: {}, cal: {}, dan: {}, eve: {}, fay: {}}
steps:
  - {unmask: cat_mask, as: ann, to: tom}
  - {act: kiss, by: p1, to: cat_mask, seen_by: tom}
  - expect: jealousy(tom, p1) > 0.3
  - {act: kiss, by: ann, to: owl_mask, seen_by: tom}
  - {unmask: fox_mask, as: p4, to: tom}
  - {act: kiss, by: ann, to: fox_mask, seen_by: tom}
  - expect: jealousy(tom, p4) > 0
  - {act: beat, by: red_mask, to: eve, seen_by: [cal, dan]}
  - {unmask: red_mask, as: p2, to: cal}
  - {act: beat, by: p3, to: red_mask, seen_by: [cal, dan]}
  - expect: opinion(cal, p3) == opinion(dan, p3)
---
story: Feelings, goals and set opinions about a known mask are about its wearer
world:
  facts: {gold: {range: [0, 10], value: 10}}
  characters: {ann: {}, bea: {}, cal: {}, dan: {goals: {rich: {want: gold >= 10, importance: 0.8}}}, eve: {}}
steps:
  - {unmask: red_mask, as: p1, to: [ann, bea, cal, dan]}
  - {opinion: 0.5, who: ann, of: red_mask}
  - {opinion: -0.5, who: bea, of: red_mask, for: 1h}
  - expect: abs(opinion(ann, red_mask) - 0.5) < 0.001 and abs(opinion(bea, p1) + 0.5) < 0.001
  - {tag: bad_act_other, to: [cal, eve], by: red_mask}
  - expect: reproach(cal, p1) > 0 and reproach(eve, red_mask) == reproach(cal, red_mask)
  - {feel: {anger: 0.5}, to: bea, by: red_mask}
  - expect: anger(bea, p1) > 0
  - {set: {gold: 0}, by: red_mask}
  - expect: distress(dan) > 0 and distress(dan, p1) == distress(dan)
---
story: A killing by a known mask that is reported twice counts once
world:
  characters: {ann: {}, pip: {}}
steps:
  - {unmask: red_mask, as: p1, to: ann}
  - {die: pip, by: red_mask, seen_by: ann}
  - let: once = opinion(ann, p1)
  - {die: pip, by: red_mask, seen_by: ann}
  - expect: opinion(ann, p1) == once
---
story: Seeing a son act among others ends a false grief, and learning of his old deed does not
world:
  acts: {kill: {effect: -1, kills: true}, theft: {effect: -0.3}}
  characters: {ann: {ties: {pip: child}}, pip: {}, cal: {}}
steps:
  - {act: theft, by: pip, to: cal, hidden: true, id: old}
  - wait: 1d
  - {act: kill, by: p1, to: pip, alleged: true, id: lie, seen_by: [p3, ann]}
  - {reveal: old, to: ann}
  - expect: condition(ann) is grieving
  - {act: theft, by: [p2, pip], to: cal, seen_by: ann}
  - expect: condition(ann) is well
---
story: Seeing a son act as the second of two ends a false grief
world:
  acts: {kill: {effect: -1, kills: true}, theft: {effect: -0.3}}
  characters: {ann: {ties: {pip: child}}, pip: {}, cal: {}}
steps:
  - {act: kill, by: p1, to: pip, alleged: true, id: lie, seen_by: [p3, ann]}
  - {act: theft, by: [p2, pip], to: cal, seen_by: ann}
  - expect: condition(ann) is well
---
story: A rename takes over neither another's ties nor his death
world:
  characters: {ann: {}, bob: {}}
steps:
  - {tie: spouse, who: ann, to: p1}
  - {die: p2}
  - {refused: {rename: bob, to: p1}, because: already}
  - {refused: {rename: p3, to: p2}, because: already}
---
story: A rename keeps the time at which a player left a group
world:
  acts: {beat: {effect: -0.7}}
  groups: {gang: {members: [p1, p2, p3]}}
  characters: {ann: {}}
steps:
  - {leave: gang, who: p1}
  - {leave: gang, who: p2}
  - wait: 1h
  - {act: beat, by: p3, to: ann}
  - wait: 1h
  - {rename: p2, to: p9}
  - expect: opinion(ann, p1) == 0 and opinion(ann, p9) == 0
---
story: A removed character keeps the blame and credit of its time in a group, and no more
world:
  acts: {beat: {effect: -0.7}}
  groups: {gang: {members: [p3]}}
  characters: {ann: {}, tom: {}}
steps:
  - {act: beat, by: tom, to: ann}
  - wait: 1h
  - {join: gang, who: tom}
  - {act: beat, by: tom, to: p7, seen_by: ann}
  - wait: 1h
  - {leave: gang, who: tom}
  - let: before = opinion(ann, p3)
  - {remove: tom}
  - expect: before < 0 and opinion(ann, p3) == before
---
story: Every step passes over the dead
world:
  acts: {theft: {effect: -0.6}}
  facts: {gold: {range: [0, 10], value: 10}}
  characters: {ann: {}, pip: {}}
steps:
  - {act: theft, by: p1, to: pip, id: t}
  - {die: pip}
  - {talk: pip, to: ann}
  - {tell: t, by: pip, to: ann}
  - {think: pip}
  - {recall: pip, about: p1}
  - {meet: p1, to: pip}
  - {tie: friend, who: pip, to: ann}
  - {untie: friend, who: ann, to: pip}
  - {set: {gold: 0}, by: pip}
  - expect: memories(ann) == 0 and anger(pip) + distress(pip) + fear(pip) == 0
