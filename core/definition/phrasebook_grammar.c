/* The built-in phrases for people, things, numbers, times and deeds, of which all other sentences
 * are made. */
#include "core/definition/phrasebook.h"

#define PRONOUN(subject, object, possessive, reflexive)                                            \
    "{form?possessive+reflexive=" possessive " own|possessive=" possessive "|subject=" subject     \
    "|reflexive=" reflexive "|" object "}"
#define KIN(he, she, other) "{name?he=" he "|she=" she "|" other "}"

const af_phrase af_grammar_phrases[] = {
    {"forms", ""},
    {"quoted", "\"{text}\""},
    {"list.more", "{first}, {next}"},
    {"list.last", "{first} and {next}"},

    {"pronoun.i", PRONOUN("I", "me", "my", "myself")},
    {"pronoun.we", PRONOUN("we", "us", "our", "ourselves")},
    {"pronoun.he", PRONOUN("he", "him", "his", "himself")},
    {"pronoun.she", PRONOUN("she", "her", "her", "herself")},
    {"pronoun.they", PRONOUN("they", "them", "their", "themselves"), "named"},
    {"pronoun.it", PRONOUN("it", "it", "its", "itself")},
    {"pronoun.many", PRONOUN("they", "them", "their", "themselves")},
    {"someone", "someone{form?possessive='s}"},
    {"something", "something"},
    {"person.named", "{name}{form?possessive='s}"},
    {"person.tied", "{owner's} {tie} {name}{form?possessive='s}", "named"},
    {"person.late", "{owner's} late {tie} {name}{form?possessive='s}", "named"},

    {"kin.parent", KIN("father", "mother", "parent")},
    {"kin.child", KIN("son", "daughter", "child")},
    {"kin.sibling", KIN("brother", "sister", "sibling")},
    {"kin.kin", KIN("kinsman", "kinswoman", "relative")},
    {"kin.spouse", KIN("husband", "wife", "spouse")},
    {"kin.lover", "lover", "name"},
    {"kin.friend", "friend", "name"},
    {"kin.rival", "rival", "name"},
    {"kin.master", "master", "name"},
    {"kin.servant", "servant", "name"},

    /* A name in lower case is `bare`, unless it starts with one of the determiners. */
    {"determiners", "a an the some my your his her its our their this that these those no one two "
                    "three four five six seven eight nine ten many several all home sea work"},
    {"thing", "{name?bare=the }{name}"},
    {"place", "{name?bare=the }{name}"},

    {"number", "{n?1=one|2=two|3=three|4=four|5=five|6=six|7=seven|8=eight|9=nine|10=ten|11=eleven|"
               "12=twelve|{n}}"},
    {"decimal", "{whole}.{fraction}"},
    {"percent", "{n}%"},
    {"times", "{n?1=once|2=twice|{n} times}"},

    {"span.seconds", "{n?1=a second|{n} seconds}"},
    {"span.minutes", "{n?1=a minute|{n} minutes}"},
    {"span.hours", "{n?1=an hour|{n} hours}"},
    {"span.days", "{n?1=a day|{n} days}"},
    {"span.weeks", "{n?1=a week|{n} weeks}"},
    {"span.months", "{n?1=a month|{n} months}"},
    {"span.years", "{n?1=a year|{n} years}"},

    {"when.now", "just now"},
    {"when.minutes", "{span} ago", "n"},
    {"when.while", "{span} ago", "n"},
    {"when.hours", "{span} ago", "n"},
    {"when.days", "{n?1=yesterday|{span} ago}"},
    {"when.weeks", "{span} ago", "n"},
    {"when.months", "{span} ago", "n"},
    {"when.years", "{span} ago", "n"},
    {"after.soon", "soon afterwards"},
    {"after.hours", "later", "span n"},
    {"after.day", "the next day"},
    {"after.long", "{span} later", "n"},

    /* A deed. {words} are its act's; {details} has no value if they have placed it themselves. */
    {"clause", "[{lead} ]{actor:subject} {words}[{details}]"},
    {"details", "[ with {with}][ by accident{accident}][ at {at}][ {times}, most recently {when}|"
                " {times}| {when}]"},

    /* The words for an act that has none, by its effect. */
    {"unworded.harm", "[wronged {target}|did wrong] ({act})", "actor with at details"},
    {"unworded.help", "did [{target} ]a good turn ({act})", "actor with at details"},
    {"unworded.other", "[had dealings with {target}|did something] ({act})",
     "actor with at details"},
    {"unworded.goal", "had a hand in what became of [{target's}|the] goal {goal}",
     "actor with at details"},

    {"happening.death", "died", "actor target with at details"},
    {"happening.return", "came back to life", "actor target with at details"},
    {"happening.killing", "killed {target}", "actor with at details"},
    {"happening.revival", "brought {target} back to life", "actor with at details"},
    {"happening.deception", "deceived {target}", "actor with at details"},
    {"happening.false_tale", "spread a false tale[ about {target}]", "actor with at details"},
    {"happening.parting", "broke with {target}", "actor with at details"},

    {"emotion.joy", "joy"},
    {"emotion.distress", "distress"},
    {"emotion.happy_for", "gladness"},
    {"emotion.gloating", "spiteful glee"},
    {"emotion.resentment", "resentment"},
    {"emotion.pity", "pity"},
    {"emotion.hope", "hope"},
    {"emotion.fear", "fear"},
    {"emotion.satisfaction", "satisfaction"},
    {"emotion.relief", "relief"},
    {"emotion.fears_confirmed", "dismay"},
    {"emotion.disappointment", "disappointment"},
    {"emotion.pride", "pride"},
    {"emotion.admiration", "admiration"},
    {"emotion.shame", "shame"},
    {"emotion.reproach", "disapproval"},
    {"emotion.liking", "fondness"},
    {"emotion.disliking", "distaste"},
    {"emotion.gratitude", "gratitude"},
    {"emotion.anger", "anger"},
    {"emotion.gratification", "gratification"},
    {"emotion.remorse", "remorse"},
    {"emotion.love", "love"},
    {"emotion.hate", "hate"},
    {"emotion.sensation", "bodily sensation"},
    {"emotion.surprise", "surprise"},
    {"emotion.regret", "regret"},
    {"emotion.jealousy", "jealousy"},
    {0},
};
