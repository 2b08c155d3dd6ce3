// Choosing where a scene starts, and saying where it does.
import { hasRole } from "../common/api.js";
import { div, h, patch, replace } from "../common/dom.js";
import { millis } from "./steps.js";
import { button, failIn, form, small } from "../common/widgets.js";
import { counted, duration } from "../common/words.js";

/** @param {string} world @param {Start} start */
export function startText(world, { timeMs, afresh, real }) {
  if (afresh) return `Starts from a fresh cast of ${world}, with no feelings or memories.`;
  const text = `Starts from ${world} as it was at ${duration(real && timeMs ? timeMs + 1 : timeMs)}`;
  return real ? `${text}, and replays it up to ${duration(real.untilMs)}.` : `${text}.`;
}

/** @param {Start} start */
export const startWarnings = ({ movedFromMs, real }) => [
  movedFromMs !== undefined &&
    h(
      "p",
      { class: "problem", role: "status" },
      `The start has moved. The world as it was at ${duration(movedFromMs)} is no longer to be had, from its history or from a save. Your steps and tuning are kept.`,
    ),
  Boolean(real?.inexact) &&
    small(
      `${counted(real?.inexact ?? 0, "arrival or apply", "arrivals or applies")} cannot be replayed exactly.`,
    ),
];

/** @param {Page} page */
function whyNoReplay({ welcome, world }) {
  if (!world.historySinceMs) return "This world has no history to replay.";
  return !hasRole(welcome, "ROLE_DESIGNER") && "Replaying the history needs the designer role.";
}

/**
 * @param {Page} page @param {boolean} isFirst There is no scene yet.
 * @param {(origin: import("./start.js").Origin) => Promise<void>} begin
 */
export function originPicker(page, isFirst, begin) {
  const result = div("stack");
  const span = h("input", { name: "span", value: "1h", size: 4, "aria-label": "Span to replay" });
  let busy = false;

  /** @param {import("./start.js").Origin} origin */
  async function choose(origin) {
    if (busy) return;
    if (origin.spanMs === 0) return failIn(result)("Give a span with its unit, such as 10m or 2h.");
    busy = true;
    patch(result, small("Forking…"));
    await begin({ atMs: page.at, ...origin }).then(() => replace(result), failIn(result));
    busy = false;
  }

  const then = page.at === undefined ? "" : ` at ${duration(page.at)}`;
  const obstacle = whyNoReplay(page);
  return [
    div(
      "row",
      button(
        `Fork ${page.world.name}${then || (isFirst ? "" : " anew")}`,
        () => choose({}),
        isFirst ? "primary fork" : "fork",
      ),
      button("Use a fresh cast", () => choose({ afresh: true })),
      obstacle
        ? small(obstacle)
        : form(
            "row",
            () => choose({ spanMs: millis(span.value) }),
            h("button", {}, "Replay the real last"),
            span,
          ),
    ),
    result,
  ];
}
