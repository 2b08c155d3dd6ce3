// A world as it was forked: which value holds at any key, with or without a tuning.
import { ask } from "../common/api.js";
import { keysAt, valueAt } from "./keys.js";
import { duration, word } from "../common/words.js";
import { adopting, countedEntry, fileOf, isAuthored, mergedFile, statesOf } from "./world-file.js";

/** @param {string} world @param {{search?: string, play?: boolean}} acts */
export const findActs = async (world, acts) =>
  /** @type {PlayedAct[]} */ ((await ask(world, [{ acts }])).answers[0].acts?.acts ?? []);

/** An act's key, from the protocol's spelling to a file's. @param {unknown} act @param {string} key */
function keyOfAct(act, key) {
  const name = key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const [value, ms] = [valueAt(act, [name]), valueAt(act, [`${name}Ms`])];
  if (ms) return duration(Number(ms)).replace(" ", "");
  return value && key === "provokes" ? word(String(value)) : value;
}

export class Baseline {
  /** Those that `meet` has asked for. @type {Map<string, State | undefined>} */
  states = new Map();
  /** The keys that each of them was spawned with, if it was. @type {Map<string, unknown>} */
  spawned = new Map();

  /** @param {string} world @param {WorldFile} file @param {Tunables} tunables @param {PlayedAct[]} acts */
  constructor(world, file, tunables, acts) {
    this.world = world;
    this.file = file;
    this.tunables = tunables;
    this.acts = new Map(acts.map((found) => [found.name, found]));
  }

  /** @param {string} world */
  static async of(world) {
    const { answers } = await ask(world, [{ tunables: true }]);
    const tunables = /** @type {Tunables} */ (answers[0].tunables);
    return new Baseline(world, await fileOf(world), tunables, await findActs(world, {}));
  }

  /** Looks these characters up, once each. @param {string[]} names @param {boolean} mayTune */
  async meet(names, mayTune) {
    const unmet = [...new Set(names)].filter((name) => name && !this.states.has(name));
    if (!unmet.length) return;
    const states = await statesOf(this.world, unmet, "DETAIL_FULL");
    const spawned = unmet.filter((name, i) => states[i] && !isAuthored(this.file, name));
    const adopted =
      mayTune && spawned.length ? await mergedFile(this.world, adopting({}, spawned)) : {};
    for (const name of spawned)
      this.spawned.set(name, valueAt(adopted, ["characters", name]) ?? {});
    unmet.forEach((name, i) => this.states.set(name, states[i]));
  }

  /** @param {KeyPath} path @param {WorldFile} tuning */
  #written(path, tuning) {
    const [section, name, ...rest] = path;
    return (
      valueAt(tuning, path) ??
      valueAt(this.file, path) ??
      valueAt(this.tunables.included, path) ??
      (section === "characters" ? valueAt(this.spawned.get(name), rest) : undefined)
    );
  }

  /** Every key that is written under the path. @param {KeyPath} path @param {WorldFile} tuning */
  keysAt(path, tuning) {
    const files = [this.tunables.included, this.file, tuning];
    return [...new Set(files.flatMap((file) => keysAt(file, path)))];
  }

  /** A profile, and then those that it inherits from. @param {KeyPath} entry @param {WorldFile} tuning */
  lineage(entry, tuning) {
    const stem = entry[0] === "characters" && countedEntry(this.file, entry[1]);
    const line = stem ? [entry, ["characters", stem]] : [entry];
    let parent = line
      .map((own) =>
        this.#written([...own, own[0] === "characters" ? "archetype" : "extends"], tuning),
      )
      .find(Boolean);
    for (; parent; parent = this.#written(["archetypes", String(parent), "extends"], tuning))
      line.push(["archetypes", String(parent)]);
    return line;
  }

  /** @param {KeyPath} path @param {WorldFile} tuning */
  #inherited([section, name, ...rest], tuning) {
    return this.lineage([section, name], tuning)
      .map((entry) => this.#written([...entry, ...rest], tuning))
      .find((value) => value !== undefined);
  }

  /** Whether the seed has moved its traits. @param {KeyPath} entry @param {WorldFile} tuning */
  varies([section, name], tuning) {
    const isOne = section === "characters" && this.states.get(name);
    return Boolean(isOne && this.#inherited([section, name, "vary"], tuning));
  }

  /** @param {KeyPath} path @param {WorldFile} tuning */
  #trait(path, tuning) {
    const written = Number(this.#inherited(path, tuning) ?? 0);
    if (!this.varies(path, tuning)) return written;
    const actual = this.states.get(path[1])?.personality?.[path[3]] ?? 0;
    return Math.max(-1, Math.min(1, actual + (written - Number(this.#inherited(path, {}) ?? 0))));
  }

  /** The same tie, as the other side would write it. @param {unknown} kind */
  inverse(kind) {
    return valueAt(this.tunables.ties, [String(kind), "other"]) ?? kind;
  }

  /** Whom a character had ties to. @param {KeyPath} entry */
  tiesOf([section, name]) {
    const ties = section === "characters" && valueAt(this.states.get(name), ["ties"]);
    return /** @type {{to: string, kind: string}[]} */ (ties || []);
  }

  /** @param {KeyPath} path @param {WorldFile} tuning */
  #tie(path, tuning) {
    const [section, name, , other] = path;
    return (
      valueAt(tuning, path) ??
      (section === "characters"
        ? this.inverse(valueAt(tuning, [section, other, "ties", name]))
        : undefined) ??
      this.tiesOf(path).find(({ to }) => to === other)?.kind ??
      this.#inherited(path, tuning) ??
      "none"
    );
  }

  /** @param {KeyPath} path @param {WorldFile} tuning @returns {unknown} */
  #ofAct(path, tuning) {
    const [, name, key] = path;
    const like = this.#written(["acts", name, "like"], tuning) ?? name;
    return (
      this.#written(path, tuning) ??
      (like === name
        ? keyOfAct(this.acts.get(name)?.act, key)
        : this.#ofAct(["acts", String(like), key], tuning))
    );
  }

  /** Undefined if nothing sets it. @param {KeyPath} path @param {WorldFile} [tuning] @returns {unknown} */
  at(path, tuning = {}) {
    const [section, name, key, inner] = path;
    if (section === "acts" && path.length === 3) return this.#ofAct(path, tuning);
    if (section === "model" && name === "constants") {
      const constant = this.tunables.constants.find((each) => each.name === key);
      return this.#written(path, tuning) ?? (constant && (constant.usual ?? 0));
    }
    if (!key || !["characters", "archetypes"].includes(section)) return this.#written(path, tuning);
    if (inner && key === "personality") return this.#trait(path, tuning);
    if (inner && key === "ties") return this.#tie(path, tuning);
    const unweighed = inner && key === "values" ? ["model", "constants", "default_value"] : null;
    return this.#inherited(path, tuning) ?? (unweighed ? this.at(unweighed, tuning) : undefined);
  }
}
