// Chart.js, in the page's colours.
import { div, h } from "./dom.js";

/** @typedef {import("chart.js").ChartDataset<any>} Dataset */

const { Chart } = /** @type {{Chart: typeof import("chart.js").Chart}} */ (
  /** @type {unknown} */ (window)
);

/** @param {string} name One of base.css. */
export const colour = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** The colours of one dataset. @param {string} name @param {string} [opacity] Two hex digits. */
export const inked = (name, opacity = "") => ({
  borderColor: colour(name),
  backgroundColor: colour(name) + opacity,
});

/** @param {string} title @param {object} [more] */
export const axis = (title, more) => ({
  title: { display: Boolean(title), text: title, padding: 0 },
  ...more,
});

/** An axis from -1 to 1, with 0 picked out. @param {string} title */
export const signedAxis = (title) =>
  axis(title, {
    min: -1,
    max: 1,
    ticks: { stepSize: 0.5 },
    grid: {
      color: (/** @type {{tick?: {value: number}}} */ { tick }) =>
        colour(tick?.value ? "well" : "dim"),
    },
  });

/**
 * @param {AbortSignal} signal Ends it.
 * @param {string} label For those who cannot see it.
 * @param {"line" | "bar" | "scatter"} type
 * @param {() => object} options Called at each drawing, so that it follows the theme.
 */
export function plot(signal, label, type, options, classes = "") {
  const canvas = h("canvas", { role: "img", "aria-label": label });
  const node = div(`plot ${classes}`, canvas);
  /** @type {import("chart.js").Chart | undefined} */
  let chart;
  /** @type {(() => import("chart.js").ChartData<any>) | undefined} */
  let source;
  let drawn = "";

  function redraw() {
    if (!source || signal.aborted) return;
    const data = source();
    const key = JSON.stringify([data, colour("ink"), options()]);
    if (key === drawn) return;
    drawn = key;
    Object.assign(Chart.defaults, { color: colour("dim"), borderColor: colour("well") });
    Object.assign(Chart.defaults.font, {
      family: getComputedStyle(document.body).fontFamily,
      size: 11,
    });
    Object.assign(Chart.defaults.plugins.legend.labels, {
      usePointStyle: true,
      boxWidth: 6,
      boxHeight: 6,
    });
    chart ??= new Chart(canvas, {
      type,
      data,
      options: { animation: false, maintainAspectRatio: false },
    });
    chart.data = data;
    chart.options = { animation: false, maintainAspectRatio: false, ...options() };
    chart.update();
  }

  document.addEventListener("themechange", redraw, { signal });
  signal.addEventListener("abort", () => chart?.destroy());
  return {
    node,
    /** @param {() => import("chart.js").ChartData<any>} data */
    draw(data) {
      source = data;
      redraw();
    },
  };
}

export const NO_LEGEND = { legend: { display: false } };
export const LEGEND = { legend: { align: "end", onClick: null } };

/** A tooltip that gives a point's `label`. */
export const NAMED_POINTS = {
  tooltip: {
    displayColors: false,
    callbacks: {
      title: () => "",
      label: (/** @type {{raw: {label: string}}} */ { raw }) => raw.label,
    },
  },
};
