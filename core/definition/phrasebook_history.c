/* The built-in phrases of a history's entries. {by} did it to {to} before {seen}, or it befell
 * {about}. {deed} is a clause, and {cause} is history.cause. */
#include "core/definition/phrasebook.h"

#define WAS(who) "{" who ":subject} {" who "?plural=were|was}"
#define LEARNT "[{seen:subject} learnt|It came out] "

const af_phrase af_history_phrases[] = {
    {"history.others", "{n} others"},
    {"history.cause", "[ ({cause})][, because of {by}]"},
    {"history.measure", "{name} ({number})"},
    {"history.fact", "{name} to {value}"},
    {"history.truth", "{value?1=true|false}"},
    /* By the numbers of the enum Tag. */
    {"history.tag.name",
     "{tag?1=good news|2=bad news|3=a friend's good fortune|4=a friend's misfortune|"
     "5=a foe's good fortune|6=a foe's misfortune|7=a strong hope|8=a faint hope|"
     "9=a likely danger|10=a remote danger|11=a reason for pride|12=a reason for shame|"
     "13=a good deed|14=a bad deed|15=something nice|16=something nasty|17=a confirmation|"
     "a refutation}"},
    {"history.appraisal", "{n?0=desirability|1=praiseworthiness|2=appeal|3=likelihood|liking}"},

    {"history.act", "{deed}.[ " WAS("seen") " there.]"},
    {"history.act.seen", WAS("who") " there when {deed}."},
    {"history.act.alleged", "A false tale went round that {deed}.[ It began with {seen}.]"},
    {"history.act.hidden", "Nobody saw who did it."},
    {"history.act.agent", "It was carried out by {other}."},
    {"history.reveal", LEARNT "[that {deed}|who did {id}]."},
    {"history.retract", "The game retracted [a deed: {deed}|the deed {id}]."},
    {"history.expose", LEARNT "that the tale [that {deed}|{id}] was false."},
    {"history.pardon", "[{seen:subject} pardoned {about}|" WAS("about") " pardoned][ ({name})]."},
    {"history.unmask", LEARNT "that {about:subject} is really {other}."},
    {"history.tag", "{to:subject} took in {details}{cause}."},
    {"history.appraise", "{to:subject} weighed something up[ for {details}]{cause}."},
    {"history.feel", "The game made {to} feel [{details}|nothing new]{cause}."},
    {"history.sense", "{to:subject} had a bodily sensation{cause}."},
    {"history.mood", "The game set the mood of {to}."},
    {"history.reset", "The game reset the feelings and the mood of {to}."},
    {"history.confirm", "What [{to:subject} had|was] hoped or feared came about ({name})."},
    {"history.disconfirm",
     "What [{to:subject} had|was] hoped or feared did not come about ({name})."},
    {"history.set", "The game set {details}{cause}.[ {seen:subject} learnt of it.]"},
    {"history.may_set",
     "The game said that it might set {details}{cause}.[ {seen:subject} learnt of it.]"},
    {"history.goal", "{to:subject} took up the goal {name}."},
    {"history.drop_goal", "{to:subject} gave up the goal {name}."},
    {"history.meet", "{to:subject} noticed {by}."},
    {"history.recall", "{to:subject} dwelt on [{other}|the past]."},
    {"history.think", "{to:subject} thought for a while."},
    {"history.opinion", "The game set what {to:subject} thought of {about} to {details}"
                        "[, for {span}]."},
    {"history.tie", "{to:subject} became {by's} {name}."},
    {"history.untie", "{by:subject} ended the tie with {to} ({name})."},
    {"history.join", "{about:subject} joined {other}."},
    {"history.leave", "{about:subject} left {other}."},
    {"history.label", "{name} [was labelled {other}|lost the game's label]."},
    {"history.rename", "The name {name} was changed to {other}."},
    {"history.erase", "Someone was erased."},
    {"history.away", "{about:subject} went away."},
    {"history.back", "{about:subject} came back."},
    {"history.spawn", "{about:subject} came into the world."},
    {"history.remove", WAS("about") " removed from the world."},
    {"history.expiry", "{about's} time in the world ran out."},
    {"history.departure", "{about:subject} [left for the world {name}|went home]."},
    {"history.arrival", "{about:subject} arrived[ from the world {name}]."},
    {"history.copy", "The world {name} was given a copy of {about}."},
    {"history.copied", "{about:subject} arrived as a copy from the world {name}."},
    {"history.report", "{about:subject} learnt what had happened to a copy in the world {name}."},
    {"history.aftermath", "{about's} anger passed."},
    {"history.sorrow", "{about's} sorrow eased."},
    {"history.apply", "The world's definition was changed."},
    {"history.creation", "The world was made."},
    {0},
};
