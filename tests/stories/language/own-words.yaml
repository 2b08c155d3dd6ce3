story: An act made from another keeps its weight, whatever words tell it
world:
  include: standard_acts
  acts:
    scrump: {like: steal, words: "took [{with}|apples] from {target's} orchard"}
    haggle: {like: chat, words: "haggled[ with {target}]", routine: a hard bargainer}
  phrases:
    forms: dative
    deed.steal: "{target:dative} {with} {actor?plural=stahlen|stahl}"
    name.mill: "{form?dative=der|die} Mühle"
  characters: {ann: {pronouns: she}, bob: {pronouns: he}}
steps:
  - {act: steal, by: p1, to: ann, at: mill}
  - {act: scrump, by: p1, to: bob, at: mill}
  - {act: haggle, by: p2, to: bob}
  - expect:
      - opinion(bob, p1) < 0
      - opinion(bob, p1) == opinion(ann, p1)
