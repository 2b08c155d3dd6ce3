// Keeping a view fresh while costing the daemon little.
import { Unreachable } from "./api.js";

// A refresh rests 25 times as long as it took, so a busy daemon is asked less often. It goes by
// the quicker of the last two, since one slow answer is often the browser's own doing.
const REST_FACTOR = 25;
const LONGEST_REST_MS = 15000;
const RETRY_MS = 2000;

/** Resolves after that long, or at the abort. @param {number} ms @param {AbortSignal} signal */
export function sleep(ms, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve(undefined);
    };
    const timer = setTimeout(wake, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", wake);
  });
}

const FOR_GOOD_MS = 2 ** 31 - 1;
/** The signals of views of the past, where a poll loads only once. @type {WeakSet<AbortSignal>} */
export const standingStill = new WeakSet();

/**
 * Runs `task` whenever the tab is visible, and aborts it whenever it is hidden.
 * @param {AbortSignal} signal @param {(signal: AbortSignal) => unknown} task
 * @returns {() => void} Aborts the task and starts it again.
 */
export function whileVisible(signal, task) {
  let run = new AbortController();
  const restart = () => {
    run.abort();
    run = new AbortController();
    if (!document.hidden && !signal.aborted) task(run.signal);
  };
  document.addEventListener("visibilitychange", restart, { signal });
  signal.addEventListener("abort", restart);
  restart();
  return restart;
}

/**
 * Runs `task` over and over while the tab is visible. A daemon that is away is no failure.
 * @param {AbortSignal} signal @param {number} everyMs
 * @param {(signal: AbortSignal) => Promise<number | void>} task It may ask for a longer rest.
 * @param {(error: unknown) => void} fail
 * @returns {() => void} Runs it at once.
 */
export const repeat = (signal, everyMs, task, fail) =>
  whileVisible(signal, async (running) => {
    while (!running.aborted) {
      let rest = standingStill.has(signal) ? FOR_GOOD_MS : everyMs;
      try {
        rest = Math.max(rest, (await task(running)) ?? 0);
      } catch (error) {
        if (error instanceof Unreachable) rest = Math.min(rest, RETRY_MS);
        else if (!running.aborted) fail(error);
      }
      await sleep(rest, running);
    }
  });

/**
 * Loads and shows, over and over. While the daemon is away, what was shown stays.
 * @template T
 * @param {AbortSignal} signal @param {number} everyMs
 * @param {(signal: AbortSignal) => Promise<T>} load @param {(loaded: T) => void} show
 * @param {(error: unknown) => void} fail
 * @returns {() => void} Refreshes at once.
 */
export function poll(signal, everyMs, load, show, fail) {
  let previous = 0;
  /** @param {AbortSignal} running */
  async function refresh(running) {
    const started = performance.now();
    const loaded = await load(running);
    const took = performance.now() - started;
    const rest = Math.min(Math.min(took, previous) * REST_FACTOR, LONGEST_REST_MS);
    previous = took;
    if (!running.aborted) show(loaded);
    return rest;
  }
  return repeat(signal, everyMs, refresh, fail);
}
