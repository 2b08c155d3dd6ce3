// Sets one key of a tuning or takes it back, along with the keys that have to go with it.
import { isSame, keysAt, valueAt, withValue } from "./keys.js";
import { TRAITS } from "../common/words.js";

/** @typedef {import("./baseline.js").Baseline} Baseline */

/** @param {WorldFile} tuning @param {KeyPath} entry */
const isPinned = (tuning, entry) => valueAt(tuning, [...entry, "vary"]) === 0;

/** @param {WorldFile} tuning @param {KeyPath} entry */
const unpinned = (tuning, entry) =>
  withValue(withValue(tuning, [...entry, "vary"]), [...entry, "personality"]);

/**
 * `vary` would be added to the trait given, so it is switched off and all five are written out.
 * @param {Baseline} baseline @param {WorldFile} tuning @param {KeyPath} path @param {unknown} value
 */
function withVariedTrait(baseline, tuning, [section, name, key, trait], value) {
  const entry = [section, name];
  const free = unpinned(tuning, entry);
  const traitsWith = (/** @type {WorldFile} */ keys) =>
    Object.fromEntries(TRAITS.map((each) => [each, baseline.at([...entry, key, each], keys)]));
  const traits = { ...traitsWith(tuning), [trait]: value ?? traitsWith(free)[trait] };
  return isSame(traits, traitsWith(free))
    ? free
    : withValue(withValue(tuning, [...entry, key], traits), [...entry, "vary"], 0);
}

/**
 * An act without `like` would replace the standard one whole.
 * @param {WorldFile} tuning @param {KeyPath} path @param {unknown} value
 */
function withKeyOfNewAct(tuning, path, value) {
  const [section, name, key] = path;
  const entry = [section, name];
  if (key === "like" && value === undefined) return withValue(tuning, entry);
  const act = withValue(valueAt(tuning, entry) ?? { like: name }, path.slice(2), value);
  return withValue(tuning, entry, isSame(act, { like: name }) ? undefined : act);
}

/**
 * Both sides of a tie must agree, so it is changed on each side that has it written.
 * @param {Baseline} baseline @param {WorldFile} tuning @param {KeyPath} path @param {unknown} kind
 */
function withTie(baseline, tuning, path, kind) {
  const [section, name, key, other] = path;
  const mirror = [section, other, key, name];
  if (!valueAt(baseline.file, mirror) && !valueAt(tuning, mirror))
    return withValue(tuning, path, kind);
  const isOwn = valueAt(baseline.file, path) ?? valueAt(tuning, path);
  return withValue(withValue(tuning, mirror, baseline.inverse(kind)), path, isOwn && kind);
}

/** No value takes the key back. @param {Baseline} baseline @param {WorldFile} tuning @param {KeyPath} path @param {unknown} [value] */
export function edited(baseline, tuning, path, value) {
  const [section, name, key, inner] = path;
  const entry = [section, name];
  const varies = name && baseline.varies(entry, withValue(tuning, [...entry, "vary"]));
  if (varies && key === "personality" && inner)
    return withVariedTrait(baseline, tuning, path, value);
  if (varies && key === "vary" && isPinned(tuning, entry)) return unpinned(tuning, entry);
  if (section === "acts" && key && !valueAt(baseline.file, entry))
    return withKeyOfNewAct(tuning, path, value);
  if (section === "characters" && key === "ties" && inner)
    return withTie(baseline, tuning, path, value);
  return withValue(tuning, path, value);
}

/** Whether it is there only to keep things as they were. @param {Baseline} baseline @param {WorldFile} tuning @param {KeyPath} path */
export function isFiller(baseline, tuning, path) {
  const [section, name, key] = path;
  const value = valueAt(tuning, path);
  if (section === "acts" && key === "like")
    return value === name && keysAt(tuning, [section, name]).length > 1;
  return key === "personality" && isPinned(tuning, [section, name]) && value === baseline.at(path);
}
