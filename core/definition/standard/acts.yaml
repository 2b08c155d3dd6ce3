# The standard acts, which a world takes with `include: standard_acts`. acts.md has the scale
# and the values. Every figure is model-labelled. People's ratings in the US survey of 2015 by
# Smith-Lovin, Robinson and others informed the signs, and the order among acts of like size.
#
# An act without `trust` or `respect` counts toward them by its weight in an opinion.
# `provokes: danger` makes all of a harm frighten, and `danger` a share of it.
# A kindness goes by what its target thinks of `with`, so its words never make that a foe or an ill.
# An act is `spoken` only if saying it does it, whatever is true. A kind one must be a pleasantry.

acts:
  # --- Friendly talk and gestures. They cost the doer nothing, so all are pleasantries.

  greet: {effect: 0.1, news: 0.05, counts_as: pleasantry, spoken: true,
    actor: [], target: {GoodEvent: 0.1},
    words: "greeted {target}", routine: a familiar face, keywords: [hello, hail, salutation]}
  say_goodbye: {effect: 0.03, news: 0.05, counts_as: pleasantry, spoken: true,
    words: "said goodbye[ to {target}]", keywords: [farewell, leave]}
  nod: {effect: 0.04, news: 0, counts_as: pleasantry,
    words: "nodded[ to {target}]", keywords: [acknowledge]}
  wave: {effect: 0.06, news: 0, counts_as: pleasantry,
    words: "waved[ to {target}]", keywords: [hello]}
  smile: {effect: 0.15, appeal: 0.1, news: 0, counts_as: pleasantry,
    words: "smiled[ at {target}]", keywords: [grin, beam]}
  bow: {effect: 0.06, news: 0.05, counts_as: pleasantry,
    words: "bowed[ to {target}]", keywords: [curtsey, kneel]}
  salute: {effect: 0.08, news: 0.05, counts_as: pleasantry,
    words: "saluted {target}", keywords: [attention]}
  shake_hands: {effect: 0.1, news: 0.05, counts_as: pleasantry,
    words: "shook hands with {target}", keywords: [handshake]}
  welcome: {effect: 0.22, news: 0.1, counts_as: pleasantry,
    words: "welcomed {target}", keywords: [receive, hospitality]}
  introduce: {effect: 0.08, news: 0.05, counts_as: pleasantry,
    words: "introduced {target}[ to {with}]", keywords: [present, introduction]}
  ask: {effect: 0.03, news: 0.05, counts_as: pleasantry, spoken: true,
    words: "asked {target} a question", keywords: [question, enquire]}
  answer: {effect: 0.08, news: 0.05, counts_as: pleasantry, spoken: true,
    words: "answered {target}", keywords: [reply, respond]}
  chat: {effect: 0.1, news: 0.05, counts_as: pleasantry, spoken: true,
    words: "chatted with {target}[ about {with}]", routine: good company,
    keywords: [talk, conversation, small talk]}
  gossip: {effect: 0.04, trust: -0.1, news: 0.1, counts_as: pleasantry, spoken: true,
    words: "gossiped with {target}", routine: a gossip, keywords: [rumour, chatter]}
  listen: {effect: 0.2, news: 0.05, counts_as: pleasantry,
    words: "listened to {target}", routine: a good listener, keywords: [hear, attend]}
  agree: {effect: 0.1, news: 0.05, counts_as: pleasantry, spoken: true,
    words: "agreed with {target}", keywords: [concur, assent]}
  joke: {effect: 0.15, news: 0.1, counts_as: pleasantry, spoken: true,
    actor: {GoodEvent: 0.2}, target: {GoodEvent: 0.3},
    words: "joked with {target}", routine: a joker, keywords: [jest, humour, laugh]}
  banter: {effect: 0.08, news: 0.05, counts_as: pleasantry,
    words: "bantered with {target}", keywords: [repartee, kid]}
  tell_story: {effect: 0.12, news: 0.1, counts_as: pleasantry, spoken: true,
    words: "told {target} [the story of {with}|a story]", routine: a storyteller,
    keywords: [tale, recount]}
  compliment: {effect: 0.2, news: 0.1, counts_as: pleasantry, spoken: true,
    actor: {NiceThing: 0.3}, target: {GoodEvent: 0.4, GoodActOther: 0.3},
    words: "complimented {target}[ on {with}]", keywords: [admire]}
  flatter: {effect: 0.1, respect: -0.1, news: 0.1, counts_as: pleasantry, spoken: true,
    words: "flattered {target}", routine: a flatterer, keywords: [fawn, butter up]}
  praise: {effect: 0.25, news: 0.2, counts_as: pleasantry, spoken: true,
    actor: {GoodActOther: 0.4}, target: {GoodEvent: 0.5, GoodActSelf: 0.5},
    words: "praised {target}[ for {with}]", keywords: [commend, laud]}
  applaud: {effect: 0.18, news: 0.1, counts_as: pleasantry,
    words: "applauded {target}", keywords: [clap, ovation]}
  cheer: {effect: 0.22, news: 0.1, counts_as: pleasantry,
    words: "cheered {target} on", keywords: [root for, hurrah]}
  toast: {effect: 0.18, news: 0.2, counts_as: pleasantry,
    words: "drank to {target's} health", keywords: [raise a glass]}
  thank: {effect: 0.22, news: 0.1, counts_as: pleasantry, spoken: true,
    actor: {GoodEvent: 0.4, GoodActOther: 0.4}, target: {GoodActSelf: 0.4},
    words: "thanked {target}[ for {with}]", keywords: [gratitude]}
  congratulate: {effect: 0.22, news: 0.1, counts_as: pleasantry, spoken: true,
    actor: {GoodEventForGoodOther: 0.4}, target: {GoodEvent: 0.5},
    words: "congratulated {target}[ on {with}]", keywords: [well done]}
  encourage: {effect: 0.25, news: 0.1, counts_as: pleasantry, spoken: true,
    actor: {GoodActSelf: 0.2}, target: {GoodLikelyFutureEvent: 0.5},
    words: "encouraged {target}", keywords: [hearten]}
  inspire: {effect: 0.3, respect: 0.3, news: 0.3, counts_as: pleasantry,
    words: "inspired {target}", keywords: [rally, speech, rouse]}
  calm: {effect: 0.2, news: 0.1, counts_as: pleasantry, spoken: true,
    actor: {GoodActSelf: 0.3}, target: {GoodActOther: 0.3, GoodLikelyFutureEvent: 0.3},
    words: "calmed {target} down", keywords: [soothe, pacify]}
  reassure: {effect: 0.2, news: 0.1, counts_as: pleasantry, spoken: true,
    actor: {GoodActSelf: 0.2}, target: {EventDisconfirmed: 0.5},
    words: "reassured {target}", keywords: [assure]}
  console: {effect: 0.25, news: 0.1, counts_as: pleasantry, spoken: true,
    actor: {BadEventForGoodOther: 0.4}, target: {GoodEvent: 0.3, GoodActOther: 0.4},
    words: "consoled {target}", keywords: [condolence, grief]}
  comfort: {effect: 0.28, news: 0.1, counts_as: pleasantry,
    words: "comforted {target}", routine: a comfort, keywords: [solace]}
  sympathise: {effect: 0.22, news: 0.05, counts_as: pleasantry, spoken: true,
    words: "sympathised with {target}", keywords: [commiserate, pity]}
  cheer_up: {effect: 0.28, news: 0.1, counts_as: pleasantry,
    words: "cheered {target} up", keywords: [gladden, uplift]}
  advise: {effect: 0.15, news: 0.1, counts_as: pleasantry, spoken: true,
    words: "gave {target} advice", routine: a counsellor,
    keywords: [counsel, suggest]}
  inform: {effect: 0.1, news: 0.1, counts_as: pleasantry,
    words: "brought {target} news", routine: a source of news,
    keywords: [notify, message]}
  warn: {effect: 0.15, news: 0.2, counts_as: pleasantry, spoken: true,
    actor: {BadLikelyFutureEvent: 0.2}, target: {BadLikelyFutureEvent: 0.5},
    words: "warned {target}", keywords: [alert, caution]}
  invite: {effect: 0.15, news: 0.1, counts_as: pleasantry, spoken: true,
    words: "invited {target}[ to {with}]", keywords: [invitation]}
  persuade: {effect: 0.04, respect: 0.1, news: 0.1, counts_as: pleasantry, spoken: true,
    words: "talked {target} round", keywords: [convince, coax]}
  promise: {effect: 0.1, news: 0.2, counts_as: pleasantry, spoken: true,
    actor: {GoodActSelf: 0.2}, target: {GoodLikelyFutureEvent: 0.6},
    words: "[promised {target} {with}|made {target} a promise]", keywords: [pledge, give word]}
  confide_in: {effect: 0.2, news: 0.05, counts_as: pleasantry, spoken: true,
    words: "confided in {target}", keywords: [secret, entrust]}
  confess: {effect: 0.1, upholds: honesty, news: 0.6, counts_as: pleasantry, spoken: true,
    words: "confessed[ to {target}]", keywords: [admit, own up]}
  apologise: {effect: 0, news: 0.2, apology: true, spoken: true,
    actor: {BadEvent: 0.3, BadActSelf: 0.5}, target: {GoodActOther: 0.3},
    words: "apologised[ to {target}]", keywords: [sorry, apology]}
  beg_forgiveness: {effect: 0, respect: -0.1, news: 0.4, apology: true, spoken: true,
    words: "begged [{target's} ]forgiveness", keywords: [repent, grovel, apology]}
  forgive: {effect: 0.3, news: 0.3, counts_as: pleasantry, spoken: true,
    actor: {GoodActSelf: 0.4}, target: {GoodEvent: 0.5, GoodActOther: 0.5},
    words: "forgave {target}", keywords: [excuse]}

  # --- Unfriendly talk and gestures

  boast: {effect: -0.05, news: 0.1, counts_as: nuisance, spoken: true,
    actor: {GoodActSelf: 0.5}, target: {BadActOther: 0.2},
    words: "boasted[ to {target}][ about {with}]", routine: a braggart, keywords: [brag]}
  complain: {effect: -0.05, news: 0.1, counts_as: nuisance, spoken: true,
    actor: {BadEvent: 0.3}, target: {BadEvent: 0.2},
    words: "complained[ to {target}][ about {with}]", routine: a grumbler,
    keywords: [grumble, whine]}
  beg: {effect: -0.06, respect: -0.2, news: 0.1, counts_as: nuisance, spoken: true,
    words: "begged [{target} for {with}|from {target}]", routine: a beggar,
    keywords: [plead, implore, alms]}
  stare: {effect: -0.07, news: 0.05, counts_as: nuisance,
    words: "stared at {target}", keywords: [gawk, ogle]}
  bore: {effect: -0.08, appeal: -0.1, news: 0.05, counts_as: nuisance,
    words: "bored {target}", routine: a bore, keywords: [drone, ramble]}
  interrupt: {effect: -0.15, news: 0.05, counts_as: nuisance,
    words: "interrupted {target}", keywords: [cut off]}
  nag: {effect: -0.18, news: 0.05, counts_as: nuisance, spoken: true,
    words: "nagged {target}[ about {with}]", routine: a nag, keywords: [badger]}
  pester: {effect: -0.18, news: 0.05, counts_as: nuisance,
    words: "pestered {target}", routine: a pest, keywords: [annoy, bother, irritate]}
  disturb: {effect: -0.12, news: 0.05, counts_as: nuisance,
    words: "disturbed {target}", keywords: [wake, noise]}
  disagree: {effect: -0.03, news: 0.05, counts_as: quarrel, spoken: true,
    words: "disagreed with {target}[ about {with}]", keywords: [contradict, dispute]}
  doubt: {effect: -0.07, news: 0.05, counts_as: quarrel, spoken: true,
    words: "doubted {target's} word", keywords: [disbelieve, distrust]}
  refuse: {effect: -0.08, news: 0.1, spoken: true,
    actor: [], target: {BadEvent: 0.3},
    words: "refused {target}[ {with}]", keywords: [deny, decline]}
  demand: {effect: -0.1, news: 0.1, counts_as: quarrel, spoken: true,
    words: "[demanded {with} from|made demands of] {target}", keywords: [insist, ultimatum]}
  confront: {effect: -0.08, respect: 0.1, news: 0.3, counts_as: quarrel,
    words: "confronted {target}[ about {with}]", keywords: [face, stand up to]}
  argue: {effect: -0.12, news: 0.2, counts_as: quarrel, spoken: true,
    words: "argued with {target}[ about {with}]", keywords: [bicker, argument]}
  quarrel: {effect: -0.2, news: 0.4, counts_as: quarrel,
    words: "quarrelled with {target}[ over {with}]", keywords: [row, fall out]}
  shout: {effect: -0.22, danger: 0.2, news: 0.3, counts_as: quarrel, spoken: true,
    words: "shouted at {target}", keywords: [yell, scream]}
  criticise: {effect: -0.15, news: 0.1, counts_as: reproof, spoken: true,
    actor: {BadActOther: 0.3}, target: {BadEvent: 0.3, BadActSelf: 0.3},
    words: "criticised {target}[ for {with}]", routine: a critic, keywords: [find fault]}
  scold: {effect: -0.14, news: 0.1, counts_as: reproof, spoken: true,
    words: "scolded {target}", keywords: [tell off, rebuke, reprimand]}
  blame: {effect: -0.18, news: 0.2, counts_as: reproof, spoken: true,
    words: "blamed {target}[ for {with}]", keywords: [fault, reproach]}
  accuse: {effect: -0.22, news: 0.5, counts_as: reproof, spoken: true,
    actor: {BadActOther: 0.6}, target: {BadEvent: 0.4, BadActOther: 0.45},
    words: "accused {target}[ of {with}]", keywords: [accusation]}
  berate: {effect: -0.27, news: 0.3, counts_as: reproof,
    words: "berated {target}", keywords: [harangue, rant]}
  denounce: {effect: -0.3, news: 0.7, counts_as: reproof,
    words: "denounced {target}", keywords: [decry, censure]}
  condemn: {effect: -0.33, news: 0.5, counts_as: reproof,
    actor: {BadActOther: 0.8}, target: {BadEvent: 0.5, BadActOther: 0.6},
    words: "condemned {target}", keywords: [damn]}
  ignore: {effect: -0.12, news: 0.05, counts_as: slight,
    words: "ignored {target}", keywords: [overlook, brush off]}
  glare: {effect: -0.1, news: 0.05, counts_as: slight,
    words: "glared at {target}", keywords: [scowl, frown]}
  tease: {effect: -0.1, news: 0.1, counts_as: slight, spoken: true,
    words: "teased {target}[ about {with}]", routine: a tease, keywords: [rib]}
  patronise: {effect: -0.17, news: 0.1, counts_as: slight, spoken: true,
    words: "talked down to {target}", keywords: [condescend]}
  sneer: {effect: -0.22, news: 0.1, counts_as: slight,
    words: "sneered at {target}", keywords: [scoff, scorn]}
  snub: {effect: -0.24, news: 0.3, counts_as: slight,
    words: "snubbed {target}", keywords: [cold shoulder]}
  exclude: {effect: -0.22, news: 0.2, counts_as: slight,
    words: "left {target} out[ of {with}]", keywords: [shut out]}
  shun: {effect: -0.3, news: 0.3, counts_as: slight,
    words: "shunned {target}", keywords: [ostracise, boycott]}
  heckle: {effect: -0.24, news: 0.3, counts_as: abuse,
    words: "heckled {target}", routine: a heckler, keywords: [boo, jeer]}
  provoke: {effect: -0.22, news: 0.2, counts_as: abuse, spoken: true,
    words: "provoked {target}", keywords: [goad, bait]}
  mock: {effect: -0.25, news: 0.3, counts_as: abuse, spoken: true,
    actor: {BadEventForBadOther: 0.4}, target: {BadEvent: 0.3, BadActOther: 0.4},
    words: "mocked {target}", keywords: [ridicule, make fun of]}
  taunt: {effect: -0.27, news: 0.3, counts_as: abuse, spoken: true,
    words: "taunted {target}", keywords: [jibe]}
  belittle: {effect: -0.3, news: 0.2, counts_as: abuse, spoken: true,
    words: "belittled {target}", keywords: [demean, disparage]}
  swear_at: {effect: -0.28, news: 0.2, counts_as: abuse, spoken: true,
    words: "swore at {target}", keywords: [profanity, oath]}
  insult: {effect: -0.3, news: 0.3, counts_as: abuse, spoken: true,
    actor: {NastyThing: 0.4}, target: {BadEvent: 0.4, BadActOther: 0.5},
    words: "insulted {target}", keywords: [offend, rude]}
  spit: {effect: -0.38, breaks: honour, appeal: -0.3, news: 0.5, counts_as: abuse,
    words: "spat at {target}", keywords: [contempt]}
  humiliate: {effect: -0.5, breaks: honour, news: 0.7,
    words: "humiliated {target}", keywords: [shame, degrade, disgrace]}

  # --- Threats

  startle: {effect: -0.08, danger: 0.3, news: 0.05,
    words: "startled {target}", keywords: [surprise, jump]}
  frighten: {effect: -0.25, provokes: danger, news: 0.3, counts_as: menace,
    words: "frightened {target}[ with {with}]", keywords: [scare, alarm]}
  chase: {effect: -0.25, provokes: danger, news: 0.4, counts_as: menace,
    words: "chased {target}", keywords: [pursue, hunt]}
  intimidate: {effect: -0.35, provokes: danger, news: 0.3, counts_as: menace, spoken: true,
    words: "intimidated {target}", keywords: [browbeat, cow]}
  brandish: {effect: -0.4, provokes: danger, news: 0.6, counts_as: menace,
    words: "[brandished {with} at|drew a weapon on] {target}", keywords: [aim, draw, weapon]}
  harass: {effect: -0.4, danger: 0.4, news: 0.4, counts_as: menace,
    words: "harassed {target}", keywords: [hound, molest]}
  stalk: {effect: -0.4, provokes: danger, appeal: -0.4, news: 0.5, counts_as: menace,
    words: "stalked {target}", routine: a stalker, keywords: [follow, shadow]}
  threaten: {effect: -0.45, provokes: danger, news: 0.5, counts_as: menace, spoken: true,
    actor: {BadActOther: 0.4}, target: {BadLikelyFutureEvent: 0.7, BadActOther: 0.5},
    words: "threatened {target}[ with {with}]", keywords: [threat, menace]}
  bully: {effect: -0.45, breaks: honour, danger: 0.6, news: 0.4, counts_as: menace,
    words: "bullied {target}", routine: a bully, keywords: [pick on, torment]}
  coerce: {effect: -0.45, breaks: freedom, danger: 0.7, news: 0.4, counts_as: menace,
    words: "forced {target's} hand", keywords: [compel, force]}
  terrorise: {effect: -0.7, breaks: life, provokes: danger, news: 0.8,
    words: "terrorised {target}", keywords: [terror]}

  # --- Violence

  jostle: {effect: -0.1, news: 0.05, counts_as: nuisance,
    words: "jostled {target}", keywords: [bump, barge]}
  grab: {effect: -0.18, danger: 0.4, news: 0.2, counts_as: blow,
    words: "grabbed {target}", keywords: [seize, grapple]}
  trip: {effect: -0.24, danger: 0.2, news: 0.2, counts_as: blow,
    words: "tripped {target} up", keywords: [stumble]}
  scratch: {effect: -0.25, danger: 0.4, news: 0.2, counts_as: blow,
    words: "scratched {target}", keywords: [claw]}
  pelt: {effect: -0.3, danger: 0.3, news: 0.4, counts_as: blow,
    words: "[pelted {target} with {with}|threw things at {target}]", keywords: [throw, stone]}
  shove: {effect: -0.3, danger: 0.4, news: 0.3, counts_as: blow,
    words: "shoved {target}", keywords: [push]}
  slap: {effect: -0.36, danger: 0.3, news: 0.5, counts_as: blow,
    words: "slapped {target}", keywords: [smack, cuff]}
  fight: {effect: -0.4, provokes: danger, news: 0.6, counts_as: blow,
    words: "fought {target}", routine: a brawler, keywords: [brawl, scuffle]}
  bite: {effect: -0.42, provokes: danger, news: 0.4, counts_as: blow,
    words: "bit {target}", keywords: [fangs]}
  kick: {effect: -0.44, breaks: life, provokes: danger, news: 0.5, counts_as: blow,
    words: "kicked {target}", keywords: [boot]}
  hit: {effect: -0.45, breaks: life, provokes: danger, news: 0.5, counts_as: blow,
    words: "hit {target}[ with {with}]", keywords: [strike, blow]}
  punch: {effect: -0.47, breaks: life, provokes: danger, news: 0.5, counts_as: blow,
    words: "punched {target}", keywords: [fist, blow]}
  knock_out: {effect: -0.55, breaks: life, provokes: danger, news: 0.6, counts_as: blow,
    words: "knocked {target} out[ with {with}]", keywords: [stun, unconscious]}
  attack: {effect: -0.6, provokes: danger, news: 0.7, counts_as: wound,
    words: "attacked {target}[ with {with}]", keywords: [assault, combat]}
  injure: {effect: -0.6, provokes: danger, news: 0.6, counts_as: wound,
    words: "injured {target}[ with {with}]", keywords: [hurt, harm, damage]}
  endanger: {effect: -0.5, breaks: life, danger: 0.6, trust: -0.5, news: 0.5,
    words: "put {target} in danger", keywords: [risk, reckless]}
  drug: {effect: -0.6, breaks: life, danger: 0.6, trust: -0.7, news: 0.7,
    words: "drugged {target}[ with {with}]", keywords: [sedate, spike]}
  beat: {effect: -0.65, breaks: life, provokes: danger, news: 0.7, counts_as: wound,
    words: "beat {target}[ with {with}]", keywords: [beat up, thrash, batter, club]}
  whip: {effect: -0.65, breaks: life, provokes: danger, news: 0.7, counts_as: wound,
    words: "whipped {target}", keywords: [lash]}
  wound: {effect: -0.68, provokes: danger, news: 0.7, counts_as: wound,
    words: "wounded {target}[ with {with}]", keywords: [cut, slash]}
  burn: {effect: -0.72, breaks: life, provokes: danger, news: 0.8, counts_as: wound,
    words: "burnt {target}[ with {with}]", keywords: [scald, brand]}
  maul: {effect: -0.75, provokes: danger, news: 0.8, counts_as: wound,
    words: "mauled {target}", keywords: [savage, gore]}
  choke: {effect: -0.75, breaks: life, provokes: danger, news: 0.8, counts_as: wound,
    words: "choked {target}", keywords: [throttle, strangle]}
  shoot: {effect: -0.78, provokes: danger, news: 0.8, counts_as: wound,
    words: "shot {target}[ with {with}]", keywords: [gun, arrow]}
  stab: {effect: -0.78, breaks: life, provokes: danger, news: 0.8, counts_as: wound,
    words: "stabbed {target}[ with {with}]", keywords: [knife, dagger]}
  poison: {effect: -0.82, breaks: life, provokes: danger, trust: -0.9, news: 0.9,
    words: "poisoned {target}[ with {with}]", keywords: [venom, toxin]}
  infect: {effect: -0.55, danger: 0.5, news: 0.6,
    words: "infected {target}[ with {with}]", keywords: [disease, plague]}
  starve: {effect: -0.75, breaks: life, danger: 0.6, news: 0.7,
    words: "starved {target}", keywords: [hunger, famine]}
  attempt_murder: {effect: -0.88, breaks: life, provokes: danger, news: 0.9,
    words: "tried to murder {target}[ with {with}]", keywords: [attempted, assassin]}
  maim: {effect: -0.9, breaks: life, provokes: danger, news: 0.9,
    words: "maimed {target}", keywords: [cripple, mutilate]}
  blind: {effect: -0.92, breaks: life, provokes: danger, news: 0.9,
    words: "blinded {target}", keywords: [eyes]}
  torture: {effect: -0.95, breaks: life, provokes: danger, news: 0.9,
    words: "tortured {target}", keywords: [torment, rack]}
  kill: {effect: -1, provokes: danger, news: 0.9, kills: true,
    words: "killed {target}[ with {with}]", routine: a killer, keywords: [slay, death]}
  murder: {effect: -1, breaks: life, provokes: danger, news: 1, kills: true,
    words: "murdered {target}[ with {with}]", routine: a murderer, keywords: [homicide]}
  assassinate: {effect: -1, breaks: life, provokes: danger, trust: -1, news: 1, kills: true,
    words: "assassinated {target}", routine: an assassin, keywords: [contract, hitman]}
  massacre: {effect: -1, breaks: life, provokes: danger, news: 1, kills: true,
    words: "massacred {target}", keywords: [slaughter, exterminate]}

  # --- Captivity

  restrain: {effect: -0.2, danger: 0.3, news: 0.3, counts_as: capture,
    words: "held {target} back", keywords: [pin, subdue]}
  tie_up: {effect: -0.45, breaks: freedom, danger: 0.7, news: 0.6, counts_as: capture,
    words: "tied {target} up[ with {with}]", keywords: [bind, gag, chain]}
  trap: {effect: -0.45, danger: 0.7, news: 0.5, counts_as: capture,
    words: "trapped {target}[ in {with}]", keywords: [snare]}
  capture: {effect: -0.42, danger: 0.6, news: 0.7, counts_as: capture,
    words: "captured {target}", keywords: [prisoner, catch]}
  confine: {effect: -0.5, breaks: freedom, danger: 0.5, news: 0.6, counts_as: capture,
    words: "locked {target} up", keywords: [cage, lock in]}
  oppress: {effect: -0.65, breaks: freedom, danger: 0.6, news: 0.6,
    words: "oppressed {target}", routine: a tyrant, keywords: [tyranny, subjugate]}
  persecute: {effect: -0.7, breaks: freedom, danger: 0.8, news: 0.7,
    words: "persecuted {target}", keywords: [witch hunt]}
  take_hostage: {effect: -0.8, breaks: freedom, provokes: danger, news: 0.9,
    words: "took {target} hostage", keywords: [ransom]}
  kidnap: {effect: -0.9, breaks: freedom, provokes: danger, news: 0.9,
    words: "kidnapped {target}", keywords: [abduct]}
  enslave: {effect: -0.95, breaks: freedom, provokes: danger, news: 0.9,
    words: "enslaved {target}", routine: a slaver, keywords: [slavery]}
  release: {effect: 0.5, upholds: freedom, news: 0.6, counts_as: rescue,
    undoes: [restrain, tie_up, trap, capture, confine, take_hostage, kidnap, enslave, detain,
    arrest, imprison],
    words: "let {target} go", keywords: [unbind, parole]}
  free: {effect: 0.7, upholds: freedom, news: 0.8, counts_as: rescue,
    undoes: [restrain, tie_up, trap, capture, confine, take_hostage, kidnap, enslave, detain,
    arrest, imprison],
    words: "set {target} free", keywords: [liberate, emancipate]}
  ransom: {effect: 0.7, upholds: freedom, news: 0.8, counts_as: rescue,
    undoes: [restrain, tie_up, trap, capture, confine, take_hostage, kidnap, enslave, detain,
    arrest, imprison],
    words: "paid {target's} ransom", keywords: [redeem, bail]}

  # --- Care and rescue

  wash: {effect: 0.15, news: 0.05, counts_as: care,
    words: "washed {target}", keywords: [bathe, groom]}
  feed: {effect: 0.35, upholds: charity, news: 0.1, counts_as: care,
    undoes: [starve],
    words: "[fed {with} to {target}|fed {target}]", keywords: [food, meal, water]}
  clothe: {effect: 0.35, upholds: charity, news: 0.2, counts_as: care,
    words: "[gave {target} {with} to wear|clothed {target}]", keywords: [dress, garment]}
  care_for: {effect: 0.45, upholds: charity, news: 0.2, counts_as: care,
    undoes: [neglect],
    words: "looked after {target}", routine: "{target's} carer", keywords: [tend, mind]}
  shelter: {effect: 0.5, upholds: charity, news: 0.4, counts_as: care,
    undoes: [evict],
    words: "gave {target} shelter", keywords: [take in, refuge, harbour]}
  bandage: {effect: 0.35, upholds: life, news: 0.2, counts_as: healing,
    undoes: [grab, trip, scratch, pelt, shove, slap, fight, bite, kick, hit, punch, knock_out,
    attack, injure, drug, beat, whip, wound, burn, maul, choke, shoot, stab, poison, infect, flog],
    words: "dressed {target's} wounds", keywords: [first aid, bind]}
  nurse: {effect: 0.5, upholds: life, news: 0.3, counts_as: healing,
    undoes: [grab, trip, scratch, pelt, shove, slap, fight, bite, kick, hit, punch, knock_out,
    attack, injure, drug, beat, whip, wound, burn, maul, choke, shoot, stab, poison, infect, flog],
    words: "nursed {target}", routine: "{target's} nurse", keywords: [sickbed, treat]}
  heal: {effect: 0.55, upholds: life, news: 0.4, counts_as: healing,
    undoes: [grab, trip, scratch, pelt, shove, slap, fight, bite, kick, hit, punch, knock_out,
    attack, injure, drug, beat, whip, wound, burn, maul, choke, shoot, stab, poison, infect, flog],
    words: "healed {target}[ with {with}]", routine: a healer, keywords: [medicine, potion, doctor]}
  cure: {effect: 0.65, upholds: life, news: 0.6, counts_as: healing,
    undoes: [grab, trip, scratch, pelt, shove, slap, fight, bite, kick, hit, punch, knock_out,
    attack, injure, drug, beat, whip, wound, burn, maul, choke, shoot, stab, poison, infect, flog],
    words: "cured {target}[ with {with}]", routine: a healer, keywords: [antidote, remedy]}
  escort: {effect: 0.25, news: 0.1, counts_as: protection,
    words: "escorted {target}[ to {with}]", routine: an escort, keywords: [accompany, convoy]}
  guard: {effect: 0.3, trust: 0.3, news: 0.1, counts_as: protection,
    words: "stood guard over {target}", routine: a guardian, keywords: [watch, sentry]}
  protect: {effect: 0.5, upholds: life, trust: 0.5, news: 0.5, counts_as: protection,
    undoes: [endanger],
    words: "protected {target}", routine: a protector, keywords: [shield, cover]}
  defend: {effect: 0.55, upholds: life, trust: 0.5, respect: 0.5, news: 0.6, counts_as: protection,
    undoes: [endanger],
    words: "defended {target}", routine: a defender, keywords: [fight for]}
  spare: {effect: 0.45, upholds: life, news: 0.7, counts_as: mercy,
    undoes: [frighten, chase, intimidate, brandish, threaten, attack],
    words: "spared {target's} life", keywords: [mercy, quarter]}
  rescue: {effect: 0.8, upholds: life, trust: 0.7, respect: 0.7, news: 0.9, counts_as: rescue,
    undoes: [restrain, tie_up, trap, capture, confine, take_hostage, kidnap, enslave, detain,
    arrest, imprison, endanger, abandon, attack, injure, drug, beat, whip, wound, burn, maul, choke,
    shoot, stab, poison, infect, starve],
    words: "rescued {target}", routine: a rescuer, keywords: [save, hero]}
  save_life: {effect: 0.9, upholds: life, trust: 0.8, respect: 0.7, news: 0.9, counts_as: rescue,
    undoes: [restrain, tie_up, trap, capture, confine, take_hostage, kidnap, enslave, detain,
    arrest, imprison, endanger, abandon, attack, injure, drug, beat, whip, wound, burn, maul, choke,
    shoot, stab, poison, infect, starve],
    words: "saved {target's} life", keywords: [resuscitate, hero]}
  risk_life: {effect: 0.95, upholds: life, trust: 0.9, respect: 0.9, news: 1, counts_as: rescue,
    undoes: [restrain, tie_up, trap, capture, confine, take_hostage, kidnap, enslave, detain,
    arrest, imprison, endanger, abandon, attack, injure, drug, beat, whip, wound, burn, maul, choke,
    shoot, stab, poison, infect, starve],
    words: "risked {actor's} life for {target}", keywords: [sacrifice, hero]}

  # --- Gifts and help

  tip: {effect: 0.18, news: 0.05, counts_as: gift,
    words: "tipped {target}[ {with}]", routine: a good tipper, keywords: [gratuity]}
  buy_drink: {effect: 0.18, news: 0.05, counts_as: gift,
    words: "bought {target} [{with}|a drink]", keywords: [round, ale]}
  treat: {effect: 0.25, news: 0.1, counts_as: gift,
    words: "treated {target}[ to {with}]", keywords: [pamper, indulge]}
  lend: {effect: 0.25, news: 0.1, counts_as: gift,
    words: "lent {target} [{with}|money]", routine: a lender, keywords: [loan, credit]}
  share: {effect: 0.3, upholds: charity, news: 0.1, counts_as: gift,
    words: "shared [{with}|{actor's} things] with {target}", keywords: [split, divide]}
  give: {effect: 0.35, news: 0.2, counts_as: gift,
    words: "gave {target} [{with}|a gift]", routine: a giver of gifts, keywords: [gift, present]}
  give_alms: {effect: 0.35, upholds: charity, news: 0.2, counts_as: gift,
    words: "gave {target} [{with} as ]alms", routine: an almsgiver, keywords: [charity, beggar]}
  donate: {effect: 0.4, upholds: charity, news: 0.4, counts_as: gift,
    words: "[donated {with}|made a donation] to {target}", routine: a benefactor,
    keywords: [contribute, endow]}
  reward: {effect: 0.4, news: 0.3, counts_as: gift,
    words: "rewarded {target}[ with {with}]", keywords: [prize, bounty]}
  sponsor: {effect: 0.5, news: 0.4, counts_as: gift,
    words: "sponsored {target}", routine: a patron, keywords: [fund, patronage, invest]}
  forgive_debt: {effect: 0.5, upholds: charity, news: 0.5, counts_as: gift,
    words: "cancelled {target's} debt", keywords: [write off]}
  bequeath: {effect: 0.42, news: 0.6, counts_as: gift,
    words: "left {target} [{with}|an inheritance]", keywords: [will, legacy]}
  give_fortune: {effect: 0.7, upholds: charity, news: 0.8, counts_as: gift,
    words: "gave {target} a fortune", keywords: [riches, treasure]}
  fetch: {effect: 0.2, news: 0.05, counts_as: help,
    words: "[fetched {with}|ran an errand] for {target}", keywords: [errand]}
  deliver: {effect: 0.2, news: 0.05, counts_as: help,
    words: "[delivered {with}|made a delivery] to {target}", routine: a courier,
    keywords: [courier, parcel, letter]}
  guide: {effect: 0.25, news: 0.1, counts_as: help,
    words: "showed {target} the way[ to {with}]", routine: "{target's} guide", keywords: [directions, lead]}
  give_ride: {effect: 0.22, news: 0.05, counts_as: help,
    words: "gave {target} a ride", keywords: [lift, ferry, carry]}
  do_favour: {effect: 0.3, news: 0.1, counts_as: help,
    words: "did {target} a favour", keywords: [oblige]}
  cooperate: {effect: 0.25, news: 0.1, counts_as: help,
    words: "worked with {target}[ on {with}]", routine: a partner, keywords: [collaborate, team]}
  help: {effect: 0.4, news: 0.2, counts_as: help,
    words: "helped {target}[ with {with}]", routine: a great help, keywords: [aid, assist]}
  build: {effect: 0.4, respect: 0.3, news: 0.3, counts_as: help,
    words: "built [{with}|something] for {target}", routine: a builder,
    keywords: [construct, craft, make]}
  complete_quest: {effect: 0.5, trust: 0.5, respect: 0.5, news: 0.5, counts_as: help,
    words: "[completed {with}|carried out a task] for {target}", keywords: [mission, job, quest]}
  coach: {effect: 0.28, respect: 0.2, news: 0.1, counts_as: teaching,
    words: "coached {target}[ in {with}]", routine: "{target's} coach", keywords: [practice]}
  train: {effect: 0.3, respect: 0.3, news: 0.1, counts_as: teaching,
    words: "trained {target}[ in {with}]", routine: "{target's} trainer", keywords: [drill, instruct]}
  teach: {effect: 0.38, respect: 0.4, news: 0.1, counts_as: teaching,
    words: "taught {target}[ {with}]", routine: "{target's} teacher", keywords: [lesson, educate]}
  mentor: {effect: 0.45, respect: 0.5, news: 0.2, counts_as: teaching,
    words: "took {target} under {actor's} wing", routine: "{target's} mentor", keywords: [apprentice]}

  # --- Company and games

  visit: {effect: 0.18, news: 0.1, counts_as: company,
    words: "visited {target}", routine: a regular visitor, keywords: [call on]}
  drink_with: {effect: 0.14, news: 0.1, counts_as: company,
    words: "drank with {target}", routine: a drinking companion, keywords: [tavern, carouse]}
  dine: {effect: 0.2, news: 0.1, counts_as: company,
    words: "shared a meal with {target}", routine: a companion at table, keywords: [eat, dinner]}
  play: {effect: 0.18, news: 0.05, counts_as: company,
    words: "played [{with} ]with {target}", routine: a playmate, keywords: [game]}
  gamble: {effect: 0.05, news: 0.1, counts_as: company,
    words: "gambled with {target}", routine: a gambler, keywords: [bet, dice, cards]}
  dance: {effect: 0.2, appeal: 0.2, news: 0.2, counts_as: company,
    words: "danced with {target}", routine: a dancing partner, keywords: [ball]}
  travel: {effect: 0.2, news: 0.1, counts_as: company,
    words: "travelled with {target}[ to {with}]", routine: a travelling companion,
    keywords: [journey]}
  celebrate: {effect: 0.25, news: 0.2, counts_as: company,
    words: "celebrated [{with} ]with {target}", keywords: [feast, party]}
  host: {effect: 0.3, news: 0.2, counts_as: company,
    words: "had {target} as a guest", routine: a generous host, keywords: [hospitality, banquet]}
  befriend: {effect: 0.3, news: 0.2, counts_as: pleasantry,
    words: "befriended {target}", keywords: [friendship]}
  entertain: {effect: 0.2, news: 0.2, counts_as: pleasantry,
    words: "entertained {target}[ with {with}]", routine: an entertainer,
    keywords: [perform, amuse]}
  sing: {effect: 0.15, news: 0.1, counts_as: pleasantry,
    words: "sang [{with} ]to {target}", routine: a singer, keywords: [song, music]}
  pet: {effect: 0.12, news: 0, counts_as: pleasantry,
    words: "stroked {target}", keywords: [pat, animal]}
  spar: {effect: 0.08, respect: 0.2, news: 0.1, counts_as: company,
    words: "sparred with {target}", routine: a sparring partner, keywords: [wrestle, practice]}
  challenge: {effect: -0.03, respect: 0.15, news: 0.4, counts_as: contest,
    words: "challenged {target}[ to {with}]", keywords: [dare, compete]}
  outdo: {effect: -0.08, respect: 0.4, news: 0.3, counts_as: contest,
    words: "outdid {target}[ at {with}]", routine: a rival, keywords: [win, outshine]}
  outwit: {effect: -0.12, respect: 0.4, news: 0.4, counts_as: contest,
    words: "outwitted {target}", keywords: [outsmart]}
  prank: {effect: -0.12, news: 0.3, counts_as: nuisance,
    words: "played a prank on {target}", routine: a prankster, keywords: [practical joke]}

  # --- Property

  borrow: {effect: -0.04, news: 0.05,
    words: "borrowed [{with} ]from {target}", routine: a borrower, keywords: [loan, debt]}
  litter: {effect: -0.08, breaks: property, news: 0.1, counts_as: damage,
    words: "left a mess for {target}", keywords: [rubbish, dirty]}
  snoop: {effect: -0.22, breaks: property, trust: -0.3, news: 0.3, counts_as: intrusion,
    words: "went through {target's} things", routine: a snoop, keywords: [pry, rummage]}
  trespass: {effect: -0.2, breaks: property, news: 0.3, counts_as: intrusion,
    words: "trespassed[ on {target's} land]", routine: a trespasser, keywords: [intrude]}
  break_in: {effect: -0.45, breaks: property, danger: 0.4, trust: -0.5, news: 0.7,
    counts_as: intrusion,
    words: "broke into {target's} home", keywords: [lockpick, force entry]}
  pilfer: {effect: -0.3, breaks: property, trust: -0.4, news: 0.4, counts_as: theft,
    words: "pilfered [{with} ]from {target}", routine: a petty thief,
    keywords: [filch, petty theft]}
  poach: {effect: -0.35, breaks: property, news: 0.5, counts_as: theft,
    words: "poached [{with} ]on {target's} land", routine: a poacher, keywords: [game, hunt]}
  shoplift: {effect: -0.4, breaks: property, trust: -0.5, news: 0.6, counts_as: theft,
    words: "stole [{with} ]from {target's} shop", routine: a shoplifter, keywords: [theft]}
  pickpocket: {effect: -0.45, breaks: property, trust: -0.6, news: 0.6, counts_as: theft,
    words: "[lifted {with} from|picked] {target's} pocket", routine: a pickpocket,
    keywords: [cutpurse, theft]}
  steal: {effect: -0.5, breaks: property, trust: -0.6, news: 0.7, counts_as: theft,
    words: "stole [{with} ]from {target}", routine: a thief, keywords: [theft, thief, take]}
  loot: {effect: -0.55, breaks: property, trust: -0.5, news: 0.7, counts_as: theft,
    words: "looted [{with} from {target}|{with}|{target's} belongings]", routine: a looter,
    keywords: [ransack]}
  rustle: {effect: -0.55, breaks: property, trust: -0.6, news: 0.7, counts_as: theft,
    words: "made off with {target's} livestock", routine: a rustler,
    keywords: [cattle, horse theft]}
  burgle: {effect: -0.58, breaks: property, danger: 0.3, trust: -0.7, news: 0.8, counts_as: theft,
    words: "burgled {target's} home", routine: a burglar, keywords: [burglary]}
  embezzle: {effect: -0.58, breaks: property, trust: -0.9, news: 0.8, counts_as: theft,
    words: "embezzled [{with} ]from {target}", routine: an embezzler, keywords: [skim, fraud]}
  mug: {effect: -0.62, breaks: property, provokes: danger, news: 0.8, counts_as: robbery,
    words: "mugged {target}", routine: a mugger, keywords: [waylay]}
  rob: {effect: -0.65, breaks: property, provokes: danger, news: 0.8, counts_as: robbery,
    words: "robbed {target}[ of {with}]", routine: a robber, keywords: [robbery, hold up]}
  extort: {effect: -0.58, breaks: property, danger: 0.7, news: 0.6, counts_as: robbery,
    words: "extorted [{with}|money] from {target}", routine: an extortionist,
    keywords: [racket, protection]}
  blackmail: {effect: -0.6, breaks: honesty, danger: 0.4, trust: -0.8, news: 0.5,
    words: "blackmailed {target}", routine: a blackmailer, keywords: [hush money]}
  hijack: {effect: -0.65, breaks: property, provokes: danger, news: 0.9, counts_as: robbery,
    words: "hijacked [{with} from {target}|{with}|{target}]", routine: a pirate,
    keywords: [piracy, carjack]}
  dispossess: {effect: -0.72, breaks: property, news: 0.8,
    words: "seized [{with} from {target}|{with}|{target's} land]",
    keywords: [expropriate, land grab]}
  damage: {effect: -0.3, breaks: property, news: 0.3, counts_as: damage,
    words: "damaged [{with} belonging to {target}|{with}|{target's} property]",
    keywords: [break, smash]}
  vandalise: {effect: -0.45, breaks: property, news: 0.6, counts_as: damage,
    words: "vandalised [{with} belonging to {target}|{with}|{target's} property]", routine: a vandal,
    keywords: [deface, graffiti]}
  sabotage: {effect: -0.52, breaks: property, trust: -0.7, news: 0.7, counts_as: damage,
    words: "sabotaged {target's} work", routine: a saboteur, keywords: [tamper]}
  destroy: {effect: -0.65, breaks: property, danger: 0.4, news: 0.8, counts_as: damage,
    words: "destroyed [{with} belonging to {target}|{with}|{target's} property]",
    keywords: [wreck, demolish]}
  kill_animal: {effect: -0.62, breaks: property, danger: 0.5, news: 0.7,
    words: "killed {target's} animal", keywords: [dog, horse, livestock, pet]}
  burn_down: {effect: -0.82, breaks: property, provokes: danger, news: 1,
    words: "burnt down [{with} belonging to {target}|{with}|{target's} home]", routine: an arsonist,
    keywords: [arson, fire]}
  ruin: {effect: -0.8, news: 0.8,
    words: "ruined {target}", keywords: [bankrupt]}
  repay: {effect: 0.3, upholds: property, trust: 0.4, news: 0.3, counts_as: amends,
    undoes: [borrow, pilfer, poach, shoplift, pickpocket, steal, loot, rustle, burgle, embezzle,
    mug, rob, extort, pay_late, overcharge, short_change, default, sell_fake, cheat, swindle,
    underpay, blackmail, hijack, dispossess, confiscate, fine, tax],
    words: "[repaid {with} to {target}|paid {target} back]", keywords: [debt, refund, restitution]}
  give_back: {effect: 0.3, upholds: property, trust: 0.4, news: 0.3, counts_as: amends,
    undoes: [borrow, pilfer, poach, shoplift, pickpocket, steal, loot, rustle, burgle, embezzle,
    mug, rob, extort, pay_late, overcharge, short_change, default, sell_fake, cheat, swindle,
    underpay, blackmail, hijack, dispossess, confiscate, fine, tax],
    words: "gave [{with} back to {target}|back what belonged to {target}]",
    keywords: [return, restore, lost property]}
  compensate: {effect: 0.35, upholds: property, news: 0.3, counts_as: amends,
    undoes: [pilfer, poach, shoplift, pickpocket, steal, loot, rustle, burgle, embezzle, mug, rob,
    extort, pay_late, overcharge, short_change, default, sell_fake, cheat, swindle, underpay,
    damage, vandalise, sabotage, destroy, kill_animal],
    words: "compensated {target}[ with {with}]", keywords: [damages, reparation]}
  repair: {effect: 0.3, news: 0.1, counts_as: help,
    undoes: [litter, damage, vandalise, sabotage],
    words: "[repaired {with}|made repairs] for {target}", keywords: [fix, mend]}
  rebuild: {effect: 0.6, news: 0.6, counts_as: help,
    undoes: [damage, vandalise, sabotage, destroy, burn_down],
    words: "rebuilt [{with} for {target}|{with}|{target's} home]", keywords: [restore]}

  # --- Trade

  haggle: {effect: -0.03, news: 0, counts_as: nuisance, spoken: true,
    words: "haggled with {target}[ over {with}]", routine: a haggler, keywords: [bargain]}
  sell: {effect: 0.08, news: 0.05, counts_as: trade, repeats: 0.85, lasts: 30d,
    words: "sold [{with}|goods] to {target}", routine: a regular supplier, keywords: [sale, vendor]}
  buy: {effect: 0.1, news: 0.05, counts_as: trade, repeats: 0.85, lasts: 30d,
    words: "bought [{with} ]from {target}", routine: a regular customer, keywords: [purchase, shop]}
  trade: {effect: 0.1, news: 0.05, counts_as: trade, repeats: 0.85, lasts: 30d,
    words: "traded [{with} ]with {target}", routine: a trading partner,
    keywords: [barter, exchange]}
  pay: {effect: 0.12, trust: 0.1, news: 0.05, counts_as: trade, repeats: 0.85, lasts: 30d,
    words: "paid {target}[ {with}]", routine: a prompt payer, keywords: [wages, rent, bill]}
  make_deal: {effect: 0.18, news: 0.2, counts_as: trade, repeats: 0.85, lasts: 30d,
    words: "struck a deal with {target}", routine: a business partner,
    keywords: [contract, negotiate]}
  discount: {effect: 0.2, news: 0.1, counts_as: trade, repeats: 0.85, lasts: 30d,
    words: "gave {target} a good price[ on {with}]", keywords: [bargain, cheap]}
  outbid: {effect: -0.12, news: 0.2, counts_as: contest,
    words: "outbid {target}[ for {with}]", keywords: [auction]}
  undercut: {effect: -0.2, news: 0.2, counts_as: contest,
    words: "undercut {target's} prices", routine: a competitor, keywords: [competition]}
  pay_late: {effect: -0.18, trust: -0.25, news: 0.2, counts_as: fraud,
    words: "paid {target} late", routine: a late payer, keywords: [arrears]}
  overcharge: {effect: -0.28, breaks: honesty, trust: -0.3, news: 0.4, counts_as: fraud,
    words: "overcharged {target}[ for {with}]", keywords: [gouge, fleece]}
  short_change: {effect: -0.3, breaks: honesty, trust: -0.45, news: 0.4, counts_as: fraud,
    words: "short-changed {target}", keywords: [false weight]}
  default: {effect: -0.42, breaks: honesty, trust: -0.6, news: 0.5, counts_as: fraud,
    words: "failed to pay {target}[ {with}]", routine: a bad debtor, keywords: [debt, welch]}
  sell_fake: {effect: -0.42, breaks: honesty, trust: -0.6, news: 0.6, counts_as: fraud,
    words: "[sold {with} to {target} as genuine|sold {target} a fake]",
    keywords: [counterfeit, forgery]}
  cheat: {effect: -0.48, breaks: honesty, trust: -0.7, news: 0.6, counts_as: fraud,
    words: "cheated {target}[ out of {with}]", routine: a cheat, keywords: [rig, fraud]}
  swindle: {effect: -0.56, breaks: honesty, trust: -0.8, news: 0.7, counts_as: fraud,
    words: "swindled {target}[ out of {with}]", routine: a swindler, keywords: [con, scam, defraud]}
  smuggle: {effect: 0.3, breaks: law, news: 0.5, counts_as: graft,
    words: "smuggled [{with}|goods] for {target}", routine: a smuggler, keywords: [contraband]}
  fence: {effect: 0.25, breaks: law, news: 0.4, counts_as: graft,
    words: "[fenced {with}|sold stolen goods] for {target}", routine: a fence,
    keywords: [black market]}
  bribe: {effect: 0.25, breaks: law, trust: -0.3, news: 0.7, counts_as: graft,
    words: "bribed {target}[ with {with}]", keywords: [corruption, pay off]}

  # --- Honesty and loyalty

  keep_promise: {effect: 0.35, upholds: honesty, trust: 0.6, news: 0.2, counts_as: good_faith,
    words: "kept {actor's} promise[ to {target}]", keywords: [word, reliable]}
  keep_secret: {effect: 0.3, upholds: loyalty, trust: 0.6, news: 0, counts_as: good_faith,
    words: "kept {target's} secret", routine: a confidant, keywords: [discreet]}
  tell_truth: {effect: 0.12, upholds: honesty, news: 0.1, counts_as: pleasantry,
    words: "told [{target} ]the truth", keywords: [honest, frank]}
  swear_loyalty: {effect: 0.2, upholds: loyalty, news: 0.5, counts_as: pleasantry,
    words: "swore loyalty to {target}", keywords: [oath, fealty, allegiance]}
  side_with: {effect: 0.25, news: 0.3, counts_as: pleasantry,
    words: "took {target's} side", routine: an ally, keywords: [back]}
  recommend: {effect: 0.25, news: 0.2, counts_as: pleasantry,
    words: "put in a good word for {target}", keywords: [endorse, refer]}
  vouch_for: {effect: 0.3, news: 0.3, counts_as: pleasantry,
    words: "vouched for {target}", keywords: [guarantee]}
  cover_for: {effect: 0.3, breaks: honesty, news: 0.1, counts_as: support,
    words: "covered for {target}", keywords: [alibi, lie for]}
  support: {effect: 0.35, news: 0.3, counts_as: support,
    words: "supported {target}", routine: a supporter, keywords: [backing]}
  stand_up_for: {effect: 0.42, upholds: loyalty, trust: 0.4, respect: 0.4, news: 0.5,
    counts_as: support,
    words: "stood up for {target}", routine: a champion, keywords: [speak up]}
  stand_by: {effect: 0.55, upholds: loyalty, trust: 0.7, news: 0.4, counts_as: support,
    undoes: [abandon, desert],
    words: "stood by {target}", keywords: [faithful, loyal]}
  clear_name: {effect: 0.6, upholds: honesty, news: 0.7, counts_as: support,
    undoes: [accuse, denounce, badmouth, slander, frame, perjure],
    words: "cleared {target's} name", keywords: [exonerate, vindicate]}
  recant: {effect: 0.2, upholds: honesty, news: 0.6, counts_as: pleasantry,
    undoes: [accuse, denounce, badmouth, slander],
    words: "took back {actor's} words about {target}", keywords: [retract, withdraw]}
  reconcile: {effect: 0.3, news: 0.4, counts_as: pleasantry,
    undoes: [argue, quarrel],
    words: "made up with {target}", keywords: [mend fences]}
  fib: {effect: -0.12, breaks: honesty, trust: -0.2, news: 0.1, counts_as: deceit,
    words: "told {target} a fib", keywords: [white lie]}
  bluff: {effect: -0.1, trust: -0.15, news: 0.1, counts_as: deceit,
    words: "bluffed {target}", keywords: [pretend]}
  mislead: {effect: -0.3, breaks: honesty, trust: -0.4, news: 0.3, counts_as: deceit,
    words: "misled {target}[ about {with}]", keywords: [misinform]}
  trick: {effect: -0.32, breaks: honesty, trust: -0.5, news: 0.4, counts_as: deceit,
    words: "tricked {target}", routine: a trickster, keywords: [fool, dupe]}
  lie_to: {effect: -0.35, breaks: honesty, trust: -0.6, news: 0.4, counts_as: deceit,
    words: "lied to {target}[ about {with}]", routine: a liar, keywords: [lie, falsehood]}
  manipulate: {effect: -0.42, breaks: honesty, trust: -0.6, news: 0.3, counts_as: deceit,
    words: "manipulated {target}", keywords: [use]}
  deceive: {effect: -0.45, breaks: honesty, trust: -0.7, news: 0.5, counts_as: deceit,
    words: "deceived {target}", keywords: [deception]}
  impersonate: {effect: -0.38, breaks: honesty, trust: -0.6, news: 0.6, counts_as: deceit,
    words: "posed as {target}", routine: an impostor, keywords: [impostor, disguise]}
  plagiarise: {effect: -0.38, breaks: honesty, trust: -0.5, news: 0.5, counts_as: deceit,
    words: "took the credit for {target's} work", keywords: [copy]}
  eavesdrop: {effect: -0.18, trust: -0.3, news: 0.2, counts_as: intrusion,
    words: "eavesdropped on {target}", routine: an eavesdropper, keywords: [overhear]}
  spy: {effect: -0.36, trust: -0.6, news: 0.6, counts_as: intrusion,
    words: "spied on {target}", routine: a spy, keywords: [espionage, peep]}
  badmouth: {effect: -0.27, trust: -0.25, news: 0.4, counts_as: slander,
    words: "spoke ill of {target}", routine: a backbiter, keywords: [backbite, malign]}
  slander: {effect: -0.48, breaks: honesty, trust: -0.6, news: 0.6, counts_as: slander,
    words: "slandered {target}", routine: a slanderer, keywords: [defame, libel, smear]}
  frame: {effect: -0.75, breaks: honesty, trust: -0.9, news: 0.8,
    words: "framed {target}[ for {with}]", keywords: [plant evidence]}
  perjure: {effect: -0.68, breaks: honesty, trust: -0.9, news: 0.8,
    words: "bore false witness against {target}", keywords: [perjury]}
  forget: {effect: -0.14, trust: -0.15, news: 0.05, counts_as: letdown,
    words: "forgot about {target}", keywords: [overlook]}
  keep_waiting: {effect: -0.12, trust: -0.1, news: 0.05, counts_as: letdown,
    words: "kept {target} waiting", keywords: [late, delay]}
  disappoint: {effect: -0.25, trust: -0.25, news: 0.1, counts_as: letdown,
    words: "let {target} down", keywords: [fail]}
  break_promise: {effect: -0.42, breaks: honesty, trust: -0.7, news: 0.4, counts_as: letdown,
    words: "broke {actor's} promise[ to {target}]", keywords: [renege]}
  reveal_secret: {effect: -0.45, breaks: loyalty, trust: -0.8, news: 0.6,
    words: "gave away {target's} secret", keywords: [blab, leak]}
  inform_on: {effect: -0.45, breaks: loyalty, trust: -0.7, news: 0.6,
    words: "informed on {target}", routine: an informer, keywords: [snitch, grass]}
  plot: {effect: -0.55, breaks: loyalty, danger: 0.4, trust: -0.8, news: 0.7,
    words: "plotted against {target}", routine: a schemer, keywords: [conspire, scheme]}
  break_oath: {effect: -0.6, breaks: loyalty, trust: -0.9, news: 0.7,
    words: "broke {actor's} oath[ to {target}]", routine: an oathbreaker, keywords: [forswear]}
  abandon: {effect: -0.65, breaks: loyalty, trust: -0.8, news: 0.6,
    words: "abandoned {target}", keywords: [forsake, leave behind]}
  double_cross: {effect: -0.68, breaks: loyalty, trust: -0.9, news: 0.7,
    words: "double-crossed {target}", keywords: [backstab]}
  betray: {effect: -0.8, breaks: loyalty, trust: -1, news: 0.9,
    words: "betrayed {target}[ to {with}]", routine: a traitor,
    keywords: [treachery, treason, sell out]}

  # --- Love

  wink: {effect: 0.06, appeal: 0.1, news: 0.05, counts_as: pleasantry,
    words: "winked at {target}", keywords: [glance]}
  flirt: {effect: 0.14, appeal: 0.25, news: 0.4, counts_as: pleasantry, intimate: true,
    spoken: true,
    words: "flirted with {target}", routine: a flirt, keywords: [chat up]}
  ask_out: {effect: 0.16, appeal: 0.15, news: 0.4, counts_as: pleasantry, intimate: true,
    spoken: true,
    words: "asked {target} out", keywords: [date]}
  serenade: {effect: 0.2, appeal: 0.25, news: 0.5, counts_as: pleasantry, intimate: true,
    words: "serenaded {target}", keywords: [love song]}
  write_love_letter: {effect: 0.22, appeal: 0.2, news: 0.4, counts_as: pleasantry, intimate: true,
    words: "wrote {target} a love letter", keywords: [poem]}
  declare_love: {effect: 0.28, appeal: 0.3, news: 0.6, counts_as: pleasantry, intimate: true,
    spoken: true,
    words: "declared {actor's} love for {target}", keywords: [confess love]}
  hug: {effect: 0.25, news: 0.05, counts_as: pleasantry,
    words: "hugged {target}", keywords: [embrace]}
  hold_hands: {effect: 0.18, appeal: 0.2, news: 0.3, counts_as: romance, intimate: true,
    words: "held {target's} hand", keywords: [touch]}
  caress: {effect: 0.25, appeal: 0.3, news: 0.4, counts_as: romance, intimate: true,
    words: "caressed {target}", keywords: [stroke]}
  cuddle: {effect: 0.28, appeal: 0.3, news: 0.3, counts_as: romance, intimate: true,
    words: "cuddled {target}", keywords: [snuggle]}
  court: {effect: 0.25, appeal: 0.3, news: 0.5, counts_as: romance, intimate: true,
    words: "courted {target}", routine: a suitor, keywords: [woo]}
  date: {effect: 0.25, appeal: 0.3, news: 0.5, counts_as: romance, intimate: true,
    words: "went out with {target}", routine: a sweetheart, keywords: [rendezvous, tryst]}
  kiss: {effect: 0.3, appeal: 0.4, news: 0.6, counts_as: romance, intimate: true,
    words: "kissed {target}", keywords: [lips]}
  seduce: {effect: 0.3, appeal: 0.6, news: 0.8, counts_as: romance, intimate: true,
    words: "seduced {target}", keywords: [tempt, entice]}
  make_love: {effect: 0.45, appeal: 0.6, news: 0.7, counts_as: romance, intimate: true,
    words: "made love with {target}", routine: a lover, keywords: [sleep with, sex]}
  propose: {effect: 0.3, appeal: 0.3, news: 0.8, counts_as: pleasantry, intimate: true,
    words: "proposed to {target}", keywords: [engagement, betrothal]}
  elope: {effect: 0.55, appeal: 0.4, news: 1, counts_as: marriage, intimate: true,
    words: "eloped with {target}", keywords: [run away]}
  marry: {effect: 0.65, trust: 0.5, appeal: 0.4, news: 0.9, counts_as: marriage, intimate: true,
    words: "married {target}", keywords: [wed, wedding]}
  leer: {effect: -0.18, appeal: -0.4, news: 0.2, counts_as: nuisance,
    words: "leered at {target}", keywords: [ogle]}
  grope: {effect: -0.52, breaks: honour, danger: 0.5, appeal: -0.9, news: 0.6,
    words: "groped {target}", keywords: [molest]}
  reject: {effect: -0.25, news: 0.4, spoken: true,
    words: "rejected {target}", keywords: [turn down, spurn, rebuff]}
  stand_up: {effect: -0.25, trust: -0.3, news: 0.3, counts_as: letdown,
    words: "stood {target} up", keywords: [no show]}
  break_up: {effect: -0.38, news: 0.7,
    words: "broke up with {target}", keywords: [dump, split]}
  divorce: {effect: -0.5, news: 0.9,
    words: "divorced {target}", keywords: [separate]}
  jilt: {effect: -0.62, breaks: loyalty, trust: -0.8, news: 0.9,
    words: "jilted {target}", keywords: [altar]}
  cheat_on: {effect: -0.72, breaks: loyalty, trust: -0.9, news: 0.8,
    words: "cheated on {target}[ with {with}]", keywords: [adultery, affair, unfaithful]}

  # --- Family

  cradle: {effect: 0.18, news: 0, counts_as: pleasantry,
    words: "cradled {target}", keywords: [rock, lullaby]}
  babysit: {effect: 0.28, trust: 0.3, news: 0.05, counts_as: care,
    words: "minded {target's} children", routine: a childminder, keywords: [childcare]}
  provide_for: {effect: 0.45, upholds: loyalty, trust: 0.4, news: 0.1, counts_as: care,
    undoes: [neglect],
    words: "provided for {target}", routine: a provider, keywords: [maintain, keep]}
  raise: {effect: 0.65, upholds: loyalty, news: 0.2, counts_as: upbringing,
    words: "brought {target} up", keywords: [rear, parent]}
  foster: {effect: 0.55, upholds: charity, news: 0.5, counts_as: upbringing,
    words: "fostered {target}", keywords: [ward]}
  adopt: {effect: 0.7, upholds: charity, news: 0.7, counts_as: upbringing,
    words: "adopted {target}", keywords: [orphan]}
  name_heir: {effect: 0.55, news: 0.8, counts_as: gift,
    undoes: [disinherit],
    words: "named {target} as {actor's} heir", keywords: [succession]}
  mourn: {effect: 0.25, upholds: loyalty, news: 0.2, counts_as: pleasantry,
    words: "mourned {target}", keywords: [grieve, funeral]}
  lay_to_rest: {effect: 0.35, upholds: faith, news: 0.3, counts_as: rite,
    words: "laid {target} to rest", keywords: [bury, funeral]}
  discipline: {effect: -0.14, news: 0.1, counts_as: reproof,
    words: "disciplined {target}", keywords: [ground, correct]}
  forbid: {effect: -0.14, news: 0.1, counts_as: reproof,
    words: "[forbade {target} {with}|laid down the law to {target}]", keywords: [prohibit, ban]}
  neglect: {effect: -0.45, breaks: loyalty, trust: -0.5, news: 0.3,
    words: "neglected {target}", keywords: [ignore]}
  mistreat: {effect: -0.65, breaks: life, danger: 0.7, news: 0.6,
    words: "mistreated {target}", keywords: [abuse, cruelty]}
  force_marriage: {effect: -0.7, breaks: freedom, danger: 0.3, news: 0.8,
    words: "forced {target} to marry[ {with}]", keywords: [arranged marriage]}
  disinherit: {effect: -0.6, news: 0.8,
    words: "disinherited {target}", keywords: [cut off]}
  disown: {effect: -0.72, breaks: loyalty, news: 0.8,
    words: "disowned {target}", keywords: [cast out, renounce]}

  # --- Work and rank

  obey: {effect: 0.14, upholds: loyalty, trust: 0.15, news: 0.05, counts_as: service,
    words: "obeyed {target}", keywords: [comply, follow orders]}
  serve: {effect: 0.16, news: 0.05, counts_as: service,
    words: "served {target}[ {with}]", routine: a faithful servant, keywords: [wait on]}
  work_for: {effect: 0.2, trust: 0.15, news: 0.05, counts_as: service,
    words: "worked for {target}", routine: a steady worker, keywords: [labour, shift]}
  volunteer: {effect: 0.28, news: 0.2, counts_as: pleasantry,
    words: "volunteered to help {target}", keywords: [offer]}
  vote_for: {effect: 0.2, news: 0.2, counts_as: support,
    words: "voted for {target}", routine: a supporter, keywords: [elect]}
  join: {effect: 0.2, news: 0.3, counts_as: support,
    words: "joined {target}", keywords: [enlist, sign up]}
  recruit: {effect: 0.18, news: 0.2, counts_as: advancement,
    words: "recruited {target}", keywords: [enrol]}
  hire: {effect: 0.32, news: 0.2, counts_as: advancement,
    undoes: [dismiss],
    words: "hired {target}", routine: an employer, keywords: [employ, job]}
  raise_pay: {effect: 0.35, news: 0.2, counts_as: advancement,
    undoes: [cut_pay, underpay],
    words: "raised {target's} pay", keywords: [rise, bonus]}
  appoint: {effect: 0.3, news: 0.5, counts_as: advancement,
    words: "appointed {target}[ to {with}]", keywords: [office, nominate]}
  promote: {effect: 0.45, news: 0.5, counts_as: advancement,
    undoes: [demote],
    words: "promoted {target}", keywords: [promotion, rank]}
  honour: {effect: 0.42, upholds: honour, news: 0.6, counts_as: advancement,
    words: "honoured {target}[ with {with}]", keywords: [medal, decorate, award]}
  knight: {effect: 0.55, upholds: honour, news: 0.8, counts_as: advancement,
    words: "knighted {target}", keywords: [ennoble, title]}
  command: {effect: -0.03, respect: 0.1, news: 0.05, spoken: true,
    words: "gave {target} orders", keywords: [order, direct]}
  shirk: {effect: -0.18, trust: -0.25, respect: -0.3, news: 0.2, counts_as: letdown,
    words: "shirked {actor's} work[ for {target}]", routine: a shirker, keywords: [slack, idle]}
  bungle: {effect: -0.22, respect: -0.5, news: 0.3, counts_as: letdown,
    words: "bungled [{with}|a job] for {target}", routine: a bungler, keywords: [botch, fail quest]}
  obstruct: {effect: -0.2, provokes: goal, news: 0.1, counts_as: hindrance,
    words: "got in {target's} way", keywords: [block, hinder]}
  thwart: {effect: -0.3, provokes: goal, respect: 0.1, news: 0.3, counts_as: hindrance,
    words: "thwarted {target's} plans", keywords: [foil]}
  undermine: {effect: -0.35, breaks: loyalty, trust: -0.4, news: 0.3, counts_as: hindrance,
    words: "undermined {target}", keywords: [subvert]}
  disobey: {effect: -0.22, breaks: loyalty, trust: -0.3, news: 0.3, counts_as: defiance,
    words: "disobeyed {target}", keywords: [insubordination]}
  defy: {effect: -0.25, respect: 0.15, news: 0.5, counts_as: defiance,
    words: "defied {target}", keywords: [resist]}
  protest: {effect: -0.15, news: 0.5, counts_as: defiance,
    words: "protested against {target}", keywords: [demonstrate, strike]}
  resign: {effect: -0.18, news: 0.4,
    words: "left {target's} service", keywords: [quit]}
  overwork: {effect: -0.3, news: 0.2, counts_as: exploitation,
    words: "overworked {target}", routine: a taskmaster, keywords: [drive]}
  underpay: {effect: -0.36, breaks: honesty, news: 0.3, counts_as: exploitation,
    words: "underpaid {target}", routine: a miser, keywords: [wages]}
  cut_pay: {effect: -0.32, news: 0.3, counts_as: exploitation,
    words: "cut {target's} pay", keywords: [dock]}
  exploit: {effect: -0.5, breaks: charity, trust: -0.5, news: 0.4, counts_as: exploitation,
    words: "exploited {target}", keywords: [take advantage]}
  demote: {effect: -0.35, provokes: goal, news: 0.5,
    words: "demoted {target}", keywords: [rank]}
  dismiss: {effect: -0.4, provokes: goal, news: 0.6,
    words: "dismissed {target}", keywords: [sack, fire, lay off]}
  expel: {effect: -0.4, provokes: goal, news: 0.7,
    words: "expelled {target}[ from {with}]", keywords: [throw out, kick out]}
  evict: {effect: -0.48, provokes: goal, news: 0.7,
    words: "evicted {target}", keywords: [turn out, landlord]}

  # --- Law. A harm that upholds the law is approved by those who hold it, and resented by its target.

  question: {effect: -0.05, upholds: law, news: 0.1, counts_as: inquiry,
    words: "questioned {target}[ about {with}]", keywords: [interview, investigate]}
  search: {effect: -0.14, upholds: law, news: 0.2, counts_as: inquiry,
    words: "searched {target}", keywords: [frisk, inspect]}
  caution: {effect: -0.08, upholds: law, news: 0.2, counts_as: inquiry,
    words: "let {target} off with a warning", keywords: [reprimand]}
  interrogate: {effect: -0.25, upholds: law, danger: 0.3, news: 0.3, counts_as: inquiry,
    words: "interrogated {target}", keywords: [grill]}
  tax: {effect: -0.18, upholds: law, news: 0.2, counts_as: levy,
    words: "taxed {target}[ {with}]", routine: a tax collector, keywords: [toll, tithe]}
  fine: {effect: -0.25, upholds: law, news: 0.4, counts_as: levy,
    words: "fined {target}[ {with}]", keywords: [penalty]}
  confiscate: {effect: -0.3, upholds: law, news: 0.4, counts_as: levy,
    words: "confiscated [{with} from {target}|{with}|{target's} goods]", keywords: [impound, seize]}
  report: {effect: -0.25, upholds: law, news: 0.5,
    words: "reported {target}[ to {with}]", keywords: [turn in]}
  sue: {effect: -0.3, upholds: law, news: 0.6,
    words: "sued {target}", keywords: [lawsuit]}
  testify_against: {effect: -0.3, upholds: law, news: 0.6,
    words: "testified against {target}", keywords: [witness, evidence]}
  detain: {effect: -0.2, upholds: law, danger: 0.2, news: 0.4, counts_as: custody,
    words: "detained {target}", keywords: [hold]}
  arrest: {effect: -0.35, upholds: law, danger: 0.3, news: 0.8, counts_as: custody,
    words: "arrested {target}[ for {with}]", keywords: [apprehend]}
  prosecute: {effect: -0.25, upholds: law, news: 0.6, counts_as: trial,
    words: "prosecuted {target}[ for {with}]", keywords: [charge, trial]}
  convict: {effect: -0.3, upholds: law, news: 0.8, counts_as: trial,
    words: "found {target} guilty[ of {with}]", keywords: [verdict]}
  sentence: {effect: -0.3, upholds: law, news: 0.7, counts_as: trial,
    words: "sentenced {target}[ to {with}]", keywords: [judge]}
  punish: {effect: -0.35, upholds: law, danger: 0.3, news: 0.5, counts_as: punishment,
    words: "punished {target}[ for {with}]", keywords: [penalise]}
  pillory: {effect: -0.5, upholds: law, news: 0.8, counts_as: punishment,
    words: "put {target} in the stocks", keywords: [shame]}
  imprison: {effect: -0.6, upholds: law, danger: 0.3, news: 0.8, counts_as: punishment,
    words: "imprisoned {target}", routine: a jailer, keywords: [jail, gaol, dungeon]}
  flog: {effect: -0.65, upholds: law, danger: 0.7, news: 0.8, counts_as: punishment,
    words: "flogged {target}", keywords: [lash, cane]}
  outlaw: {effect: -0.62, upholds: law, danger: 0.4, news: 0.9,
    words: "outlawed {target}", keywords: [bounty, wanted]}
  banish: {effect: -0.68, upholds: law, news: 0.9,
    words: "banished {target}[ from {with}]", keywords: [exile, deport]}
  execute: {effect: -1, upholds: law, provokes: danger, news: 1, kills: true,
    words: "executed {target}", routine: an executioner, keywords: [hang, behead, gallows]}
  lynch: {effect: -1, breaks: law, provokes: danger, news: 1, kills: true,
    words: "lynched {target}", keywords: [mob]}
  resist_arrest: {effect: -0.3, breaks: law, danger: 0.4, news: 0.6, counts_as: defiance,
    words: "resisted arrest[ by {target}]", keywords: [struggle]}
  escape: {effect: -0.1, provokes: goal, news: 0.7,
    words: "escaped[ from {target}]", keywords: [break out, evade]}
  permit: {effect: 0.15, news: 0.1, counts_as: pleasantry,
    words: "gave {target} permission[ for {with}]", keywords: [allow, licence]}
  testify_for: {effect: 0.4, upholds: law, news: 0.5, counts_as: support,
    words: "testified for {target}", keywords: [witness]}
  acquit: {effect: 0.45, upholds: law, news: 0.8, counts_as: mercy,
    undoes: [accuse, detain, arrest, prosecute, convict],
    words: "acquitted {target}", keywords: [innocent, verdict]}
  grant_pardon: {effect: 0.55, news: 0.8, counts_as: mercy,
    undoes: [fine, detain, punish, pillory, arrest, convict, sentence, imprison, outlaw, banish],
    words: "pardoned {target}", keywords: [amnesty, clemency, reprieve]}

  # --- Faith and magic

  pray_for: {effect: 0.16, upholds: faith, news: 0.05, counts_as: pleasantry,
    words: "prayed for {target}", keywords: [prayer, intercede]}
  pray_with: {effect: 0.14, upholds: faith, news: 0.05, counts_as: pleasantry,
    words: "prayed with {target}", routine: a fellow worshipper, keywords: [service]}
  worship: {effect: 0.12, upholds: faith, news: 0.1, counts_as: pleasantry,
    words: "worshipped {target}", routine: a worshipper, keywords: [pray, revere]}
  preach: {effect: 0.02, upholds: faith, news: 0.1, counts_as: pleasantry,
    words: "preached[ to {target}]", routine: a preacher, keywords: [sermon]}
  bless: {effect: 0.18, upholds: faith, news: 0.1, counts_as: pleasantry, spoken: true,
    words: "blessed {target}", keywords: [blessing]}
  absolve: {effect: 0.28, upholds: faith, news: 0.1, counts_as: pleasantry,
    words: "absolved {target}", routine: a confessor, keywords: [confession, sin]}
  make_offering: {effect: 0.25, upholds: faith, news: 0.2, counts_as: gift,
    words: "[offered {with}|made an offering] to {target}", keywords: [tithe, shrine]}
  baptise: {effect: 0.2, upholds: faith, news: 0.4, counts_as: rite,
    words: "baptised {target}", keywords: [initiate, christen]}
  convert: {effect: 0.1, upholds: faith, news: 0.5, counts_as: pleasantry,
    words: "converted {target}[ to {with}]", routine: a missionary, keywords: [proselytise]}
  consecrate: {effect: 0.35, upholds: faith, news: 0.4, counts_as: rite,
    undoes: [desecrate],
    words: "consecrated [{with} for {target}|{with}|{target's} shrine]", keywords: [purify, hallow]}
  exorcise: {effect: 0.3, upholds: faith, news: 0.7, counts_as: rite,
    words: "drove an evil spirit out of {target}", routine: an exorcist,
    keywords: [demon, possession]}
  lift_curse: {effect: 0.55, news: 0.6, counts_as: healing,
    undoes: [haunt, bewitch, curse],
    words: "lifted a curse from {target}", keywords: [dispel]}
  blaspheme: {effect: -0.3, breaks: faith, news: 0.6, spoken: true,
    words: "blasphemed[ against {target}]", routine: a blasphemer, keywords: [heresy, sacrilege]}
  renounce: {effect: -0.4, breaks: faith, news: 0.7,
    words: "renounced {target}", keywords: [apostasy]}
  desecrate: {effect: -0.62, breaks: faith, news: 0.9,
    words: "desecrated [{with}|{target's} shrine]", keywords: [defile, profane]}
  rob_grave: {effect: -0.6, breaks: faith, appeal: -0.5, news: 0.9,
    words: "robbed {target's} grave", routine: a grave robber, keywords: [tomb]}
  excommunicate: {effect: -0.58, upholds: faith, news: 0.9,
    words: "excommunicated {target}", keywords: [anathema]}
  haunt: {effect: -0.35, provokes: danger, news: 0.7,
    words: "haunted {target}", keywords: [ghost]}
  bewitch: {effect: -0.38, breaks: freedom, danger: 0.5, trust: -0.5, news: 0.6,
    words: "bewitched {target}", keywords: [spell, mind control]}
  curse: {effect: -0.45, danger: 0.7, news: 0.6,
    words: "put a curse on {target}", keywords: [hex]}
  sacrifice: {effect: -1, breaks: life, provokes: danger, news: 1, kills: true,
    words: "sacrificed {target}[ to {with}]", keywords: [ritual, victim]}

  # --- War

  surrender: {effect: 0.12, respect: -0.3, news: 0.7, counts_as: peace,
    words: "surrendered[ to {target}]", keywords: [yield, give up]}
  parley: {effect: 0.08, news: 0.4, counts_as: pleasantry,
    words: "parleyed with {target}", keywords: [negotiate, envoy]}
  pay_tribute: {effect: 0.25, respect: -0.2, news: 0.5, counts_as: gift,
    words: "paid {target} [{with} in ]tribute", routine: a vassal, keywords: [vassal]}
  call_truce: {effect: 0.25, news: 0.7, counts_as: peace,
    words: "called a truce with {target}", keywords: [ceasefire]}
  make_peace: {effect: 0.45, news: 0.9, counts_as: peace,
    undoes: [declare_war, blockade, besiege],
    words: "made peace with {target}", keywords: [treaty]}
  ally: {effect: 0.42, trust: 0.4, news: 0.8, counts_as: support,
    words: "made an alliance with {target}", routine: an ally, keywords: [pact]}
  supply: {effect: 0.3, news: 0.2, counts_as: help,
    words: "supplied {target}[ with {with}]", routine: "{target's} supplier", keywords: [arm, provision]}
  fight_beside: {effect: 0.45, upholds: loyalty, trust: 0.5, respect: 0.4, news: 0.5,
    counts_as: protection,
    words: "fought beside {target}", routine: a comrade in arms, keywords: [comrade, battle]}
  reinforce: {effect: 0.5, upholds: loyalty, trust: 0.5, news: 0.6, counts_as: protection,
    words: "came to {target's} aid", keywords: [relieve, reinforcements]}
  avenge: {effect: 0.35, upholds: honour, respect: 0.4, news: 0.8, counts_as: support,
    words: "avenged {target}", keywords: [revenge, vengeance]}
  liberate: {effect: 0.75, upholds: freedom, respect: 0.6, news: 0.9, counts_as: rescue,
    undoes: [oppress, enslave, besiege, invade, conquer],
    words: "liberated {target}", routine: a liberator, keywords: [deliver]}
  duel: {effect: -0.2, upholds: honour, danger: 0.5, respect: 0.3, news: 0.8, counts_as: contest,
    words: "fought a duel with {target}", routine: a duellist, keywords: [single combat]}
  disarm: {effect: -0.15, danger: 0.3, respect: 0.3, news: 0.4, counts_as: contest,
    words: "disarmed {target}", keywords: [weapon]}
  defeat: {effect: -0.2, danger: 0.4, respect: 0.6, news: 0.7, counts_as: contest,
    words: "defeated {target}[ at {with}]", keywords: [win, vanquish]}
  flee: {effect: -0.05, respect: -0.4, news: 0.4,
    words: "fled[ from {target}]", routine: a coward, keywords: [retreat, run away]}
  conscript: {effect: -0.42, upholds: law, news: 0.5,
    words: "conscripted {target}", keywords: [draft, press gang]}
  blockade: {effect: -0.5, provokes: goal, news: 0.8, counts_as: warfare,
    words: "blockaded {target}", keywords: [embargo]}
  declare_war: {effect: -0.55, provokes: danger, news: 1,
    words: "declared war on {target}", keywords: [hostilities]}
  ambush: {effect: -0.62, breaks: honour, provokes: danger, news: 0.8, counts_as: warfare,
    words: "ambushed {target}", keywords: [surprise attack]}
  raid: {effect: -0.65, provokes: danger, news: 0.9, counts_as: warfare,
    words: "raided {target}", routine: a raider, keywords: [foray]}
  besiege: {effect: -0.68, provokes: danger, news: 0.9, counts_as: warfare,
    words: "besieged {target}", keywords: [siege]}
  bombard: {effect: -0.72, provokes: danger, news: 0.9, counts_as: warfare,
    words: "bombarded {target}[ with {with}]", keywords: [shell, bomb]}
  invade: {effect: -0.75, provokes: danger, news: 1, counts_as: warfare,
    words: "invaded {target's} land", routine: an invader, keywords: [invasion]}
  conquer: {effect: -0.75, danger: 0.8, respect: 0.4, news: 1, counts_as: warfare,
    words: "conquered {target}", routine: a conqueror, keywords: [occupy, annex]}
  pillage: {effect: -0.78, breaks: property, provokes: danger, news: 0.9, counts_as: warfare,
    words: "pillaged {target's} lands", keywords: [plunder, sack]}
  raze: {effect: -0.9, breaks: life, provokes: danger, news: 1,
    words: "razed [{with}|{target's} town] to the ground", keywords: [level, destroy]}
  break_truce: {effect: -0.62, breaks: honour, trust: -0.9, news: 0.9,
    words: "broke the truce with {target}", keywords: [treaty, perfidy]}
  desert: {effect: -0.55, breaks: loyalty, trust: -0.8, respect: -0.6, news: 0.7,
    words: "deserted {target}", routine: a deserter, keywords: [cowardice]}
  defect: {effect: -0.65, breaks: loyalty, trust: -0.9, news: 0.9,
    words: "[left {target} for {with}|turned against {target}]", routine: a turncoat,
    keywords: [turncoat]}
  rebel: {effect: -0.45, breaks: law, danger: 0.4, news: 0.9, counts_as: defiance,
    words: "rebelled against {target}", routine: a rebel, keywords: [revolt, uprising]}
  mutiny: {effect: -0.65, breaks: loyalty, danger: 0.6, trust: -0.9, news: 0.9,
    words: "mutinied against {target}", routine: a mutineer, keywords: [crew]}
  usurp: {effect: -0.78, breaks: law, danger: 0.4, trust: -0.9, news: 1,
    words: "overthrew {target}", routine: a usurper, keywords: [coup, depose]}
