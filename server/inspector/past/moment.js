// The time slider, which sets the link's `at` and so takes the whole view back.
import { beginningOf, hasHistory, whyNoHistory } from "./annals.js";
import { div, h, patch, span } from "../common/dom.js";
import { linkWith, momentIn } from "../common/routes.js";
import { clockTime, exactTime, readTime, roundStep, timeOf } from "../common/times.js";
import { empty, form, notice, problem } from "../common/widgets.js";
import { duration } from "../common/words.js";

const STEPS = 100;
// Each moment costs the daemon a replay, so a held key asks only for its last.
const SETTLE_MS = 250;
/** @type {Record<string, number>} In steps. */
const KEYS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
};

const backToNow = () =>
  h("a", { class: "button", href: linkWith({ at: "" }), "data-key": "now" }, "Back to now");

/** A time, which leads to this view as it was then. @param {Page} page @param {number} time */
export function momentLink(page, time) {
  const isKept = hasHistory(page.world) && time >= beginningOf(page.world);
  const attributes = {
    class: "when number",
    href: linkWith({ at: String(time) }),
    title: `Show this page as it was at ${exactTime(time)}`,
    "aria-current": time === page.at && "time",
  };
  return isKept ? h("a", attributes, clockTime(time)) : span("when number dim", clockTime(time));
}

/** Why that moment cannot be shown, if it cannot. @param {WorldInfo} world @param {Welcome} welcome @param {number} at */
export function whyNotAt(world, welcome, at) {
  if (!hasHistory(world)) return whyNoHistory(world, welcome);
  if (at > timeOf(world)) return "That time has not come yet, or a rewind has undone it.";
  if (at < beginningOf(world)) return `The history begins at ${exactTime(beginningOf(world))}.`;
}

/** @param {string} why */
export const noSuchMoment = (why) =>
  notice("That moment cannot be shown", empty(why), div("row", backToNow()));

/**
 * @param {HTMLElement} bar
 * @returns {(world?: WorldInfo) => void} Keeps it fresh, or without a world hides it.
 */
export function timeSlider(bar) {
  /** @type {WorldInfo} */
  let world;
  /** Where the slider is while it is being moved. */
  let held = /** @type {number | undefined} */ (undefined);
  let timer = 0;
  let shownText = "";
  const [said, back, fault] = [h("p", { role: "status" }), div("row"), div("stack")];
  const slider = h("input", { type: "range", name: "moment", "aria-label": "Time shown" });
  const exact = h("input", {
    name: "at",
    "aria-label": "Exact time",
    title: "A world time such as 1h 10m, or -5m for five minutes ago",
  });
  const first = span("dim number");

  /** @param {number} [at] None is now. */
  function go(at) {
    clearTimeout(timer);
    held = undefined;
    const link = linkWith({ at: at?.toString() ?? "" });
    // The browser's Back then returns to the present in one step.
    if (momentIn(world.name) === undefined) location.assign(link);
    else location.replace(link);
    patch(fault);
    show();
  }

  const settle = () => held !== undefined && go(held < timeOf(world) ? held : undefined);

  /** @param {number} time */
  function hold(time) {
    held = Math.max(beginningOf(world), time < Number(slider.max) ? time : Infinity);
    show();
  }

  function goToTyped() {
    try {
      const isNow = ["", "now"].includes(exact.value.trim().toLowerCase());
      const at = isNow ? undefined : readTime(exact.value, timeOf(world));
      if (at !== undefined && (at < beginningOf(world) || at > timeOf(world))) {
        const [from, to] = [beginningOf(world), timeOf(world)].map(exactTime);
        throw new Error(`The history goes from ${from} to ${to}.`);
      }
      shownText = "";
      go(at);
    } catch (error) {
      patch(fault, problem(error));
    }
  }

  function show() {
    const [now, linked] = [timeOf(world), momentIn(world.name)];
    const at = held === Infinity ? undefined : (held ?? linked);
    const text = at === undefined ? "now" : exactTime(at);
    if (held === undefined) Object.assign(slider, { min: beginningOf(world), max: now });
    slider.value = String(at ?? now);
    slider.setAttribute("aria-valuetext", text);
    slider.disabled = now === beginningOf(world);
    if (text !== shownText) exact.value = shownText = text;
    bar.classList.toggle("past", linked !== undefined);
    patch(first, clockTime(beginningOf(world)));
    patch(said, linked === undefined ? "Showing now" : h("b", {}, "Showing the past"));
    patch(
      back,
      linked === undefined && span("dim hint", "Drag or type a time to look back"),
      linked !== undefined && [
        span("dim", linked <= now && `${duration(now - linked)} ago, `, "not refreshing"),
        backToNow(),
      ],
    );
  }

  const step = () => roundStep(timeOf(world) - beginningOf(world), STEPS);
  slider.addEventListener("input", () => {
    const [time, grain] = [Number(slider.value), roundStep(step(), 10)];
    const isEnd = [slider.min, slider.max].includes(slider.value);
    hold(isEnd ? time : Math.round(time / grain) * grain);
  });
  slider.addEventListener("change", settle);
  slider.addEventListener("pointerup", () => setTimeout(settle));
  slider.addEventListener("keydown", (event) => {
    const steps = KEYS[event.key];
    if (!steps || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const round = steps < 0 ? Math.ceil : Math.floor;
    hold((round(Number(slider.value) / step()) + steps) * step());
    clearTimeout(timer);
    timer = setTimeout(settle, SETTLE_MS);
  });
  exact.addEventListener("focus", () => exact.select());
  back.addEventListener("click", (event) => {
    if (event.target instanceof HTMLAnchorElement) slider.focus();
  });
  bar.append(div("row", said, first, slider, form("", goToTyped, exact), back), fault);

  return (fresh) => {
    bar.hidden = !fresh || !hasHistory(fresh);
    if (!fresh) return;
    if (fresh.name !== world?.name) patch(fault);
    world = fresh;
    show();
  };
}
