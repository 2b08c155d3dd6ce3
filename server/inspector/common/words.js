// Numbers, times and the protocol's enums, as people read them.
import { UNITS } from "./times.js";

export const TRAITS = [
  "openness",
  "conscientiousness",
  "extraversion",
  "agreeableness",
  "neuroticism",
];
export const AXES = /** @type {const} */ (["pleasure", "arousal", "dominance"]);
export const MOODS =
  "exuberant dependent relaxed docile neutral bored disdainful anxious hostile".split(" ");
export const DEMEANOURS =
  "elated cheerful content calm sad miserable uneasy frightened irritable furious dead".split(" ");

const PLEASANT = `joy happy_for gloating hope satisfaction relief pride admiration liking gratitude
  gratification love elated cheerful content`.split(/\s+/);
const NEITHER = ["", "calm", "dead", "sensation", "surprise"];

/** "EMOTION_HAPPY_FOR" gives "happy_for". */
export const word = (constant = "") =>
  constant.replace(/^(MOOD_STRENGTH|(MEMORY|CHANGE|LOSS)_KIND|[A-Z]+)_/, "").toLowerCase();

/** A demeanour's or an emotion's colour. @param {string} name */
export const toneOf = (name) =>
  NEITHER.includes(name) ? "dim" : PLEASANT.includes(name) ? "good" : "bad";

/** @param {State} state */
export const seems = (state) => (state.dead ? "dead" : word(state.demeanour));

/** Such as "baker (Tom)". @param {State} state */
export const labelled = ({ name, label }) =>
  label && label.toLowerCase() !== name.toLowerCase() ? `${name} (${label})` : name;

/** @param {State} state */
export const moodText = (state) =>
  word(state.mood) === "neutral" ? "neutral" : `${word(state.moodStrength)} ${word(state.mood)}`;

export function signed(number = 0) {
  const size = Math.abs(number).toFixed(2);
  return size === "0.00" ? size : (number < 0 ? "−" : "+") + size;
}

/** Such as "12,345". */
export const figure = (count = 0) => count.toLocaleString("en");

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) =>
  `${figure(count)} ${count === 1 ? one : many}`;

/** Its two largest units, such as "1d 2h". @param {number} ms @returns {string} */
export function duration(ms) {
  if (ms < 0) return `−${duration(-ms)}`;
  const units = Object.entries(UNITS).filter(([unit]) => unit !== "ms");
  const first = units.findIndex(([, size]) => ms >= size);
  if (first < 0) return "0s";
  const parts = units.slice(first, first + 2).map(([unit, size]) => {
    const count = Math.floor(ms / size);
    ms %= size;
    return count ? count + unit : "";
  });
  return parts.join(" ").trim();
}

/** @param {number} now @param {string} [then] */
export const ago = (now, then = "0") =>
  now - Number(then) < 1000 ? "just now" : `${duration(now - Number(then))} ago`;

/** @param {Value} [value] */
export const valueText = (value = {}) =>
  value.word ?? String(value.truth ?? Number((value.number ?? 0).toFixed(2)));

/** A name in an expression, always in quotes, since someone may be called "self". @param {string} name */
export const literal = (name) => `"${name.replace(/["\\]/g, "\\$&")}"`;

/** A name as an expression's argument. @param {string} name */
export const quoted = (name) => (/^[a-z]\w*$/i.test(name) ? name : literal(name));
