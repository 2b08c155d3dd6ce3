story: Two who beat a man are each blamed in full, and do not blame each other
world:
  acts: {beat: {effect: -0.7}}
  groups: {yard: {shared_blame: 0}}
  characters: {ann: {}, bea: {}, tom: {groups: yard}, ned: {groups: yard}, cal: {groups: yard}}
steps:
  - {act: beat, by: p9, to: bea}
  - {act: beat, by: [tom, ned, tom], to: ann, seen_by: yard}
  - expect:
      - opinion(ann, tom) == opinion(bea, p9) and opinion(ann, ned) == opinion(bea, p9)
      - opinion(cal, tom) < 0 and opinion(cal, ned) == opinion(cal, tom)
      - shame(tom) > 0 and shame(ned) == shame(tom)
  - {talk: cal, to: [tom, ned]}
  - expect: opinion(tom, ned) == 0 and opinion(ned, tom) == 0
---
story: A joint deed with no id is one piece of news, and two deeds at one time are two
world:
  acts: {theft: {effect: -0.6}}
  characters: {ann: {}, bea: {}, cal: {}, dan: {}}
steps:
  - {act: theft, by: [p1, p2], to: ann}
  - {act: theft, by: p3, to: bea}
  - {act: theft, by: p4, to: bea}
  - {talk: ann, to: cal}
  - {talk: bea, to: dan}
  - expect: opinion(cal, p1) < 0 and opinion(cal, p2) == opinion(cal, p1) and memories(dan) == 1
  - {talk: ann, to: cal}
  - expect: memories(cal) == 2
---
story: A hidden joint deed is revealed, told and retracted as one
world:
  acts: {theft: {effect: -0.6}}
  characters: {ann: {}, guard: {}, judge: {}, tom: {}, priest: {}}
steps:
  - {act: theft, by: [p1, tom], to: ann, hidden: true, id: t1}
  - expect: memories(ann) == 1
  - {reveal: t1, to: guard}
  - expect: opinion(guard, p1) < 0 and opinion(guard, tom) < 0 and opinion(ann, tom) == 0
  - {tell: t1, by: ann, to: guard}
  - expect: memories(guard) == 2
  - {tell: t1, by: tom, to: priest}
  - expect: opinion(priest, p1) < 0 and opinion(priest, tom) < 0
  - reveal: t1
  - expect: opinion(ann, p1) < -0.3 and opinion(ann, tom) == opinion(ann, p1)
  - retract: t1
  - expect: memories(ann) + memories(guard) + memories(tom) + memories(priest) == 0
  - expect: anger(ann) == 0
---
story: A mother grieves no more for two killers than for one
world:
  acts: {kill: {effect: -1, kills: true}}
  characters: {ann: {ties: {pip: child}}, bea: {ties: {kit: child}}, pip: {}, kit: {}}
steps:
  - {act: kill, by: p1, to: pip, seen_by: ann}
  - {act: kill, by: [p2, p3], to: kit, seen_by: bea}
  - wait: 3d
  - expect: distress(ann) > 0 and abs(distress(bea) - distress(ann)) < 0.02
  - expect: opinion(bea, p3) < -0.7
---
story: A sister tells on the accomplice and keeps her brother out of it
world:
  acts: {theft: {effect: -0.4}}
  characters: {ann: {opinions: {tom: 0.95}}, guard: {}, judge: {}}
steps:
  - {act: theft, by: [tom, p1], to: pedlar, seen_by: ann, id: t1}
  - {talk: ann, to: guard}
  - {tell: t1, by: ann, to: judge}
  - expect: opinion(guard, p1) < 0 and opinion(guard, tom) == 0 and opinion(judge, tom) < 0
---
story: Gifts of other things are other memories, and one allowance of repeats
world:
  acts: {gift: {effect: 0.3}}
  characters: {ann: {opinions: {clay: -0.9}}, bea: {opinions: {ann: 0.8}}}
steps:
  - {act: gift, by: p1, to: ann, with: "thing{n}", times: 3}
  - {act: gift, by: p2, to: ann, with: turnip, times: 3}
  - expect: memories(ann, p1) == 3 and memories(ann, p2) == 1
  - expect: abs(opinion(ann, p1) - opinion(ann, p2)) < 0.001
  - {act: gift, by: p3, to: ann, with: clay, seen_by: bea}
  - expect: opinion(ann, p3) < 0 and opinion(bea, p3) < 0 and gratitude(ann, p3) == 0
---
story: Anger, fear and the ceiling pass to the wearer, once
world:
  acts: {stab: {effect: -0.95}, gift: {effect: 0.4}}
  characters: {ann: {}, bea: {}}
steps:
  - {act: gift, by: p1, to: [ann, bea], times: 5}
  - {act: stab, by: red_mask, to: ann, id: s1}
  - {act: stab, by: red_mask, to: bea}
  - {unmask: red_mask, as: p1}
  - {unmask: red_mask, as: p1, to: ann}
  - expect:
      - opinion(ann, p1) < 0 and opinion(ann, p1) == opinion(bea, p1)
      - anger(ann, p1) > 0.3 and threat(ann, p1) > 0 and knows(ann, s1)
      - opinion(ann, red_mask) == opinion(ann, p1)
  - retract: s1
  - expect: opinion(ann, p1) > 0.3 and anger(ann, p1) == 0
---
story: Word of a masked deed is no news to one who has seen the mask come off, and a later one is the wearer's
world:
  acts: {theft: {effect: -0.6}}
  characters: {ann: {}, bea: {}}
steps:
  - {act: theft, by: red_mask, to: pedlar, seen_by: [ann, bea]}
  - {act: theft, by: red_mask, to: tinker, seen_by: [ann, bea], id: t1}
  - {unmask: red_mask, as: p1, to: ann}
  - {talk: bea, to: ann, times: 2}
  - {tell: t1, by: ann, to: bea}
  - expect: memories(ann) == 2 and memories(bea) == 2
  - wait: 1h
  - {act: theft, by: red_mask, to: ann, seen_by: bea}
  - expect: memories(ann, p1) == 3 and opinion(bea, p1) == 0
---
story: Flattery does not start afresh in each mask
world:
  acts: {praise: {effect: 0.3, counts_as: pleasantry}}
  characters: {ann: {}}
steps:
  - steps:
      - {act: praise, by: "mask{n}", to: ann}
      - {act: praise, by: "mask{n}", to: ann}
      - {unmask: "mask{n}", as: p1}
    times: 20
  - expect: opinion(ann, p1) > 0.15 and opinion(ann, p1) <= 0.35
---
story: Returning what one stole in a mask earns nothing once it is off
world:
  acts: {theft: {effect: -0.5}, repay: {effect: 0.5, undoes: [theft]}}
  characters: {ann: {}}
steps:
  - {act: theft, by: red_mask, to: ann}
  - wait: 1m
  - {act: repay, by: p1, to: ann}
  - {unmask: red_mask, as: p1}
  - expect: opinion(ann, p1) < 0
---
story: An exposed tale ends the grief, is not believed again, and costs the liar once
world:
  acts: {murder: {effect: -1, kills: true}}
  characters: {miser: {}, hugo: {}, pip: {}, ann: {ties: {pip: child}}, bea: {}, cal: {}}
steps:
  - {act: murder, by: hugo, to: pip, alleged: true, seen_by: miser, id: lie}
  - {tell: lie, by: miser, to: [ann, bea, cal]}
  - expect: distress(ann) > 0.3
  - {expose: lie, to: [ann, hugo, bea]}
  - {expose: lie, to: bea}
  - {tell: lie, by: cal, to: ann}
  - expect:
      - distress(ann) < 0.05 and opinion(ann, hugo) == 0 and not knows(ann, lie)
      - opinion(hugo, miser) < opinion(bea, miser) and opinion(bea, miser) < -0.1
      - memories(bea) == 1
  - {talk: bea, to: cal}
  - expect: not knows(cal, lie) and opinion(cal, hugo) == 0 and opinion(cal, miser) < 0
---
story: A player who starts a tale is blamed for it, and those who passed it on are not
world:
  acts: {theft: {effect: -0.6}}
  characters: {ann: {}, bea: {}, cal: {}}
steps:
  - {act: theft, by: hugo, to: pedlar, alleged: true, seen_by: [p1, ann], id: lie}
  - {tell: lie, by: ann, to: bea}
  - {tell: lie, by: bea, to: cal}
  - expose: lie
  - expect: opinion(ann, p1) < 0 and opinion(cal, p1) < 0 and trust(cal, p1) < -0.1
  - expect: opinion(cal, bea) == 0 and opinion(cal, hugo) == 0
---
story: Of a whole crowd of liars, each hearer blames the one from whom the tale came
world:
  acts: {theft: {effect: -0.6}}
  groups: {mob: {shared_blame: 0}}
  characters: {ann: {}}
steps:
  - {spawn: "m{n}", groups: mob, times: 30}
  - {act: theft, by: hugo, to: pedlar, alleged: true, seen_by: mob, id: lie}
  - {tell: lie, by: m25, to: ann}
  - {expose: lie, to: ann}
  - expect: opinion(ann, m25) < 0 and opinion(ann, m1) == 0
