world: quarrel
clock: manual
include: standard_acts

characters:
  nora:
    personality: {extraversion: 0.4, agreeableness: 0.1, neuroticism: 0.3}
    emotions: {lifetime: 1m}
    mood: {inertia: 1m} # Quick, so that one conversation can turn it.
  theo:
    personality: {conscientiousness: 0.5, agreeableness: 0.3, neuroticism: -0.3}
    emotions: {lifetime: 1m}
