world: village
clock: manual

archetypes:
  villager:
    personality: {extraversion: 0.2, agreeableness: 0.2}
    values: {property: 0.6, life: 1}
  watchman:
    extends: villager
    personality: {agreeableness: -0.2}
    values: {property: 0.8}
    groups: [watch]

groups:
  traders: {opinions: {traders: 0.4, watch: 0.2}}
  watch: {opinions: {watch: 0.6, traders: 0.2}}

characters:
  baker: {archetype: villager, groups: [traders], opinions: {mia: 0.9}}
  mia: {archetype: villager, groups: [traders], opinions: {baker: 0.9}}
  miller: {archetype: villager, groups: [traders], opinions: {baker: 0.7}}
  rival: {archetype: villager, opinions: {baker: -0.7}}
  hermit: {archetype: villager}
  guard: {archetype: watchman}

acts:
  steal: {effect: -0.6, breaks: property, news: 0.7}
  rescue: {effect: 0.9, upholds: life, news: 1, lasts: 1y}

outputs:
  price: 1 - 0.3 * opinion(self, other)
