// The span of world time that a timeline shows: `span` in the link for the latest, or `from` and `to`.
import { div, h, patch } from "../common/dom.js";
import { linkWith } from "../common/routes.js";
import { exactTime, readDuration, readTime, timeOf } from "../common/times.js";
import { field, form, options, problem } from "../common/widgets.js";

const USUAL = "1d";
const CHOICES = ["1m", "5m", "1h", "6h", "1d", "7d", "30d"];

/** @typedef {{key: string, from: number, to: number, isFixed: boolean}} Span */

/** @param {Page} page @param {number} first The earliest time that is known. @param {number} now @returns {Span} */
export function spanOf({ params, at }, first, now) {
  /** @param {number} from @param {number} to */
  const fixed = (from, to) => ({ key: `${from} ${to}`, from, to, isFixed: true });
  const [from, to] = ["from", "to"].map((key) => Number(params.get(key) || NaN));
  if (Number.isSafeInteger(from) && Number.isSafeInteger(to) && from >= 0 && from < to)
    return fixed(from, to);
  const asked = params.get("span") ?? "";
  const width = asked === "all" ? Infinity : readDuration(asked) || readDuration(USUAL);
  if (at !== undefined && at < now - width)
    return fixed(Math.max(at - Math.ceil(width / 2), first), at + Math.ceil(width / 2));
  return { key: String(width), from: Math.max(now - width, first), to: now, isFixed: false };
}

/** @param {number} from @param {number} to */
export const showSpan = (from, to) =>
  location.assign(linkWith({ span: "", from: String(from), to: String(to) }));

/** @param {Page} page */
export function spanPicker(page) {
  const choice = h("select", { name: "span", "aria-label": "Span shown" });
  const [from, to] = ["from", "to"].map((name) => h("input", { name }));
  const fault = div("stack");
  let linked = /** @type {string | undefined} */ (undefined);

  function showTyped() {
    try {
      const now = timeOf(page.world);
      const [start, end] = [from, to].map((input) =>
        Math.max(readTime(input.value || input.placeholder, now), 0),
      );
      if (start >= end) throw new Error("The span must end after it starts.");
      showSpan(start, end);
      patch(fault);
    } catch (error) {
      patch(fault, problem(error));
    }
  }

  choice.addEventListener("change", () =>
    location.assign(linkWith({ span: choice.value, from: "", to: "" })),
  );
  const fields = [field("from", from), field("to", to), h("button", {}, "Show")];
  return {
    node: form("row span", showTyped, choice, fields),
    fault,
    /** @param {Span} span */
    show(span) {
      from.placeholder = exactTime(span.from);
      to.placeholder = span.isFixed ? exactTime(span.to) : "now";
      if (linked === span.key) return;
      linked = span.key;
      const asked = page.params.get("span") ?? "";
      const value = asked === "all" || readDuration(asked) ? asked : USUAL;
      const widths = [...new Set([...CHOICES, value])].filter((each) => each !== "all");
      patch(
        choice,
        options([...widths.map((each) => [each, `last ${each}`]), ["all", "all time"]]),
        span.isFixed && h("option", { value: "", disabled: true }, "this span"),
      );
      choice.value = span.isFixed ? "" : value;
      from.value = to.value = "";
    },
  };
}
