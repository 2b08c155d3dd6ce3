story: Sixty gifts at once and one more two months later are two days of company
world:
  include: standard_acts
  characters: {ann: {}}
steps:
  - {act: give, by: hasty, to: ann, times: 60}
  - {act: give, by: rare, to: ann}
  - {act: give, by: steady, to: ann, times: 60, every: 1d}
  - {act: give, by: hasty, to: ann}
  - {act: give, by: rare, to: ann}
  - expect:
      - attachment(ann, hasty) < 1.5 * attachment(ann, rare) and attachment(ann, steady) > 0.4
      - trust(ann, hasty) < trust(ann, steady) / 2
---
story: Nor do many different gifts make more days
world:
  include: standard_acts
  characters: {ann: {}}
steps:
  - {act: give, by: p1, to: ann, with: "thing{n}", times: 20}
  - wait: 60d
  - {act: give, by: p1, to: ann, with: "thing{n}", times: 20}
  - expect: attachment(ann, p1) < 0.08
---
story: A month of daily custom is liked, and no more than that
world:
  include: standard_acts
  characters: {baker: {}}
steps:
  - {act: buy, by: p1, to: baker, times: 30, every: 1d}
  - expect: opinion(baker, p1) > 0.1 and opinion(baker, p1) < 0.25
