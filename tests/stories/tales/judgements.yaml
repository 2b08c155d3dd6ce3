story: "pride: Seven at one blow (Grimm, The Brave Little Tailor)"
world:
  acts: {swat: {effect: -0.9, upholds: valour}}
  characters: {tailor: {values: {valour: high}, opinions: {flies: -0.6}}}
steps:
  - note: One swipe kills seven of the flies on his jam. He stitches the feat on a belt for all to read.
  - {act: swat, by: tailor, to: flies}
  - expect: pride(tailor) is high and shame(tailor) is none
---
story: "pride: The mouse frees the lion (Aesop)"
world:
  acts: {free: {effect: 0.9, upholds: keeping_faith}}
  characters: {mouse: {values: {keeping_faith: high}, opinions: {lion: 0.3}}, lion: {}}
steps:
  - note: He laughed when she promised to repay him. She gnaws through the net, and reminds him of it.
  - {act: free, by: mouse, to: lion}
  - expect: pride(mouse) >= 1/3 and dominant(mouse) is pride
---
story: "pride: Bumble names the foundling (Dickens, Oliver Twist)"
world:
  acts: {find_a_name: {effect: 0.3, upholds: parish_order}}
  characters: {bumble: {values: {parish_order: high}}}
steps:
  - note: The beadle names orphans by the alphabet, and is pleased with himself for this small service.
  - {act: find_a_name, by: bumble, to: oliver}
  - expect: pride(bumble) > 0.05 and pride(bumble) < 2/3 and dominant(bumble) is pride
---
story: "shame: Cassio brawls on his watch (Shakespeare, Othello)"
world:
  acts: {wound: {effect: -0.9, breaks: honour}}
  characters: {cassio: {values: {honour: high}}, montano: {}}
steps:
  - note: Drunk on duty, he wounds a gentleman. Sober, he can talk of nothing but his lost good name.
  - {act: wound, by: cassio, to: montano}
  - expect: shame(cassio) is high and dominant(cassio) is shame
---
story: "shame: Scrooge hears his own words (Dickens, A Christmas Carol)"
world:
  acts: {refuse_alms: {effect: -0.6, breaks: charity}}
  characters: {scrooge: {values: {charity: none}}}
steps:
  - note: Asked to give, he says that the poor had better die, and thinks well of himself.
  - {act: refuse_alms, by: scrooge, to: the_poor}
  - expect: shame(scrooge) is none
  - wait: 8h
  - note: The spirits soften him. One quotes the remark back at him, and he hangs his head.
  - apply: {characters: {scrooge: {values: {charity: high}}}}
  - {recall: scrooge, about: the_poor}
  - expect: shame(scrooge) >= 1/3
---
story: "shame: Pip robs the pantry (Dickens, Great Expectations)"
world:
  acts: {steal: {effect: -0.6, breaks: honesty}}
  characters: {pip: {values: {honesty: high}}, mrs_joe: {}}
steps:
  - note: He takes the pork pie before dawn. Nobody sees, but the very cattle seem to accuse him.
  - {act: steal, by: pip, to: mrs_joe, hidden: true}
  - expect:
      - anger(mrs_joe, pip) is none
      - shame(pip) >= 1/3
---
story: "admiration: Cordelia will not flatter (Shakespeare, King Lear)"
world:
  acts: {speak_plainly: {effect: -0.3, upholds: honesty}}
  characters: {france: {values: {honesty: high}}, lear: {}, cordelia: {}}
steps:
  - note: Her honest answer stings her father and costs her a dowry. France prizes her the more for it.
  - {act: speak_plainly, by: cordelia, to: lear, seen_by: france}
  - expect: admiration(france, cordelia) > 0.05 and reproach(france, cordelia) is none
---
story: "admiration: The seamstress sees what Carton has done (Dickens, A Tale of Two Cities)"
world:
  acts: {die_for: {effect: 1, upholds: sacrifice}}
  characters: {seamstress: {values: {sacrifice: high}}}
steps:
  - note: Waiting for the cart, she sees that this stranger has taken another man's place.
  - {act: die_for, by: carton, to: darnay, seen_by: seamstress}
  - expect: admiration(seamstress, carton) is high and opinion(seamstress, carton) > 0.3
---
story: "admiration: Marcius saves the army (Shakespeare, Coriolanus)"
world:
  acts: {fight_for: {effect: 0.9, upholds: valour}}
  characters:
    cominius: {values: {valour: high}, opinions: {soldiers: 0.3}}
    tribune: {values: {valour: low}}
steps:
  - note: He turns the battle almost alone. His general cannot praise him enough; a tribune is cooler.
  - {act: fight_for, by: marcius, to: soldiers, seen_by: cominius, id: corioli}
  - {tell: corioli, by: cominius, to: tribune}
  - expect:
      - admiration(cominius, marcius) is high
      - admiration(tribune, marcius) < 1/3
---
story: "reproach: The king hears of the broken promise (Grimm, The Frog King)"
world:
  acts: {break_promise: {effect: -0.6, breaks: keeping_faith}}
  characters: {king: {values: {keeping_faith: high}, opinions: {princess: 0.9}}, princess: {}}
steps:
  - note: She shuts the door on the frog. Her father cares nothing for frogs, but tells her to keep her word.
  - {act: break_promise, by: princess, to: frog, seen_by: king}
  - expect:
      - reproach(king, princess) is mid and anger(king) is none
      - opinion(king, princess) > 0.5
---
story: "reproach: The dog in the manger (Aesop)"
world:
  acts: {keep_from_hay: {effect: -0.3, breaks: fairness}}
  characters: {passer_by: {values: {fairness: mid}}}
steps:
  - note: A dog that cannot eat hay snaps at the ox that can. An onlooker remarks on the meanness of it.
  - {act: keep_from_hay, by: dog, to: ox, seen_by: passer_by}
  - expect: reproach(passer_by, dog) is low and dominant(passer_by) is reproach
