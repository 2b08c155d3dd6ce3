// Who told whom of each deed, pieced together from the chains of tellers in memories.
import { div, h, span } from "./dom.js";
import { linkTo } from "./routes.js";
import { lines, opener, signedMeter, small } from "./widgets.js";
import { ago, word } from "./words.js";

const DEEDS_SHOWN = 50;

/** @typedef {{memory?: Memory, told: Map<string, Teller>}} Teller */
/** @typedef {{key: string, memory: Memory, seen: number, heard: number, root: Teller}} Deed */

/** @param {{who: string, memories: Memory[]}[]} knowers */
function deedsOf(knowers) {
  /** @type {Map<string, Deed>} */
  const deeds = new Map();
  for (const { who, memories } of knowers)
    for (const memory of memories) {
      const kind = word(memory.kind);
      if (kind !== "seen" && kind !== "heard") continue;
      const key = memory.id ?? [memory.actor, memory.act, memory.target].join(" ");
      /** @type {Deed} */
      const deed = deeds.get(key) ?? { key, memory, seen: 0, heard: 0, root: { told: new Map() } };
      deeds.set(key, deed);
      deed[kind]++;
      let teller = deed.root;
      for (const name of [...(memory.tellers ?? []), who]) {
        const next = teller.told.get(name) ?? { told: new Map() };
        teller.told.set(name, next);
        teller = next;
      }
      teller.memory = memory;
    }
  return [...deeds.values()].sort((a, b) => b.seen + b.heard - a.seen - a.heard);
}

/** @param {Page} page @param {Teller} teller @param {number} now @returns {Child} */
function tree(page, { told }, now) {
  const learnt = (/** @type {Teller} */ { memory }) => Number(memory?.learntMs ?? 0);
  const branches = [...told]
    .sort(([, a], [, b]) => learnt(a) - learnt(b))
    .map(([name, next]) => {
      const { memory } = next;
      const link = name
        ? h("a", { href: linkTo(page.world.name, "character", name, { toward: page.name }) }, name)
        : "someone";
      const how =
        memory &&
        (memory.tellers
          ? ` heard ${ago(now, memory.learntMs)}, believes ${Math.round((memory.belief ?? 0) * 100)}%`
          : " was there");
      return h(
        "li",
        {},
        div("line", h("div", {}, link, span("dim", how)), memory && signedMeter(memory.worth)),
        tree(page, next, now),
      );
    });
  return told.size > 0 && h("ul", { class: "tree" }, branches);
}

/** @param {Page} page @param {{who: string, memories: Memory[]}[]} knowers @param {number} now */
export function rumours(page, knowers, now) {
  const deeds = deedsOf(knowers);
  const open = page.params.get("deed");
  const items = deeds.slice(0, DEEDS_SHOWN).map(({ key, memory, seen, heard, root }) => {
    const { act, deed, happenedMs } = memory;
    const title = [h("b", {}, deed), span("dim", ` · ${act} · ${ago(now, happenedMs)}`)];
    const inside = key === open && div("scroll", tree(page, root, now));
    return opener("deed", key, title, span("dim number", `${seen} saw, ${heard} heard`), inside);
  });
  return [
    lines(items, "No deed of theirs is remembered."),
    deeds.length > DEEDS_SHOWN && small(`The ${DEEDS_SHOWN} best known of ${deeds.length}.`),
  ];
}
