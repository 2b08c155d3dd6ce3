// A name's deeds as the world remembers them, and how far word of the open one has got.
import { div, h, span } from "../common/dom.js";
import { pagedBy } from "../common/paging.js";
import { linkWith } from "../common/routes.js";
import { WHOLE_UP_TO, branch, firstHand, openBranches } from "./tellers.js";
import { chip, empty, joined, lines, nameLink, problem } from "../common/widgets.js";
import { ago, figure } from "../common/words.js";

const TARGETS_PAGE = 20;
const HANDS = "second third fourth fifth sixth seventh eighth ninth".split(" ");

/** What to ask of the deed that the link opens, if it opens one. @param {Page} page */
export function openRumour(page) {
  const deed = page.params.get("deed");
  if (!deed) return undefined;
  const targets = pagedBy(page, "targets", TARGETS_PAGE);
  const branches = openBranches(page);
  const asked = { of: page.name, deed, branches, targets: targets.paging };
  return { question: { rumour: { ...asked, wholeUpTo: WHOLE_UP_TO } }, targets, branches };
}

/** @typedef {NonNullable<ReturnType<typeof openRumour>>} OpenRumour */

/** @param {KnownDeed} deed */
const knowers = ({ suffered = 0, saw = 0, heard = 0 }) => suffered + saw + heard;

/** @param {KnownDeed} deed */
function marks(deed) {
  const { count = 1, pardoned, hidden } = deed;
  /** @param {number} some */
  const share = (some) => (some === knowers(deed) ? "all" : figure(some));
  return [
    count > 1 && chip(`${figure(count)} times`, "warm"),
    deed.alleged && chip("never happened", "bad"),
    deed.accident && chip("accident", "warm"),
    pardoned !== undefined && chip(`pardoned by ${share(pardoned)}`, "good"),
    hidden !== undefined && chip(`actor hidden from ${share(hidden)}`, "warm"),
  ];
}

/** @param {KnownDeed} deed */
function tally(deed) {
  const { suffered, saw } = firstHand(deed);
  return [
    deed.suffered && `${figure(deed.suffered)} ${suffered}`,
    `${figure(deed.saw)} ${saw}`,
    `${figure(deed.heard)} heard`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {KnownDeed} deed @param {number} now @param {Child} inside Nothing while it is closed. */
function deedItem(deed, now, inside) {
  const attributes = {
    class: "line deed",
    href: linkWith({ deed: inside ? "" : deed.key, told: "", targets: "" }),
    "data-key": `deed=${deed.key}`,
    "aria-expanded": String(Boolean(inside)),
  };
  const details = [deed.act, deed.id && `id ${deed.id}`, ago(now, deed.happenedMs)];
  return [
    h(
      "a",
      attributes,
      h(
        "span",
        {},
        h("b", {}, deed.text),
        " ",
        span("marks", marks(deed)),
        h("small", {}, details.filter(Boolean).join(" · ")),
        span("tally", tally(deed)),
      ),
    ),
    inside && div("opened stack", inside),
  ];
}

/** @param {Page} page @param {OpenRumour} open @param {Rumour} rumour @param {number} now @returns {Child} */
function spread(page, open, { deed, branches }, now) {
  const names = (deed.targets ?? []).map((name) => nameLink(page, name));
  const hops = (deed.heardByHop ?? []).map(
    (count, i) => count > 0 && `${figure(count)} at ${HANDS[i]} hand`,
  );
  return [
    (deed.targetCount ?? 0) > 1 && [
      h("p", {}, span("dim", "Done to "), joined(names, ", ")),
      open.targets.pager(deed.targetCount),
    ],
    hops.length > 0 && h("p", {}, span("dim", "Heard by "), hops.filter(Boolean).join(", ")),
    knowers(deed)
      ? div("tellers", branch({ page, now, deed, asked: open.branches, found: branches }, 0))
      : empty("Nobody else remembers it as their doing."),
  ];
}

/**
 * A deed that the link opens comes first if it is not on this page of the list.
 * @param {Page} page @param {number} now @param {Reputation} reputation
 * @param {OpenRumour | undefined} open @param {Answer | undefined} answer To its question.
 */
export function rumours(page, now, { deeds = [], deedCount }, open, answer) {
  const rumour = answer?.rumour;
  /** @param {KnownDeed} deed */
  const isOpen = (deed) => deed.key === rumour?.deed.key;
  const shown = rumour && !deeds.some(isOpen) ? [rumour.deed, ...deeds] : deeds;
  const items = shown.map((deed) =>
    deedItem(deed, now, open && rumour && isOpen(deed) && spread(page, open, rumour, now)),
  );
  return [
    answer?.error && problem(answer.error.message),
    lines(items, deedCount ? "" : "No deed of theirs is remembered."),
  ];
}
