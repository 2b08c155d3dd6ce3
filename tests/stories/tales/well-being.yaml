story: "joy: Hansel and Gretel come home (Grimm)"
world:
  facts: {children.home: {value: false}}
  characters:
    woodcutter: {goals: {have_children: {want: children.home, importance: high}}}
steps:
  - note: He left them in the forest and has been wretched since. The door opens and they run in.
  - set: {children.home: true}
  - expect:
      - joy(woodcutter) is high
      - dominant(woodcutter) is joy
---
story: "joy: The crow and the pitcher (Aesop)"
world:
  facts: {water.level: {value: 20, range: [0, 100]}}
  characters:
    crow: {goals: {drink: {want: water.level >= 90, importance: high}}}
steps:
  - note: A parched crow cannot reach the water. Pebble by pebble it rises, and at last she drinks.
  - set: {water.level: 30}
  - let: at_first = joy(crow)
  - set: {water.level: 90}
  - expect:
      - at_first < low and joy(crow) > at_first
      - joy(crow) >= 1/3 and distress(crow) is none
---
story: "joy: Sebastian is alive (Shakespeare, Twelfth Night)"
world:
  facts: {sebastian.alive: {value: true, irreversible: true}}
  characters:
    viola: {goals: {brother_lives: {want: sebastian.alive, importance: high}}}
steps:
  - note: Viola has only the sailors' word for what became of her twin in the wreck, and mourns him.
  - {set: {sebastian.alive: false}, hearsay: true}
  - wait: 90d
  - note: Three months later he stands before her.
  - set: {sebastian.alive: true}
  - expect:
      - distress(viola) is none
      - joy(viola) is high
---
story: "distress: Lear holds Cordelia (Shakespeare, King Lear)"
world:
  facts: {cordelia.alive: {value: true, irreversible: true}}
  characters:
    lear: {goals: {cordelia_lives: {want: cordelia.alive, importance: high}}}
steps:
  - note: The reprieve is too late. The old king carries in the one daughter who loved him.
  - set: {cordelia.alive: false}
  - expect:
      - distress(lear) is high and dominant(lear) is distress
      - condition(lear) is grieving
---
story: "distress: The miser's gold is dug up (Aesop)"
known_miss: a loss that could be undone distresses by at most 0.65 of its importance, as Elsa's does
world:
  facts: {hoard.gold: {value: 100, range: [0, 100]}}
  characters:
    miser: {goals: {keep_hoard: {want: hoard.gold >= 100, importance: high}}}
    neighbour: {}
steps:
  - note: He visits his buried gold daily and lives for nothing else. Today the hole is empty.
  - {set: {hoard.gold: 0}, seen_by: [miser, neighbour]}
  - note: He howls and tears his hair. His neighbour suggests that he bury a stone instead.
  - expect:
      - distress(neighbour) is none
      - distress(miser) is high
---
story: "distress: The golden ball sinks (Grimm, The Frog King)"
world:
  facts: {ball.in_hand: {value: true}}
  characters:
    princess: {goals: {keep_ball: {want: ball.in_hand, importance: mid}}}
steps:
  - note: Her favourite toy rolls into the well, and she sits down and cries.
  - set: {ball.in_hand: false}
  - expect: distress(princess) is mid
  - note: A frog fetches it, and her tears are over at once.
  - {set: {ball.in_hand: true}, by: frog}
  - expect: distress(princess) is none and joy(princess) is mid
---
story: "distress: Romeo is told that Juliet is dead (Shakespeare, Romeo and Juliet)"
known_miss: a loss that is only told of distresses by at most 0.65 of its importance, however firmly it is believed
world:
  facts: {juliet.alive: {value: true, irreversible: true}}
  characters:
    romeo: {goals: {juliet_lives: {want: juliet.alive, importance: high}}}
steps:
  - note: His own servant brings the news to Mantua. Romeo never doubts it, and goes to buy poison.
  - {set: {juliet.alive: false}, hearsay: true}
  - expect: distress(romeo) is high
