story: "hope: The milkmaid counts her chickens (Aesop)"
world:
  facts:
    gown.owned: {value: false}
  characters:
    milkmaid: {goals: {shine_at_the_fair: {want: gown.owned, importance: mid}}}
steps:
  - note: The milk on her head will buy eggs, the eggs hens, and the hens a gown. She is all but sure.
  - {may_set: {gown.owned: true}, likelihood: 0.9, cause: milk}
  - expect: hope(milkmaid) is mid and dominant(milkmaid) is hope
---
story: "hope: The slipper is brought to the house (Grimm, Cinderella)"
world:
  facts: {cinderella.bride: {value: false, irreversible: true}}
  characters:
    cinderella: {goals: {marry_prince: {want: cinderella.bride, importance: high}}}
steps:
  - note: He will marry whomever it fits. It is hers, if only they let her out of the kitchen.
  - {may_set: {cinderella.bride: true}, likelihood: 0.7, cause: slipper}
  - expect: hope(cinderella) >= 1/3 and joy(cinderella) is none
---
story: "fear: The witch heats the oven (Grimm, Hansel and Gretel)"
world:
  facts: {hansel.alive: {value: true, irreversible: true}}
  characters:
    gretel: {goals: {brother_lives: {want: hansel.alive, importance: high}}}
steps:
  - note: Fat or thin, the witch says, the boy will be cooked tomorrow.
  - {may_set: {hansel.alive: false}, likelihood: 0.9, cause: oven, by: witch}
  - expect: fear(gretel) is high and dominant(gretel) is fear
---
story: "fear: The convict in the churchyard (Dickens, Great Expectations)"
world:
  facts: {pip.alive: {value: true, irreversible: true}}
  characters:
    pip: {goals: {stay_alive: {want: pip.alive, importance: high}}}
    joe: {goals: {pip_lives: {want: pip.alive, importance: high}}}
steps:
  - note: A man in irons swears to have the boy killed unless he brings a file. Pip tells nobody.
  - {may_set: {pip.alive: false}, likelihood: 0.8, cause: threat, by: magwitch, seen_by: pip}
  - expect: fear(pip) is high and fear(joe) is none
---
story: "fear: Pip lies awake (Dickens, Great Expectations)"
world:
  facts: {pip.alive: {value: true, irreversible: true}}
  characters:
    pip: {goals: {stay_alive: {want: pip.alive, importance: high}}}
steps:
  - {may_set: {pip.alive: false}, likelihood: 0.8, cause: threat, by: magwitch}
  - note: The file is due at dawn. Hours after the threat he is still too frightened to sleep.
  - wait: 6h
  - expect: fear(pip) >= 1/3
---
story: "satisfaction: The slipper fits (Grimm, Cinderella)"
world:
  facts: {cinderella.bride: {value: false, irreversible: true}}
  characters:
    cinderella: {goals: {marry_prince: {want: cinderella.bride, importance: high}}}
steps:
  - {may_set: {cinderella.bride: true}, likelihood: 0.7, cause: slipper}
  - wait: 20s
  - note: She steps out of her clog and into the slipper, and the prince knows her.
  - set: {cinderella.bride: true}
  - expect:
      - satisfaction(cinderella) >= 1/3 and hope(cinderella) is none
      - joy(cinderella) is high
---
story: "satisfaction: The play catches the king (Shakespeare, Hamlet)"
world:
  facts: {guilt.proved: {value: false, irreversible: true}}
  characters:
    hamlet: {goals: {know_the_truth: {want: guilt.proved, importance: high}}}
steps:
  - note: He has the players act out the murder, thinking that his uncle may give himself away.
  - {may_set: {guilt.proved: true}, likelihood: 0.6, cause: play}
  - wait: 1d
  - note: At the poisoning the king starts up and leaves. Hamlet is elated that it worked.
  - set: {guilt.proved: true}
  - expect: satisfaction(hamlet) >= 1/3 and disappointment(hamlet) is none
---
story: "disappointment: The pail falls (Aesop, The Milkmaid)"
world:
  facts:
    gown.owned: {value: false}
  characters:
    milkmaid: {goals: {shine_at_the_fair: {want: gown.owned, importance: mid}}}
steps:
  - {may_set: {gown.owned: true}, likelihood: 0.9, cause: milk}
  - wait: 10s
  - note: Thinking of her suitors, she tosses her head.
  - disconfirm: milk
  - expect:
      - disappointment(milkmaid) is mid and hope(milkmaid) is none
      - dominant(milkmaid) is disappointment
---
story: "disappointment: There is no gold in the goose (Aesop)"
world:
  facts: {farmer.rich: {value: false}}
  characters:
    farmer: {goals: {get_rich: {want: farmer.rich, importance: high}}}
steps:
  - note: A bird that lays gold must be full of it, he is sure, and he fetches the knife.
  - {may_set: {farmer.rich: true}, likelihood: 0.9, cause: goose}
  - wait: 30s
  - note: Inside, she is like any other goose.
  - disconfirm: goose
  - expect: disappointment(farmer) >= 1/3 and dominant(farmer) is disappointment
---
story: "disappointment: The prince opens the silver casket (Shakespeare, The Merchant of Venice)"
world:
  facts: {"*.may_woo": {value: true, irreversible: true}, arragon.wed: {value: false}}
  characters:
    arragon: {goals: {win_portia: {want: arragon.wed and self.may_woo, importance: mid}}}
steps:
  - note: Sure of his own merit, he picks silver. A wrong choice ends his suit for good.
  - {may_set: {arragon.wed: true}, likelihood: 0.9, cause: casket}
  - wait: 10s
  - note: It holds the picture of a fool.
  - set: {arragon.may_woo: false}
  - expect: disappointment(arragon) is mid and hope(arragon) is none
---
story: "relief: The queen names the little man (Grimm, Rumpelstiltskin)"
world:
  facts: {child.kept: {value: true, irreversible: true}}
  characters:
    queen: {goals: {keep_child: {want: child.kept, importance: high}}}
steps:
  - note: He will take her baby unless she guesses his name within three days.
  - {may_set: {child.kept: false}, likelihood: 0.9, cause: bargain, by: rumpelstiltskin}
  - wait: 3d
  - note: On the last day she has it right.
  - disconfirm: bargain
  - expect: relief(queen) is high and fear(queen) is none
---
story: "relief: The bond gives no blood (Shakespeare, The Merchant of Venice)"
world:
  facts: {antonio.alive: {value: true, irreversible: true}}
  archetypes:
    friend: {goals: {antonio_lives: {want: antonio.alive, importance: high}}}
  characters: {antonio: {archetype: friend}, bassanio: {archetype: friend}, clerk: {}}
steps:
  - note: The court allows the pound of flesh, and the knife is out.
  - {may_set: {antonio.alive: false}, likelihood: 0.95, cause: bond, by: shylock}
  - wait: 30s
  - note: Portia finds that he may not spill one drop of blood in taking it.
  - disconfirm: bond
  - expect:
      - relief(antonio) is high and relief(bassanio) is high
      - fear(bassanio) is none and relief(clerk) is none
---
story: "fears_confirmed: Birnam Wood moves (Shakespeare, Macbeth)"
world:
  facts: {wood.at_dunsinane: {value: false, irreversible: true}}
  characters:
    macbeth: {goals: {stay_unbeaten: {want: not wood.at_dunsinane, importance: high}}}
steps:
  - note: He is safe until the wood comes to his castle. A watchman says that it seems to be moving.
  - {may_set: {wood.at_dunsinane: true}, likelihood: 0.6, cause: prophecy}
  - wait: 20s
  - note: He goes out, and it is so.
  - set: {wood.at_dunsinane: true}
  - expect: fears_confirmed(macbeth) >= 1/3 and relief(macbeth) is none
---
story: "fears_confirmed: The goat finds her door open (Grimm, The Wolf and the Seven Kids)"
world:
  facts: {kids.safe: {value: 7, range: [0, 7]}}
  characters:
    goat: {goals: {keep_kids: {want: kids.safe >= 7, importance: high}}}
steps:
  - note: Before she goes for food, she warns them that the wolf may come and eat them all.
  - {may_set: {kids.safe: 0}, likelihood: 0.5, cause: wolf}
  - wait: 2h
  - note: He came. Only the youngest, who hid in the clock, is left.
  - set: {kids.safe: 1}
  - expect:
      - distress(goat) >= 1/3
      - fears_confirmed(goat) > 0.05
---
story: "fears_confirmed: Scrooge reads the gravestone (Dickens, A Christmas Carol)"
world:
  facts: {scrooge.dies_unmourned: {value: false}}
  characters:
    scrooge: {goals: {be_mourned: {want: not scrooge.dies_unmourned, importance: high}}}
steps:
  - note: He has been shown a dead man whom nobody misses. Led to the grave, he dreads to look.
  - {may_set: {scrooge.dies_unmourned: true}, likelihood: 0.8, cause: grave}
  - wait: 15s
  - note: The name is his own.
  - set: {scrooge.dies_unmourned: true}
  - expect: fears_confirmed(scrooge) >= 1/3 and distress(scrooge) >= 1/3
