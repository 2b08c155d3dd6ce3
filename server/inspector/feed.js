// The live feed of events.
import { Refusal, stream } from "./api.js";
import { div, h, patch, span } from "./dom.js";
import { sleep, whileVisible } from "./pace.js";
import { card, empty, joined, line, lines, nameLink, problem, small } from "./widgets.js";
import { counted, duration } from "./words.js";

const KEPT = 50;
const RETRY_MS = 2000;
const NAMES_SHOWN = 4;
const NAME_KEYS = "by to seen_by who among on_behalf_of talk meet recall pardon spawn reset".split(
  " ",
);

/** @param {unknown} value */
function plain(value) {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length > 120 ? `${text.slice(0, 120)}…` : text;
}

/** @param {Step} step */
export const stepText = (step) =>
  Object.entries(step)
    .map(([key, value]) => `${key} ${plain(Array.isArray(value) ? value.join(", ") : value)}`)
    .join(" · ");

/** @param {Page} page @param {string} key @param {unknown} value @returns {Child} */
function valueView(page, key, value) {
  if (!NAME_KEYS.includes(key)) return joined([value].flat().map(plain), ", ");
  const names = [value].flat().map(String);
  const shown = names.slice(0, NAMES_SHOWN).map((name) => nameLink(page, name));
  return [
    joined(shown, ", "),
    names.length > NAMES_SHOWN && ` and ${names.length - NAMES_SHOWN} more`,
  ];
}

/** @param {Page} page @param {Step} step */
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

/**
 * @param {Page} page
 * @param {string} [about] Only events that name it.
 * @param {(time: number, step: Step) => void} [onStep]
 */
export function feedCard(page, about, onStep) {
  const body = div("scroll");
  const aside = small();
  /** @type {{time: number, step: Step}[]} */
  const recent = [];
  let skipped = 0;

  function show() {
    const items = recent.map(({ time, step }) => line(stepView(page, step), small(duration(time))));
    patch(body, lines(items) || empty("Nothing has happened since you opened this page."));
    patch(aside, skipped ? `live, ${counted(skipped, "event")} skipped` : "live");
  }

  /** @param {Recorded} recorded */
  function take({ timeMs = "0", events = [], steps = [], skipped: more = 0 }) {
    let time = Number(timeMs);
    steps.forEach((step, i) => {
      recent.unshift({ time, step });
      onStep?.(time, step);
      time += Number(events[i]?.waitMs ?? 0);
    });
    recent.splice(KEPT);
    skipped += Number(more);
    show();
  }

  whileVisible(page.signal, async (signal) => {
    while (!signal.aborted) {
      try {
        show();
        for await (const recorded of stream(
          page.world.name,
          "record?steps=true",
          { feed: true, about },
          signal,
        ))
          take(recorded);
      } catch (error) {
        if (error instanceof Refusal) patch(body, problem(error));
      }
      if (!signal.aborted) patch(aside, "reconnecting…");
      await sleep(RETRY_MS, signal);
    }
  });
  return card("Events", body, aside);
}
