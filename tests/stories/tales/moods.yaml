# Nobody here has a personality, so each starts neutral and the scene alone makes the mood.
story: "exuberant: Christmas morning (Dickens, A Christmas Carol)"
world:
  facts: {time_to_amend: {value: false}}
  acts: {give: {effect: 0.6, upholds: charity}}
  characters:
    scrooge:
      values: {charity: high}
      opinions: {bob: 0.6}
      goals: {make_amends: {want: time_to_amend, importance: high}}
steps:
  - note: He wakes alive in his own bed, has not missed the day, and sends the Cratchits a turkey.
  - set: {time_to_amend: true}
  - wait: 1m
  - {act: give, by: scrooge, to: bob}
  - wait: 2m
  - expect: mood(scrooge) is exuberant
---
story: "dependent: Oliver is taken in (Dickens, Oliver Twist)"
world:
  acts: {care_for: {effect: 0.6, upholds: kindness}}
  characters: {oliver: {}}
steps:
  - note: Strangers feed, nurse and clothe him. He clings to them, eager to please.
  - {act: care_for, by: brownlow, to: oliver, times: 3, every: 1m}
  - expect: mood(oliver) is dependent
---
story: "relaxed: The country mouse is home again (Aesop)"
world:
  facts: {mouse.alive: {value: true, irreversible: true}}
  characters:
    mouse: {goals: {stay_alive: {want: mouse.alive, importance: high}}}
steps:
  - note: Dogs break in on the town feast, and she runs the whole way back.
  - {may_set: {mouse.alive: false}, likelihood: 0.7, cause: dogs}
  - wait: 30m
  - note: Safe in her own hole, she is content with her barley.
  - disconfirm: dogs
  - wait: 2m
  - expect: mood(mouse) is relaxed
---
story: "docile: Lear wakes in Cordelia's care (Shakespeare, King Lear)"
known_miss: gratitude's arousal outweighs the calm of relief
world:
  facts: {lear.cast_out: {value: false}}
  acts: {forgive: {effect: 0.9, upholds: kindness}}
  characters:
    lear: {goals: {be_sheltered: {want: not lear.cast_out, importance: high}}}
steps:
  - note: His rage is spent. He expects the daughter whom he wronged to turn him away, or worse.
  - {may_set: {lear.cast_out: true}, likelihood: 0.8, cause: reckoning}
  - wait: 30s
  - note: She bears him no grudge. Quiet and mild, he lets himself be led indoors.
  - disconfirm: reckoning
  - {act: forgive, by: cordelia, to: lear}
  - wait: 2m
  - expect: mood(lear) is docile
---
story: "hostile: Tybalt at the feast (Shakespeare, Romeo and Juliet)"
world:
  acts:
    intrude_on: {effect: -0.6, breaks: honour}
    scold: {effect: -0.6, breaks: honour}
  characters: {tybalt: {values: {honour: high}, opinions: {capulet: 0.6, romeo: -0.9}}}
steps:
  - note: A Montague is at the feast, and Tybalt is called a saucy boy for wanting him thrown out.
  - {act: intrude_on, by: romeo, to: capulet, seen_by: tybalt}
  - wait: 30s
  - {act: scold, by: capulet, to: tybalt}
  - wait: 2m
  - expect: mood(tybalt) is hostile
---
story: "anxious: Knocking at the gate (Shakespeare, Macbeth)"
world:
  facts: {macbeth.found_out: {value: false, irreversible: true}}
  characters:
    macbeth: {goals: {go_unsuspected: {want: not macbeth.found_out, importance: high}}}
steps:
  - note: The blood is still on his hands, and every knock makes him start.
  - {may_set: {macbeth.found_out: true}, likelihood: 0.6, cause: knocking, times: 4, every: 30s}
  - expect: mood(macbeth) is anxious
---
story: "disdainful: The soldiers stop to loot (Shakespeare, Coriolanus)"
world:
  acts: {loot: {effect: -0.3, breaks: valour}}
  characters: {marcius: {values: {valour: high}}}
steps:
  - note: With the battle not yet over, his men carry off spoons and cushions. He looks on with scorn.
  - {act: loot, by: "soldier{n}", to: corioli, seen_by: marcius, times: 4, every: 30s}
  - expect: mood(marcius) is disdainful
---
story: "bored: Hamlet finds the world stale (Shakespeare, Hamlet)"
world:
  facts:
    father.alive: {value: true, irreversible: true}
    hamlet.may_leave: {value: true}
  characters:
    hamlet:
      goals:
        father_lives: {want: father.alive, importance: high}
        back_to_wittenberg: {want: hamlet.may_leave, importance: mid}
steps:
  - set: {father.alive: false}
  - wait: 50d
  - note: Not two months after the death, he must stay on at court. All seems weary and flat to him.
  - set: {hamlet.may_leave: false}
  - wait: 2m
  - expect: mood(hamlet) is bored
