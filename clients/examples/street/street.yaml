# One decision serves everyone in the street: flee, fight, call the guard or trade.
world: street
clock: manual

acts:
  assault: {effect: -0.7, breaks: order, provokes: danger}
  theft: {effect: -0.5, breaks: order}
  gift: {effect: 0.4}

groups:
  watch: {}
  children: {}

characters:
  captain: {groups: watch, values: {order: 1}, personality: {neuroticism: -0.5}}
  pip: {groups: children, label: Pip, pronouns: he}
  smith: {ties: {pip: child}, personality: {agreeableness: -0.2}}
  grocer: {values: {order: 0.8}, personality: {neuroticism: 0.3}}

outputs:
  # The chance of winning a fight.
  might: if(member(self, watch), 0.9, if(member(self, children), 0.05, 0.45))
  danger: max(threat(self, other), fear(self, other)) * (1 + 0.5 * neuroticism(self))
  grievance: max(anger(self, other), -opinion(self, other))
  # What it would risk a beating for: its duty, or its child.
  stake: >
    if(member(self, watch), 2 * cares_for(self, order), 0)
    + 3 * attachment(self, pip) * max(0, -because(self, other, assault))

decisions:
  encounter:
    trade:
      - value: >
          if(stage(self, other) is enemy, -1, 0.15)
          + 0.3 * (opinion(self, other) + trust(self, other)) - danger(self, other)
    flee:
      - value: danger(self, other) * (1 - might(self))
    fight:
      - chance: might(self)
        value: grievance(self, other) * (0.5 + stake(self, other))
      - value: -0.3 - 0.5 * danger(self, other)
    call_guard:
      - value: >
          if(alive(captain) and not member(self, watch), 0.8, -1)
          * grievance(self, other) * cares_for(self, order)
