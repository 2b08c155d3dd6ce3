world: elmstead

characters:
  Marta: # The shopkeeper.
    personality: {extraversion: 0.6, agreeableness: 0.4}
    values: {property: 0.9, respect: 0.5, kindness: 0.8}
    opinions: {Brann: 0.7}
  Brann: # The guard. He is fond of Marta, so he believes her and takes her wrongs to heart.
    personality: {agreeableness: -0.3}
    values: {property: 1, respect: 0.9, kindness: 0.4}
    opinions: {Marta: 0.9}

acts:
  gift: {effect: 0.3, upholds: kindness, news: 0.4, lasts: 1h}
  insult: {effect: -0.3, breaks: respect, news: 0.5, lasts: 10m}
  steal: {effect: -0.7, breaks: property, news: 1, lasts: 30m}

outputs:
  price: 10 - 8 * opinion(self, other) + 4 * anger(self, other)
  hostile: opinion(self, other) < -0.45 or anger(self, other) is high
