story: A pardon or a retraction takes the blame off the whole guild
world:
  acts: {theft: {effect: -0.6}}
  groups: {guild: {members: [rook, jack, fence]}}
  characters: {widow: {}}
steps:
  - {act: theft, by: rook, to: widow, id: purse}
  - let: one = opinion(widow, fence)
  - {act: theft, by: jack, to: widow, id: ring}
  - expect: opinion(widow, fence) < one and one < 0 and opinion(widow, guild) < opinion(widow, fence)
  - retract: ring
  - expect: opinion(widow, fence) == one
  - {pardon: rook}
  - expect: opinion(widow, fence) == 0 and opinion(widow, guild) == 0
---
story: Members do not hold each other's deeds against their own group
world:
  acts: {theft: {effect: -0.6}}
  groups: {town: {members: [rook, pilgrim]}}
  characters: {widow: {groups: town}}
steps:
  - {act: theft, by: rook, to: widow}
  - expect: opinion(widow, rook) < 0 and opinion(widow, town) == 0 and opinion(widow, pilgrim) == 0
---
story: A deed colours each group around its doer that the victim is outside of
world:
  acts: {theft: {effect: -0.6}}
  groups:
    realm: {members: [clerk]}
    army: {within: [realm], members: [general]}
    scouts: {within: [army], shared_blame: 0.5, members: [rook, wren]}
  characters: {subject: {groups: realm}, foreigner: {}}
steps:
  - {act: theft, by: rook, to: [subject, foreigner]}
  - expect:
      - opinion(subject, wren) < opinion(subject, general) and opinion(subject, general) < 0
      - opinion(subject, clerk) == 0 and opinion(subject, realm) == 0
      - opinion(foreigner, clerk) < 0 and opinion(foreigner, realm) < 0
      - opinion(foreigner, wren) == opinion(subject, wren)
---
story: No number of wrongs by others is as bad as a grave one of his own
world:
  acts: {maim: {effect: -0.9}}
  groups: {horde: {shared_blame: 1, members: [boy]}}
  characters: {widow: {}, raider: {count: 6, groups: horde}}
steps:
  - {act: maim, by: raider1, to: widow, times: 50}
  - let: one = opinion(widow, boy)
  - {act: maim, by: raider2, to: widow}
  - {act: maim, by: raider3, to: widow}
  - {act: maim, by: raider4, to: widow}
  - {act: maim, by: raider5, to: widow}
  - expect: opinion(widow, boy) < one and opinion(widow, boy) > -0.5 and opinion(widow, horde) < -0.7
---
story: Compliments earn a group nothing
world:
  acts: {praise: {effect: 0.3, counts_as: pleasantry}}
  groups: {party: {members: [p1, p2]}}
  characters: {ann: {}}
steps:
  - {act: praise, by: p1, to: ann, times: 20}
  - {act: praise, by: p1, on_behalf_of: party, to: ann, times: 20}
  - expect: opinion(ann, p1) > 0 and opinion(ann, p2) == 0
---
story: A group's good name does not buy off a member's grave wrong
world:
  acts: {maim: {effect: -0.95}, rescue: {effect: 0.9}}
  groups: {party: {shared_blame: 1, members: [p1, p2, p3]}}
  characters: {ann: {}}
steps:
  - {act: maim, by: p1, to: ann}
  - {act: rescue, by: p2, to: ann, times: 5}
  - {act: rescue, by: p3, on_behalf_of: party, to: ann, times: 5}
  - expect: opinion(ann, p1) < 0 and opinion(ann, p3) > 0
---
story: Leaving sheds no blame for what was done meanwhile, and takes none for what follows
world:
  acts: {theft: {effect: -0.6}}
  groups: {guild: {members: [rook, jack, fence]}}
  characters: {widow: {}}
steps:
  - {act: theft, by: rook, to: widow}
  - wait: 1m
  - let: blame = opinion(widow, fence)
  - let: name = opinion(widow, guild)
  - {leave: guild, who: fence}
  - {leave: guild, who: rook}
  - expect: blame < 0 and opinion(widow, fence) == blame and opinion(widow, guild) == name
  - wait: 1m
  - {act: theft, by: jack, to: widow}
  - expect: opinion(widow, fence) >= blame and opinion(widow, guild) < name
  - let: outside = opinion(widow, fence)
  - {join: guild, who: fence}
  - wait: 1m
  - {leave: guild, who: fence}
  - expect: opinion(widow, fence) < outside
---
story: Joining earns no earlier credit, and credit is left behind
world:
  acts: {rescue: {effect: 0.8}, gift: {effect: 0.5}}
  groups: {party: {members: [p1]}}
  characters: {ann: {}}
steps:
  - {act: rescue, by: p1, on_behalf_of: party, to: ann}
  - {act: rescue, by: p1, to: ann}
  - wait: 1m
  - {join: party, who: p2}
  - expect: opinion(ann, p2) == 0
  - {act: gift, by: p1, on_behalf_of: party, to: ann}
  - expect: opinion(ann, p2) > 0
  - wait: 1m
  - {leave: party, who: p2}
  - expect: opinion(ann, p2) == 0
---
story: A group does not answer for what a recruit did before he joined
world:
  acts: {theft: {effect: -0.6}}
  groups: {monks: {members: [abbot]}, choir: {members: [jack]}}
  characters: {widow: {}}
steps:
  - {act: theft, by: rook, to: widow}
  - {join: monks, who: rook}
  - {act: theft, by: jack, to: widow}
  - wait: 1m
  - {join: monks, who: jack}
  - expect: opinion(widow, monks) == 0 and opinion(widow, abbot) == 0 and opinion(widow, choir) < 0
---
story: A hidden deed colours nobody until its doer is named, though he is gone by then
world:
  acts: {theft: {effect: -0.6}}
  groups: {guild: {members: [fence]}}
  characters: {widow: {}, rook: {groups: guild}}
steps:
  - {act: theft, by: rook, to: widow, hidden: true, id: purse}
  - remove: rook
  - expect: opinion(widow, guild) == 0
  - reveal: purse
  - expect: opinion(widow, guild) < 0 and opinion(widow, fence) < 0
---
story: What is done in a group's name reaches its members even if it shares no blame
world:
  acts: {tax: {effect: -0.5}}
  groups:
    crown: {shared_blame: 0}
    bailiffs: {within: [crown], shared_blame: 0, members: [p1]}
  characters: {ann: {}}
steps:
  - {act: tax, on_behalf_of: crown, to: ann}
  - expect: opinion(ann, crown) < opinion(ann, p1) and opinion(ann, p1) < 0
---
story: What he did in a mask colours his guild once he is unmasked
world:
  acts: {theft: {effect: -0.6}}
  groups: {guild: {members: [rook, fence]}}
  characters: {widow: {}}
steps:
  - {act: theft, by: red_mask, to: widow}
  - expect: opinion(widow, guild) == 0
  - {unmask: red_mask, as: rook}
  - expect: opinion(widow, guild) < 0 and opinion(widow, fence) < 0
---
story: An opinion that the game sets is exact, whatever colours it
world:
  acts: {theft: {effect: -0.6}}
  groups: {guild: {members: [rook, fence]}}
  characters: {widow: {}}
steps:
  - {act: theft, by: rook, to: widow}
  - {opinion: 0.3, who: widow, of: fence}
  - expect: abs(opinion(widow, fence) - 0.3) < 0.001
