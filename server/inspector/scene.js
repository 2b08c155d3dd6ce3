// A sandbox's unsaved copies of a world. `start` stays as it was forked; `original` and `tuned` are
// forked from it and play the same steps, so a retuning or an undo can replay the scene.
import { Refusal, ask, call, sendSteps } from "./api.js";

const KEEP_EVERY_MS = 5 * 60 * 1000;

/** @typedef {"original" | "tuned"} Side */
/** @typedef {{characters?: Record<string, object>}} Tuning A part of a world file. */

/** @param {string} world */
export const isCopy = (world) => /-sandbox-[0-9a-f]{8}-[a-z]+$/.test(world);

export class Scene {
  /** @type {Step[]} */
  steps = [];
  /** @type {Tuning} */
  tuning = {};
  /** @type {Set<string>} */
  #copies = new Set();
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #keeper;
  #id = crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");

  /** @param {string} world */
  constructor(world) {
    this.world = world;
  }

  /** It starts with the world's name, so a token for `village*` covers it. @param {string} part */
  nameOf(part) {
    return `${this.world}-sandbox-${this.#id}-${part}`;
  }

  get isTuned() {
    return Object.keys(this.tuning).length > 0;
  }

  /** @param {string} part @param {string} from @param {boolean} withState */
  async copy(part, from, withState) {
    await this.drop(part);
    await call(this.nameOf(part), "apply", {
      from,
      withState,
      definition: { clock: "CLOCK_MANUAL", saved: false },
    });
    this.#copies.add(part);
    return this.nameOf(part);
  }

  /** @param {string} part */
  async drop(part) {
    if (!this.#copies.delete(part)) return;
    await call(this.nameOf(part), "drop_world", {}, { keepalive: true }).catch((error) => {
      if (!(error instanceof Refusal && error.code === "CODE_NOT_FOUND")) throw error;
    });
  }

  async open() {
    this.#keeper ??= setInterval(() => this.#keep(), KEEP_EVERY_MS);
    await this.copy("start", this.world, true);
    await this.#replayBoth();
  }

  /** The daemon drops a fork that has had no request for an hour. */
  #keep() {
    for (const part of this.#copies) call(this.nameOf(part), "list", { limit: 1 }).catch(() => {});
  }

  close() {
    clearInterval(this.#keeper);
    this.#keeper = undefined;
    return Promise.allSettled([...this.#copies].map((part) => this.drop(part)));
  }

  /** @param {Side} side */
  async #replay(side) {
    const world = await this.copy(side, this.nameOf("start"), true);
    const steps =
      side === "tuned" && this.isTuned ? [{ apply: this.tuning }, ...this.steps] : this.steps;
    if (steps.length) await sendSteps(world, steps);
  }

  async #replayBoth() {
    await this.#replay("original");
    await this.#replay("tuned");
  }

  /** A change that is refused leaves the scene as it was. @param {Partial<Scene>} change @param {() => Promise<void>} play */
  async #attempt(change, play) {
    const before = { steps: this.steps, tuning: this.tuning };
    Object.assign(this, change);
    try {
      await play();
    } catch (error) {
      Object.assign(this, before);
      await this.#replayBoth();
      throw error;
    }
  }

  /** @param {Step[]} steps */
  add(steps) {
    // These would reach out of the copies.
    if (/"(move|to_?world)":/i.test(JSON.stringify(steps)))
      throw new Error("A sandbox cannot move characters to another world.");
    return this.#attempt({ steps: [...this.steps, ...steps] }, async () => {
      await sendSteps(this.nameOf("original"), steps);
      await sendSteps(this.nameOf("tuned"), steps);
    });
  }

  /** @param {Step} step */
  remove(step) {
    return this.#attempt({ steps: this.steps.filter((each) => each !== step) }, () =>
      this.#replayBoth(),
    );
  }

  /** @param {WorldFile} tuning */
  retune(tuning) {
    return this.#attempt({ tuning }, () => this.#replay("tuned"));
  }

  /** @param {string} part @param {string} who @param {string} toward @param {string[]} outputs */
  async look(part, who, toward, outputs) {
    const questions = [{ who }, { why: who, toward }, { who, toward }];
    const { answers } = await ask(this.nameOf(part), questions, { detail: "DETAIL_FULL", outputs });
    return {
      state: /** @type {State} */ (answers[0].state),
      why: /** @type {Why} */ (answers[1].why),
      stance: /** @type {State} */ (answers[2].state),
    };
  }
}
