story: The cook who came in late blames the wrong man more than the one who saw it all
world:
  acts: {club: {effect: -0.65, breaks: peace, provokes: danger}}
  archetypes: {crew: {values: {peace: 0.8}}}
  characters: {helmsman: {archetype: crew}, cook: {archetype: crew}}
steps:
  - {act: club, by: mutineer, to: gunner, seen_by: helmsman}
  - wait: 8s
  - {act: club, by: gunner, to: mutineer, seen_by: [helmsman, cook]}
  - expect:
      - opinion(cook, gunner) < -0.05
      - opinion(helmsman, gunner) > opinion(cook, gunner) + 0.05
      - opinion(helmsman, gunner) > opinion(helmsman, mutineer)
---
story: A cuff excuses a cuff, and not a pickaxe
world:
  acts:
    cuff: {effect: -0.3, breaks: peace, provokes: danger}
    pickaxe: {effect: -1, breaks: life, provokes: danger}
  characters: {overman: {values: {peace: 0.7, life: 0.9}}}
steps:
  - {act: cuff, by: rowdy1, to: steady, seen_by: overman}
  - {act: cuff, by: steady, to: rowdy1, seen_by: overman}
  - wait: 1h
  - {act: cuff, by: rowdy2, to: savage, seen_by: overman}
  - {act: pickaxe, by: savage, to: rowdy2, seen_by: overman}
  - expect:
      - opinion(overman, steady) > -0.05
      - opinion(overman, savage) < -0.15 and opinion(overman, savage) < opinion(overman, rowdy2)
      - threat(overman, savage) > threat(overman, steady) + 0.1
---
story: The garrison cheers the archer who fells the hated warlord, and frowns on the woman who feeds him
world:
  acts: {shoot_down: {effect: -1, provokes: danger}, provision: {effect: 0.6}}
  characters: {pikeman: {opinions: {warlord: -0.95}}, nurse: {opinions: {warlord: 0.9}}}
steps:
  - {act: provision, by: sutler, to: warlord, seen_by: [pikeman, nurse]}
  - wait: 1d
  - {act: shoot_down, by: archer, to: warlord, seen_by: [pikeman, nurse]}
  - expect:
      - opinion(pikeman, sutler) < 0 and opinion(pikeman, archer) >= 0
      - opinion(nurse, sutler) > 0 and opinion(nurse, archer) < -0.4
  - wait: 3h
  - expect: pleasure(pikeman) > -0.05 and pleasure(nurse) < -0.05
---
story: Quarantine is approved by the station's doctor and resented by the man locked in
world:
  acts: {quarantine: {effect: -0.55, upholds: safety}, forge_pass: {effect: 0.5, breaks: safety}}
  characters: {doctor: {values: {safety: 1}}, hauler: {values: {safety: 0.3}}, marshal: {values: {safety: 0.9}}}
steps:
  - {act: quarantine, by: marshal, to: hauler, seen_by: doctor}
  - expect:
      - opinion(doctor, marshal) > 0 and opinion(hauler, marshal) < -0.03
      - shame(marshal) < 0.1
  - {act: forge_pass, by: fixer, to: hauler, seen_by: doctor}
  - expect: opinion(doctor, fixer) < 0 and opinion(hauler, fixer) > opinion(doctor, fixer)
---
story: A farmhand who fires the barn unseen is ashamed though nobody suspects him
world:
  acts: {arson: {effect: -0.85, breaks: property}}
  characters: {farmhand: {values: {property: 0.9}}, owner: {opinions: {farmhand: 0.4}}}
steps:
  - {act: arson, by: farmhand, to: owner, hidden: true, id: blaze}
  - expect:
      - max(shame(farmhand), remorse(farmhand)) > 0.2
      - distress(owner) > 0.3 and anger(owner, farmhand) is none
      - abs(opinion(owner, farmhand) - 0.4) < 0.02 and threat(owner, farmhand) is none
  - wait: 9d
  - {reveal: blaze}
  - expect: opinion(owner, farmhand) < 0.1 and anger(owner, farmhand) > 0.2
---
story: A false tale of a killing makes an enemy only until it is withdrawn
world:
  acts: {space: {effect: -1, breaks: life, provokes: danger}}
  characters: {cadet: {opinions: {ilya: 1, welder: 0.9}}, welder: {}}
steps:
  - {act: space, by: commander, to: ilya, seen_by: welder, alleged: true, id: tale}
  - {tell: tale, by: welder, to: cadet}
  - wait: 5h
  - expect: opinion(cadet, commander) < -0.3 and pleasure(cadet) < -0.03
  - {retract: tale}
  - wait: 3h
  - {meet: commander, to: cadet}
  - expect:
      - abs(opinion(cadet, commander)) < 0.02 and threat(cadet, commander) is none
      - anger(cadet, commander) is none and fear(cadet) is none and pleasure(cadet) > -0.05
---
story: A cutlass on deck frightens the nervous more than the steady, and nobody who was below
world:
  acts: {slash: {effect: -0.9, breaks: life, provokes: danger}}
  characters:
    jumpy: {personality: {neuroticism: 0.9}}
    middling: {}
    stolid: {personality: {neuroticism: -0.9}}
    sleeper: {personality: {neuroticism: 0.9}}
steps:
  - {act: slash, by: boarder, to: topman, seen_by: [jumpy, middling, stolid]}
  - expect:
      - fear(jumpy) > 0.15 and fear(jumpy) > fear(stolid) + 0.05
      - fear(middling) <= fear(jumpy) and fear(middling) >= fear(stolid)
      - threat(stolid, boarder) > 0.1
      - fear(sleeper) is none and threat(sleeper, boarder) is none
---
story: A boy who has only heard what the usher does is afraid to meet him
world:
  acts: {thrash: {effect: -0.9, provokes: danger}}
  characters: {newcomer: {personality: {neuroticism: 0.7}, opinions: {prefect: 0.8}}, prefect: {}}
steps:
  - {act: thrash, by: usher, to: boarder, seen_by: prefect, id: caning}
  - {tell: caning, by: prefect, to: newcomer}
  - wait: 1d
  - expect: threat(newcomer, usher) > 0.1 and threat(newcomer, prefect) is none
  - let: before = fear(newcomer)
  - {meet: prefect, to: newcomer}
  - expect: fear(newcomer) <= before + 0.01
  - {meet: usher, to: newcomer}
  - expect: fear(newcomer) > before + 0.02
---
story: The swindler is loathed and the brawler is feared
world:
  acts:
    salt_claim: {effect: -0.7, breaks: honesty, provokes: goal}
    batter: {effect: -0.7, provokes: danger}
  characters: {prospector: {}, digger: {}}
steps:
  - {act: salt_claim, by: swindler, to: prospector}
  - {act: batter, by: brawler, to: digger, overpowering: true}
  - wait: 2d
  - {meet: swindler, to: prospector}
  - {meet: brawler, to: digger}
  - expect:
      - opinion(prospector, swindler) < -0.15 and anger(prospector, swindler) > 0.05
      - threat(digger, brawler) > threat(prospector, swindler) + 0.15
      - fear(digger) > fear(prospector) + 0.05
---
story: Of two gunners beaten alike, the anxious one holds on to it longer
world:
  acts: {pummel: {effect: -0.7, provokes: danger}}
  characters:
    brooder: {personality: {neuroticism: 0.8}}
    breezy: {personality: {neuroticism: -0.8}}
steps:
  - {act: pummel, by: sergeant, to: [brooder, breezy]}
  - expect: opinion(brooder, sergeant) < -0.15 and opinion(breezy, sergeant) < -0.1
  - wait: 21d
  - expect: opinion(brooder, sergeant) < opinion(breezy, sergeant) - 0.01
  - {meet: sergeant, to: [brooder, breezy]}
  - expect: fear(brooder) >= fear(breezy)
---
story: Whoever drags the attacker off her daughter has a mother's thanks
world:
  acts: {throttle: {effect: -0.8, breaks: life, provokes: danger}, fell: {effect: -0.7, breaks: life, provokes: danger}}
  characters: {dairywoman: {opinions: {tilly: 1}, values: {life: 0.9}}}
steps:
  - {act: throttle, by: deserter, to: tilly, seen_by: dairywoman}
  - wait: 4s
  - {act: fell, by: carter, to: deserter, seen_by: dairywoman}
  - expect: opinion(dairywoman, carter) > 0.03 and anger(dairywoman, carter) is none
  - wait: 10d
  - expect:
      - opinion(dairywoman, carter) >= 0 and opinion(dairywoman, deserter) < -0.15
      - threat(dairywoman, carter) < threat(dairywoman, deserter)
---
story: Finding a clerk a little tiresome is no reason to enjoy seeing him blinded
for_any: {liking: [-0.15, 0.15]}
world:
  acts: {blind: {effect: -0.95, breaks: mercy, provokes: danger}}
  characters: {assayer: {opinions: {clerk: $liking}, values: {mercy: 0.8}}}
steps:
  - {act: blind, by: enforcer, to: clerk, seen_by: assayer}
  - expect:
      - opinion(assayer, enforcer) < -0.1 and admiration(assayer, enforcer) is none
      - gloating(assayer, clerk) < 0.2 and threat(assayer, enforcer) > 0.1
