story: A tie outlives the removal of the one on whom it was written
world:
  characters: {pip: {ties: {ann: parent}}, ann: {}}
steps:
  - {remove: pip}
  - crash
  - expect: tie(ann, pip) is child and attachment(ann, pip) > 0.9
  - {spawn: pip}
  - expect: tie(pip, ann) is parent
---
story: Ties follow a rename, whoever wrote them, and go with an erase
world:
  characters: {ann: {ties: {pip: child, p1: friend}}, pip: {}, bob: {}}
steps:
  - {tie: spouse, who: ann, to: bob}
  - {tie: lover, who: p2, to: pip}
  - {spawn: dog, ties: {pip: master}}
  - {rename: pip, to: philip}
  - {rename: ann, to: anna}
  - {rename: p1, to: p8}
  - {rename: p2, to: p9}
  - crash
  - expect:
      - tie(anna, philip) is child and tie(bob, anna) is spouse and tie(philip, dog) is servant
      - tie(anna, p8) is friend and tie(philip, p9) is lover
      - tie(anna, p1) is none and tie(philip, p2) is none and tie(bob, ann) is none
  - {erase: anna}
  - {erase: p9}
  - expect: tie(bob, anna) is none and tie(philip, anna) is none and tie(philip, p9) is none
---
story: A traveller takes along the ties that were written on the other side
world:
  characters: {ann: {ties: {pip: child}}, pip: {}}
worlds: {crypt: {}}
steps:
  - {move: pip, to_world: crypt}
  - expect: tie(ann, pip) is child
  - in: crypt
  - expect: tie(pip, ann) is parent and attachment(pip, ann) == 0.8
  - {move: pip, to_world: main}
  - in: main
  - {apply: {characters: {ann: {ties: {pip: none}}}}}
  - expect: tie(pip, ann) is none
---
story: A marriage that was ended at home stays ended when the traveller returns
world:
  characters: {ann: {}, bob: {}}
worlds: {crypt: {}}
steps:
  - {tie: spouse, who: ann, to: bob}
  - {move: bob, to_world: crypt}
  - {untie: spouse, who: ann, to: bob}
  - wait: 30d
  - in: crypt
  - expect: tie(bob, ann) is spouse
  - {move: bob, to_world: main}
  - in: main
  - expect: tie(bob, ann) is none and tie(ann, bob) is none
---
story: A tie that was changed abroad is the one that counts at home
world:
  characters: {ann: {ties: {bob: lover}}, bob: {}}
worlds: {crypt: {}}
steps:
  - {move: bob, to_world: crypt}
  - in: crypt
  - {tie: spouse, who: bob, to: ann}
  - {move: bob, to_world: main}
  - in: main
  - expect: tie(ann, bob) is spouse
  - {remove: bob}
  - expect: tie(ann, bob) is spouse
---
story: A kind of tie that another world lacks counts again at home
world:
  model: {ties: {mentor: {other: pupil, attachment: 0.5}}}
  characters: {kay: {}, merlin: {}}
worlds: {crypt: {}}
steps:
  - {tie: mentor, who: kay, to: merlin}
  - {move: kay, to_world: crypt}
  - in: crypt
  - expect: tie(kay, merlin) is none
  - {move: kay, to_world: main}
  - in: main
  - expect: tie(kay, merlin) is mentor
