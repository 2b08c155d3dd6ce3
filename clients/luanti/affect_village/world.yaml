# Each label has a space, which no player's name can have.
include: standard_people

characters:
  baker: {archetype: artisan, label: Baker Tom, pronouns: he, ties: {mia: child}}
  mia: {archetype: child, label: Little Mia, pronouns: she}
  grocer: {archetype: merchant, label: Grocer Edda, pronouns: she, ties: {baker: friend}}
  gossip: {archetype: innkeeper, label: Old Nan, pronouns: she}
  guard: {archetype: guard, label: Guard Wat, pronouns: he}

outputs:
  reaction: choice(self, encounter, other)
