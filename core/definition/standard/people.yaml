# The standard people, which a world takes with `include: standard_people`. people.md describes
# them. Every figure is model-labelled.
#
# A world may replace any output, so none reads another. The decision reads only `might`.

include: standard_acts
gossip: {every: 1h}

groups:
  town: {label: the town, opinions: {town: 0.15, outlaws: -0.55, beasts: -0.45}, shared_blame: 0}
  watch: {label: the watch, within: town, opinions: {watch: 0.5, outlaws: -0.7}}
  soldiers: {label: the soldiers, within: town, opinions: {soldiers: 0.5, outlaws: -0.7}}
  children: {label: the children, within: town, opinions: {children: 0.3}, shared_blame: 0}
  outlaws: {label: the outlaws, opinions: {outlaws: 0.5, watch: -0.7, soldiers: -0.7}}
  beasts: {label: the wild beasts, kind: animal, shared_blame: 0}

archetypes:
  villager:
    groups: town
    vary: 0.2
    talks: 0.7
    values: {life: 0.9, freedom: 0.6, property: 0.6, honesty: 0.6, loyalty: 0.6, law: 0.6}
  peasant:
    extends: villager
    personality: {openness: -0.3, conscientiousness: 0.3, agreeableness: 0.2, neuroticism: 0.1}
    values: {law: 0.5, faith: 0.7, charity: 0.6, honour: 0.3}
    temper: {control: 0.3}
  artisan:
    extends: villager
    personality: {conscientiousness: 0.6, agreeableness: -0.1, neuroticism: -0.2}
    values: {property: 0.8, honesty: 0.8}
    talks: 0.5
  merchant:
    extends: villager
    personality: {conscientiousness: 0.4, extraversion: 0.4, agreeableness: -0.1}
    values: {property: 1, law: 0.8, charity: 0.3, honour: 0.3}
    temper: {control: 0.5}
    talks: 0.9
  innkeeper:
    extends: villager
    personality: {extraversion: 0.7, agreeableness: 0.4, neuroticism: -0.2}
    values: {property: 0.7}
    temper: {threshold: 0.75, control: 0.3}
    talks: 1
  priest:
    extends: villager
    personality: {conscientiousness: 0.5, agreeableness: 0.7, neuroticism: -0.3}
    values: {life: 1, faith: 1, charity: 1, honesty: 0.9, property: 0.4, honour: 0.2}
    temper: {threshold: 0.9, control: 0.6, escalation: 0.2, after: distress}
    talks: 0.1
  healer:
    extends: villager
    personality: {openness: 0.3, conscientiousness: 0.5, agreeableness: 0.6, neuroticism: -0.2}
    values: {life: 1, charity: 0.9, property: 0.4, honour: 0.2}
    temper: {control: 0.4, escalation: 0.3}
    talks: 0.3
  scholar:
    extends: villager
    personality: {openness: 0.8, conscientiousness: 0.4, extraversion: -0.5, neuroticism: 0.2}
    values: {honesty: 0.9, freedom: 0.8, faith: 0.2, honour: 0.3}
    temper: {expressiveness: 0.3}
    talks: 0.3
  noble:
    extends: villager
    personality: {extraversion: 0.3, agreeableness: -0.5}
    values: {honour: 1, law: 0.8, property: 0.9, loyalty: 0.9, life: 0.7, freedom: 0.3, charity: 0.3}
    temper: {threshold: 0.35, control: 0.4}
    talks: 0.5
  beggar:
    extends: villager
    personality: {conscientiousness: -0.4, neuroticism: 0.4}
    values: {charity: 1, property: 0.15, law: 0.15, honesty: 0.3, honour: 0.1}
    temper: {control: 0.6}
    talks: 1
  child:
    extends: villager
    groups: children
    personality: {openness: 0.6, conscientiousness: -0.4, extraversion: 0.4, neuroticism: 0.4}
    values: {property: 0.4, law: 0.4, honour: 0.2, faith: 0.3}
    temper: {threshold: 0.4, escalation: 0.3, after: distress}
    talks: 1
  guard:
    extends: villager
    groups: watch
    personality: {conscientiousness: 0.5, agreeableness: -0.2, neuroticism: -0.4}
    values: {law: 1, property: 0.9, loyalty: 0.8, freedom: 0.4}
    temper: {control: 0.3}
  captain:
    extends: guard
    personality: {conscientiousness: 0.7, extraversion: 0.3, neuroticism: -0.6}
    values: {honour: 0.8}
    temper: {threshold: 0.8, control: 0.6}
    talks: 0.5
  soldier:
    extends: villager
    groups: soldiers
    personality: {conscientiousness: 0.3, agreeableness: -0.3, neuroticism: -0.4}
    values: {loyalty: 1, honour: 0.8, life: 0.6, property: 0.4}
  thief:
    extends: villager
    personality: {openness: 0.3, conscientiousness: -0.3, agreeableness: -0.3, neuroticism: 0.2}
    values: {law: 0, property: 0, honesty: 0.1, life: 0.7, freedom: 0.9, honour: 0.2, faith: 0.2}
    temper: {control: 0.6}
    talks: 0.2
  bandit:
    groups: outlaws
    vary: 0.2
    personality: {conscientiousness: -0.4, extraversion: 0.2, agreeableness: -0.7, neuroticism: -0.2}
    values: {loyalty: 0.9, freedom: 0.6, life: 0.2, law: 0, property: 0, honesty: 0.1, faith: 0.1,
      charity: 0.1}
    temper: {threshold: 0.3, escalation: 0.7, after: joy}
    talks: 0.6
  hermit:
    vary: 0.2
    personality: {openness: 0.4, extraversion: -0.8, neuroticism: -0.2}
    values: {life: 0.9, freedom: 0.9, property: 0.2, law: 0.2}
    talks: 0
  beast:
    groups: beasts
    pronouns: it
    vary: 0.2
    personality: {openness: -0.5, agreeableness: -0.3}
    values: {life: 0, freedom: 0, property: 0, honesty: 0, loyalty: 0, law: 0, honour: 0, faith: 0,
      charity: 0}
    temper: {threshold: 0.3, escalation: 0.7}
    talks: 0

outputs:
  # What the game multiplies its price by. A grudge costs more than a friendship saves.
  price: 1 - if(opinion(self, other) < 0, 0.5, 0.25) * opinion(self, other)
  hostile: alive(self) and (opinion(self, other) <= -0.5 or anger_level(self, other) >= 5)
  afraid: >
    alive(self) and max(fear(self, other), if(opinion(self, other) > 0, 0, threat(self, other)))
    * (1 + 0.5 * neuroticism(self))
    >= if(member(self, watch) or member(self, soldiers) or member(self, outlaws), 0.75,
    if(member(self, children), 0.15, 0.35))
  friendly: alive(self) and opinion(self, other) >= 0.25 and anger(self, other) < 0.3
  will_trade: >
    alive(self) and not member(self, beasts)
    and opinion(self, other) > -0.45 and anger(self, other) < 0.4
    and (threat(self, other) < 0.25 or opinion(self, other) > 0 or member(self, outlaws))
  will_help: alive(self) and opinion(self, other) + 0.2 * agreeableness(self) >= 0.3
  will_follow: >
    alive(self) and opinion(self, other) >= 0.7 and trust(self, other) + respect(self, other) >= 0.3
  will_confide: >
    alive(self) and not member(self, beasts)
    and opinion(self, other) >= 0.5 and trust(self, other) >= 0.25
  # The chance of winning a fight.
  might: >
    if(member(self, watch) or member(self, soldiers), 0.85,
    if(member(self, outlaws) or member(self, beasts), 0.7,
    if(member(self, children), 0.02, 0.35)))

decisions:
  encounter:
    ignore:
      - value: if(alive(self), 0.05, 100)
    trade:
      - value: >
          if(member(self, beasts) or member(other, beasts), -1,
          0.3 + 0.5 * (opinion(self, other) - anger(self, other))
          - threat(self, other) * (1 - might(self)))
    # From one who has been violent, or who is known to be dangerous.
    flee:
      - value: >
          (max(fear(self, other), if(opinion(self, other) > 0, 0, threat(self, other)))
          + if((member(other, outlaws) or member(other, beasts)) and opinion(self, other) < -0.3, 0.4, 0))
          * (1 + 0.5 * neuroticism(self)) * max(0, 0.9 - might(self))
          * if(member(self, children), 3, 1) - 0.05
    # Anyone but the gentle fights over violence to itself or its own, if its anger is great or outweighs
    # its fear. Once it has cooled, only blood or a captive is worth that. Those who are used to fighting
    # also strike back, attack an enemy, and lash out in a rage unless the law restrains them.
    fight:
      - chance: might(self)
        value: >
          if(threat(self, other) > 0.15
          and (threat(self, other) * (1 + 0.5 * neuroticism(self)) < 0.35 or opinion(self, other) <= -0.65)
          and (anger_held(self, other) > 65
          or anger_held(self, other) > 100 * threat(self, other) * (1 + 0.5 * neuroticism(self))
          and (anger(self, other) > 0.3 or blame(self, other, life) + blame(self, other, freedom) > 0.3)),
          0.3 * max(0, anger_held(self, other) - 25) * max(0, 0.6 - agreeableness(self)), 0)
          + if(might(self) <= 0.5, 0,
          if(aggression(self, other) is instrumental or opinion(self, other) <= -0.6
          or member(other, beasts) and opinion(self, other) < -0.3, 2, 0)
          + 4 * max(0, anger(self, other) - 0.4) * max(0, might(self) - cares_for(self, law)))
      - value: -0.3
    call_guard:
      - value: >
          if(member(self, town) and not member(self, watch) and not member(other, watch)
          and opinion(self, other) < -0.15,
          cares_for(self, law) * min(0.8, anger(self, other) + reproach(self, other)
          + threat(self, other) - 0.8 * opinion(self, other)) - 0.05, -1)
    # Hearsay of a theft is enough, and good deeds do not cancel a crime. A slight to the guard
    # itself is not enough, so its own anger is left out.
    arrest:
      - value: >
          if(member(self, watch) and not member(other, beasts)
          and (opinion(self, other) + anger_held(self, other) / 200 < -0.11
          or blame(self, other, life) + blame(self, other, freedom) + blame(self, other, property)
          + blame(self, other, law) > 0.11),
          cares_for(self, law) * (0.3 + max(-opinion(self, other), 0.1 + 0.5 * opinion(self, other))), -1)
