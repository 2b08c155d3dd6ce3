world: village
clock: manual
include: standard_acts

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
  traders: {label: the traders, opinions: {traders: 0.4, watch: 0.2}}
  watch: {label: the watch, opinions: {watch: 0.6, traders: 0.2}}

characters:
  baker: {archetype: villager, label: Tom, pronouns: he, groups: [traders], ties: {mia: child}}
  mia: {archetype: villager, label: Mia, pronouns: she, groups: [traders]}
  miller: {archetype: villager, label: Edda, pronouns: she, groups: [traders], ties: {baker: friend}}
  rival: {archetype: villager, label: Grimble, pronouns: he, opinions: {baker: -0.7}}
  hermit: {archetype: villager, label: Old Crow, pronouns: he}
  guard: {archetype: watchman, label: Wat, pronouns: he}

outputs:
  price: 1 - 0.3 * opinion(self, other)
