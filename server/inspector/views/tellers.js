// The tree of who told whom of one deed. The link says which of its branches are open.
import { div, h, span } from "../common/dom.js";
import { pager, pagingOf } from "../common/paging.js";
import { linkTo, linkWith } from "../common/routes.js";
import { chip, signedMeter } from "../common/widgets.js";
import { ago, figure, labelled, word } from "../common/words.js";

const BRANCH_PAGE = 12;
const BRANCHES_MAX = 64; // The daemon's limit.
/** A branch that has reached no more than this is always open. */
export const WHOLE_UP_TO = 5;

/** @typedef {{tellers: string[], paging: import("../common/paging.js").Paging}} Branch */
/** @typedef {{page: Page, now: number, deed: KnownDeed, asked: Branch[], found: Tellers[]}} Tree */

/** @param {string[]} chain @param {string[]} start */
const startsWith = (chain, start) => start.every((name, i) => chain[i] === name);

/** @param {string[]} a @param {string[]} b */
const isSame = (a, b) => a.length === b.length && startsWith(a, b);

/** @param {unknown} skip @param {unknown[]} tellers @returns {Branch} */
const branchOf = (skip, tellers) => ({
  tellers: tellers.map(String),
  paging: pagingOf(skip, BRANCH_PAGE),
});

/**
 * The root comes first. In the link, each is a list of the number skipped and its tellers.
 * @param {Page} page @returns {Branch[]}
 */
export function openBranches(page) {
  try {
    /** @type {unknown[][]} */
    const [[rootSkip], ...rest] = JSON.parse(page.params.get("told") ?? "[[0]]");
    const others = rest.slice(1 - BRANCHES_MAX).map(([skip, ...chain]) => branchOf(skip, chain));
    return [branchOf(rootSkip, []), ...others];
  } catch {
    return [branchOf(0, [])]; // The link was cut short.
  }
}

/** @param {Branch[]} branches */
const linkOpening = (branches) =>
  linkWith({
    told: JSON.stringify(branches.map(({ paging, tellers }) => [paging.skip, ...tellers])),
  });

/** @param {Tree} tree @param {string[]} chain */
const outside = ({ asked }, chain) => asked.filter(({ tellers }) => !startsWith(tellers, chain));

/** How one who was there knows of a deed. @param {KnownDeed} deed */
export const firstHand = ({ alleged, effect = 0 }) => ({
  suffered: alleged ? "claimed it as a victim" : effect > 0 ? "received it" : "suffered it",
  saw: alleged ? "began the tale" : "saw it",
});

/** @param {Tree} tree @param {Teller} teller */
function how({ now, deed }, { knowing, learntMs, belief = 0 }) {
  /** @type {Record<string, string>} */
  const texts = {
    ...firstHand(deed),
    did: "did it",
    heard: `heard ${ago(now, learntMs)}, believes ${Math.round(belief * 100)}%`,
  };
  return texts[word(knowing)] ?? "passed it on, but no longer has that account";
}

/** @param {Tree} tree @param {Teller} teller */
function tellerLine(tree, teller) {
  const { name = "", label, knowing } = teller;
  const href = linkTo(tree.page.world.name, "character", name, { toward: tree.page.name });
  return div(
    "line",
    h(
      "div",
      {},
      name ? h("a", { href }, labelled({ name, label })) : "someone",
      span("dim", ` ${how(tree, teller)} `),
      teller.pardoned && chip("has pardoned", "good"),
      teller.hidden && chip("does not know who"),
    ),
    Boolean(knowing) && word(knowing) !== "did" && signedMeter(teller.worth),
  );
}

/** A branch that opens on demand. @param {Tree} tree @param {string[]} chain @param {Teller} teller */
function fold(tree, chain, { told, reached }) {
  const place = tree.asked.findIndex(({ tellers }) => isSame(tellers, chain));
  const others = outside(tree, chain);
  const attributes = {
    class: "branch",
    href: linkOpening(place < 0 ? [...others, branchOf(0, chain)] : others),
    "data-key": JSON.stringify(chain),
    "aria-expanded": String(place >= 0),
  };
  return [
    h("a", attributes, `told ${figure(told)}, reached ${figure(reached)}`),
    place >= 0 && branch(tree, place),
  ];
}

/**
 * Takes from `rest` those whom that chain's last teller told, each with any who follow it.
 * @param {Tree} tree @param {string[]} chain @param {Teller[]} rest @returns {Child}
 */
function list(tree, chain, rest) {
  const items = [];
  while (rest.length && (rest[0].hops ?? 0) === chain.length) {
    const [teller] = rest.splice(0, 1);
    const onward = [...chain, teller.name ?? ""];
    const told = list(tree, onward, rest) || (Boolean(teller.told) && fold(tree, onward, teller));
    items.push(h("li", {}, tellerLine(tree, teller), told));
  }
  return items.length > 0 && h("ul", { class: "tree" }, items);
}

/** @param {Tree} tree @param {number} place Among those asked for; 0 is the root. @returns {Child} */
export function branch(tree, place) {
  const { tellers: chain, paging } = tree.asked[place];
  const { tellers = [], count = 0 } = tree.found[place];
  /** @param {number} skip */
  const linkAt = (skip) =>
    linkOpening(tree.asked.map((each, i) => (i === place ? branchOf(skip, chain) : each)));
  const what = chain.length ? `those told by ${chain.join(", ")}` : "those who were there";
  return [list(tree, chain, [...tellers]), pager(what, paging, count, linkAt)];
}
