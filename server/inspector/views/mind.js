// A character's memories, its network of associations, and what it has in mind or on it.
import { div, h, svg } from "../common/dom.js";
import { linkWith } from "../common/routes.js";
import {
  chip,
  empty,
  joined,
  line,
  lines,
  nameLink,
  problem,
  signedMeter,
  small,
} from "../common/widgets.js";
import { AXES, counted, word } from "../common/words.js";

const MEMORIES_SHOWN = 200;
const LABEL_LENGTH = 26;

/** @param {Page} page @param {Memory} memory */
function provenance(page, { kind, tellers = [], belief = 0, id }) {
  const chain = tellers.map((teller) => (teller ? nameLink(page, teller) : "someone"));
  const source = chain.length
    ? [joined([...chain, page.name], " → "), ` · believed ${Math.round(belief * 100)}%`]
    : word(kind);
  return small(source, id && ` · ${id}`);
}

/** The dead get the bare deed, since the daemon's sentence says that they remember it. @param {Page} page @param {Memory[]} memories */
export function memoryList(page, memories, dead = false) {
  const items = memories
    .slice(0, MEMORIES_SHOWN)
    .map((memory) =>
      line(
        [(dead && memory.deed) || memory.text, provenance(page, memory)],
        signedMeter(memory.worth),
      ),
    );
  const more = memories.length - items.length;
  return [
    div("scroll", lines(items, dead ? "Had no memories." : "No memories yet.")),
    more > 0 && small(`and ${counted(more, "older memory", "older memories")}`),
  ];
}

/** @param {Thought} thought */
const labelOf = ({ name, memory }) =>
  memory
    ? [memory.actor, name || memory.id, memory.target].filter(Boolean).join(" · ")
    : (name ?? "");

/** @param {string} text */
const shortened = (text) => (text.length > LABEL_LENGTH ? `${text.slice(0, LABEL_LENGTH)}…` : text);

/** One thought on the ring, larger the sooner it comes to mind. @param {Thought} thought @param {number} i @param {Thought[]} all */
function spoke(thought, i, all) {
  const { name, memory, activation = 0, valence = 0, strength = 0 } = thought;
  const angle = (2 * Math.PI * i) / all.length - Math.PI / 5;
  const [x, y, r] = [170 * Math.cos(angle), 110 * Math.sin(angle), 12 - (6 * i) / all.length];
  const side = x < 0 ? -1 : 1;
  return [
    svg("line", { x2: x, y2: y, "stroke-width": 1.5 + 3 * Math.min(strength, 1) }),
    svg(
      "a",
      { href: linkWith({ cue: memory?.actor ?? name }) },
      svg("title", {}, `${memory?.text ?? name} (activation ${activation.toFixed(2)})`),
      svg("circle", { cx: x, cy: y, r, class: valence < 0 ? "bad" : valence > 0 ? "good" : "dim" }),
      svg(
        "text",
        { x: x + side * (r + 5), y: y + 4, "text-anchor": side < 0 ? "end" : "start" },
        shortened(labelOf(thought)),
      ),
    ),
  ];
}

/** @param {Page} page @param {Answer} associated */
export function network(page, { thoughts: { thoughts = [] } = {}, error }) {
  const cue = page.params.get("cue");
  const back = cue && h("a", { href: linkWith({ cue: "" }) }, "Clear the cue");
  if (error) return [problem(error.message), small(back)];
  if (!thoughts.length)
    return empty(cue ? `“${cue}” brings nothing to mind. ` : "Nothing comes to mind.", back);
  return [
    svg(
      "svg",
      {
        class: "network",
        viewBox: "-400 -130 800 260",
        role: "group",
        "aria-label": "What comes to mind",
      },
      thoughts.map(spoke),
      svg("circle", { r: 7 }),
      svg(
        "text",
        { y: 24, "text-anchor": "middle", "font-weight": 600 },
        shortened(cue || page.name),
      ),
    ),
    small("The larger, the sooner it comes to mind. Choose one to follow its links. ", back),
  ];
}

/** @param {State} state */
export function inMind({ inMind: thoughts = [], attention }) {
  if (!thoughts.length && !attention)
    return small("Working memory is empty until a think step runs.");
  return div(
    "row",
    h("h3", {}, "In mind"),
    attention && chip(`focus: ${labelOf(attention)}`, "warm"),
    thoughts.map((thought) => chip(labelOf(thought))),
  );
}

/** The feelings that stay for hours or weeks. @param {Why} why @param {State} state */
export function concerns({ feelings = [] }, { moodShift }) {
  const items = feelings.filter(({ feeling }) => feeling?.concern).map(({ text }) => text);
  return [
    lines(items, "Nothing. A concern is a feeling that stays for hours or weeks."),
    moodShift && [
      h("h3", {}, "What they add to its mood"),
      lines(AXES.map((axis) => line(axis, signedMeter(moodShift[axis], "plain")))),
    ],
  ];
}
