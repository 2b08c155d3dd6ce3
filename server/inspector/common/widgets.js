// The pieces that every view is made of.
import { div, h, patch, span } from "./dom.js";
import { linkTo, linkWith } from "./routes.js";
import { moodText, seems, signed, toneOf } from "./words.js";

/** @param {string} title @param {Child} body @param {Child} [aside] */
export const card = (title, body, aside) =>
  h(
    "section",
    { class: "card stack", "aria-label": title },
    h("header", {}, h("h2", {}, title), aside),
    body,
  );

/** @param {string} title @param {Child} below @param {Child} [actions] */
export const heading = (title, below, actions) =>
  div("heading", div("stack", h("h1", {}, title), below), div("row", actions));

/** A page that has only one thing to say. @param {string} title @param {Child[]} body */
export const notice = (title, ...body) => div("card stack narrow", h("h1", {}, title), body);

/** @param {Child[]} text */
export const empty = (...text) => h("p", { class: "empty" }, text);

/** @param {Child[]} text */
export const small = (...text) => h("small", {}, text);

/** @param {unknown} error */
export const problem = (error) =>
  h(
    "p",
    { class: "problem", role: "alert" },
    error instanceof Error ? error.message : String(error),
  );

/** A place for what is still to be loaded. */
export const slot = () => div("stack", empty("Loading…"));

/** @param {Element} place @returns {(error: unknown) => void} */
export const failIn = (place) => (error) => patch(place, problem(error));

/** @param {string} text */
export const chip = (text, tone = "dim") => span(`chip ${tone}`, text);

/** Anyone's name. One that is no character's leads on to the player's view. @param {Page} page @param {string} name */
export const nameLink = (page, name, text = name) =>
  h("a", { href: linkTo(page.world.name, "character", name) }, text);

/** @param {Child[]} items @param {string} between */
export const joined = (items, between) => items.map((item, i) => [i > 0 && between, item]);

/** @param {string} tone @param {string} track @param {number} from @param {number} width @param {string} text */
function bar(tone, track, from, width, text) {
  const fill = h("i");
  fill.style.left = `${from * 100}%`;
  fill.style.width = `${width * 100}%`;
  return span(`meter ${tone}`, span(track, fill), span("number", text));
}

/** An amount from 0 to 1. */
export const meter = (amount = 0, tone = "plain") =>
  bar(tone, "track", 0, Math.min(amount, 1), amount.toFixed(2));

/** An amount from -1 to 1. */
export function signedMeter(amount = 0, tone = amount < 0 ? "bad" : "good") {
  const width = Math.min(Math.abs(amount), 1) / 2;
  return bar(tone, "track signed", amount < 0 ? 0.5 - width : 0.5, width, signed(amount));
}

/** @param {State} state */
export const seemsChip = (state) => chip(seems(state), toneOf(seems(state)));

/** The dead have none. @param {State} state */
export const moodNote = (state) => !state.dead && span("dim", moodText(state));

/** @param {Child} left @param {Child} [right] */
export const line = (left, right) => div("line", h("div", {}, left), right);

/** @param {Child[]} items @param {string} [whenEmpty] */
export const lines = (items, whenEmpty) =>
  items.length
    ? h(
        "ul",
        { class: "lines" },
        items.map((item) => h("li", {}, item)),
      )
    : whenEmpty && empty(whenEmpty);

/**
 * A line that opens while the link's parameter `key` is `value`.
 * @param {string} key @param {string} value @param {Child} left @param {Child} right @param {Child} inside
 */
export const opener = (key, value, left, right, inside) => [
  h(
    "a",
    {
      class: "line",
      "data-key": `${key}=${value}`,
      href: linkWith({ [key]: inside ? "" : value }),
      "aria-expanded": String(Boolean(inside)),
    },
    h("span", {}, left),
    right,
  ),
  inside && div("opened stack", inside),
];

/** @param {string[]} titles @param {Child[][]} rows */
export const table = (titles, rows) =>
  h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        titles.map((title) => h("th", { scope: "col" }, title)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map((cells) =>
        h(
          "tr",
          {},
          cells.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control, classes = "") =>
  h("label", { class: classes }, label, control);

/** @param {string} text @param {() => void} action */
export const button = (text, action, classes = "") =>
  h("button", { type: "button", class: classes, onclick: action }, text);

/** @param {string} text */
export const submit = (text) => h("button", { class: "primary" }, text);

/** @param {string} classes @param {() => void} action @param {Child[]} children */
export function form(classes, action, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  return h("form", { class: classes, autocomplete: "off", onsubmit }, children);
}

/** @param {string[][]} choices Each a value and, if it differs, its label. */
export const options = (choices) =>
  choices.map(([value, label]) => h("option", { value }, label ?? value));

/** @param {Reason[] | undefined} reasons @param {(weight?: number) => Child} show @param {string} [whenEmpty] */
export const reasonList = (reasons = [], show, whenEmpty) =>
  lines(
    reasons.map(({ text, weight }) => line(text, show(weight))),
    whenEmpty,
  );
