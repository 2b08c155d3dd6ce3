/* The built-in phrases of explanations, memories and tellings. They are in the third person: {who}
 * is the character, {of} is the one in question, and {deed} is a clause. */
#include "core/definition/phrasebook.h"

#define WHO "{who:subject} "
/* The character, and a verb that agrees. */
#define WHO_DOES(plural, singular) WHO "{who?plural=" plural "|" singular "} "
/* The same for what the dead keep, which is told in the past. */
#define WHO_KEEPS(plural, singular, past) WHO "{who?dead=" past "|plural=" plural "|" singular "} "
#define IS_OR_WAS(name, other)                                                                     \
    "{" name "?dead+plural=were|dead=was|plural={" other "?dead=were|are}|{" other "?dead=was|is}" \
    "}"

const af_phrase af_why_phrases[] = {
    {"told", "{teller:subject} told {listener} that {deed}."},

    {"recall.own", WHO_KEEPS("remember", "remembers", "remembered") "that {deed}."},
    {"recall.known", WHO_KEEPS("know", "knows", "knew") "that {deed}."},
    {"recall.seen", WHO_DOES("were", "was") "there when {deed}."},
    {"recall.heard", WHO "heard from {teller}[{chain},] that {deed}."},
    {"recall.made_up", WHO "made up the tale that {deed}."},
    {"recall.chain", "[{chain}], who had it from {teller}"},
    {"recall.older", "Among older things, " WHO_KEEPS("dimly recall", "dimly recalls",
                                                      "dimly recalled") "that {deed}."},
    {"recall.backstory", WHO_KEEPS("remember", "remembers", "remembered") "{name}."},
    {"recall.ruling", "The game set {who's} opinion of {of} to {opinion} {when}."},
    {"recall.felt", WHO "felt {emotion}."},
    {"recall.pardoned", "It is pardoned."},
    {"recall.provoked",
     WHO_KEEPS("excuse", "excuses", "excused") "[{share} of ]it, since {target:subject} "
                                               "started it."},
    {"recall.deserved",
     WHO_KEEPS("excuse", "excuses", "excused") "[{share} of ]it, since {target:subject} "
                                               "had it coming."},
    {"recall.amends", "Amends only lessen a wrong, and earn nothing of their own."},
    {"recall.repeat", "As a repeat, it counted for {share} less."},
    {"recall.repeats", "As a repeat, the last counted for {share} less."},
    {"recall.mended", "{of:subject} {of?plural=have|has} made up for part of it."},
    {"recall.beyond_mending", "Amends do little for so grave a wrong."},

    {"why.feels", WHO_DOES("feel", "feels") "{emotion} ({intensity})[ {aim}][ {cause}]."},
    {"why.felt", WHO "felt {emotion}[ {aim}][ {cause}]."},
    {"why.aim.toward", "toward {of}"},
    {"why.aim.for", "for {of}"},
    {"why.aim.about", "about {of}"},
    {"why.cause.deed", "because {deed}"},
    {"why.cause.act", "over something that {by:subject} did ({act})"},
    {"why.cause.goal", "over the goal {goal}[, because of {by}]"},
    {"why.cause.named", "over {cause}[, because of {by}]"},
    {"why.cause.person", "because of {by}"},
    {"why.goal.own", "That goal turns on {fact}."},
    {"why.goal.other", "It bears on the goal {goal}, which turns on {fact}."},
    {"why.began", "It began {when}[, and passes in {left}]."},
    {"why.concern.stays", "It stays as a concern, and fades over about {left}."},
    {"why.concern.lowers", "This concern lowers the mood, and fades over about {left}."},
    {"why.concern.shifts", "This concern shifts the mood, and fades over about {left}."},

    {"why.tie", "{of:subject} " IS_OR_WAS("of", "who") " {who's} {tie}."},
    {"why.start.well",
     "{who:subject}[, as one of {own_group},] {who?dead=had|plural=have|has} always thought "
     "well of [{group}, to which {of:subject} {of?plural=belong|belongs}|{of}]."},
    {"why.start.ill",
     "{who:subject}[, as one of {own_group},] {who?dead=had|plural=have|has} always thought "
     "ill of [{group}, to which {of:subject} {of?plural=belong|belongs}|{of}]."},
    {"why.colour.credit",
     WHO_KEEPS("credit", "credits", "credited") "{of} in part for what [{doer:subject} did "
                                                "as one of|was done in the name of] {group}."},
    {"why.colour.blame",
     WHO_KEEPS("blame", "blames", "blamed") "{of} in part for what [{doer:subject} did as "
                                            "one of|was done in the name of] {group}."},
    {"why.ceiling",
     "{deed}, which sets a ceiling: no goodwill can lift the opinion above {ceiling} "
     "until it is pardoned, undone by {of}, or fades.",
     "who"},
    {"why.truce", "The game holds this opinion for about {left}; deeds count after that."},

    {"why.known", WHO_KEEPS("know", "knows", "knew") "{of} of old."},
    {"why.partner", WHO IS_OR_WAS("who", "of") " the partner of {of}."},
    {"why.prior.well", WHO_KEEPS("think", "thinks", "thought") "well of {of} to begin with."},
    {"why.prior.ill", WHO_KEEPS("think", "thinks", "thought") "ill of {of} to begin with."},
    {"why.attached.opinion", WHO_KEEPS("think", "thinks", "thought") "highly of {of}."},
    {"why.attached.kindness", WHO_KEEPS("have", "has", "had") "had days of kindness from {of}."},
    {"why.attached.former", WHO_DOES("were", "was") "once tied to {of}."},
    {"why.estranged", "{deed}, which has estranged {who} from {of}."},

    {"why.temper",
     WHO_DOES(
         "are",
         "is") "{temper} with {of}: provocations count {count}, and anger "
               "begins at {threshold}[, or at the next one while it is still cooling{cooling}]."},
    {"why.temper.annoyed", "annoyed", "who"},
    {"why.temper.irritated", "irritated", "who"},
    {"why.temper.frustrated", "frustrated", "who"},
    {"why.temper.angry", "angry", "who"},
    {"why.temper.passive_aggressive", "quietly angry", "who"},
    {"why.level", "That is level {level}, {rung}, from an annoyance of {annoyance}, anger held of "
                  "{held} and present anger of {present}[; the act's least level raises it to "
                  "that{raised}]."},
    {"why.rung", "{level?1=sarcasm|2=a cold shoulder|3=blame|4=shouting|5=threats|6=intimidation|"
                 "7=violence|8=rage|nothing}"},
    {"why.defence", WHO_DOES("have", "has") "just been attacked by {of}, so this is self-defence."},
    {"why.shown.kept_in", WHO_DOES("show", "shows") "only level {level}, and "
                                                    "{who?plural=keep|keeps} the rest in."},
    {"why.shown.controlled", WHO_DOES("show", "shows") "only level {level}, through self-control."},
    {"why.chronic", WHO_DOES("have", "has") "been angry so often that self-control fails."},
    {"why.held.recent",
     WHO_KEEPS("hold", "holds", "held") "{held} of anger against {of}, from recent "
                                        "provocations."},
    {"why.held.grudge",
     WHO_KEEPS("hold", "holds", "held") "{held} of anger against {of}, mostly from the "
                                        "grudge."},
    {"why.held.memory",
     WHO_KEEPS("hold", "holds", "held") "{held} of anger against {of}, because {deed}. "
                                        "It takes {half_life} to halve."},
    {"why.grudge",
     WHO_KEEPS("have", "has",
               "had") "come to feel {grudge} for {of}, after {bouts} "
                      "{bouts?1=bout|bouts} of anger and {envy_bouts} of resentment[; the graver a "
                      "wrong, the more bouts it counts as{grave}]."},
    {"why.grudge.envy", "envy"},
    {"why.grudge.hate", "hate"},
    {"why.grudge.contempt", "contempt"},
    {"why.grudge.disgust", "disgust"},

    {"why.grieving", WHO_DOES("are", "is") "grieving over {source}."},
    {"why.depressed", WHO_DOES("are", "is") "depressed by {source}."},
    {"why.sorrow.death", "the death of {of}"},
    {"why.sorrow.anger", "anger at {who:reflexive}[ over {cause}]"},
    {"why.sorrow.loss", "[the loss of the goal {goal}|a loss]"},
    {0},
};
