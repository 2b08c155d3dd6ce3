story: "liking: The prince hears Rapunzel sing (Grimm)"
world:
  acts: {sing: {appeal: 0.9}}
  characters: {prince: {}, rapunzel: {}}
steps:
  - note: She sings to pass the time. A rider stops to listen, and comes back every day.
  - {act: sing, by: rapunzel, to: rapunzel, seen_by: prince}
  - expect: liking(prince, rapunzel) is high and liking(rapunzel) is none
---
story: "liking: The house of bread and cake (Grimm, Hansel and Gretel)"
world:
  acts: {come_into_view: {appeal: 0.6}}
  characters: {hansel: {}}
steps:
  - note: The roof is cake and the windows are sugar. He has nobody to thank for it; it just looks good.
  - {act: come_into_view, by: cottage, to: hansel}
  - expect: liking(hansel, cottage) >= 1/3 and gratitude(hansel) is none
---
story: "disliking: The frog comes to dinner (Grimm, The Frog King)"
world:
  acts: {sit_beside: {appeal: -0.6}}
  characters: {princess: {}}
steps:
  - note: He asks only what she promised, but he is cold and wet, and every bite sticks in her throat.
  - {act: sit_beside, by: frog, to: princess}
  - expect: disliking(princess, frog) >= 1/3 and reproach(princess) is none
---
story: "disliking: Uriah Heep shakes hands (Dickens, David Copperfield)"
world:
  acts: {shake_hands: {appeal: -0.6}}
  characters: {david: {}}
steps:
  - note: Uriah has done him no wrong yet. His hand is so clammy that David rubs his own afterwards.
  - {act: shake_hands, by: uriah, to: david}
  - expect:
      - disliking(david, uriah) is mid and hate(david) is none
      - opinion(david, uriah) < 0
---
story: "love: Ferdinand carries logs for Miranda (Shakespeare, The Tempest)"
world:
  acts: {toil_for: {effect: 0.6, upholds: devotion, appeal: 0.9}}
  characters: {miranda: {values: {devotion: high}}}
steps:
  - note: He is the finest thing that she has ever seen, and he labours gladly for her sake.
  - {act: toil_for, by: ferdinand, to: miranda}
  - expect: love(miranda, ferdinand) is high and dominant(miranda) is love
---
story: "love: Desdemona hears of Othello's deeds (Shakespeare, Othello)"
world:
  acts: {brave_danger_for: {effect: 0.9, upholds: valour, appeal: 0.9}}
  characters:
    othello: {}
    desdemona: {values: {valour: high}, opinions: {othello: 0.6}}
steps:
  - {act: brave_danger_for, by: othello, to: venice, id: wars}
  - wait: 1d
  - note: He tells his life at her father's table, and she loves him for what he has come through.
  - {tell: wars, by: othello, to: desdemona}
  - expect: love(desdemona, othello) is high
---
story: "hate: Antonio spits on Shylock (Shakespeare, The Merchant of Venice)"
world:
  acts: {spit_on: {effect: -0.6, breaks: dignity, appeal: -0.9}}
  characters: {shylock: {values: {dignity: high}}}
steps:
  - note: Day after day on the Rialto, the merchant calls him a dog and spits on his coat.
  - {act: spit_on, by: antonio, to: shylock, times: 3, every: 1d}
  - {act: spit_on, by: antonio, to: shylock}
  - expect:
      - hate(shylock, antonio) is high and opinion(shylock, antonio) < -0.6
      - grudge(shylock, antonio) is hate
---
story: "hate: Uriah lays claim to Agnes (Dickens, David Copperfield)"
world:
  acts: {scheme_against: {effect: -0.9, breaks: honesty, appeal: -0.9}}
  characters: {david: {opinions: {agnes: 0.9}, values: {honesty: high}}}
steps:
  - note: Writhing by the fire, he confides his plan to have her. David thinks of using the poker on him.
  - {act: scheme_against, by: uriah, to: agnes, seen_by: david}
  - expect: hate(david, uriah) is high
