// Brings a tab's forks into line with its scene. `original` and `tuned` are forked from `start`, and
// play the same steps. Whatever is in doubt is forked and played again, so no step counts twice.
import { Forks, IDLE_MS } from "./forks.js";
import { isSame } from "./keys.js";
import { keptBaggage } from "./shelf.js";
import { makeStart, preludeOf, remakeStart } from "./start.js";
import { Mistuned, keepingTuned, play, tune } from "./steps.js";

/**
 * What one side has played. With a `failure`, that is nothing.
 * @typedef {Scene & {objections: Objections, failure?: Error}} Played
 */

export class Stage {
  /** The start that the fork of that name is known to be. @type {Start | undefined} */
  #start;
  /** @type {Partial<Record<Side, Played>>} */
  #played = {};
  /** @type {Step[]} */
  prelude = [];

  /** @param {string} world */
  constructor(world) {
    this.forks = new Forks(world);
    setInterval(() => this.#holdStart().catch(() => {}), IDLE_MS / 3);
  }

  /** Even out of sight, it keeps a start that might not be made again. */
  async #holdStart() {
    if (this.#start && !(await keptBaggage(this.#start)).save) await this.forks.renew("start");
  }

  /** The next token may be refused other steps. */
  forget() {
    this.#played = {};
  }

  /** @param {Start} start */
  async #adopt(start) {
    this.prelude = await preludeOf(this.forks.world, start);
    return (this.#start = start);
  }

  /** @param {WorldInfo} info @param {import("./start.js").Origin} origin */
  async begin(info, origin) {
    this.#start = undefined;
    return this.#adopt(await makeStart(this.forks, info, origin));
  }

  /** Gives another start if that one is lost. @param {WorldInfo} info @param {Start} start */
  async ready(info, start) {
    if (this.#start?.id === start.id && this.forks.has("start")) {
      await this.forks.renew("start");
      return start;
    }
    this.#start = undefined;
    if (await remakeStart(this.forks, info, start)) return this.#adopt(start);
    return { ...(await this.begin(info, { afresh: start.afresh })), movedFromMs: start.timeMs };
  }

  /** @param {Side} side @param {Scene} scene @returns {Promise<Played>} */
  async #open(side, scene) {
    const world = await this.forks.make(side, this.forks.nameOf("start"));
    try {
      await tune(world, scene.tuning);
    } catch (failure) {
      if (failure instanceof Mistuned) return { ...scene, steps: [], objections: [], failure };
      throw failure;
    }
    await play(world, keepingTuned(this.prelude, scene.tuning));
    return { ...scene, steps: [], objections: [] };
  }

  /** @param {Side} side @param {Scene} scene */
  async #catchUp(side, scene) {
    let played = this.#played[side];
    delete this.#played[side]; // Until the reply is in, it is not known what the fork has played.
    if (
      !played ||
      !this.forks.has(side) ||
      played.start.id !== scene.start.id ||
      !isSame(played.tuning, scene.tuning) ||
      !isSame(played.steps, scene.steps.slice(0, played.steps.length))
    )
      played = await this.#open(side, scene);
    else await this.forks.renew(side);
    const rest = played.failure ? [] : scene.steps.slice(played.steps.length);
    const objections = played.objections.concat(await play(this.forks.nameOf(side), rest));
    return (this.#played[side] = rest.length
      ? { ...played, steps: scene.steps, objections }
      : played);
  }

  /** Its start must be ready. @param {Scene} scene */
  async perform(scene) {
    const original = await this.#catchUp("original", { ...scene, tuning: {} });
    return { original, tuned: await this.#catchUp("tuned", scene) };
  }

  /** If the daemon is away, the forks are left to expire. */
  strike() {
    const drop = () => this.forks.drop("original", "tuned", "story", "start");
    return this.forks.run(drop).finally(() => (this.#start = undefined));
  }
}
