// A character's emotions and mood over world time. The daemon keeps no history, so this holds what
// the page has seen, and reaches back only by the onsets of live feelings and by memories.
import { LEGEND, NAMED_POINTS, axis, inked, plot, signedAxis } from "./charts.js";
import { h } from "./dom.js";
import { stepText } from "./feed.js";
import { card, options, small } from "./widgets.js";
import { AXES, duration, toneOf, word } from "./words.js";

const KEPT = 1800;
const SPANS = [60e3, 300e3, 3600e3, 86400e3, 7 * 86400e3];
const LEAP_MS = 10e3;
const AXIS_WIDTH = 44;
/** @type {Record<string, string[]>} */
const INKS = { good: ["good", "sky", "accent"], bad: ["bad", "warm", "plum"], dim: ["dim"] };

/** @typedef {{x: number, y: number, label: string}} Point */
/** @typedef {{p0: {parsed: Point}, p1: {parsed: Point}}} Segment */

/** Dashed where time leapt between two samples. @param {string} label @param {Point[]} data @param {string} ink */
const curve = (label, data, ink) => ({
  label,
  data: [...data],
  ...inked(ink),
  borderWidth: 2,
  pointRadius: data.map((_, i) => (i === data.length - 1 ? 3 : 0)),
  pointHitRadius: 6,
  segment: {
    borderDash: (/** @type {Segment} */ { p0, p1 }) =>
      p1.parsed.x - p0.parsed.x > LEAP_MS ? [4, 4] : undefined,
  },
});

/** @param {Point[]} points @param {string} name @param {number} x @param {number} y */
function extend(points, name, x, y) {
  const last = points.at(-1);
  if (last?.x === x && last.y === y) return;
  points.push({ x, y, label: `${name} ${y.toFixed(2)} at ${duration(x)}` });
  if (points.length > KEPT) points.shift();
}

/** @param {Page} page */
export function timeline(page) {
  /** @type {Map<string, Point[]>} */
  const emotions = new Map();
  const moods = AXES.map(() => /** @type {Point[]} */ ([]));
  /** @type {Point[]} */
  const marks = [];
  let now = -1;
  const reach = h(
    "select",
    { "aria-label": "Time shown", onchange: draw },
    options(SPANS.map((ms) => [String(ms), `last ${duration(ms)}`])),
  );
  reach.selectedIndex = 1;

  /** @param {object} y @param {boolean} labelled */
  function settings(y, labelled) {
    const width = Number(reach.value);
    const min = Math.max(now - width, 0);
    const x = {
      type: "linear",
      min,
      max: min + width,
      ticks: { display: labelled, count: 6, callback: duration, align: "inner" },
    };
    const afterFit = (/** @type {{width: number}} */ scale) => (scale.width = AXIS_WIDTH);
    return {
      plugins: { ...LEGEND, ...NAMED_POINTS },
      layout: { autoPadding: false, padding: { right: 6, bottom: 6 } },
      scales: { x, y: { ...y, afterFit } },
    };
  }
  const above = plot(
    page.signal,
    "Emotions over time",
    "line",
    () => settings(axis("emotion", { min: 0, max: 1, ticks: { stepSize: 0.5 } }), false),
    "low",
  );
  const below = plot(
    page.signal,
    "Mood over time",
    "line",
    () => settings(signedAxis("mood"), true),
    "low",
  );

  function emotionCurves() {
    /** @type {Record<string, number>} */
    const used = { good: 0, bad: 0, dim: 0 };
    return [...emotions].map(([name, points]) => {
      const tone = toneOf(name);
      return curve(name, points, INKS[tone][used[tone]++ % INKS[tone].length]);
    });
  }

  function draw() {
    const events = () => ({
      label: "event",
      data: [...marks],
      showLine: false,
      pointStyle: "rectRot",
      pointRadius: 5,
      ...inked("ink"),
    });
    above.draw(() => ({ datasets: [...emotionCurves(), events()] }));
    below.draw(() => ({
      datasets: AXES.map((name, i) => curve(name, moods[i], ["accent", "warm", "dim"][i])),
    }));
  }

  /** @param {number} x @param {string} label */
  function addMark(x, label) {
    marks.push({ x, y: 1, label });
    if (marks.length > KEPT) marks.shift();
  }

  /** @param {number} time @param {State} state */
  function sampleEmotions(time, { feelings = [] }) {
    for (const name of new Set([
      ...emotions.keys(),
      ...feelings.map(({ emotion }) => word(emotion)),
    ])) {
      const points = emotions.get(name) ?? [];
      const {
        intensity = 0,
        peak = 0,
        onsetMs = "0",
      } = feelings.find(({ emotion }) => word(emotion) === name) ?? {};
      const [last, onset] = [points.at(-1), Number(onsetMs)];
      if (intensity && (!last || onset > last.x)) {
        extend(points, name, onset, last?.y ?? 0);
        extend(points, name, onset, peak);
      }
      if (intensity || last?.y) extend(points, name, time, intensity);
      emotions.set(name, points);
    }
  }

  return {
    node: card(
      "Timeline",
      [
        above.node,
        below.node,
        small("Recorded while this page is open. Dashes join samples that lie far apart."),
      ],
      reach,
    ),
    /** @param {number} time @param {Step} step */
    mark: (time, step) => addMark(time, stepText(step)),
    /** @param {number} time @param {State} state @param {Memory[]} memories */
    sample(time, state, memories) {
      if (now < 0)
        for (const { kind, learntMs = "0", text } of memories)
          if (["seen", "heard"].includes(word(kind))) addMark(Number(learntMs), text);
      now = time;
      sampleEmotions(time, state);
      AXES.forEach((name, i) => extend(moods[i], name, time, state[name] ?? 0));
      draw();
    },
  };
}
