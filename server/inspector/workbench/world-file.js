// The world file that a tuning comes to. The daemon does the merging, so it is what a copy plays.
import { ask, call } from "../common/api.js";
import { isMap, keysAt, valueAt, withValue } from "./keys.js";

/** The keys that say how a world is run. A copy has its own, so they cannot be tuned. */
export const RUNNING_KEYS = ["world", "clock", "saved", "expires"];

/** @param {string} world @returns {Promise<WorldFile>} */
export const fileOf = (world) => call(world, "file?json=true", {}, { method: "GET", body: null });

/** Throws if the daemon would refuse it. @param {string} world @param {WorldFile} tuning */
export const check = (world, tuning) => call(world, "file?merge=true&dry_run=true", tuning);

/** @param {string} world @param {WorldFile} tuning @returns {Promise<WorldFile>} */
export const mergedFile = async (world, tuning) =>
  JSON.parse((await call(world, "file?merge=true&dry_run=true&with_file=true", tuning)).file);

/** Undefined for a name that is no character's. @param {string} world @param {string[]} names @param {string} detail */
export async function statesOf(world, names, detail) {
  // The first question is the one that throws.
  const questions = [{ expression: "0" }, ...names.map((who) => ({ who }))];
  return (await ask(world, questions, { detail })).answers.slice(1).map(({ state }) => state);
}

/** The entry with a `count` that makes this name. @param {WorldFile} file @param {string} name */
export function countedEntry(file, name) {
  for (let at = name.length - 1; at > 0 && /\d/.test(name[at]); at--) {
    const count = Number(valueAt(file, ["characters", name.slice(0, at), "count"]));
    if (name[at] !== "0" && Number(name.slice(at)) <= count) return name.slice(0, at);
  }
}

/** Whether an entry makes this name. @param {WorldFile} file @param {string} name */
export const isAuthored = (file, name) =>
  Boolean(valueAt(file, ["characters", name]) ?? countedEntry(file, name));

/** The file, with `other`'s name, clock and so on. @param {WorldFile} file @param {WorldFile} other */
export function runAs(file, other) {
  const running = Object.entries(other).filter(([key]) => RUNNING_KEYS.includes(key));
  const rest = Object.entries(file).filter(([key]) => !RUNNING_KEYS.includes(key));
  return Object.fromEntries([...running, ...rest]);
}

/** Each entry that the tuning touches, whole. @param {WorldFile} file @param {WorldFile} tuning */
export const changedEntries = (file, tuning) =>
  Object.entries(tuning)
    .flatMap(([key, part]) => (isMap(part) ? keysAt(part, []).map((name) => [key, name]) : [[key]]))
    .reduce((entries, path) => withValue(entries, path, valueAt(file, path)), {});

/**
 * Merged, this gives each of these spawned characters an entry with the keys it was spawned with.
 * @param {WorldFile} tuning @param {string[]} names
 */
export const adopting = (tuning, names) =>
  names
    .map((name) => ["characters", name])
    .reduce((more, path) => withValue(more, path, valueAt(more, path) ?? {}), tuning);
