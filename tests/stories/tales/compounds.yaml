story: "gratitude: The thorn comes out (Aesop, Androcles)"
world:
  facts: {paw.sound: {value: false}}
  characters:
    lion: {goals: {walk_again: {want: paw.sound, importance: high}}}
steps:
  - note: A runaway slave draws the thorn that has lamed him, and the lion licks his hands.
  - {set: {paw.sound: true}, by: androcles}
  - expect: gratitude(lion, androcles) is high
  - note: Days later they meet in the arena, and he has not forgotten.
  - wait: 5d
  - expect: opinion(lion, androcles) > 0.3
---
story: "gratitude: The shoemaker sees who helps him (Grimm, The Elves)"
world:
  acts: {make_shoes: {effect: 0.6, upholds: kindness}}
  characters: {shoemaker: {}}
steps:
  - note: In the morning the leather has become shoes, and he has nobody to thank.
  - {act: make_shoes, by: elves, to: shoemaker, hidden: true}
  - expect: joy(shoemaker) is mid and gratitude(shoemaker) is none
  - wait: 1d
  - note: He sits up one night and watches two little men at work. He resolves to make them shoes.
  - {act: make_shoes, by: elves, to: shoemaker}
  - expect: gratitude(shoemaker, elves) >= 1/3
---
story: "anger: Macduff learns who killed his family (Shakespeare, Macbeth)"
world:
  facts: {family.alive: {value: true, irreversible: true}}
  characters:
    macduff: {goals: {family_lives: {want: family.alive, importance: high}}}
steps:
  - note: Ross tells him that Macbeth has had them all killed. He grieves, then asks only to meet him.
  - {set: {family.alive: false}, hearsay: true, by: macbeth}
  - expect:
      - distress(macduff) >= 1/3 and opinion(macduff, macbeth) < -0.3
      - anger(macduff, macbeth) is high
---
story: "anger: Noah insults Oliver's mother (Dickens, Oliver Twist)"
world:
  acts:
    tease: {effect: -0.1, breaks: respect}
    slander: {effect: -0.9, breaks: respect}
  characters: {oliver: {opinions: {mother: 0.9}, values: {respect: high}}}
steps:
  - note: Oliver puts up with having his hair pulled.
  - {act: tease, by: noah, to: oliver}
  - expect: anger(oliver, noah) < 1/3
  - wait: 20s
  - note: Then Noah calls his dead mother a bad woman, and the meek boy knocks him down.
  - {act: slander, by: noah, to: mother, seen_by: oliver}
  - expect: anger(oliver, noah) is high and temper(oliver, noah) is angry
---
story: "anger: The boy cries wolf again (Aesop)"
world:
  acts: {false_alarm: {effect: -0.3, breaks: honesty}}
  characters: {villager: {}}
steps:
  - note: The villager drops his work, runs up the hill and is laughed at. It is worse the second time.
  - {act: false_alarm, by: boy, to: villager}
  - let: ["first = anger(villager, boy)", "trust = opinion(villager, boy)"]
  - wait: 1d
  - {act: false_alarm, by: boy, to: villager}
  - expect:
      - first is low and opinion(villager, boy) < trust
      - anger(villager, boy) > first + 0.05
---
story: "gratification: Gretel frees her brother (Grimm)"
world:
  acts: {rescue: {effect: 0.9, upholds: life}}
  characters: {gretel: {opinions: {hansel: 0.9}, values: {life: high}}, hansel: {}}
steps:
  - note: She has outwitted the witch, and runs to open his cage. They dance about.
  - {act: rescue, by: gretel, to: hansel}
  - expect: gratification(gretel) is high and gratitude(hansel, gretel) is high
---
story: "gratification: The tortoise wins (Aesop)"
world:
  facts: {race.won: {value: false, irreversible: true}}
  characters:
    tortoise: {goals: {beat_the_hare: {want: race.won, importance: mid}}}
steps:
  - note: Mocked for her pace, she plods on while he naps, and wins by her own effort.
  - {set: {race.won: true}, by: tortoise}
  - expect: gratification(tortoise) is mid
---
story: "gratification: Scrooge raises Bob's wages (Dickens, A Christmas Carol)"
world:
  acts: {raise_wages: {effect: 0.6, upholds: charity}}
  characters: {scrooge: {opinions: {bob: 0.6}, values: {charity: high}}, bob: {}}
steps:
  - note: A changed man, he pretends to be cross with his clerk, and then springs the good news.
  - {act: raise_wages, by: scrooge, to: bob}
  - expect: gratification(scrooge) >= 1/3 and happy_for(scrooge, bob) > 0.05
---
story: "remorse: Othello learns that she was true (Shakespeare, Othello)"
world:
  acts: {kill: {effect: -1, breaks: life}}
  characters: {othello: {opinions: {desdemona: -0.6}, values: {life: high}}}
steps:
  - note: Believing Iago, he smothers his wife and calls it justice.
  - {act: kill, by: othello, to: desdemona, id: murder}
  - expect: remorse(othello) < 1/3
  - wait: 5m
  - note: Emilia explains the handkerchief. He looks at the bed, and wishes himself in hell.
  - apply: {characters: {othello: {opinions: {desdemona: 0.9}}}}
  - {recall: othello, about: desdemona}
  - expect: remorse(othello) is high
---
story: "remorse: The father leaves his children in the forest (Grimm, Hansel and Gretel)"
world:
  acts: {abandon: {effect: -0.9, breaks: kinship}}
  characters:
    woodcutter: {opinions: {hansel: 0.9}, values: {kinship: high}}
    stepmother: {opinions: {hansel: -0.3}, values: {kinship: none}}
steps:
  - note: He gives in to his wife, and it cuts him to the heart. She is not troubled at all.
  - {act: abandon, by: woodcutter, to: hansel, seen_by: stepmother}
  - expect:
      - remorse(woodcutter) is high
      - remorse(stepmother) is none and reproach(stepmother) is none
---
story: "remorse: The farmer has killed his goose (Aesop)"
world:
  facts: {goose.alive: {value: true, irreversible: true}}
  characters:
    farmer: {goals: {golden_eggs: {want: goose.alive, importance: high}}}
steps:
  - note: There will be no more golden eggs, and he has only his own greed to blame.
  - {set: {goose.alive: false}, by: farmer}
  - expect:
      - distress(farmer) >= 1/3
      - remorse(farmer) >= 1/3
---
story: "remorse: Enobarbus is sent his treasure (Shakespeare, Antony and Cleopatra)"
world:
  acts:
    desert: {effect: -0.6, breaks: loyalty}
    send_treasure: {effect: 0.6, upholds: loyalty}
  characters: {enobarbus: {opinions: {antony: 0.6}, values: {loyalty: high}}}
steps:
  - note: He goes over to Caesar, and is already sorry.
  - {act: desert, by: enobarbus, to: antony}
  - let: at_first = remorse(enobarbus)
  - expect: at_first is mid
  - wait: 8h
  - note: Antony sends his goods after him, with kind words. The kindness breaks his heart.
  - {act: send_treasure, by: antony, to: enobarbus}
  - {recall: enobarbus, about: antony}
  - expect: remorse(enobarbus) >= at_first
