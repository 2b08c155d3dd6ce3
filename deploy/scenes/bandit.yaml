# The world of the README's first scene.
world: bandit
clock: manual
include: standard_people

characters:
  ann: {archetype: innkeeper, label: Ann, pronouns: she, ties: {mia: child}}
  mia: {archetype: child, label: Mia, pronouns: she}
  edda: {archetype: merchant, label: Edda, pronouns: she, ties: {rafe: child}}
  rafe: {archetype: bandit, label: Rafe, pronouns: he}
