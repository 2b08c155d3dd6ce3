story: A killing needs no remove, and its victim names the killer only once he is raised
world:
  gossip: {every: 1h}
  acts: {slay: {effect: -1, news: 1, kills: true}}
  groups: {mill: {}}
  characters: {hob: {groups: mill}, joan: {groups: mill}}
steps:
  - {act: slay, by: p1, to: hob, id: deed}
  - expect: not alive(hob) and dominant(hob) is none and temper(hob, p1) is calm
  - {talk: hob, to: joan}
  - {tell: deed, by: hob, to: joan}
  - wait: 5h
  - expect: not knows(joan, deed) and opinion(hob, p1) < -0.5 and opinion(mill, p1) == 0
  - crash
  - {revive: hob}
  - wait: 3h
  - expect: knows(joan, deed) and condition(joan) is well
---
story: The dead cost an event nothing
world:
  acts: {slay: {effect: -1, kills: true}, kick: {effect: -0.4}}
  characters: {hob: {}, wat: {}, joan: {}}
steps:
  - {die: hob}
  - {die: hob}
  - {tag: bad_event, to: [hob, wat]}
  - {feel: {joy: 1}, to: hob}
  - expect: distress(wat) > 0.2 and dominant(hob) is none
  - {act: slay, by: p1, to: hob, seen_by: joan}
  - expect: memories(joan, p1) == 0
  - {act: kick, by: p2, to: hob, seen_by: [hob, joan]}
  - expect: opinion(joan, p2) < 0 and memories(hob, p2) == 0
  - {act: slay, by: p3, to: [hob, wat], seen_by: joan}
  - expect: not alive(wat) and memories(joan, p3) == 1
---
story: A death that is reported twice is held against its doer once, and reaches the later witnesses
world:
  characters: {hob: {}, early: {}, late: {}}
steps:
  - {die: hob, by: p1, seen_by: early}
  - {die: hob, by: p1, seen_by: [early, late]}
  - expect: opinion(late, p1) < -0.1 and opinion(early, p1) == opinion(late, p1)
---
story: Finding the body brings grief, and a visit to the grave does not bring it back
world:
  characters: {hob: {}, joan: {ties: {hob: spouse}}}
steps:
  - {die: hob}
  - expect: condition(joan) is well
  - {meet: hob, to: joan}
  - expect: condition(joan) is grieving and distress(joan, hob) > 0.4
  - wait: 90d
  - {meet: hob, to: joan}
  - expect: condition(joan) is well and distress(joan, hob) is none
  - {die: hob, seen_by: joan, id: again}
  - expect: condition(joan) is well and distress(joan, hob) is none
---
story: A rumour kills nobody, and the sight of him ends her grief
world:
  acts: {slay: {effect: -1, kills: true}, wave: {effect: 0.05}}
  characters: {hob: {}, liar: {}, joan: {ties: {hob: spouse}}, ma: {ties: {hob: child}}, pa: {ties: {hob: child}}}
steps:
  - {act: slay, by: p1, to: hob, seen_by: liar, id: tale, alleged: true}
  - {tell: tale, by: liar, to: [joan, ma, pa]}
  - wait: 1d
  - expect: alive(hob) and condition(joan) is grieving and condition(ma) is grieving
  - {act: wave, by: hob, to: joan}
  - {meet: hob, to: ma}
  - expect:
      - condition(joan) is well and distress(joan, hob) is none and relief(joan) > 0.3
      - condition(ma) is well and condition(pa) is grieving
  - {retract: tale}
  - expect: condition(pa) is well and distress(pa) is none
---
story: One child raised leaves the grief for the other
world:
  characters: {ma: {ties: {hob: child, wat: child}}, hob: {}, wat: {}}
steps:
  - {die: hob, seen_by: ma}
  - {die: wat, seen_by: ma}
  - wait: 2d
  - {revive: hob, seen_by: ma}
  - expect: condition(ma) is grieving and distress(ma, wat) > 0.3 and distress(ma, hob) is none
  - {revive: wat, id: wonder, seen_by: hob}
  - expect: condition(ma) is grieving
  - {tell: wonder, by: hob, to: ma}
  - expect: condition(ma) is well
---
story: Old news of a death that was undone brings no grief
world:
  characters: {hob: {}, wat: {}, joan: {ties: {hob: spouse}}}
steps:
  - {die: hob, seen_by: wat, id: fall}
  - {revive: hob}
  - {tell: fall, by: wat, to: joan}
  - wait: 1d
  - expect: knows(joan, fall) and condition(joan) is well and distress(joan) is none
---
story: Killing and raising never pays, and amends raise nobody
world:
  acts: {slay: {effect: -1, kills: true}, atone: {effect: 0.8, undoes: slay}}
  characters: {hob: {}, wat: {}, joan: {ties: {hob: spouse}}}
steps:
  - {act: slay, by: p1, to: hob, seen_by: [joan, wat]}
  - {act: atone, by: p1, to: hob, seen_by: joan}
  - wait: 1d
  - expect: not alive(hob) and distress(joan, hob) > 0.4
  - {revive: hob, by: p1, seen_by: [joan, wat]}
  - expect: opinion(joan, p1) < -0.1 and opinion(hob, p1) < -0.1 and opinion(wat, p1) < 0
  - {die: hob, by: p2, seen_by: [joan, wat]}
  - {revive: hob, by: p2, seen_by: [joan, wat]}
  - expect: opinion(joan, p2) < -0.1 and opinion(hob, p2) < -0.1 and opinion(wat, p2) < 0
---
story: Dying sheds no grudge, and a pardon reaches the dead
world:
  acts: {rob: {effect: -0.7}}
  characters: {hob: {}, wat: {}}
steps:
  - {act: rob, by: p1, to: [hob, wat]}
  - {die: p1}
  - {die: wat}
  - {pardon: p1, among: wat}
  - expect: not alive(p1) and opinion(wat, p1) == 0
  - {revive: p1}
  - expect: alive(p1) and opinion(hob, p1) < -0.2
---
story: The dead learn no facts and no culprits
world:
  facts: {harvest: 100}
  acts: {rob: {effect: -0.7}}
  characters: {hob: {goals: {eat: {want: harvest > 50, importance: 1}}}}
steps:
  - {act: rob, by: p1, to: hob, hidden: true, id: theft}
  - {die: hob}
  - {set: {harvest: 0}}
  - {reveal: theft}
  - expect: dominant(hob) is none and opinion(hob, p1) == 0
---
story: Death and grief follow a rename, outlast a remove, and go with an erase
world:
  characters: {hob: {}, joan: {ties: {hob: spouse}}}
steps:
  - {die: hob, seen_by: joan}
  - {rename: hob, to: robert}
  - crash
  - expect: not alive(robert) and alive(hob) and distress(joan, robert) > 0.4
  - {revive: robert, seen_by: joan}
  - expect: condition(joan) is well
  - {die: robert, seen_by: joan}
  - {remove: robert}
  - wait: 100d
  - crash
  - expect: not alive(robert)
  - {erase: robert}
  - expect: alive(robert) and memories(joan) == 0
---
story: A name that nothing holds is forgotten after a month, and a spawn is a new life
world: {characters: {joan: {}}}
steps:
  - {spawn: wolf, opinions: {joan: -0.5, p1: 0.2}}
  - {spawn: wolf, opinions: {p1: 0.2, joan: -0.5}}
  - {die: wolf}
  - {remove: wolf}
  - {die: rat}
  - wait: 29d
  - expect: not alive(wolf) and not alive(rat)
  - {spawn: wolf}
  - wait: 2d
  - expect: alive(wolf) and alive(rat)
