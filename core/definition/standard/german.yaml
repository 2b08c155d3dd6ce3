# German, which a world takes with `include: german`. All of it is model-translated, and no native
# speaker has checked it. docs/reference/design/words.md has the syntax.
#
# Forms:    none is the accusative, `subject` the nominative and `dat` the dative. `self` is the
#           pronoun of a reflexive verb, `weak` a noun after "der", and `last` a clause with its
#           verb at the end.
# Features: `m`, `f`, `n` and `pl` mark a noun, which then gets its article; `pl` also takes a plural
#           verb. `auf`, `an` and `um` are a noun's preposition. `sein` marks a verb whose perfect
#           takes "sein", and `mein` a pronoun whose possessive is a stem that needs an ending.
#           `clause` tells a deed from a placeholder without a value.

phrases:
  forms: dat self last weak m f n pl auf an um sein mein clause
  separator: " "
  quoted: "\"{text}\""
  list.more: "{first}, {next}"
  list.last: "{=pl}{first} und {next}"

  # --- People, things and places

  pronoun.i: "{=mein}{form?subject=ich|possessive=mein|{form?dat=mir|mich}{form?reflexive= selbst}}"
  pronoun.we: "{=mein+pl}{form?subject=wir|possessive=unser|reflexive=uns selbst|uns}"
  pronoun.he: "{=mein}{form?subject=er|possessive=sein|self=sich|reflexive=sich selbst|dat=ihm|ihn}"
  pronoun.she: "{=mein}{form?subject=sie|possessive=ihr|self=sich|reflexive=sich selbst|dat=ihr|sie}"
  pronoun.it: "{=mein}{form?subject=es|possessive=sein|self=sich|reflexive=sich selbst|dat=ihm|es}"
  pronoun.many: "{=mein+pl}{form?subject=sie|possessive=ihr|self=sich|reflexive=sich selbst|dat=ihnen|sie}"
  # German has no such pronoun for one person, so the name is said again.
  pronoun.they: "{named?m={=m}}{form?self=sich|subject,possessive={named}|reflexive=sich selbst|{named}}"
  someone: "jemand{form?subject=|possessive=es|dat=em|en}"
  something: etwas
  person.named: "{name?m,f,n={=m}|pl,many={=pl}}\
    {name?m={form?subject=der|dat=dem|den} |f={form?dat=der|die} |n={form?dat=dem|das} |pl={form?dat=den|die} }\
    {name}{form?possessive={name?*s,*ß,*x,*z=’|s}}"
  # An owner with an article would need a genitive, so the tie is then left out.
  person.tied: "{owner?m={named}|{owner's}\
    {owner?mein={tie?f={form?dat=er|e}|{form?dat=em|subject=|{tie?n=|en}}}} {tie}{name?m,f,n=| {name}}}"
  person.late: "{owner?m={named}|{owner's}\
    {owner?mein={tie?f={form?dat=er|e}|{form?dat=em|subject=|{tie?n=|en}}}} \
    verstorben{form?dat={owner?mein=en|{tie?f=er|em}}|{tie?f=e|n=es|{form?subject=er|en}}} \
    {tie}{name?m,f,n=| {name}}}"

  kin.parent: "{name?he=Vater|she={=f}Mutter|Elternteil}"
  kin.child: "{name?he=Sohn|she={=f}Tochter|{=n}Kind}"
  kin.sibling: "{name?he=Bruder|she={=f}Schwester|{=n}Geschwister}"
  kin.kin: "{name?she={=f}Verwandte{form?dat=n}|Verwandte{form?weak=|subject=r|n}}"
  kin.spouse: "{name?he=Mann|she={=f}Frau|Ehepartner}"
  kin.lover: "{name?she={=f}Geliebte{form?dat=n}|Geliebte{form?weak=|subject=r|n}}"
  kin.friend: "{name?she={=f}Freundin|Freund}"
  kin.rival: "{name?she={=f}Rivalin|Rivale{form?subject=|n}}"
  kin.master: "{name?she={=f}Herrin|Herr{form?subject=|n}}"
  kin.servant: "{name?she={=f}Dienerin|Diener}"

  # The groups of the standard people.
  label.the town: "{=f}Stadt"
  label.the watch: "{=f}Wache"
  label.the soldiers: "{=pl}Soldaten"
  label.the children: "{=pl}Kinder{form?dat=n}"
  label.the outlaws: "{=pl}Gesetzlosen"
  label.the wild beasts: "{=pl}wilden Tiere{form?dat=n}"

  determiners: ""
  thing: "{name?m={form?subject=der|dat=dem|den} |f={form?dat=der|die} |n={form?dat=dem|das} |pl={form?dat=den|die} }\
    {name}"
  place: "{name?auf={name?f=auf der|pl=auf den|m,n=auf dem|auf}|an={name?f=an der|pl=an den|m,n=am|an}|\
    f=in der|pl=in den|m,n=im|in} {name:dat}"

  # --- Numbers and times

  number: "{n?1=eins|2=zwei|3=drei|4=vier|5=fünf|6=sechs|7=sieben|8=acht|9=neun|10=zehn|11=elf|12=zwölf|{n}}"
  decimal: "{whole},{fraction}"
  percent: "{n} %"
  times: "{n?1=einmal|2,3,4,5,6,7,8,9,10,11,12={n}mal|{n}-mal}"

  span.seconds: "{n?1=eine{form?dat=r} Sekunde|{n} Sekunden}"
  span.minutes: "{n?1=eine{form?dat=r} Minute|{n} Minuten}"
  span.hours: "{n?1=eine{form?dat=r} Stunde|{n} Stunden}"
  span.days: "{n?1=ein{form?subject=|dat=em|en} Tag|{n} Tage{form?dat=n}}"
  span.weeks: "{n?1=eine{form?dat=r} Woche|{n} Wochen}"
  span.months: "{n?1=ein{form?subject=|dat=em|en} Monat|{n} Monate{form?dat=n}}"
  span.years: "{n?1=ein{form?dat=em} Jahr|{n} Jahre{form?dat=n}}"

  when.now: gerade eben
  when.minutes: "vor {span:dat}"
  when.while: "vor {span:dat}"
  when.hours: "vor {span:dat}"
  when.days: "{n?1=gestern|2=vorgestern|vor {span:dat}}"
  when.weeks: "vor {span:dat}"
  when.months: "vor {span:dat}"
  when.years: "vor {span:dat}"
  after.soon: kurz darauf
  after.hours: später
  after.day: am nächsten Tag
  after.long: "{span:object} später"

  # --- A deed, in the perfect. Its details end in a space, and go first unless its words place them.

  clause: "{=clause}{form?last={actor:subject} {details:object}{words:object} \
    {words?sein={actor?pl=sind|me=bin|ist}|{actor?pl=haben|me=habe|hat}}|\
    [{lead} {words?sein={actor?pl=sind|me=bin|ist}|{actor?pl=haben|me=habe|hat}} {actor:subject}|\
    {actor:subject} {words?sein={actor?pl=sind|me=bin|ist}|{actor?pl=haben|me=habe|hat}}] \
    {details:object}{words:object}}"
  details: "[{times}, zuletzt {when}, |{times} |{when} ][{at} ][versehentlich {accident}][mit {with:dat} ]"

  unworded.harm: "[{target:dat} ]{details}Unrecht getan ({act})"
  unworded.help: "[{target:dat} ]{details}etwas Gutes getan ({act})"
  unworded.other: "[mit {target:dat} zu tun gehabt|etwas getan] ({act})"
  unworded.goal: "[für {target} ]das Ziel {goal} beeinflusst"

  happening.death: "{=sein}gestorben"
  happening.return: "{=sein}ins Leben zurückgekehrt"
  happening.killing: "{target} {details}getötet"
  happening.revival: "{target} {details}ins Leben zurückgeholt"
  happening.deception: "{target} getäuscht"
  happening.false_tale: "eine falsche Geschichte [über {target} ]verbreitet"
  happening.parting: "mit {target:dat} gebrochen"

  # --- Emotions, as nouns that need no article

  emotion.joy: Freude
  emotion.distress: "{=um}Kummer"
  emotion.happy_for: Mitfreude
  emotion.gloating: Schadenfreude
  emotion.resentment: Missgunst
  emotion.pity: Mitleid
  emotion.hope: Hoffnung
  emotion.fear: Angst
  emotion.satisfaction: Zufriedenheit
  emotion.relief: Erleichterung
  emotion.fears_confirmed: Bestürzung
  emotion.disappointment: Enttäuschung
  emotion.pride: Stolz
  emotion.admiration: Bewunderung
  emotion.shame: Scham
  emotion.reproach: Missbilligung
  emotion.liking: Zuneigung
  emotion.disliking: Abneigung
  emotion.gratitude: Dankbarkeit
  emotion.anger: Wut
  emotion.gratification: Genugtuung
  emotion.remorse: Reue
  emotion.love: Liebe
  emotion.hate: Hass
  emotion.sensation: Körperempfinden
  emotion.surprise: Überraschung
  emotion.regret: Bedauern
  emotion.jealousy: Eifersucht

  # --- Memories and explanations

  told: "{teller:subject} hat {listener:dat} erzählt, dass {deed:last}."

  recall.own: "{who:subject} {who?dead=erinnerte|erinnert} sich, dass {deed:last}."
  recall.known: "{who:subject} {who?dead=wusste|weiß}, dass {deed:last}."
  recall.seen: "{who:subject} war dabei, als {deed:last}."
  recall.heard: "{who:subject} hat von {teller:dat}[ ({chain})] gehört, dass {deed:last}."
  recall.made_up: "{who:subject} hat erfunden, dass {deed:last}."
  recall.chain: "[{chain} und davor ]über {teller}"
  recall.older: "{who:subject} {who?dead=erinnerte|erinnert} sich nur noch dunkel, dass {deed:last}."
  recall.backstory: "{who:subject} {who?dead=erinnerte|erinnert} sich an {name}."
  recall.ruling: "Das Spiel hat die Meinung, die {who:subject} von {of:dat} hat, {when} auf {opinion} gesetzt."
  recall.felt: "{who:subject} hat {emotion} empfunden."
  recall.pardoned: Das ist vergeben.
  recall.provoked: "{who:subject} {who?dead=entschuldigte|entschuldigt} das[ zu {share}], weil {target:subject} angefangen {target?pl=haben|hat}."
  recall.deserved: "{who:subject} {who?dead=entschuldigte|entschuldigt} das[ zu {share}], weil {target:subject} es verdient {target?pl=haben|hat}."
  recall.amends: Wiedergutmachung mildert nur ein Unrecht und bringt selbst nichts ein.
  recall.repeat: "Als Wiederholung hat es {share} weniger gezählt."
  recall.repeats: "Als Wiederholung hat das letzte Mal {share} weniger gezählt."
  recall.mended: "{of:subject} {of?pl=haben|hat} es zum Teil wiedergutgemacht."
  recall.beyond_mending: Bei so schwerem Unrecht hilft Wiedergutmachung wenig.

  why.feels: "{who:subject} empfindet {emotion} ({intensity}){emotion?um=[ {aim:um}]|[ {aim}]}[{cause}]."
  why.felt: "{who:subject} empfand {emotion}{emotion?um=[ {aim:um}]|[ {aim}]}[{cause}]."
  why.aim.toward: "{of?mein={of:dat} gegenüber|gegenüber {of:dat}}"
  why.aim.for: "{form?um=um|für} {of:object}"
  why.aim.about: "in Bezug auf {of}"
  why.cause.deed: ", weil {deed:last}"
  why.cause.act: " wegen etwas, das {by:subject} getan {by?pl=haben|hat}"
  why.cause.goal: " wegen des Ziels {goal}[, und das liegt an {by:dat}]"
  why.cause.named: " wegen {cause:dat}[, und das liegt an {by:dat}]"
  why.cause.person: ", und das liegt an {by:dat}"
  why.goal.own: "Dieses Ziel hängt von {fact} ab."
  why.goal.other: "Das betrifft das Ziel {goal}, das von {fact} abhängt."
  why.began: "Das hat {when} begonnen[ und vergeht in {left:dat}]."
  why.concern.stays: "Das wirkt nach und klingt erst in etwa {left:dat} ab."
  why.concern.lowers: "Das drückt auf die Stimmung und klingt erst in etwa {left:dat} ab."
  why.concern.shifts: "Das färbt die Stimmung und klingt erst in etwa {left:dat} ab."

  why.tie: "{of:subject} {of?pl={who?dead=waren|sind}|dead=war|{who?dead=war|ist}} \
    {who?mein={who's}{tie?f=e} {tie:subject}|{tie?f=die|n=das|der} {tie:subject+weak} von {who:dat}}."
  why.start.well: "{who:subject} {who?dead=hatte|hat}[, wie bei {own_group:dat} üblich,] schon immer viel von \
    [{group:dat} gehalten, und {of:subject} {of?pl=gehören|gehört} dazu|{of:dat} gehalten]."
  why.start.ill: "{who:subject} {who?dead=hatte|hat}[, wie bei {own_group:dat} üblich,] noch nie viel von \
    [{group:dat} gehalten, und {of:subject} {of?pl=gehören|gehört} dazu|{of:dat} gehalten]."
  why.colour.credit: "{who:subject} {who?dead=rechnete|rechnet} {of:dat} zum Teil an, was \
    [{doer:subject} getan hat, denn {doer:subject} gehört zu {group:dat}|für {group} getan wurde]."
  why.colour.blame: "{who:subject} {who?dead=gab|gibt} {of:dat} eine Mitschuld an dem, was \
    [{doer:subject} getan hat, denn {doer:subject} gehört zu {group:dat}|für {group} getan wurde]."
  why.ceiling: "{deed}. Das setzt eine Grenze: Kein Wohlwollen hebt die Meinung über {ceiling}, bis es \
    vergeben, von {of:dat} wiedergutgemacht oder verblasst ist."
  why.truce: "Das Spiel hält diese Meinung noch etwa {left} fest; erst danach zählen Taten."

  why.known: "{who:subject} {who?dead=kannte|kennt} {of} von früher."
  why.partner: "{who:subject} {who?dead=war|{of?dead=war|ist}} mit {of:dat} zusammen."
  why.prior.well: "{who:subject} {who?dead=hielt|hält} von vornherein viel von {of:dat}."
  why.prior.ill: "{who:subject} {who?dead=hielt|hält} von vornherein wenig von {of:dat}."
  why.attached.opinion: "{who:subject} {who?dead=hielt|hält} große Stücke auf {of}."
  why.attached.kindness: "{who:subject} hat von {of:dat} an vielen Tagen Gutes erfahren."
  why.attached.former: "{who:subject} war {of:dat} einmal verbunden."
  why.estranged: "{deed}. Dadurch hat {who:subject} sich von {of:dat} entfremdet."

  why.temper: "{who:subject} ist {temper} {of}: Die Provokationen zählen {count}, und Wut beginnt bei \
    {threshold}[ oder schon bei der nächsten, solange sie noch abklingt{cooling}]."
  why.temper.annoyed: verstimmt über
  why.temper.irritated: verärgert über
  why.temper.frustrated: frustriert über
  why.temper.angry: wütend auf
  why.temper.passive_aggressive: insgeheim wütend auf
  why.level: "Das ist Stufe {level} ({rung}) und ergibt sich aus Ärger von {annoyance}, aufgestauter Wut von \
    {held} und akuter Wut von {present}[; die Mindeststufe der Tat hebt es so weit an{raised}]."
  why.rung: "{level?1=Sarkasmus|2=die kalte Schulter|3=Vorwürfe|4=Anschreien|5=Drohungen|6=Einschüchterung|\
    7=Gewalt|8=Raserei|nichts}"
  why.defence: "{who:subject} ist gerade von {of:dat} angegriffen worden, also ist das Notwehr."
  why.shown.kept_in: "{who:subject} zeigt nur Stufe {level} und schluckt den Rest hinunter."
  why.shown.controlled: "{who:subject} beherrscht sich und zeigt nur Stufe {level}."
  why.chronic: "{who:subject} war so oft wütend, dass die Selbstbeherrschung versagt."
  why.held.recent: "{who:subject} {who?dead=hegte|hegt} Wut ({held}) gegen {of}, die von den jüngsten Provokationen kommt."
  why.held.grudge: "{who:subject} {who?dead=hegte|hegt} Wut ({held}) gegen {of}, vor allem aus altem Groll."
  why.held.memory: "{who:subject} {who?dead=hegte|hegt} Wut ({held}) gegen {of}, weil {deed:last}. Die Wut halbiert sich \
    in {half_life:dat}."
  why.grudge: "{who:subject} {who?dead=empfand|empfindet} inzwischen {grudge} {of:dat} gegenüber, nach \
    {bouts?0=keinem Anfall|1=einem Anfall|{bouts} Anfällen} von Wut und {envy_bouts?0=keinem|1=einem|{envy_bouts}} von Missgunst\
    [; je schwerer ein Unrecht, desto öfter zählt es{grave}]."
  why.grudge.envy: Neid
  why.grudge.hate: Hass
  why.grudge.contempt: Verachtung
  why.grudge.disgust: Abscheu

  why.grieving: "{who:subject} trauert. Der Grund ist {source}."
  why.depressed: "{who:subject} ist schwermütig. Der Grund ist {source}."
  why.sorrow.death: "der Tod von {of:dat}"
  why.sorrow.anger: "Wut auf sich selbst[ wegen {cause:dat}]"
  why.sorrow.loss: "[das verlorene Ziel {goal}|ein Verlust]"

  # --- What `affect history` tells

  history.others: "{=pl}{n} weitere{form?dat=n}"
  history.cause: "[ ({cause})][, und das lag an {by:dat}]"
  history.measure: "{name} ({number})"
  history.fact: "{name} auf {value}"
  history.truth: "{value?1=wahr|falsch}"
  history.tag.name: "{tag?1=eine gute Nachricht|2=eine schlechte Nachricht|3=das Glück eines Freundes|\
    4=das Unglück eines Freundes|5=das Glück eines Feindes|6=das Unglück eines Feindes|7=eine große Hoffnung|\
    8=eine leise Hoffnung|9=eine nahe Gefahr|10=eine ferne Gefahr|11=eine eigene gute Tat|12=eine eigene Untat|\
    13=eine gute Tat|14=eine Untat|15=etwas Schönes|16=etwas Widerliches|17=eine Bestätigung|eine Widerlegung}"
  history.appraisal: "{n?0=Erwünschtheit|1=Verdienst|2=Anziehung|3=Wahrscheinlichkeit|Zuneigung}"

  history.act: "{deed}.[ {seen:subject} {seen?pl=waren|war} dabei.]"
  history.act.seen: "{who:subject} war dabei, als {deed:last}."
  history.act.alleged: "Es ging das falsche Gerücht um, dass {deed:last}.[ Es begann bei {seen:dat}.]"
  history.act.hidden: Niemand hat gesehen, wer es getan hat.
  history.act.agent: "Ausgeführt {other?pl=haben|hat} es {other:subject}."
  history.reveal: "[{seen:subject} {seen?pl=haben|hat} erfahren|Es kam heraus], [dass {deed:last}|wer {id} getan hat]."
  history.retract: "Das Spiel hat [eine Tat zurückgenommen: {deed}|die Tat {id} zurückgenommen]."
  history.expose: "[{seen:subject} {seen?pl=haben|hat} erfahren|Es kam heraus], dass das Gerücht[, dass \
    {deed:last},| {id}] falsch ist."
  history.pardon: "[{seen:subject} {seen?pl=haben|hat} {about:dat} vergeben|Alle haben {about:dat} \
    vergeben][ ({name})]."
  history.unmask: "[{seen:subject} {seen?pl=haben|hat} erfahren|Es kam heraus], dass {about:subject} in \
    Wahrheit {other:subject} ist."
  history.tag: "{to:subject} {to?pl=haben|hat} {details} erlebt{cause}."
  history.appraise: "{to:subject} {to?pl=haben|hat} etwas[ nach {details}] bewertet{cause}."
  history.feel: "Das Spiel hat bei {to:dat} [{details}|nichts] gesetzt{cause}."
  history.sense: "{to:subject} {to?pl=haben|hat} etwas am Leib gespürt{cause}."
  history.mood: "Das Spiel hat die Stimmung von {to:dat} gesetzt."
  history.reset: "Das Spiel hat die Gefühle und die Stimmung von {to:dat} zurückgesetzt."
  history.confirm: "Was [{to:subject} erhofft oder befürchtet {to?pl=haben|hat}|erhofft oder befürchtet \
    wurde], ist eingetreten ({name})."
  history.disconfirm: "Was [{to:subject} erhofft oder befürchtet {to?pl=haben|hat}|erhofft oder \
    befürchtet wurde], ist ausgeblieben ({name})."
  history.set: "Das Spiel hat {details} gesetzt{cause}.[ {seen:subject} {seen?pl=haben|hat} davon erfahren.]"
  history.may_set: "Das Spiel hat angekündigt, dass es {details} setzen könnte{cause}.[ {seen:subject} \
    {seen?pl=haben|hat} davon erfahren.]"
  history.goal: "{to:subject} {to?pl=haben|hat} das Ziel {name} gefasst."
  history.drop_goal: "{to:subject} {to?pl=haben|hat} das Ziel {name} aufgegeben."
  history.meet: "{to:subject} {to?pl=haben|hat} {by} bemerkt."
  history.recall: "{to:subject} {to?pl=haben|hat} über [{other}|Vergangenes] nachgesonnen."
  history.think: "{to:subject} {to?pl=haben|hat} nachgedacht."
  history.opinion: "Das Spiel hat die Meinung von {to:dat} über {about} [für {span} ]auf {details} gesetzt."
  history.tie: "{to:subject} ist nun {name:subject} von {by:dat}."
  history.untie: "{by:subject} hat die Bindung zu {to:dat} gelöst ({name:subject})."
  history.join: "{about:subject} ist {other:dat} beigetreten."
  history.leave: "{about:subject} hat {other} verlassen."
  history.label: "{name} heißt nun [{other}|wieder wie zuvor]."
  history.rename: "Der Name {name} wurde zu {other} geändert."
  history.erase: Jemand wurde gelöscht.
  history.away: "{about:subject} ist fortgegangen."
  history.back: "{about:subject} ist zurückgekehrt."
  history.spawn: "{about:subject} ist in die Welt gekommen."
  history.remove: "{about:subject} wurde aus der Welt genommen."
  history.expiry: "Die Zeit von {about:dat} in der Welt ist abgelaufen."
  history.departure: "{about:subject} {about?pl=sind|ist} [in die Welt {name} gereist|heimgereist]."
  history.arrival: "{about:subject} ist[ aus der Welt {name}] angekommen."
  history.copy: "Die Welt {name} hat eine Kopie von {about:dat} bekommen."
  history.copied: "{about:subject} ist als Kopie aus der Welt {name} angekommen."
  history.report: "{about:subject} hat erfahren, was einer Kopie in der Welt {name} widerfahren ist."
  history.aftermath: "Der Zorn von {about:dat} ist verflogen."
  history.sorrow: "Der Kummer von {about:dat} hat nachgelassen."
  history.apply: Die Definition der Welt wurde geändert.
  history.creation: Die Welt wurde erschaffen.

  # --- Everyday speech. A stance comes plain, blunt and gentle.

  stance.indifferent: "Zu {name:dat} habe ich keine besondere Meinung."
  stance.indifferent.blunt: "{name:subject} {name?pl=sind|ist} mir gleichgültig."
  stance.indifferent.gentle: "Ich habe nichts gegen {name}."
  stance.mixed: "Ich weiß nicht, was ich von {name:dat} halten soll."
  stance.mixed.blunt: "Aus {name:dat} werde ich nicht schlau."
  stance.mixed.gentle: "Ich möchte gut von {name:dat} denken, aber leicht ist es nicht."
  stance.warm: "Ich mag {name} ganz gern."
  stance.warm.blunt: "{name:subject} {name?pl=sind|ist} in Ordnung."
  stance.warm.gentle: "Ich bin {name:dat} wohlgesinnt."
  stance.fond: "Ich mag {name}."
  stance.fond.blunt: "Ich habe viel für {name} übrig."
  stance.fond.gentle: "Ich habe {name} gern."
  stance.admiring: "Ich halte große Stücke auf {name}."
  stance.admiring.blunt: "Auf {name} lasse ich nichts kommen."
  stance.admiring.gentle: "{name:subject} {name?pl=liegen|liegt} mir sehr am Herzen."
  stance.loving: "Ich liebe {name}."
  stance.loving.blunt: "Für {name} würde ich alles tun."
  stance.loving.gentle: "Ich liebe {name} von ganzem Herzen."
  stance.devoted: "Ich würde für {name} sterben."
  stance.devoted.blunt: "Wer {name:dat} etwas antut, bekommt es mit mir zu tun."
  stance.devoted.gentle: "{name:subject} {name?pl=bedeuten|bedeutet} mir alles."
  stance.cool: "Ich mag {name} nicht besonders."
  stance.cool.blunt: "Für {name} habe ich nichts übrig."
  stance.cool.gentle: "Mit {name:dat} werde ich nicht recht warm."
  stance.hostile: "Ich kann {name} nicht ausstehen."
  stance.hostile.blunt: "{name:subject} {name?pl=sollen|soll} mir nicht unter die Augen kommen."
  stance.hostile.gentle: "Mit {name:dat} möchte ich lieber nichts zu tun haben."
  stance.loathing: "Ich hasse {name}."
  stance.loathing.blunt: "{name:subject} {name?pl=können|kann} von mir aus verrotten."
  stance.loathing.gentle: "Ich ertrage es nicht, {name} zu sehen."
  stance.unforgiving: "Ich werde {name:dat} nie verzeihen."
  stance.unforgiving.blunt: "{name:subject} {name?pl=sollen|soll} dafür büßen."
  stance.unforgiving.gentle: "Ich kann {name:dat} nicht verzeihen."
  stance.afraid: "Ich habe Angst vor {name:dat}."
  stance.afraid.blunt: "{name:subject} {name?pl=sind|ist} gefährlich."
  stance.afraid.gentle: "Bei {name:dat} fühle ich mich nicht sicher."
  stance.vexed: "Ich bin gerade wütend auf {name}."
  stance.vexed.blunt: "Von {name:dat} will ich heute nichts hören."
  stance.vexed.gentle: "Von {name:dat} hätte ich mehr erwartet."
  stance.loyal: "Ich halte zu {name:dat}, auch jetzt noch."
  stance.loyal.blunt: "Ich lasse {name} nicht fallen, komme, was wolle."
  stance.loyal.gentle: "Trotz allem habe ich {name} noch gern."
  stance.torn: "Zwischen {name:dat} und mir ist es nicht einfach."
  stance.torn.blunt: "Ich komme mit {name:dat} nicht aus."
  stance.torn.gentle: "Ich wünschte, es stünde besser zwischen {name:dat} und mir."
  stance.pining: "Ich vermisse {name} noch immer."
  stance.pining.blunt: "Ich vermisse {name}, so dumm das ist."
  stance.pining.gentle: "{name:subject} {name?pl=fehlen|fehlt} mir mehr, als ich sagen kann."
  stance.heard_of: "Von {name:dat} habe ich nur gehört."
  stance.heard_of.blunt: "Ich kenne {name} nur vom Hörensagen."
  stance.heard_of.gentle: "Ich weiß nur, was man über {name} sagt."
  stance.heard_good: "Was ich über {name} höre, gefällt mir."
  stance.heard_good.blunt: "Die Leute reden gut über {name}, was immer das heißen mag."
  stance.heard_good.gentle: "Ich habe Gutes über {name} gehört."
  stance.heard_ill: "Was ich über {name} höre, gefällt mir nicht."
  stance.heard_ill.blunt: "Nach allem, was man hört, {name?pl=machen|macht} {name:subject} nur Ärger."
  stance.heard_ill.gentle: "Ich habe Beunruhigendes über {name} gehört."
  stance.mourning: "Ich vermisse {name} schrecklich."
  stance.mourning.blunt: "{name:subject} {name?pl=sind|ist} tot und {name?pl=kommen|kommt} nie wieder."
  stance.mourning.gentle: "Ich gäbe alles dafür, {name} wiederzuhaben."
  stance.sorry: "Es ist schade um {name}."
  stance.sorry.blunt: "{name:subject} {name?pl=sind|ist} tot, so ist das eben."
  stance.sorry.gentle: "{name?pl=Mögen|Möge} {name:subject} in Frieden ruhen."
  stance.unmourning: "Ich werde nicht um {name} trauern."
  stance.unmourning.blunt: "Es tut mir nicht leid, dass {name:subject} tot {name?pl=sind|ist}."
  stance.unmourning.gentle: "Ich wünschte, ich könnte um {name} trauern."

  regard.group: "{name:subject} {name?pl=gehören|gehört} zu {group:dat}."
  regard.fellow: "Wir gehören beide zu {group:dat}."
  regard.trust: "Ich vertraue {name:dat}."
  regard.distrust: "Ich traue {name:dat} nicht."
  regard.respect: "Ich sehe zu {name:dat} auf."
  regard.attraction: "Ich fühle mich zu {name:dat} hingezogen."
  regard.wary: "Ich nehme mich vor {name:dat} in Acht."

  told.seen: "{deed}."
  told.heard: "[{teller:subject} hat mir erzählt|Ich habe gehört], dass {deed:last}."
  told.both: "{good}, aber {bad}."
  told.routine: "{actor:subject} [{actor?pl=waren|war}{late}|{actor?pl=sind|ist}] {routine}."
  told.then: dann
  told.later: später

  demeanour.calm: Mir geht es ganz gut.
  demeanour.calm.blunt: Ich kann nicht klagen.
  demeanour.calm.gentle: Bei mir ist alles in Ordnung.
  demeanour.content: Ich bin zufrieden.
  demeanour.cheerful: Ich bin guter Dinge.
  demeanour.elated: Ich könnte nicht glücklicher sein.
  demeanour.sad: Ich bin niedergeschlagen.
  demeanour.miserable: Mir ist elend zumute.
  demeanour.uneasy: Ich bin unruhig.
  demeanour.frightened: Ich fürchte mich.
  demeanour.irritable: Ich habe schlechte Laune.
  demeanour.furious: Ich koche vor Wut.

  concern.grief: "Ich trauere um {name}."
  concern.grief.too: "Auch um {name} trauere ich."
  concern.heartbreak: "Ich komme nicht darüber hinweg, dass ich {name} verloren habe."
  concern.distress: "Ich komme nicht über das hinweg, was [{name:dat} ]geschehen ist."
  concern.fear: "[Ich lebe in Angst vor {name:dat}|Ich mache mir ständig Sorgen]."
  concern.anger: "[Was {name:subject} getan {name?pl=haben|hat}, lässt mich nicht los|Meine Wut lässt mich nicht los]."
  concern.shame: Was ich getan habe, lastet auf mir.
  concern.jealousy: "Ich bin eifersüchtig[ auf {name}] und kann nichts dagegen tun."

  # A feeling is an adjective, or a noun if it is marked as one.
  feel.slightly: "Ich {feeling?f,n=habe|bin} ein wenig {feeling}."
  feel.plainly: "Ich {feeling?f,n=habe|bin} {feeling}."
  feel.strongly: "Ich {feeling?f=habe große|n=habe großes|bin sehr} {feeling}."
  feel.joy: froh
  feel.distress: bedrückt
  feel.happy_for: "froh[ für {name}]"
  feel.gloating: "schadenfroh[, weil es {name} erwischt hat]"
  feel.resentment: "neidisch[ auf {name}]"
  feel.pity: "{=n}Mitleid[ mit {name:dat}]"
  feel.hope: zuversichtlich
  feel.fear: "{=f}Angst[ vor {name:dat}]"
  feel.satisfaction: zufrieden
  feel.relief: erleichtert
  feel.fears_confirmed: erschüttert
  feel.disappointment: "enttäuscht[ von {name:dat}]"
  feel.pride: "stolz[ auf {name}]"
  feel.admiration: "beeindruckt[ von {name:dat}]"
  feel.shame: "beschämt[ über {name}]"
  feel.reproach: "[böse auf {name}|empört]"
  feel.liking: "angetan[ von {name:dat}]"
  feel.disliking: "abgestoßen[ von {name:dat}]"
  feel.gratitude: "dankbar[ für das, was {name:subject} getan {name?pl=haben|hat}]"
  feel.anger: "wütend[ auf {name}]"
  feel.gratification: zufrieden mit mir
  feel.remorse: zerknirscht über das, was ich getan habe
  feel.love: "[vernarrt in {name}|zärtlich gestimmt]"
  feel.hate: "verbittert[ über {name}]"
  feel.sensation: mit meinem Körper beschäftigt
  feel.surprise: "überrascht[ von {name:dat}]"
  feel.regret: betrübt darüber, wie es gekommen ist
  feel.jealousy: "eifersüchtig[ auf {name}]"

  mute.dead: "{who?m=der |f=die |n=das }{who:subject} ist tot."
  mute.calm: "{who?m=der |f=die |n=das }{who:subject} [beachtet {name} nicht|ist ruhig]."
  mute.glad: "{who?m=der |f=die |n=das }{who:subject} [freut sich, {name} zu sehen|ist munter]."
  mute.wary: "{who?m=der |f=die |n=das }{who:subject} [ist vor {name:dat} auf der Hut|ist schreckhaft]."
  mute.hostile: "{who?m=der |f=die |n=das }{who:subject} [geht drohend auf {name} zu|ist angriffslustig]."
  mute.sad: "{who?m=der |f=die |n=das }{who:subject} [sehnt sich nach {name:dat}|lässt den Kopf hängen]."

  # --- What all descriptions share

  identity: "Ich bin {name?m=der |f=die |n=das }{name:subject}."
  identity.dead: Ich bin tot.
  identity.animal: Ich bin ein Tier und kann nicht sprechen.
  stranger: "Ich kenne {name} nicht."
  unforgiven: "Ich kann {name:dat} nicht verzeihen."
  condition.grieving: Ich trauere.
  condition.depressed: Ich bin schwermütig.

  trait.somewhat: "Ich bin von Natur aus eher {trait}."
  trait.very: "Ich bin von Natur aus sehr {trait}."
  trait.openness.low: traditionsverbunden
  trait.openness.high: neugierig
  trait.conscientiousness.low: nachlässig
  trait.conscientiousness.high: pflichtbewusst
  trait.extraversion.low: zurückhaltend
  trait.extraversion.high: gesellig
  trait.agreeableness.low: streitlustig
  trait.agreeableness.high: gutmütig
  trait.neuroticism.low: gelassen
  trait.neuroticism.high: nervös

  temper.annoyed: "Ich bin verstimmt über {name}."
  temper.irritated: "Ich ärgere mich über {name}."
  temper.frustrated: "Ich verliere die Geduld mit {name:dat}."
  temper.angry: "Ich bin wütend auf {name}."
  temper.passive_aggressive: "Ich bin wütend auf {name}, aber ich sage es nicht."
  grudge.envy: "Ich beneide {name}."
  grudge.hate: "Inzwischen hasse ich {name}."
  grudge.contempt: "Für {name} habe ich nur Verachtung übrig."
  grudge.disgust: "Ich verabscheue {name}."
  shown.1: "Ich mache spitze Bemerkungen über {name}."
  shown.2: "Ich zeige {name:dat} die kalte Schulter."
  shown.3: "Ich mache {name:dat} offen Vorwürfe."
  shown.4: "Ich bin kurz davor, {name} anzuschreien."
  shown.5: "Ich bin kurz davor, {name:dat} zu drohen."
  shown.6: "Ich bin kurz davor, {name} einzuschüchtern."
  shown.7: "Ich bin kurz davor, auf {name} loszugehen."
  shown.8: "Ich bin blind vor Wut auf {name}."
  shown.less: "Ich zeige {name:dat} weniger Wut, als ich empfinde."

  want.met: "Mein Ziel {goal} ist erreicht."
  want.unmet: "Mein Ziel {goal} ist nicht erreicht."
  want.lost: "Mein Ziel {goal} ist für immer verloren."

  # --- Hedged ratings

  tie.parent: "{name:subject} ist {name?he=mein Vater|she=meine Mutter|ein Elternteil von mir}."
  tie.child: "{name:subject} ist {name?he=mein Sohn|she=meine Tochter|mein Kind}."
  tie.sibling: "{name:subject} ist {name?he=mein Bruder|she=meine Schwester|eines meiner Geschwister}."
  tie.kin: "{name:subject} {name?pl=sind|ist} mit mir verwandt."
  tie.spouse: "{name:subject} ist {name?he=mein Mann|she=meine Frau|mit mir verheiratet}."
  tie.lover: "{name:subject} ist {name?he=mein Geliebter|she=meine Geliebte|mit mir zusammen}."
  tie.friend: "{name:subject} ist {name?he=mein Freund|she=meine Freundin|mit mir befreundet}."
  tie.rival: "{name:subject} ist {name?she=meine Rivalin|mein Rivale}."
  tie.master: "{name:subject} ist {name?she=meine Herrin|mein Herr}."
  tie.servant: "{name:subject} ist {name?she=meine Dienerin|mein Diener}."
  tie.other: "{name:subject} ist mein{tie?f=e} {tie:subject}."

  liking.low: "Ich mag {name}."
  liking.low.hedged: "Ich glaube, ich mag {name}."
  liking.low.mid: "Im Großen und Ganzen mag ich {name}, auch wenn ich nicht viel dabei empfinde."
  liking.mid: "Ich finde {name} weder sympathisch noch unsympathisch."
  liking.mid.hedged: "Ich finde {name} wohl weder sympathisch noch unsympathisch."
  liking.mid.low: "{name:subject} {name?pl=sind|ist} mir eher gleichgültig, aber ein wenig sympathisch."
  liking.mid.high: "{name:subject} {name?pl=sind|ist} mir eher gleichgültig, aber ein wenig unsympathisch."
  liking.high: "Ich mag {name} nicht."
  liking.high.hedged: "Ich glaube, ich mag {name} nicht."
  liking.high.mid: "Im Großen und Ganzen mag ich {name} nicht, auch wenn ich nicht viel dabei empfinde."

  usefulness.low: "Ich finde {name} hilfreich."
  usefulness.low.hedged: "Ich finde {name} recht hilfreich."
  usefulness.low.mid: "Ich finde {name} meistens hilfreich, wenn auch nicht immer."
  usefulness.mid: "{name:subject} {name?pl=sind|ist} mir weder eine Hilfe noch ein Hindernis."
  usefulness.mid.hedged: "Alles in allem {name?pl=sind|ist} {name:subject} mir weder eine Hilfe noch ein Hindernis."
  usefulness.mid.low: "{name:subject} {name?pl=spielen|spielt} für mich kaum eine Rolle, {name?pl=können|kann} aber eine Hilfe sein."
  usefulness.mid.high: "{name:subject} {name?pl=spielen|spielt} für mich kaum eine Rolle, {name?pl=können|kann} aber ein Hindernis sein."
  usefulness.high: "{name:subject} {name?pl=stehen|steht} mir im Weg."
  usefulness.high.hedged: "{name:subject} {name?pl=stehen|steht} mir eher im Weg."
  usefulness.high.mid: "{name:subject} {name?pl=stehen|steht} mir meistens im Weg, wenn auch nicht immer."

  threat.low: "Bei {name:dat} fühle ich mich sicher."
  threat.low.hedged: "Bei {name:dat} fühle ich mich recht sicher."
  threat.low.mid: "Bei {name:dat} fühle ich mich meistens sicher, bin aber ein wenig auf der Hut."
  threat.mid: "Ich bin vor {name:dat} auf der Hut."
  threat.mid.hedged: "Ich bin vor {name:dat} ziemlich auf der Hut."
  threat.mid.low: "Ich bin vor {name:dat} ein wenig auf der Hut."
  threat.mid.high: "Ich bin vor {name:dat} auf der Hut; vielleicht droht mir sogar Gefahr."
  threat.high: "Ich weiß, dass {name:subject} gefährlich {name?pl=sind|ist}."
  threat.high.hedged: "Ich glaube, dass {name:subject} gefährlich {name?pl=sind|ist}."
  threat.high.mid: "Ich vermute, dass {name:subject} gefährlich {name?pl=sind|ist} oder zumindest mit Vorsicht zu genießen."

  feeling.low: "Ich empfinde ein wenig {feeling}."
  feeling.low.hedged: "Ich empfinde wohl ein wenig {feeling}."
  feeling.low.mid: "Ich empfinde ein wenig {feeling}, vielleicht auch mehr."
  feeling.mid: "Ich empfinde {feeling}."
  feeling.mid.hedged: "Ich glaube, ich empfinde {feeling}."
  feeling.mid.low: "Ich empfinde {feeling}, wenn auch vielleicht nur ein wenig."
  feeling.mid.high: "Ich empfinde {feeling}, vielleicht sogar sehr viel."
  feeling.high: "Ich empfinde sehr viel {feeling}."
  feeling.high.hedged: "Ich glaube, ich empfinde sehr viel {feeling}."
  feeling.high.mid: "Ich empfinde sehr viel {feeling}, oder jedenfalls nicht wenig."
  feeling.none: Ich empfinde nichts Besonderes.
  feeling.none.self: Mir selbst gegenüber empfinde ich nichts Besonderes.
  feeling.cause: "Das kommt {deed?clause=daher, dass {deed:last}|von {cause:dat}}."
  feeling.stays: Das lässt mich nicht los.
  aimed.toward: "{emotion} {name:dat} gegenüber"
  aimed.for: "{emotion} {emotion?um=um|für} {name}"
  aimed.because: "{emotion} wegen {name:dat}"
  aimed.self: "{emotion} mir selbst gegenüber"

  mood.neutral: Ich bin in keiner besonderen Stimmung.
  mood.slightly: "Ich bin eher {mood}."
  mood.moderately: "Ich bin {mood}."
  mood.fully: "Ich bin durch und durch {mood}."
  mood.exuberant: fröhlich
  mood.dependent: anhänglich
  mood.relaxed: entspannt
  mood.docile: fügsam
  mood.hostile: feindselig
  mood.anxious: ängstlich
  mood.disdainful: verächtlich gestimmt
  mood.bored: lustlos

  memory.did: "Ich weiß noch, dass {deed:last}."
  memory.did.to: "Ich weiß noch, dass {deed:last}."
  memory.seen: "Ich habe gesehen, dass {deed:last}."
  memory.seen.to: "Ich habe gesehen, dass {deed:last}."
  memory.seen.me: "Ich weiß noch, dass {deed:last}."
  memory.heard: "Ich habe von {teller:dat} gehört, dass {deed:last}."
  memory.heard.to: "Ich habe von {teller:dat} gehört, dass {deed:last}."
  memory.heard.me: "Ich habe von {teller:dat} gehört, dass {deed:last}."
  memory.seen.died: "Ich habe {when} gesehen, dass {target:subject} tot war."
  memory.heard.died: "Ich habe von {teller:dat} gehört, dass {target:subject} {when} gestorben ist."
  memory.seen.returned: "Ich habe {when} gesehen, wie {target:subject} ins Leben zurückgekehrt ist."
  memory.heard.returned: "Ich habe von {teller:dat} gehört, dass {target:subject} {when} ins Leben zurückgekehrt ist."
  memory.goal: "Ich weiß noch, dass {actor:subject} {when} mein Ziel {goal} beeinflusst {actor?pl=haben|hat}."
  memory.backstory: "Aus meiner Vergangenheit: {text}"
  memory.repeated: "Das ist {count?2=zweimal|3=dreimal|4=viermal|5=fünfmal|{count}-mal} geschehen."
  memory.with: "Dabei ging es um {thing}."
  memory.at: "Das war {place}."
  memory.accident: Es war ein Versehen.
  memory.pardoned: Das ist vergeben.
  memory.excused: Es gab einen Grund dafür.
  memory.felt: "Ich habe {emotion} empfunden."

  # --- Friendly talk and gestures

  deed.greet: "{target} {details}gegrüßt"
  routine.greet: "ein vertrautes Gesicht"
  deed.say_goodbye: "{actor:self} {details}[von {target:dat} ]verabschiedet"
  deed.nod: "[{target:dat} {details}zugenickt|{details}genickt]"
  deed.wave: "[{target:dat} {details}zugewinkt|{details}gewinkt]"
  deed.smile: "[{target} {details}angelächelt|{details}gelächelt]"
  deed.bow: "{actor:self} {details}[vor {target:dat} ]verbeugt"
  deed.salute: "vor {target:dat} salutiert"
  deed.shake_hands: "{target:dat} {details}die Hand geschüttelt"
  deed.welcome: "{target} {details}willkommen geheißen"
  deed.introduce: "{target} {details}[mit {with:dat} bekannt gemacht|vorgestellt]"
  deed.ask: "{target:dat} {details}eine Frage gestellt"
  deed.answer: "{target:dat} {details}geantwortet"
  deed.chat: "mit {target:dat} [über {with} ]geplaudert"
  routine.chat: "jemand zum Reden"
  deed.gossip: "mit {target:dat} getratscht"
  routine.gossip: "ein Klatschmaul"
  deed.listen: "{target:dat} {details}zugehört"
  routine.listen: "{actor?she=eine gute Zuhörerin|ein guter Zuhörer}"
  deed.agree: "{target:dat} {details}zugestimmt"
  deed.joke: "mit {target:dat} gescherzt"
  routine.joke: "ein Spaßvogel"
  deed.banter: "mit {target:dat} herumgealbert"
  deed.tell_story: "{target:dat} {details}[die Geschichte von {with:dat}|eine Geschichte] erzählt"
  routine.tell_story: "{actor?she=eine Geschichtenerzählerin|ein Geschichtenerzähler}"
  deed.compliment: "{target:dat} {details}ein Kompliment [für {with} ]gemacht"
  deed.flatter: "{target:dat} {details}geschmeichelt"
  routine.flatter: "{actor?she=eine Schmeichlerin|ein Schmeichler}"
  deed.praise: "{target} {details}[für {with} ]gelobt"
  deed.applaud: "{target:dat} {details}Beifall geklatscht"
  deed.cheer: "{target} {details}angefeuert"
  deed.toast: "auf {target?mein={target's} Wohl|das Wohl von {target:dat}} getrunken"
  deed.thank: "{target:dat} {details}[für {with} ]gedankt"
  deed.congratulate: "{target:dat} {details}[zu {with:dat} ]gratuliert"
  deed.encourage: "{target:dat} {details}Mut gemacht"
  deed.inspire: "{target} {details}begeistert"
  deed.calm: "{target} {details}beruhigt"
  deed.reassure: "{target:dat} {details}gut zugeredet"
  deed.console: "{target:dat} {details}Trost zugesprochen"
  deed.comfort: "{target} {details}getröstet"
  routine.comfort: "ein Trost"
  deed.sympathise: "{target:dat} {details}Mitgefühl gezeigt"
  deed.cheer_up: "{target} {details}aufgemuntert"
  deed.advise: "{target:dat} {details}einen Rat gegeben"
  routine.advise: "{actor?she=eine Ratgeberin|ein Ratgeber}"
  deed.inform: "{target:dat} {details}Neuigkeiten gebracht"
  routine.inform: "eine Quelle für Neuigkeiten"
  deed.warn: "{target} {details}gewarnt"
  deed.invite: "{target} {details}[zu {with:dat} ]eingeladen"
  deed.persuade: "{target} {details}überredet"
  deed.promise: "{target:dat} {details}[{with} versprochen|ein Versprechen gegeben]"
  deed.confide_in: "{target} {details}ins Vertrauen gezogen"
  deed.confess: "[{target:dat} ]{details}ein Geständnis gemacht"
  deed.apologise: "{actor:self} {details}[bei {target:dat} ]entschuldigt"
  deed.beg_forgiveness: "[{target} ]{details}um Verzeihung gebeten"
  deed.forgive: "{target:dat} {details}verziehen"

  # --- Unfriendly talk and gestures

  deed.boast: "[vor {target:dat} ][mit {with:dat} ]geprahlt"
  routine.boast: "{actor?she=eine Angeberin|ein Angeber}"
  deed.complain: "{actor:self} {details}[bei {target:dat} ][über {with} ]beklagt"
  routine.complain: "{actor?she=eine Nörglerin|ein Nörgler}"
  deed.beg: "{target} {details}[um {with} ]angebettelt"
  routine.beg: "{actor?she=eine Bettlerin|ein Bettler}"
  deed.stare: "{target} {details}angestarrt"
  deed.bore: "{target} {details}gelangweilt"
  routine.bore: "{actor?she=eine Langweilerin|ein Langweiler}"
  deed.interrupt: "{target} {details}unterbrochen"
  deed.nag: "{target:dat} {details}[mit {with:dat} ]in den Ohren gelegen"
  routine.nag: "eine Nervensäge"
  deed.pester: "{target} {details}bedrängt"
  routine.pester: "ein Quälgeist"
  deed.disturb: "{target} {details}gestört"
  deed.disagree: "{target:dat} {details}[in Bezug auf {with} ]widersprochen"
  deed.doubt: "an {target?mein={target's}em Wort|dem Wort von {target:dat}} gezweifelt"
  deed.refuse: "{target:dat} {details}[{with} verweigert|eine Bitte abgeschlagen]"
  deed.demand: "[{with} von {target:dat} verlangt|Forderungen an {target} gestellt]"
  deed.confront: "{target} {details}[auf {with} angesprochen|zur Rede gestellt]"
  deed.argue: "mit {target:dat} [über {with} ]gestritten"
  deed.quarrel: "{actor:self} {details}mit {target:dat} [um {with} ]gezankt"
  deed.shout: "{target} {details}angeschrien"
  deed.criticise: "{target} {details}[für {with} ]kritisiert"
  routine.criticise: "{actor?she=eine Kritikerin|ein Kritiker}"
  deed.scold: "{target} {details}ausgeschimpft"
  deed.blame: "{target:dat} {details}die Schuld [an {with:dat} ]gegeben"
  deed.accuse: "[{target:dat} {details}{with} vorgeworfen|{target} {details}beschuldigt]"
  deed.berate: "{target} {details}heruntergeputzt"
  deed.denounce: "{target} {details}angeprangert"
  deed.condemn: "{target} {details}verdammt"
  deed.ignore: "{target} {details}ignoriert"
  deed.glare: "{target} {details}böse angefunkelt"
  deed.tease: "{target} {details}[mit {with:dat} aufgezogen|geneckt]"
  routine.tease: "{actor?she=eine Spötterin|ein Spötter}"
  deed.patronise: "{target} {details}von oben herab behandelt"
  deed.sneer: "über {target} die Nase gerümpft"
  deed.snub: "{target} {details}vor den Kopf gestoßen"
  deed.exclude: "{target} {details}[von {with:dat} ]ausgeschlossen"
  deed.shun: "{target} {details}gemieden"
  deed.heckle: "{target} {details}ausgebuht"
  routine.heckle: "ein Störenfried"
  deed.provoke: "{target} {details}gereizt"
  deed.mock: "{target} {details}verspottet"
  deed.taunt: "{target} {details}verhöhnt"
  deed.belittle: "{target} {details}herabgesetzt"
  deed.swear_at: "{target} {details}beschimpft"
  deed.insult: "{target} {details}beleidigt"
  deed.spit: "{target} {details}angespuckt"
  deed.humiliate: "{target} {details}gedemütigt"

  # --- Threats

  deed.startle: "{target} {details}erschreckt"
  deed.frighten: "{target:dat} {details}Angst gemacht"
  deed.chase: "{target} {details}gejagt"
  deed.intimidate: "{target} {details}eingeschüchtert"
  deed.brandish: "[{with}|eine Waffe] auf {target} gerichtet"
  deed.harass: "{target} {details}belästigt"
  deed.stalk: "{target:dat} {details}nachgestellt"
  routine.stalk: "{actor?she=eine Stalkerin|ein Stalker}"
  deed.threaten: "{target:dat} {details}gedroht"
  deed.bully: "{target} {details}schikaniert"
  routine.bully: "{actor?she=eine Peinigerin|ein Peiniger}"
  deed.coerce: "{target} {details}genötigt"
  deed.terrorise: "{target} {details}in Angst und Schrecken versetzt"

  # --- Violence

  deed.jostle: "{target} {details}angerempelt"
  deed.grab: "{target} {details}gepackt"
  deed.trip: "{target:dat} {details}ein Bein gestellt"
  deed.scratch: "{target} {details}gekratzt"
  deed.pelt: "{target} {details}[mit {with:dat} ]beworfen"
  deed.shove: "{target} {details}geschubst"
  deed.slap: "{target} {details}geohrfeigt"
  deed.fight: "gegen {target} gekämpft"
  routine.fight: "ein Raufbold"
  deed.bite: "{target} {details}gebissen"
  deed.kick: "{target} {details}getreten"
  deed.hit: "{target} {details}geschlagen"
  deed.punch: "{target:dat} {details}einen Faustschlag versetzt"
  deed.knock_out: "{target} {details}bewusstlos geschlagen"
  deed.attack: "{target} {details}angegriffen"
  deed.injure: "{target} {details}verletzt"
  deed.endanger: "{target} {details}in Gefahr gebracht"
  deed.drug: "{target} {details}betäubt"
  deed.beat: "{target} {details}verprügelt"
  deed.whip: "{target} {details}gepeitscht"
  deed.wound: "{target} {details}verwundet"
  deed.burn: "{target:dat} {details}Verbrennungen zugefügt"
  deed.maul: "{target} {details}übel zugerichtet"
  deed.choke: "{target} {details}gewürgt"
  deed.shoot: "{target} {details}angeschossen"
  deed.stab: "{target} {details}niedergestochen"
  deed.poison: "{target} {details}vergiftet"
  deed.infect: "{target} {details}angesteckt"
  deed.starve: "{target} {details}ausgehungert"
  deed.attempt_murder: "einen Mordanschlag auf {target} verübt"
  deed.maim: "{target} {details}verstümmelt"
  deed.blind: "{target:dat} {details}das Augenlicht genommen"
  deed.torture: "{target} {details}gefoltert"
  deed.kill: "{target} {details}getötet"
  routine.kill: "{actor?she=eine Totschlägerin|ein Totschläger}"
  deed.murder: "{target} {details}ermordet"
  routine.murder: "{actor?she=eine Mörderin|ein Mörder}"
  deed.assassinate: "{target} {details}meuchlings ermordet"
  routine.assassinate: "{actor?she=eine Meuchelmörderin|ein Meuchelmörder}"
  deed.massacre: "{target} {details}niedergemetzelt"

  # --- Captivity

  deed.restrain: "{target} {details}zurückgehalten"
  deed.tie_up: "{target} {details}gefesselt"
  deed.trap: "{target} {details}[in {with:dat} gefangen|in eine Falle gelockt]"
  deed.capture: "{target} {details}gefangen genommen"
  deed.confine: "{target} {details}eingesperrt"
  deed.oppress: "{target} {details}unterdrückt"
  routine.oppress: "{actor?she=eine Tyrannin|ein Tyrann}"
  deed.persecute: "{target} {details}verfolgt"
  deed.take_hostage: "{target} {details}als Geisel genommen"
  deed.kidnap: "{target} {details}entführt"
  deed.enslave: "{target} {details}versklavt"
  routine.enslave: "{actor?she=eine Sklavenhändlerin|ein Sklavenhändler}"
  deed.release: "{target} {details}freigelassen"
  deed.free: "{target} {details}befreit"
  deed.ransom: "{target} {details}freigekauft"

  # --- Care and rescue

  deed.wash: "{target} {details}gewaschen"
  deed.feed: "{target:dat} {details}[{with} ]zu essen gegeben"
  deed.clothe: "[{target:dat} {details}{with} zum Anziehen gegeben|{target} {details}eingekleidet]"
  deed.care_for: "{actor:self} {details}um {target} gekümmert"
  routine.care_for: "eine Stütze"
  deed.shelter: "{target:dat} {details}Obdach gegeben"
  deed.bandage: "{target:dat} {details}die Wunden verbunden"
  deed.nurse: "{target} {details}gepflegt"
  routine.nurse: "{actor?she=eine Pflegerin|ein Pfleger}"
  deed.heal: "{target} {details}geheilt"
  routine.heal: "{actor?she=eine Heilerin|ein Heiler}"
  deed.cure: "{target} {details}kuriert"
  routine.cure: "{actor?she=eine Heilerin|ein Heiler}"
  deed.escort: "{target} {details}[zu {with:dat} ]begleitet"
  routine.escort: "{actor?she=eine Begleiterin|ein Begleiter}"
  deed.guard: "über {target} gewacht"
  routine.guard: "{actor?she=eine Wächterin|ein Wächter}"
  deed.protect: "{target} {details}beschützt"
  routine.protect: "{actor?she=eine Beschützerin|ein Beschützer}"
  deed.defend: "{target} {details}verteidigt"
  routine.defend: "{actor?she=eine Verteidigerin|ein Verteidiger}"
  deed.spare: "{target} {details}am Leben gelassen"
  deed.rescue: "{target} {details}gerettet"
  routine.rescue: "{actor?she=eine Retterin|ein Retter}"
  deed.save_life: "{target:dat} {details}das Leben gerettet"
  deed.risk_life: "für {target} das eigene Leben aufs Spiel gesetzt"

  # --- Gifts and help

  deed.tip: "{target:dat} {details}[{with} als ]Trinkgeld gegeben"
  routine.tip: "ein spendabler Gast"
  deed.buy_drink: "{target:dat} {details}[{with}|etwas zu trinken] ausgegeben"
  deed.treat: "{target:dat} {details}[{with}|etwas] spendiert"
  deed.lend: "{target:dat} {details}[{with}|Geld] geliehen"
  routine.lend: "{actor?she=eine Geldgeberin|ein Geldgeber}"
  deed.share: "[{with}|Hab und Gut] mit {target:dat} geteilt"
  deed.give: "{target:dat} {details}[{with} geschenkt|ein Geschenk gemacht]"
  routine.give: "eine freigebige Seele"
  deed.give_alms: "{target:dat} {details}[{with} als|ein] Almosen gegeben"
  routine.give_alms: "eine mildtätige Seele"
  deed.donate: "{target:dat} {details}[{with}|etwas] gespendet"
  routine.donate: "{actor?she=eine Wohltäterin|ein Wohltäter}"
  deed.reward: "{target} {details}belohnt"
  deed.sponsor: "{target} {details}gefördert"
  routine.sponsor: "{actor?she=eine Gönnerin|ein Gönner}"
  deed.forgive_debt: "{target:dat} {details}die Schulden erlassen"
  deed.bequeath: "{target:dat} {details}[{with} vermacht|ein Erbe hinterlassen]"
  deed.give_fortune: "{target:dat} {details}ein Vermögen geschenkt"
  deed.fetch: "[{with} für {target} geholt|eine Besorgung für {target} gemacht]"
  deed.deliver: "{target:dat} {details}[{with}|eine Lieferung] gebracht"
  routine.deliver: "{actor?she=eine Botin|ein Bote}"
  deed.guide: "{target:dat} {details}den Weg [zu {with:dat} ]gezeigt"
  routine.guide: "{actor?she=eine kundige Führerin|ein kundiger Führer}"
  deed.give_ride: "{target} {details}ein Stück mitgenommen"
  deed.do_favour: "{target:dat} {details}einen Gefallen getan"
  deed.cooperate: "mit {target:dat} [an {with:dat} gearbeitet|zusammengearbeitet]"
  routine.cooperate: "{actor?she=eine Partnerin|ein Partner}"
  deed.help: "{target:dat} {details}[bei {with:dat} ]geholfen"
  routine.help: "eine Hilfe"
  deed.build: "[{with}|etwas] für {target} gebaut"
  routine.build: "{actor?she=eine Baumeisterin|ein Baumeister}"
  deed.complete_quest: "[{with}|einen Auftrag] für {target} erledigt"
  deed.coach: "{target} {details}[in {with:dat} ]angeleitet"
  routine.coach: "{actor?she=eine Trainerin|ein Trainer}"
  deed.train: "{target} {details}[in {with:dat} ]ausgebildet"
  routine.train: "{actor?she=eine Ausbilderin|ein Ausbilder}"
  deed.teach: "[{target:dat} {details}{with} beigebracht|{target} {details}unterrichtet]"
  routine.teach: "{actor?she=eine Lehrerin|ein Lehrer}"
  deed.mentor: "{target} {details}unter die Fittiche genommen"
  routine.mentor: "{actor?she=eine Mentorin|ein Mentor}"

  # --- Company and games

  deed.visit: "{target} {details}besucht"
  routine.visit: "ein häufiger Gast"
  deed.drink_with: "mit {target:dat} getrunken"
  routine.drink_with: "{actor?she=eine Zechkumpanin|ein Zechkumpan}"
  deed.dine: "mit {target:dat} gegessen"
  routine.dine: "{actor?she=eine Tischgenossin|ein Tischgenosse}"
  deed.play: "mit {target:dat} [{with} ]gespielt"
  routine.play: "{actor?she=eine Spielgefährtin|ein Spielgefährte}"
  deed.gamble: "mit {target:dat} um Geld gespielt"
  routine.gamble: "{actor?she=eine Spielerin|ein Spieler}"
  deed.dance: "mit {target:dat} getanzt"
  routine.dance: "{actor?she=eine Tanzpartnerin|ein Tanzpartner}"
  deed.travel: "{=sein}mit {target:dat} [zu {with:dat} ]gereist"
  routine.travel: "{actor?she=eine Reisegefährtin|ein Reisegefährte}"
  deed.celebrate: "mit {target:dat} [{with} ]gefeiert"
  deed.host: "{target} {details}bewirtet"
  routine.host: "{actor?she=eine großzügige Gastgeberin|ein großzügiger Gastgeber}"
  deed.befriend: "{actor:self} {details}mit {target:dat} angefreundet"
  deed.entertain: "{target} {details}unterhalten"
  routine.entertain: "{actor?she=eine Unterhalterin|ein Unterhalter}"
  deed.sing: "{target:dat} {details}[{with}|etwas] vorgesungen"
  routine.sing: "{actor?she=eine Sängerin|ein Sänger}"
  deed.pet: "{target} {details}gestreichelt"
  deed.spar: "einen Übungskampf mit {target:dat} ausgetragen"
  routine.spar: "{actor?she=eine Übungspartnerin|ein Übungspartner}"
  deed.challenge: "{target} {details}[zu {with:dat} ]herausgefordert"
  deed.outdo: "{target} {details}[bei {with:dat} ]übertroffen"
  routine.outdo: "{actor?she=eine Rivalin|ein Rivale}"
  deed.outwit: "{target} {details}überlistet"
  deed.prank: "{target:dat} {details}einen Streich gespielt"
  routine.prank: "ein Schelm"

  # --- Property

  deed.borrow: "{actor:dat+self} {details}[{with}|etwas] von {target:dat} geliehen"
  routine.borrow: "{actor?she=eine Schuldnerin|ein Schuldner}"
  deed.litter: "{target:dat} {details}Dreck hinterlassen"
  deed.snoop: "in {target?mein={target's}en Sachen|den Sachen von {target:dat}} geschnüffelt"
  routine.snoop: "{actor?she=eine Schnüfflerin|ein Schnüffler}"
  deed.trespass: "{=sein}unbefugt [bei {target:dat} ]eingedrungen"
  routine.trespass: "ein Eindringling"
  deed.break_in: "{=sein}bei {target:dat} eingebrochen"
  deed.pilfer: "{target:dat} {details}[{with}|etwas] stibitzt"
  routine.pilfer: "ein Langfinger"
  deed.poach: "auf {target?mein={target's}em Land|dem Land von {target:dat}} [{with} ]gewildert"
  routine.poach: "{actor?she=eine Wilderin|ein Wilderer}"
  deed.shoplift: "[{with}|etwas] aus {target?mein={target's}em Laden|dem Laden von {target:dat}} gestohlen"
  routine.shoplift: "{actor?she=eine Ladendiebin|ein Ladendieb}"
  deed.pickpocket: "{target:dat} {details}[{with}|etwas] aus der Tasche gestohlen"
  routine.pickpocket: "{actor?she=eine Taschendiebin|ein Taschendieb}"
  deed.steal: "[{target:dat} {details}{with} gestohlen|{target} {details}bestohlen]"
  routine.steal: "{actor?she=eine Diebin|ein Dieb}"
  deed.loot: "[{with} von {target:dat} erbeutet|{target?mein={target's}e Habe|die Habe von {target:dat}} geplündert]"
  routine.loot: "{actor?she=eine Plünderin|ein Plünderer}"
  deed.rustle: "{target:dat} {details}Vieh gestohlen"
  routine.rustle: "{actor?she=eine Viehdiebin|ein Viehdieb}"
  deed.burgle: "{target:dat} {details}das Haus ausgeräumt"
  routine.burgle: "{actor?she=eine Einbrecherin|ein Einbrecher}"
  deed.embezzle: "[{with}|Geld] von {target:dat} veruntreut"
  routine.embezzle: "{actor?she=eine Betrügerin|ein Betrüger}"
  deed.mug: "{target} {details}überfallen"
  routine.mug: "{actor?she=eine Straßenräuberin|ein Straßenräuber}"
  deed.rob: "[{target:dat} {details}{with} geraubt|{target} {details}ausgeraubt]"
  routine.rob: "{actor?she=eine Räuberin|ein Räuber}"
  deed.extort: "[{with}|Geld] von {target:dat} erpresst"
  routine.extort: "{actor?she=eine Erpresserin|ein Erpresser}"
  deed.blackmail: "{target} {details}erpresst"
  routine.blackmail: "{actor?she=eine Erpresserin|ein Erpresser}"
  deed.hijack: "[{with}|ein Fahrzeug] von {target:dat} gekapert"
  routine.hijack: "{actor?she=eine Piratin|ein Pirat}"
  deed.dispossess: "{target:dat} {details}[{with}|das Land] weggenommen"
  deed.damage: "[{target:dat} {details}{with}|{details}{target?mein={target's} Eigentum|das Eigentum von {target:dat}}] beschädigt"
  deed.vandalise: "[{target:dat} {details}{with}|{details}{target?mein={target's} Eigentum|das Eigentum von {target:dat}}] mutwillig beschädigt"
  routine.vandalise: "{actor?she=eine Vandalin|ein Vandale}"
  deed.sabotage: "{target?mein={target's}e Arbeit|die Arbeit von {target:dat}} sabotiert"
  routine.sabotage: "{actor?she=eine Saboteurin|ein Saboteur}"
  deed.destroy: "[{target:dat} {details}{with}|{details}{target?mein={target's} Eigentum|das Eigentum von {target:dat}}] zerstört"
  deed.kill_animal: "{target?mein={target's} Tier|das Tier von {target:dat}} getötet"
  deed.burn_down: "[{target:dat} {details}{with}|{details}{target?mein={target's} Haus|das Haus von {target:dat}}] niedergebrannt"
  routine.burn_down: "{actor?she=eine Brandstifterin|ein Brandstifter}"
  deed.ruin: "{target} {details}ruiniert"
  deed.repay: "{target:dat} {details}[{with}|die Schulden] zurückgezahlt"
  deed.give_back: "{target:dat} {details}[{with}|etwas] zurückgegeben"
  deed.compensate: "{target} {details}entschädigt"
  deed.repair: "[{with}|etwas] für {target} repariert"
  deed.rebuild: "[{with} für {target}|{target?mein={target's} Haus|das Haus von {target:dat}}] wieder aufgebaut"

  # --- Trade

  deed.haggle: "mit {target:dat} [um {with} ]gefeilscht"
  routine.haggle: "{actor?she=eine Feilscherin|ein Feilscher}"
  deed.sell: "{target:dat} {details}[{with}|Waren] verkauft"
  routine.sell: "{actor?she=eine Stammlieferantin|ein Stammlieferant}"
  deed.buy: "[{with} bei {target:dat} gekauft|bei {target:dat} eingekauft]"
  routine.buy: "{actor?she=eine Stammkundin|ein Stammkunde}"
  deed.trade: "mit {target:dat} [{with} getauscht|Handel getrieben]"
  routine.trade: "{actor?she=eine Handelspartnerin|ein Handelspartner}"
  deed.pay: "[{target:dat} {details}{with} gezahlt|{target} {details}bezahlt]"
  routine.pay: "{actor?she=eine pünktliche Zahlerin|ein pünktlicher Zahler}"
  deed.make_deal: "ein Geschäft mit {target:dat} abgeschlossen"
  routine.make_deal: "{actor?she=eine Geschäftspartnerin|ein Geschäftspartner}"
  deed.discount: "{target:dat} {details}einen guten Preis [für {with} ]gemacht"
  deed.outbid: "{target} {details}[bei {with:dat} ]überboten"
  deed.undercut: "{target?mein={target's}e Preise|die Preise von {target:dat}} unterboten"
  routine.undercut: "{actor?she=eine Konkurrentin|ein Konkurrent}"
  deed.pay_late: "{target} {details}zu spät bezahlt"
  routine.pay_late: "{actor?she=eine säumige Zahlerin|ein säumiger Zahler}"
  deed.overcharge: "{target:dat} {details}zu viel [für {with} ]berechnet"
  deed.short_change: "{target:dat} {details}zu wenig herausgegeben"
  deed.default: "{=sein}{target:dat} {details}[{with}|Geld] schuldig geblieben"
  routine.default: "{actor?she=eine schlechte Zahlerin|ein schlechter Zahler}"
  deed.sell_fake: "{target:dat} {details}[{with} als echt|eine Fälschung] verkauft"
  deed.cheat: "{target} {details}[um {with} ]betrogen"
  routine.cheat: "{actor?she=eine Betrügerin|ein Betrüger}"
  deed.swindle: "{target} {details}[um {with} geprellt|übers Ohr gehauen]"
  routine.swindle: "{actor?she=eine Schwindlerin|ein Schwindler}"
  deed.smuggle: "[{with}|Waren] für {target} geschmuggelt"
  routine.smuggle: "{actor?she=eine Schmugglerin|ein Schmuggler}"
  deed.fence: "[{with}|Diebesgut] für {target} verschoben"
  routine.fence: "{actor?she=eine Hehlerin|ein Hehler}"
  deed.bribe: "{target} {details}bestochen"

  # --- Honesty and loyalty

  deed.keep_promise: "[{target:dat} gegenüber ]{details}Wort gehalten"
  deed.keep_secret: "{target?mein={target's} Geheimnis|das Geheimnis von {target:dat}} bewahrt"
  routine.keep_secret: "{actor?she=eine Vertraute|ein Vertrauter}"
  deed.tell_truth: "[{target:dat} ]{details}die Wahrheit gesagt"
  deed.swear_loyalty: "{target:dat} {details}Treue geschworen"
  deed.side_with: "für {target} Partei ergriffen"
  routine.side_with: "{actor?she=eine Verbündete|ein Verbündeter}"
  deed.recommend: "ein gutes Wort für {target} eingelegt"
  deed.vouch_for: "für {target} gebürgt"
  deed.cover_for: "{target} {details}gedeckt"
  deed.support: "{target} {details}unterstützt"
  routine.support: "{actor?she=eine Unterstützerin|ein Unterstützer}"
  deed.stand_up_for: "{actor:self} {details}für {target} eingesetzt"
  routine.stand_up_for: "{actor?she=eine Fürsprecherin|ein Fürsprecher}"
  deed.stand_by: "zu {target:dat} gehalten"
  deed.clear_name: "{target?mein={target's}en Namen|den Namen von {target:dat}} reingewaschen"
  deed.recant: "die Worte über {target} zurückgenommen"
  deed.reconcile: "{actor:self} {details}mit {target:dat} versöhnt"
  deed.fib: "{target} {details}angeflunkert"
  deed.bluff: "{target:dat} {details}etwas vorgemacht"
  deed.mislead: "{target} {details}[in Bezug auf {with} ]in die Irre geführt"
  deed.trick: "{target} {details}hereingelegt"
  routine.trick: "ein Schlitzohr"
  deed.lie_to: "{target} {details}[in Bezug auf {with} ]belogen"
  routine.lie_to: "{actor?she=eine Lügnerin|ein Lügner}"
  deed.manipulate: "{target} {details}manipuliert"
  deed.deceive: "{target} {details}getäuscht"
  deed.impersonate: "{actor:self} {details}für {target} ausgegeben"
  routine.impersonate: "{actor?she=eine Hochstaplerin|ein Hochstapler}"
  deed.plagiarise: "{target?mein={target's}e Arbeit|die Arbeit von {target:dat}} als eigene ausgegeben"
  deed.eavesdrop: "{target} {details}belauscht"
  routine.eavesdrop: "{actor?she=eine Lauscherin|ein Lauscher}"
  deed.spy: "{target} {details}ausspioniert"
  routine.spy: "{actor?she=eine Spionin|ein Spion}"
  deed.badmouth: "schlecht über {target} geredet"
  routine.badmouth: "ein Lästermaul"
  deed.slander: "{target} {details}verleumdet"
  routine.slander: "{actor?she=eine Verleumderin|ein Verleumder}"
  deed.frame: "{target:dat} {details}[{with}|eine Tat] angehängt"
  deed.perjure: "falsch gegen {target} ausgesagt"
  deed.forget: "{target} {details}vergessen"
  deed.keep_waiting: "{target} {details}hingehalten"
  deed.disappoint: "{target} {details}enttäuscht"
  deed.break_promise: "[{target:dat} gegenüber ]{details}ein Versprechen gebrochen"
  deed.reveal_secret: "{target?mein={target's} Geheimnis|das Geheimnis von {target:dat}} verraten"
  deed.inform_on: "{target} {details}denunziert"
  routine.inform_on: "ein Spitzel"
  deed.plot: "Ränke gegen {target} geschmiedet"
  routine.plot: "{actor?she=eine Intrigantin|ein Intrigant}"
  deed.break_oath: "[{target:dat} gegenüber ]{details}einen Eid gebrochen"
  routine.break_oath: "{actor?she=eine Eidbrecherin|ein Eidbrecher}"
  deed.abandon: "{target} {details}im Stich gelassen"
  deed.double_cross: "{target} {details}hintergangen"
  deed.betray: "{target} {details}[an {with} ]verraten"
  routine.betray: "{actor?she=eine Verräterin|ein Verräter}"

  # --- Love

  deed.wink: "{target:dat} {details}zugezwinkert"
  deed.flirt: "mit {target:dat} geflirtet"
  routine.flirt: "{actor?she=eine Charmeurin|ein Charmeur}"
  deed.ask_out: "{target} {details}um eine Verabredung gebeten"
  deed.serenade: "{target:dat} {details}ein Ständchen gebracht"
  deed.write_love_letter: "{target:dat} {details}einen Liebesbrief geschrieben"
  deed.declare_love: "{target:dat} {details}eine Liebeserklärung gemacht"
  deed.hug: "{target} {details}umarmt"
  deed.hold_hands: "{target?mein={target's}e Hand|die Hand von {target:dat}} gehalten"
  deed.caress: "{target} {details}liebkost"
  deed.cuddle: "mit {target:dat} gekuschelt"
  deed.court: "{target:dat} {details}den Hof gemacht"
  routine.court: "{actor?she=eine Verehrerin|ein Verehrer}"
  deed.date: "{=sein}mit {target:dat} ausgegangen"
  routine.date: "ein Schatz"
  deed.kiss: "{target} {details}geküsst"
  deed.seduce: "{target} {details}verführt"
  deed.make_love: "mit {target:dat} geschlafen"
  routine.make_love: "{actor?she=eine Geliebte|ein Geliebter}"
  deed.propose: "{target:dat} {details}einen Heiratsantrag gemacht"
  deed.elope: "{=sein}mit {target:dat} durchgebrannt"
  deed.marry: "{target} {details}geheiratet"
  deed.leer: "{target} {details}lüstern angegafft"
  deed.grope: "{target} {details}begrapscht"
  deed.reject: "{target} {details}abgewiesen"
  deed.stand_up: "{target} {details}versetzt"
  deed.break_up: "mit {target:dat} Schluss gemacht"
  deed.divorce: "die Ehe mit {target:dat} aufgelöst"
  deed.jilt: "{target} {details}sitzengelassen"
  deed.cheat_on: "{=sein}{target:dat} {details}untreu gewesen"

  # --- Family

  deed.cradle: "{target} {details}in den Armen gewiegt"
  deed.babysit: "{target?mein={target's}e Kinder|die Kinder von {target:dat}} gehütet"
  routine.babysit: "{actor?she=eine Babysitterin|ein Babysitter}"
  deed.provide_for: "für {target} gesorgt"
  routine.provide_for: "{actor?she=eine Ernährerin|ein Ernährer}"
  deed.raise: "{target} {details}großgezogen"
  deed.foster: "{target} {details}in Pflege genommen"
  deed.adopt: "{target} {details}adoptiert"
  deed.name_heir: "{target} {details}als {target?she=Erbin|Erben} eingesetzt"
  deed.mourn: "um {target} getrauert"
  deed.lay_to_rest: "{target} {details}zur letzten Ruhe gebettet"
  deed.discipline: "{target} {details}gemaßregelt"
  deed.forbid: "{target:dat} {details}[{with} verboten|Vorschriften gemacht]"
  deed.neglect: "{target} {details}vernachlässigt"
  deed.mistreat: "{target} {details}misshandelt"
  deed.force_marriage: "{target} {details}zur Heirat [mit {with:dat} ]gezwungen"
  deed.disinherit: "{target} {details}enterbt"
  deed.disown: "{target} {details}verstoßen"

  # --- Work and rank

  deed.obey: "{target:dat} {details}gehorcht"
  deed.serve: "{target:dat} {details}[{with} serviert|gedient]"
  routine.serve: "{actor?she=eine treue Dienerin|ein treuer Diener}"
  deed.work_for: "für {target} gearbeitet"
  routine.work_for: "eine verlässliche Arbeitskraft"
  deed.volunteer: "{target:dat} {details}Hilfe angeboten"
  deed.vote_for: "für {target} gestimmt"
  routine.vote_for: "{actor?she=eine Anhängerin|ein Anhänger}"
  deed.join: "{actor:self} {target:dat} {details}angeschlossen"
  deed.recruit: "{target} {details}angeworben"
  deed.hire: "{target} {details}eingestellt"
  routine.hire: "{actor?she=eine Arbeitgeberin|ein Arbeitgeber}"
  deed.raise_pay: "{target:dat} {details}den Lohn erhöht"
  deed.appoint: "{target:dat} {details}[{with}|ein Amt] übertragen"
  deed.promote: "{target} {details}befördert"
  deed.honour: "{target} {details}geehrt"
  deed.knight: "{target} {details}zum Ritter geschlagen"
  deed.command: "{target:dat} {details}Befehle erteilt"
  deed.shirk: "{actor:self} {details}vor der Arbeit [für {target} ]gedrückt"
  routine.shirk: "{actor?she=eine Drückebergerin|ein Drückeberger}"
  deed.bungle: "[{with}|einen Auftrag] für {target} verpfuscht"
  routine.bungle: "{actor?she=eine Pfuscherin|ein Pfuscher}"
  deed.obstruct: "{target} {details}behindert"
  deed.thwart: "{target?mein={target's}e Pläne|die Pläne von {target:dat}} durchkreuzt"
  deed.undermine: "{target?mein={target's}e Stellung|die Stellung von {target:dat}} untergraben"
  deed.disobey: "{target:dat} {details}den Gehorsam verweigert"
  deed.defy: "{target:dat} {details}die Stirn geboten"
  deed.protest: "gegen {target} protestiert"
  deed.resign: "{target:dat} {details}den Dienst aufgekündigt"
  deed.overwork: "{target} {details}geschunden"
  routine.overwork: "{actor?she=eine Leuteschinderin|ein Leuteschinder}"
  deed.underpay: "{target:dat} {details}zu wenig gezahlt"
  routine.underpay: "ein Geizhals"
  deed.cut_pay: "{target:dat} {details}den Lohn gekürzt"
  deed.exploit: "{target} {details}ausgebeutet"
  deed.demote: "{target} {details}degradiert"
  deed.dismiss: "{target} {details}entlassen"
  deed.expel: "{target} {details}[aus {with:dat} ]hinausgeworfen"
  deed.evict: "{target} {details}vor die Tür gesetzt"

  # --- Law

  deed.question: "{target} {details}[zu {with:dat} ]befragt"
  deed.search: "{target} {details}durchsucht"
  deed.caution: "{target:dat} {details}nur eine Verwarnung erteilt"
  deed.interrogate: "{target} {details}verhört"
  deed.tax: "[{with} an ]Steuern von {target:dat} eingetrieben"
  routine.tax: "{actor?she=eine Steuereintreiberin|ein Steuereintreiber}"
  deed.fine: "{target:dat} {details}[{with} als Strafe|eine Geldstrafe] auferlegt"
  deed.confiscate: "[{with} bei {target:dat}|{target?mein={target's}e Habe|die Habe von {target:dat}}] beschlagnahmt"
  deed.report: "{target} {details}[bei {with:dat} ]angezeigt"
  deed.sue: "{target} {details}verklagt"
  deed.testify_against: "gegen {target} ausgesagt"
  deed.detain: "{target} {details}festgehalten"
  deed.arrest: "{target} {details}[für {with} ]verhaftet"
  deed.prosecute: "{target} {details}[für {with} ]angeklagt"
  deed.convict: "{target} {details}[für {with} ]schuldig gesprochen"
  deed.sentence: "{target} {details}[zu {with:dat} ]verurteilt"
  deed.punish: "{target} {details}[für {with} ]bestraft"
  deed.pillory: "{target} {details}an den Pranger gestellt"
  deed.imprison: "{target} {details}ins Gefängnis geworfen"
  routine.imprison: "{actor?she=eine Kerkermeisterin|ein Kerkermeister}"
  deed.flog: "{target} {details}ausgepeitscht"
  deed.outlaw: "{target} {details}geächtet"
  deed.banish: "{target} {details}[aus {with:dat} ]verbannt"
  deed.execute: "{target} {details}hingerichtet"
  routine.execute: "{actor?she=eine Henkerin|ein Henker}"
  deed.lynch: "{target} {details}gelyncht"
  deed.resist_arrest: "{actor:self} {details}der Verhaftung [durch {target} ]widersetzt"
  deed.escape: "{=sein}[{target:dat} ]{details}entkommen"
  deed.permit: "{target:dat} {details}[{with}|etwas] erlaubt"
  deed.testify_for: "für {target} ausgesagt"
  deed.acquit: "{target} {details}freigesprochen"
  deed.grant_pardon: "{target} {details}begnadigt"

  # --- Faith and magic

  deed.pray_for: "für {target} gebetet"
  deed.pray_with: "mit {target:dat} gebetet"
  routine.pray_with: "{actor?she=eine Glaubensschwester|ein Glaubensbruder}"
  deed.worship: "{target} {details}angebetet"
  routine.worship: "{actor?she=eine Anbeterin|ein Anbeter}"
  deed.preach: "[vor {target:dat} ]gepredigt"
  routine.preach: "{actor?she=eine Predigerin|ein Prediger}"
  deed.bless: "{target} {details}gesegnet"
  deed.absolve: "{target:dat} {details}die Sünden vergeben"
  routine.absolve: "{actor?she=eine Seelsorgerin|ein Seelsorger}"
  deed.make_offering: "{target:dat} {details}[{with} als|ein] Opfer dargebracht"
  deed.baptise: "{target} {details}getauft"
  deed.convert: "{target} {details}[zu {with:dat} ]bekehrt"
  routine.convert: "{actor?she=eine Missionarin|ein Missionar}"
  deed.consecrate: "[{with} für {target}|{target?mein={target's}en Schrein|den Schrein von {target:dat}}] geweiht"
  deed.exorcise: "{target:dat} {details}einen bösen Geist ausgetrieben"
  routine.exorcise: "{actor?she=eine Exorzistin|ein Exorzist}"
  deed.lift_curse: "{target} {details}von einem Fluch erlöst"
  deed.blaspheme: "[gegen {target}|Gott] gelästert"
  routine.blaspheme: "{actor?she=eine Gotteslästerin|ein Gotteslästerer}"
  deed.renounce: "{actor:self} {details}von {target:dat} losgesagt"
  deed.desecrate: "[{target:dat} {details}{with}|{details}{target?mein={target's}en Schrein|den Schrein von {target:dat}}] entweiht"
  deed.rob_grave: "{target?mein={target's} Grab|das Grab von {target:dat}} geplündert"
  routine.rob_grave: "{actor?she=eine Grabräuberin|ein Grabräuber}"
  deed.excommunicate: "{target} {details}exkommuniziert"
  deed.haunt: "{target} {details}heimgesucht"
  deed.bewitch: "{target} {details}verhext"
  deed.curse: "{target} {details}verflucht"
  deed.sacrifice: "{target} {details}[{with:dat} ]geopfert"

  # --- War

  deed.surrender: "{actor:self} [{target:dat} ]{details}ergeben"
  deed.parley: "mit {target:dat} verhandelt"
  deed.pay_tribute: "{target:dat} {details}[{with} als ]Tribut gezahlt"
  routine.pay_tribute: "{actor?she=eine Vasallin|ein Vasall}"
  deed.call_truce: "einen Waffenstillstand mit {target:dat} geschlossen"
  deed.make_peace: "mit {target:dat} Frieden geschlossen"
  deed.ally: "{actor:self} {details}mit {target:dat} verbündet"
  routine.ally: "{actor?she=eine Verbündete|ein Verbündeter}"
  deed.supply: "{target} {details}versorgt"
  routine.supply: "{actor?she=eine Lieferantin|ein Lieferant}"
  deed.fight_beside: "Seite an Seite mit {target:dat} gekämpft"
  routine.fight_beside: "{actor?she=eine Waffengefährtin|ein Waffengefährte}"
  deed.reinforce: "{=sein}{target:dat} {details}zu Hilfe gekommen"
  deed.avenge: "{target} {details}gerächt"
  deed.liberate: "{target} {details}befreit"
  routine.liberate: "{actor?she=eine Befreierin|ein Befreier}"
  deed.duel: "{actor:self} {details}mit {target:dat} duelliert"
  routine.duel: "{actor?she=eine Duellantin|ein Duellant}"
  deed.disarm: "{target} {details}entwaffnet"
  deed.defeat: "{target} {details}[bei {with:dat} ]besiegt"
  deed.flee: "{=sein}[vor {target:dat} ]geflohen"
  routine.flee: "ein Feigling"
  deed.conscript: "{target} {details}zum Kriegsdienst eingezogen"
  deed.blockade: "eine Blockade gegen {target} verhängt"
  deed.declare_war: "{target:dat} {details}den Krieg erklärt"
  deed.ambush: "{target} {details}aus dem Hinterhalt überfallen"
  deed.raid: "einen Raubzug gegen {target} geführt"
  routine.raid: "{actor?she=eine Plünderin|ein Plünderer}"
  deed.besiege: "{target} {details}belagert"
  deed.bombard: "{target} {details}beschossen"
  deed.invade: "{=sein}in {target?mein={target's} Land|das Land von {target:dat}} eingefallen"
  routine.invade: "ein Eindringling"
  deed.conquer: "{target} {details}unterworfen"
  routine.conquer: "{actor?she=eine Eroberin|ein Eroberer}"
  deed.pillage: "{target?mein={target's}e Ländereien|die Ländereien von {target:dat}} gebrandschatzt"
  deed.raze: "[{target:dat} {details}{with}|{details}{target?mein={target's}e Stadt|die Stadt von {target:dat}}] dem Erdboden gleichgemacht"
  deed.break_truce: "den Waffenstillstand mit {target:dat} gebrochen"
  deed.desert: "{=sein}{target:dat} {details}von der Fahne gegangen"
  routine.desert: "{actor?she=eine Deserteurin|ein Deserteur}"
  deed.defect: "{=sein}von {target:dat} [zu {with:dat} übergelaufen|abgefallen]"
  routine.defect: "{actor?she=eine Überläuferin|ein Überläufer}"
  deed.rebel: "{actor:self} {details}gegen {target} aufgelehnt"
  routine.rebel: "{actor?she=eine Rebellin|ein Rebell}"
  deed.mutiny: "gegen {target} gemeutert"
  routine.mutiny: "{actor?she=eine Meuterin|ein Meuterer}"
  deed.usurp: "{target} {details}gestürzt"
  routine.usurp: "{actor?she=eine Thronräuberin|ein Thronräuber}"
