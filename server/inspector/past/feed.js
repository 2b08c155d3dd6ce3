// The latest events. The history has them all, but is slow to ask, so a stream shows each at once,
// and the history's own entry then takes its place. That also fills any gap in the stream.
import { beginningOf, follow, forgetAnnals, whyNoHistory } from "./annals.js";
import { Refusal, stream } from "../common/api.js";
import { div, patch } from "../common/dom.js";
import { momentLink } from "./moment.js";
import { sleep, whileVisible } from "../common/pace.js";
import { stepSentence } from "../common/step-words.js";
import { clockTime, timeOf } from "../common/times.js";
import {
  button,
  card,
  empty,
  joined,
  line,
  lines,
  nameLink,
  problem,
  small,
} from "../common/widgets.js";
import { counted } from "../common/words.js";

const SHOWN = 100;
const SHOWN_MAX = 6400;
const ALLOWANCE_MS_EACH = 30;
const RETRY_MS = 2000;
const NAMES_SHOWN = 4;
const GAP = "The page was not listening before this, and may have missed events.";

/** @typedef {{time: number, command: number, step?: Step, entry?: Entry}} Item With neither, a gap. */

/** @param {Page} page @param {Item} item @param {string} [about] */
function itemView(page, { time, step, entry }, about) {
  if (!entry) return line(step ? stepSentence(page, step) : small(GAP), momentLink(page, time));
  const names = [...new Set([...(entry.by ?? []), ...(entry.to ?? [])])];
  const links = names.filter((name) => name !== about).map((name) => nameLink(page, name));
  return line(
    [entry.text, small(joined(links.slice(0, NAMES_SHOWN), ", "))],
    momentLink(page, time),
  );
}

/** Oldest first, and each event once. @param {Item[]} heard @param {import("./annals.js").Annals} [annals] */
function merged(heard, annals) {
  let command = 0;
  /** @type {Item[]} What time alone has brought follows the command before it. */
  const told = (annals?.entries ?? []).map((entry) => {
    command = Number(entry.command ?? command);
    return { time: timeOf(entry), command, entry };
  });
  const commands = new Set(told.map((item) => item.command));
  const isTold = (/** @type {Item} */ { time, command, step }) =>
    annals && (!step || (commands.has(command) && time <= annals.until && !step.clock));
  const all = [...told, ...heard.filter((item) => !isTold(item))];
  return all.sort((a, b) => a.time - b.time || a.command - b.command);
}

/**
 * @param {Page} page
 * @param {string} [about] Only events that concern it.
 * @param {(time: number, text: string) => void} [onHeard]
 */
export function feedCard(page, about, onHeard) {
  const [body, aside, note] = [div("stack"), small(), small()];
  const more = button("Show earlier events", () => (limit *= 4));
  let limit = SHOWN;
  let { course } = page.world;
  /** @type {Item[]} */
  let heard = [];
  let [skipped, lastSkip] = [0, 0];
  /** The world's last command when the stream began, or none while there is no stream. */
  let listeningFrom = /** @type {number | undefined} */ (undefined);
  /** The last command that the stream is known to have passed. */
  let passed = /** @type {number | undefined} */ (undefined);
  /** @type {unknown} */
  let refusal;

  const history = follow(
    page,
    () => ({
      key: `feed ${page.at}`,
      request: { who: about, feed: true, limit },
      since: beginningOf(page.world),
      until: page.at ?? Infinity,
      allowanceMs: limit * ALLOWANCE_MS_EACH,
    }),
    show,
  );

  /** @param {import("./annals.js").Annals} [annals] */
  function status(annals) {
    if (page.at !== undefined) return `until ${clockTime(page.at)}`;
    if (listeningFrom === undefined) return passed === undefined ? "connecting…" : "reconnecting…";
    const state = annals && Number(annals.world.command) < listeningFrom ? "catching up" : "live";
    return skipped ? `${state}, ${counted(skipped, "event")} skipped` : state;
  }

  /** @param {import("./annals.js").Annals} [annals] */
  function whenEmpty(annals) {
    const isSure = page.at !== undefined || status(annals) === "live";
    if (!isSure || annals?.wantsEarlier) return empty("Loading…");
    const nothing = `Nothing ${page.at === undefined ? "has" : "had"} happened`;
    if (!annals) return empty(`${nothing} since this page began to listen.`);
    return empty(nothing, annals.reached > 0 && ` since ${clockTime(annals.reached)}`, ".");
  }

  function show() {
    const { annals } = history;
    if (annals && !annals.isBegun && limit > SHOWN && !history.error) return;
    if (annals && Number(annals.world.command) >= lastSkip) skipped = 0;
    if (annals && course !== page.world.course) {
      // It may have been rewound while the page was not listening.
      heard = heard.filter(({ command }) => command > (listeningFrom ?? Infinity));
      course = page.world.course;
    }
    const all = merged(heard, annals);
    const items = all.slice(-limit).map((item) => itemView(page, item, about));
    const earlier =
      (annals?.omitted ?? 0) + all.slice(0, -limit).filter((item) => item.entry).length;
    const error = history.error ?? refusal;
    patch(
      body,
      Boolean(error) && problem(error),
      lines(items.reverse()) || (!error && whenEmpty(annals)),
    );
    patch(aside, status(annals));
    patch(
      note,
      !annals &&
        `${whyNoHistory(page.world, page.welcome)} These are the latest that the page has heard.`,
      annals &&
        earlier > 0 &&
        `${annals.uncounted ? "At least " : ""}${counted(earlier, "earlier event is", "earlier events are")} not shown.`,
    );
    more.hidden =
      !annals || annals.wantsEarlier || !(earlier || annals.cursor) || limit >= SHOWN_MAX;
  }

  /** @param {Recorded} recorded */
  function take(recorded) {
    const { events = [], steps = [] } = recorded;
    const command = Number(recorded.command ?? 0);
    let time = timeOf(recorded);
    if (!steps.length) {
      const startsOver = listeningFrom !== undefined;
      if (startsOver) heard = [];
      else if (command > (passed ?? Infinity)) heard.push({ time, command });
      [listeningFrom, refusal] = [command, undefined];
    }
    steps.forEach((step, i) => {
      if (step.erase) {
        heard = [];
        forgetAnnals();
      }
      if (!("wait" in step)) {
        heard.push({ time, command, step });
        onHeard?.(time, stepSentence(page, step).textContent ?? "");
      }
      time += Number(events[i]?.waitMs ?? 0);
    });
    heard = heard.slice(-limit);
    passed = command;
    if (recorded.skipped) [skipped, lastSkip] = [skipped + Number(recorded.skipped), command];
    show();
  }

  function stopListening() {
    if (listeningFrom !== undefined) passed = Math.max(passed ?? 0, Number(page.world.command));
    listeningFrom = undefined;
    show();
  }

  /** @param {AbortSignal} signal */
  async function listen(signal) {
    const request = { feed: true, about };
    signal.addEventListener("abort", stopListening);
    while (!signal.aborted) {
      try {
        for await (const recorded of stream(page.world.name, "record?steps=true", request, signal))
          take(recorded);
      } catch (error) {
        if (error instanceof Refusal) refusal = error;
      }
      if (signal.aborted) return;
      stopListening();
      await sleep(RETRY_MS, signal);
    }
  }

  if (page.at === undefined) whileVisible(page.signal, listen);
  show();
  return card("Events", div("scroll stack events", body, note, more), aside);
}
