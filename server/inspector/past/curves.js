// A timeline's plots, one above the other on one axis of time, with marks across them all.
import { LEGEND, axis, inked, plot, signedAxis } from "../common/charts.js";
import { div, h, patch } from "../common/dom.js";
import { showSpan } from "./span.js";
import { exactTime, roundStep, timeOf } from "../common/times.js";
import { AXES, signed, toneOf, word } from "../common/words.js";

// past.css lays the marks over the plots by these two.
const [AXIS_WIDTH, RIGHT_PADDING] = [52, 6];
const MARGIN = 0.015;
const LEAST_SPAN_MS = 10e3;
const LEAST_DRAG_PX = 8;
const TICK_PX = 110;
const FITTED = {
  min: undefined,
  max: undefined,
  suggestedMin: -0.2,
  suggestedMax: 0.2,
  ticks: { maxTicksLimit: 5 },
};
/** @type {Record<string, string[]>} */
const INKS = { good: ["good", "sky", "accent"], bad: ["bad", "warm", "plum"], dim: ["dim", "ink"] };
const SHAPES = ["circle", "triangle", "rect", "star"];
const DASHES = [[], [7, 3], [7, 3, 2, 3], [1, 2]];

/**
 * With `isLeap`, the way to it was not seen. With `only`, it tells of nothing but that emotion.
 * @typedef {Sample & {isLeap?: boolean, only?: string}} Reading
 */
/** @typedef {{x: number, y: number | null, isLeap?: boolean}} Point */
/** @typedef {{time: number, text: string, href?: string}} Mark */

/** @param {Sample} sample @param {string} emotion */
export const levelOf = ({ feelings = [] }, emotion) =>
  feelings.find((each) => each.emotion === emotion)?.intensity ?? 0;

/** @param {Sample[]} samples */
export const emotionsOf = (samples) => [
  ...new Set(samples.flatMap(({ feelings = [] }) => feelings.map(({ emotion }) => emotion))),
];

/** @param {Reading[]} readings @param {(sample: Sample) => number} valueOf @returns {Point[]} */
const pointsOf = (readings, valueOf) =>
  readings.map((each) => ({ x: timeOf(each), y: valueOf(each), isLeap: each.isLeap }));

/** @param {string} label @param {Point[]} data @param {string} ink */
const curve = (label, data, ink, variant = 0) => ({
  label,
  data,
  ...inked(ink),
  borderWidth: 2,
  borderDash: DASHES[variant % DASHES.length],
  borderJoinStyle: "round",
  pointStyle: SHAPES[variant % SHAPES.length],
  pointRadius: data.map((_, i) => (i === data.length - 1 ? 3 : 0)),
  pointHitRadius: 6,
  segment: {
    borderDash: (/** @type {{p1DataIndex: number}} */ { p1DataIndex }) =>
      data[p1DataIndex]?.isLeap ? [3, 4] : undefined,
  },
});

/** @param {Reading[]} readings */
function emotionCurves(readings) {
  /** @type {Record<string, number>} */
  const used = { good: 0, bad: 0, dim: 0 };
  return emotionsOf(readings).map((emotion) => {
    const own = readings.filter(({ only = emotion }) => only === emotion);
    const all = pointsOf(own, (sample) => levelOf(sample, emotion));
    const isFelt = (/** @type {number} */ i) => all[i - 1]?.y || all[i].y || all[i + 1]?.y;
    const points = all.flatMap((point, i) =>
      isFelt(i) ? point : i && isFelt(i - 1) ? { ...point, y: null } : [],
    );
    const tone = toneOf(word(emotion));
    const [inks, n] = [INKS[tone], used[tone]++];
    return curve(word(emotion), points, inks[n % inks.length], Math.floor(n / inks.length));
  });
}

/** Calls back with two fractions of the width of `over`. @param {HTMLElement} area @param {HTMLElement} over @param {(a: number, b: number) => void} chosen */
function onDrag(area, over, chosen) {
  const band = div("band");
  /** @param {PointerEvent} event */
  const fractionAt = ({ clientX }) => {
    const { left, width } = over.getBoundingClientRect();
    return Math.min(Math.max((clientX - left) / width, 0), 1);
  };
  area.addEventListener("pointerdown", (down) => {
    if (down.pointerType !== "mouse" || down.button) return;
    const drag = new AbortController();
    /** @param {PointerEvent} event */
    const ends = (event) => [fractionAt(down), fractionAt(event)].sort((a, b) => a - b);
    /** @param {PointerEvent} event */
    function move(event) {
      const [a, b] = ends(event);
      Object.assign(band.style, { left: `${a * 100}%`, width: `${(b - a) * 100}%` });
      over.append(band);
    }
    /** @param {PointerEvent} event */
    function end(event) {
      const [a, b] = ends(event);
      drag.abort();
      band.remove();
      if (event.type === "pointerup" && (b - a) * over.clientWidth >= LEAST_DRAG_PX) chosen(a, b);
    }
    addEventListener("pointermove", move, drag);
    addEventListener("pointerup", end, drag);
    addEventListener("pointercancel", end, drag);
  });
}

/** @param {Page} page */
export function curves(page) {
  let [from, to, min, max] = [0, 0, 0, 0];
  const marks = div("marks");
  const over = div("over", marks);

  /** @param {string} title @param {() => object} y */
  function part(title, y) {
    /** @param {{width: number, chart: {width: number}, ticks: object[]}} scale */
    function afterBuildTicks(scale) {
      const step = roundStep(to - from, Math.max(scale.chart.width / TICK_PX, 3));
      scale.ticks = [];
      for (let value = Math.ceil(from / step) * step; value <= to; value += step)
        scale.ticks.push({ value });
    }
    /** @param {{dataset: {label: string}, raw: {x: number, y: number}}} item */
    const label = ({ dataset, raw }) => `${dataset.label} ${signed(raw.y)} at ${exactTime(raw.x)}`;
    const afterFit = (/** @type {{width: number}} */ scale) => (scale.width = AXIS_WIDTH);
    const ticks = { callback: exactTime, align: "inner", maxRotation: 0 };
    const grid = { drawOnChartArea: false };
    const settings = () => ({
      plugins: { ...LEGEND, tooltip: { callbacks: { title: () => "", label } } },
      layout: { autoPadding: false, padding: { right: RIGHT_PADDING } },
      scales: {
        x: { type: "linear", min, max, ticks, grid, afterBuildTicks },
        y: { ...y(), afterFit },
      },
    });
    return plot(page.signal, title, "line", settings, "low");
  }
  const plots = [
    part("Emotions over time", () => axis("emotion", { min: 0, max: 1, ticks: { stepSize: 0.5 } })),
    part("Mood over time", () => ({ ...signedAxis("mood"), ...FITTED })),
    part("Opinion over time", () => ({ ...signedAxis("opinion"), ...FITTED })),
  ];
  const node = div(
    "curves",
    over,
    plots.map((each) => each.node),
  );
  onDrag(node, over, (a, b) => {
    const grain = roundStep((max - min) * (b - a), 100);
    const [start, end] = [a, b].map((share) => (min + share * (max - min)) / grain);
    showSpan(Math.max(Math.floor(start), 0) * grain, Math.max(Math.ceil(end), 1) * grain);
  });

  /** @template {HTMLElement} E @param {E} element @param {number} time */
  function placed(element, time) {
    element.style.left = `${(100 * (time - min)) / (max - min)}%`;
    return element;
  }

  return {
    node,
    /**
     * @param {import("./span.js").Span} span @param {Reading[]} readings
     * @param {string | undefined} toward @param {Reading[]} opinions @param {Mark[]} events
     */
    draw(span, readings, toward, opinions, events) {
      [from, to] = [span.from, span.to > span.from ? span.to : span.from + LEAST_SPAN_MS];
      [min, max] = [from - (to - from) * MARGIN, to + (to - from) * MARGIN];
      plots[0].draw(() => ({ datasets: emotionCurves(readings) }));
      const moods = readings.filter(({ only }) => !only);
      plots[1].draw(() => ({
        datasets: AXES.map((name, i) => {
          const points = pointsOf(moods, ({ mood }) => mood?.[name] ?? 0);
          return curve(name, points, ["accent", "warm", "dim"][i]);
        }),
      }));
      plots[2].node.hidden = !toward;
      const held = pointsOf(opinions, ({ opinion = 0 }) => opinion);
      if (toward)
        plots[2].draw(() => ({ datasets: [curve(`opinion of ${toward}`, held, "plum")] }));
      // The list below has the same links, for the keyboard.
      const diamonds = events.map(({ time, text, href }) =>
        placed(h("a", { href, title: `${exactTime(time)}: ${text}`, tabindex: -1 }), time),
      );
      const { at = -1 } = page;
      patch(marks, diamonds, at >= from && at <= to && placed(div("cursor"), at));
    },
  };
}
