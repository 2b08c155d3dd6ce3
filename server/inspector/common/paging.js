// Lists that the daemon gives a page at a time. The link says how many are skipped.
import { h, span } from "./dom.js";
import { linkWith } from "./routes.js";
import { figure } from "./words.js";

const SKIP_MAX = 2 ** 31;

/** @typedef {{skip: number, limit: number}} Paging */

/** A link may have been edited by hand. @param {unknown} skip @param {number} limit @returns {Paging} */
export const pagingOf = (skip, limit) => ({
  skip: Math.min(Math.max(Math.trunc(Number(skip)) || 0, 0), SKIP_MAX),
  limit,
});

/**
 * Nothing while the whole list is shown.
 * @param {string} what Tells it from the page's other pagers. @param {Paging} paging
 * @param {number} count @param {(skip: number) => string} linkAt
 * @returns {Child}
 */
export function pager(what, { skip, limit }, count, linkAt) {
  if (!count || (!skip && count <= limit)) return false;
  /** One that leads nowhere stays a link, so that it keeps the focus. @param {string} text @param {number} to */
  const step = (text, to) =>
    h(
      "a",
      { href: linkAt(to), "data-key": `${text} ${what}`, "aria-disabled": to === skip && "true" },
      text,
    );
  const last = Math.floor((count - 1) / limit) * limit;
  const range = skip < count ? `${figure(skip + 1)}–${figure(Math.min(skip + limit, count))}` : "0";
  return h(
    "nav",
    { class: "pages", "aria-label": `Pages of ${what}` },
    span("dim number", `${range} of ${figure(count)}`),
    step("Previous", Math.min(Math.max(skip - limit, 0), last)),
    step("Next", skip + limit < count ? skip + limit : skip),
  );
}

/** A list whose place is kept in one parameter of the link. @param {Page} page @param {string} key @param {number} limit */
export function pagedBy(page, key, limit) {
  const paging = pagingOf(page.params.get(key), limit);
  /** @param {number} skip */
  const linkAt = (skip) => linkWith({ [key]: skip ? String(skip) : "" });
  return { paging, pager: (count = 0) => pager(key, paging, count, linkAt) };
}
