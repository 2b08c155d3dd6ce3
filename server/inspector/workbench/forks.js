// A tab's forks of a world. Any of them may go at any time, so none holds anything of its own.
import { Refusal, call, listWorlds } from "../common/api.js";
import { tabId } from "./shelf.js";

/** The daemon drops a fork that has had no request for this long. */
export const IDLE_MS = 3 * 60 * 1000;
const STEM_BYTES_MAX = 224;

/** @param {string} world */
export const isCopy = (world) => /-sandbox-[0-9a-f]{8}-[a-z]+$/.test(world);

/** @param {unknown} error @param {string[]} codes Such as "NOT_FOUND". */
export const hasCode = (error, ...codes) =>
  error instanceof Refusal && codes.some((code) => error.code === `CODE_${code}`);

export class Forks {
  /** The names of the daemon's worlds, unless they are in doubt. @type {Set<string> | undefined} */
  #known;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {string} world */
  constructor(world) {
    this.world = world;
    const { read } = new TextEncoder().encodeInto(world, new Uint8Array(STEM_BYTES_MAX));
    // It starts with the world's name, so a token for `village*` covers it.
    this.stem = `${world.slice(0, read)}-sandbox-${tabId}-`;
  }

  /** @param {string} part */
  nameOf = (part) => this.stem + part;

  /** @param {string} part */
  has = (part) => Boolean(this.#known?.has(this.nameOf(part)));

  /** @template T @param {() => Promise<T>} task */
  async #attempt(task) {
    this.#known ??= new Set((await listWorlds()).map(({ name }) => name));
    return task().catch((error) => {
      this.#known = undefined;
      throw error;
    });
  }

  /**
   * Tasks run one at a time. One that finds a fork gone, or there already, gets a second try.
   * @template T @param {() => Promise<T>} task @returns {Promise<T>}
   */
  run(task) {
    const done = this.#queue.then(() =>
      this.#attempt(task).catch((error) =>
        hasCode(error, "NOT_FOUND", "CONFLICT") ? this.#attempt(task) : Promise.reject(error),
      ),
    );
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Makes that fork anew, and gives its name.
   * @param {string} part @param {string} from
   * @param {{at?: string, save?: string, afresh?: boolean}} [how]
   */
  async make(part, from, { at, ...more } = {}) {
    await this.drop(part);
    const fork = { from, withState: true, definition: { expiresMs: IDLE_MS }, ...more };
    await call(this.nameOf(part), at ? `apply?at=${at}` : "apply", fork);
    this.#known?.add(this.nameOf(part));
    return this.nameOf(part);
  }

  /** @param {string[]} parts */
  async drop(...parts) {
    for (const part of parts.filter(this.has)) {
      await call(this.nameOf(part), "drop_world", {}).catch((error) => {
        if (!hasCode(error, "NOT_FOUND")) throw error;
      });
      this.#known?.delete(this.nameOf(part));
    }
  }

  /** Puts off its expiry, and fails if it has gone. @param {string} part */
  renew = (part) => call(this.nameOf(part), "list", { limit: 1, detail: "DETAIL_BRIEF" });
}
