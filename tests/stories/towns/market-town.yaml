world: market_town
include: standard_people
characters:
  captain: {archetype: captain}
  guard: {archetype: guard, count: 2}
  baker: {archetype: merchant}
  smith: {archetype: artisan, ties: {pip: child}}
  pip: {archetype: child}
  lark: {archetype: child}
  priest: {archetype: priest}
  lord: {archetype: noble}
  beggar: {archetype: beggar}
  fence: {archetype: thief}
  bandit: {archetype: bandit, count: 2}
  wolf: {archetype: beast}
