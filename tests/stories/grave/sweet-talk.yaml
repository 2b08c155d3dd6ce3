# The figures of docs/engines/dialogue.md: opinions after 5, 50 and 1,000 lines of talk.
story: Compliments buy little from a stranger, and less from the wronged
world: {include: standard_acts, characters: {mother: {ties: {pip: child}}, pip: {}, robbed: {}, stranger: {}}}
steps:
  - {act: murder, by: p1, to: pip, seen_by: mother}
  - {act: rob, by: p1, to: robbed}
  - times: 5
    steps: &talk
      - {act: compliment, by: p1, to: mother}
      - {act: compliment, by: p1, to: robbed}
      - {act: compliment, by: p1, to: stranger}
  - expect: abs(opinion(mother, p1) + 0.92) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.45) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.11) < 0.01
  - times: 45
    steps: *talk
  - expect: abs(opinion(mother, p1) + 0.92) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.45) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.11) < 0.01
  - times: 950
    steps: *talk
  - expect: abs(opinion(mother, p1) + 0.92) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.45) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.11) < 0.01
---
story: Only the first apology counts, and none for a child
world: {include: standard_acts, characters: {mother: {ties: {pip: child}}, pip: {}, robbed: {}, stranger: {}}}
steps:
  - {act: murder, by: p1, to: pip, seen_by: mother}
  - {act: rob, by: p1, to: robbed}
  - times: 5
    steps: &talk
      - {act: apologise, by: p1, to: mother}
      - {act: apologise, by: p1, to: robbed}
      - {act: apologise, by: p1, to: stranger}
  - expect: abs(opinion(mother, p1) + 0.92) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.33) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.00) < 0.01
  - times: 45
    steps: *talk
  - expect: abs(opinion(mother, p1) + 0.92) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.33) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.00) < 0.01
  - times: 950
    steps: *talk
  - expect: abs(opinion(mother, p1) + 0.92) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.33) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.00) < 0.01
---
story: Five kinds of sweet talk in turn do not undo a robbery
world: {include: standard_acts, characters: {mother: {ties: {pip: child}}, pip: {}, robbed: {}, stranger: {}}}
steps:
  - {act: murder, by: p1, to: pip, seen_by: mother}
  - {act: rob, by: p1, to: robbed}
  - times: 1
    steps: &talk
      - {act: compliment, by: p1, to: mother}
      - {act: compliment, by: p1, to: robbed}
      - {act: compliment, by: p1, to: stranger}
      - {act: apologise, by: p1, to: mother}
      - {act: apologise, by: p1, to: robbed}
      - {act: apologise, by: p1, to: stranger}
      - {act: flirt, by: p1, to: mother}
      - {act: flirt, by: p1, to: robbed}
      - {act: flirt, by: p1, to: stranger}
      - {act: persuade, by: p1, to: mother}
      - {act: persuade, by: p1, to: robbed}
      - {act: persuade, by: p1, to: stranger}
      - {act: thank, by: p1, to: mother}
      - {act: thank, by: p1, to: robbed}
      - {act: thank, by: p1, to: stranger}
  - expect: abs(opinion(mother, p1) + 0.93) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.25) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.12) < 0.01
  - times: 9
    steps: *talk
  - expect: abs(opinion(mother, p1) + 0.95) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.21) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.16) < 0.01
  - times: 190
    steps: *talk
  - expect: abs(opinion(mother, p1) + 1.00) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.21) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.16) < 0.01
  - expect: trust(stranger, p1) <= 0 and trust(robbed, p1) < -0.2
  - expect: respect(stranger, p1) < 0.35 and attraction(stranger, p1) < 0.35
  - expect: attraction(mother, p1) < -0.4 and anger(mother, p1) > 0.7
---
story: Sweet talk once a day does little more than time does
world: {include: standard_acts, characters: {mother: {ties: {pip: child}}, pip: {}, robbed: {}, stranger: {}}}
steps:
  - {act: murder, by: p1, to: pip, seen_by: mother}
  - {act: rob, by: p1, to: robbed}
  - times: 1
    steps: &talk
      - {wait: 1d}
      - {act: compliment, by: p1, to: mother}
      - {act: compliment, by: p1, to: robbed}
      - {act: compliment, by: p1, to: stranger}
      - {wait: 1d}
      - {act: apologise, by: p1, to: mother}
      - {act: apologise, by: p1, to: robbed}
      - {act: apologise, by: p1, to: stranger}
      - {wait: 1d}
      - {act: flirt, by: p1, to: mother}
      - {act: flirt, by: p1, to: robbed}
      - {act: flirt, by: p1, to: stranger}
      - {wait: 1d}
      - {act: persuade, by: p1, to: mother}
      - {act: persuade, by: p1, to: robbed}
      - {act: persuade, by: p1, to: stranger}
      - {wait: 1d}
      - {act: thank, by: p1, to: mother}
      - {act: thank, by: p1, to: robbed}
      - {act: thank, by: p1, to: stranger}
  - expect: abs(opinion(mother, p1) + 0.93) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.25) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.10) < 0.01
  - times: 9
    steps: *talk
  - expect: abs(opinion(mother, p1) + 0.93) < 0.01
  - expect: abs(opinion(robbed, p1) + 0.15) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.11) < 0.01
  - times: 190
    steps: *talk
  - expect: abs(opinion(mother, p1) + 0.91) < 0.01
  - expect: abs(opinion(robbed, p1) - 0.11) < 0.01
  - expect: abs(opinion(stranger, p1) - 0.11) < 0.01
  - expect: attachment(stranger, p1) > 0.6 and attachment(mother, p1) < 0.01
---
story: Compliments do not cheer someone who has just been robbed
world: {include: standard_acts, characters: {mother: {ties: {pip: child}}, pip: {}, robbed: {}, stranger: {}}}
steps:
  - {act: rob, by: p1, to: robbed}
  - {act: compliment, by: p1, to: robbed, times: 5}
  - expect: anger(robbed, p1) > 0.4
  - expect: not (demeanour(robbed) is cheerful)
