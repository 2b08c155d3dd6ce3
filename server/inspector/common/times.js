// World times to the millisecond: written, read, and in round steps.

/** @type {Record<string, number>} */
export const UNITS = { y: 31536e6, d: 864e5, h: 36e5, m: 6e4, s: 1e3, ms: 1 };
const ROUND = `1ms 10ms 100ms 500ms 1s 2s 5s 10s 30s 1m 2m 5m 10m 15m 30m 1h 2h 3h 6h 12h
  1d 2d 5d 10d 30d 73d 1y 10y 100y`.split(/\s+/);

/** @param {{timeMs?: string}} timed */
export const timeOf = ({ timeMs }) => Number(timeMs ?? 0);

/** Such as "1h 10m 250ms". @param {number} ms */
export function exactTime(ms) {
  const parts = Object.entries(UNITS).flatMap(([unit, size]) => {
    const count = Math.floor(ms / size);
    ms %= size;
    return count ? count + unit : [];
  });
  return parts.join(" ") || "0s";
}

/** To the second. @param {number} ms */
export const clockTime = (ms) => exactTime(ms - (ms % 1000));

/** NaN unless it is like "1h 10m", "1.5h" or "0". @param {string} text */
export function readDuration(text) {
  const part = /(\d+(?:\.\d+)?)\s*(ms|[ydhms])/g;
  if (text.trim() === "0") return 0;
  if (!text.trim() || text.replace(part, "").trim()) return NaN;
  const parts = [...text.matchAll(part)];
  return Math.round(parts.reduce((sum, [, count, unit]) => sum + Number(count) * UNITS[unit], 0));
}

/** A world time, "now", or with a minus one before now. @param {string} text @param {number} now */
export function readTime(text, now) {
  const typed = text.trim().toLowerCase();
  const isAgo = /^[-−]/.test(typed);
  const time = typed === "now" ? now : readDuration(typed.slice(Number(isAgo)));
  if (Number.isNaN(time))
    throw new Error(`“${text}” is no time. Write one like 1h 10m, or -5m for five minutes ago.`);
  return isAgo ? now - time : time;
}

/** The least round step that cuts that span into at most so many. @param {number} ms @param {number} steps */
export const roundStep = (ms, steps) =>
  ROUND.map(readDuration).find((step) => step * steps >= ms) ?? Math.ceil(ms / steps);
