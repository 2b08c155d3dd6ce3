// A step in plain words, for events that the history has not worded.
import { h, span } from "./dom.js";
import { joined, nameLink } from "./widgets.js";

const NAMES_SHOWN = 4;
const NAME_KEYS = `by to seen_by who of as among also_by on_behalf_of talk meet recall think pardon
  spawn remove reset die revive unmask away back rename move copy`.split(/\s+/);
/** @type {Record<string, string>} A part in brackets is left out if the step lacks its key. */
const SENTENCES = {
  act: "{by} did “{act}”[ to {to}]",
  tell: "{by} told {to} of “{tell}”",
  talk: "{talk} talked to {to}",
  reveal: "It came out[ to {to}] who did “{reveal}”",
  unmask: "It came out[ to {to}] that {unmask} is {as}",
  expose: "It came out[ to {to}] that “{expose}” was made up",
  retract: "The deed “{retract}” was taken back",
  pardon: "{pardon} was pardoned[ for “{for}”][ by {among}]",
  opinion: "The opinion that {who} has of {of} was set to {opinion}",
  away: "{away} went away",
  back: "{back} came back",
  meet: "{to} noticed {meet}",
  set: "Facts were set: {set}",
  may_set: "Facts may change: {may_set}",
  goal: "{to} took up the goal “{goal}”",
  drop_goal: "{to} gave up the goal “{drop_goal}”",
  confirm: "“{confirm}” came about",
  disconfirm: "“{disconfirm}” did not come about",
  tag: "{to} went through {tag}",
  appraise: "{to} appraised something as {appraise}",
  sense: "{to} had a bodily sensation of {sense}",
  feel: "{to} was made to feel {feel}",
  mood: "The mood of {to} was set to {mood}",
  reset: "The feelings and mood of {reset} were reset",
  recall: "{recall} dwelt on a memory",
  think: "{think} thought",
  spawn: "{spawn} came into the world",
  remove: "{remove} was taken out of the world",
  die: "{die} died",
  revive: "{revive} came back to life",
  join: "{who} joined {join}",
  leave: "{who} left {leave}",
  tie: "{to} became the {tie} of {who}",
  untie: "{who} ended the tie to {to} as {untie}",
  label: "{who} is now called “{label}”",
  rename: "{rename} was renamed {to}",
  move: "{move} left for the world {to_world}",
  copy: "A copy of {copy} went to the world {to_world}",
  erase: "Someone was erased",
  clock: "The clock was set to {clock}",
  apply: "The world’s definition was changed",
};

/** @param {unknown} value @returns {string} */
function plain(value) {
  if (Array.isArray(value)) return value.map(plain).join(", ");
  if (!value || typeof value !== "object") return String(value);
  return plain(Object.entries(value).map(([key, part]) => `${key} ${plain(part)}`));
}

/** @param {Page} page @param {string} key @param {unknown} value @returns {Child} */
function valueView(page, key, value) {
  const text = plain(value);
  if (!NAME_KEYS.includes(key)) return text.length > 120 ? `${text.slice(0, 120)}…` : text;
  const names = [value].flat().map(String);
  const shown = names.slice(0, NAMES_SHOWN).map((name) => nameLink(page, name));
  return [
    joined(shown, ", "),
    names.length > NAMES_SHOWN && ` and ${names.length - NAMES_SHOWN} more`,
  ];
}

/** The keys that its sentence does not use follow it. @param {Page} page @param {Step} step */
export function stepSentence(page, step) {
  const [keyword] = Object.keys(step);
  const sentence = (SENTENCES[keyword] ?? `${keyword} {${keyword}}`).replace(
    /\[([^{]*\{(\w+)\}[^\]]*)\]/g,
    (_, part, key) => (key in step ? part : ""),
  );
  const parts = sentence.split(/[{}]/);
  const rest = Object.entries(step).filter(([key], i) => i && !parts.includes(key));
  /** @param {[string, unknown]} pair */
  const detail = ([key, value]) => [
    key.replaceAll("_", " "),
    value !== true && [" ", valueView(page, key, value)],
  ];
  return span(
    "",
    parts.map((part, i) => (i % 2 ? valueView(page, part, step[part] ?? "someone") : part)),
    rest.length > 0 && span("dim", " (", joined(rest.map(detail), "; "), ")"),
    ".",
  );
}

/** Key by key, as it is written. @param {Page} page @param {Step} step */
export function stepView(page, step) {
  const [[keyword, value], ...rest] = Object.entries(step);
  return [
    h("b", {}, keyword !== "act" && `${keyword} `, valueView(page, keyword, value)),
    rest.map(([key, part]) => [
      span("dim", ` ${key.replaceAll("_", " ")} `),
      part !== true && valueView(page, key, part),
    ]),
  ];
}
