story: "happy_for: Joe hears of Pip's fortune (Dickens, Great Expectations)"
world:
  acts: {endow: {effect: 0.9}}
  characters: {pip: {}, joe: {opinions: {pip: 0.9}}, jaggers: {}}
steps:
  - note: A lawyer announces that an unnamed patron will make the boy a gentleman. To him it is business.
  - {act: endow, by: magwitch, to: pip, hidden: true, seen_by: [joe, jaggers]}
  - expect:
      - happy_for(joe, pip) >= 1/3 and resentment(joe) is none
      - happy_for(jaggers) is none
---
story: "happy_for: Bassanio chooses the right casket (Shakespeare, The Merchant of Venice)"
world:
  acts: {accept_suit: {effect: 0.9}}
  characters: {portia: {}, bassanio: {}, gratiano: {opinions: {bassanio: 0.6}}}
steps:
  - note: Portia gives herself to Bassanio, and his friend wishes him every joy.
  - {act: accept_suit, by: portia, to: bassanio, seen_by: gratiano}
  - expect: happy_for(gratiano, bassanio) is mid
---
story: "pity: Miranda watches the wreck (Shakespeare, The Tempest)"
world:
  acts: {wreck: {effect: -0.9}}
  characters:
    miranda: {personality: {agreeableness: 0.9}}
steps:
  - note: She knows nobody aboard, yet suffers with them, and begs her father to calm the sea.
  - {act: wreck, by: storm, to: sailors, accident: true, seen_by: miranda}
  - expect: pity(miranda, sailors) >= 1/3
---
story: "pity: Edgar meets his blinded father (Shakespeare, King Lear)"
world:
  acts: {blind: {effect: -0.9, breaks: mercy}}
  characters: {edgar: {opinions: {gloucester: 0.9}}}
steps:
  - note: On the heath an old man is led toward him with bleeding eyes. Edgar did not see who did it.
  - {act: blind, by: cornwall, to: gloucester, hidden: true, seen_by: edgar}
  - expect: pity(edgar, gloucester) is high and gloating(edgar) is none
---
story: "pity: The huntsman cannot do it (Grimm, Snow White)"
world:
  acts: {condemn_to_death: {effect: -0.9, breaks: life}}
  characters: {huntsman: {opinions: {snow_white: 0.4}}}
steps:
  - note: The queen has ordered the child killed. She is so pretty, and weeps so, that he lets her run.
  - {act: condemn_to_death, by: queen, to: snow_white, seen_by: huntsman}
  - expect: pity(huntsman, snow_white) is mid
---
story: "resentment: The mirror prefers Snow White (Grimm)"
world:
  acts: {call_fairest: {effect: 0.9}}
  characters: {queen: {opinions: {snow_white: -0.9}}}
steps:
  - note: The queen cannot bear her stepdaughter, and the mirror ranks the girl above her.
  - {act: call_fairest, by: mirror, to: snow_white, seen_by: queen}
  - expect: resentment(queen, snow_white) is high and happy_for(queen) is none
  - note: Each time that she asks, the answer is the same, and envy takes root.
  - {act: call_fairest, by: mirror, to: snow_white, seen_by: queen, times: 3, every: 1d}
  - expect: grudge(queen, snow_white) is not none
---
story: "resentment: Cassio is made lieutenant (Shakespeare, Othello)"
world:
  acts: {promote: {effect: 0.6}}
  characters: {iago: {opinions: {cassio: -0.6}}, cassio: {}}
steps:
  - note: The post goes to a man whom Iago thinks a bookish fraud.
  - {act: promote, by: othello, to: cassio, seen_by: iago}
  - expect: resentment(iago, cassio) >= 1/3 and dominant(iago) is resentment
---
story: "gloating: Antonio's ships are lost (Shakespeare, The Merchant of Venice)"
world:
  acts: {wreck: {effect: -0.9}}
  characters:
    tubal: {}
    shylock: {opinions: {antonio: -0.9, tubal: 0.6}}
steps:
  - {act: wreck, by: sea, to: antonio, accident: true, seen_by: tubal, id: wreck}
  - note: Tubal tells his friend that the man who spat on him is ruined. Shylock thanks God aloud.
  - {tell: wreck, by: tubal, to: shylock}
  - expect: gloating(shylock, antonio) is high and pity(shylock) is none
---
story: "gloating: Malvolio is locked in the dark (Shakespeare, Twelfth Night)"
world:
  acts: {lock_up: {effect: -0.6, breaks: fairness}}
  characters: {maria: {opinions: {malvolio: -0.6}}, toby: {}, malvolio: {}}
steps:
  - note: The steward who spoiled their revels is shut up as a madman, and Maria relishes it.
  - {act: lock_up, by: toby, to: malvolio, seen_by: maria}
  - expect: gloating(maria, malvolio) is mid and reproach(maria, toby) is none
