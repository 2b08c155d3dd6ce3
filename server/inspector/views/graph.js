// Draws a map: a mark for each name, a band for each tie and an arrow for each opinion.
import { div, patch, svg } from "../common/dom.js";
import { heightFor, layOut } from "./layout.js";
import { ownLabel, pageOf } from "./people.js";
import { linkTo } from "../common/routes.js";
import { counted, signed } from "../common/words.js";

const RADIUS = 13;
const CLEARING = 46;
const BEND = 13;
const LETTERS = 14;

/** @param {string} text */
function shortened(text) {
  const letters = [...text];
  return letters.length > LETTERS ? `${letters.slice(0, LETTERS - 1).join("")}…` : text;
}

/** Lines stop short of the centre, to leave its name clear. @param {Point} point */
const gapAt = ({ x, y }) => (x || y ? RADIUS + 6 : CLEARING);

/** A frame whose x runs from `from` to `to`. @param {Point} from @param {Point} to */
function along(from, to) {
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return {
    length: Math.round(Math.hypot(to.x - from.x, to.y - from.y)),
    transform: `translate(${from.x} ${from.y}) rotate(${degrees.toFixed(1)})`,
  };
}

/** @param {PairSide} side @param {PairSide} other @param {Point} from @param {Point} to */
function arrow({ who, opinion = 0 }, other, from, to) {
  if (signed(opinion) === "0.00") return null;
  const { length, transform } = along(from, to);
  const width = 0.75 + 3.25 * Math.abs(opinion);
  const [tip, head] = [length - gapAt(to), 6 + 1.5 * width];
  return svg(
    "g",
    { class: `opinion ${opinion < 0 ? "bad" : "good"}`, transform },
    svg("title", {}, `${who.name} → ${other.who.name}: ${signed(opinion)}`),
    svg("path", {
      d: `M${gapAt(from)} 5Q${length / 2} ${BEND + 5} ${tip - head} 7`,
      "stroke-width": width.toFixed(2),
    }),
    svg("polygon", {
      points: `${tip},6 ${tip - head},${7 - head / 2} ${tip - head},${7 + head / 2}`,
    }),
  );
}

/** @param {Pair} pair @param {Point} from @param {Point} to */
function band([a, b], from, to) {
  const kind = a.tie || b.tie ? "tie" : (a.member || b.member) && "member";
  const { length, transform } = along(from, to);
  return kind && svg("line", { class: kind, transform, x1: gapAt(from), x2: length - gapAt(to) });
}

/** Each word of an unequal tie lies toward the one whom it describes. @param {Pair} pair @param {Point} from @param {Point} to @returns {Child} */
function tieName([a, b], from, to) {
  if (!a.tie && !b.tie) return null;
  if (from.x > to.x) return tieName([b, a], to, from);
  const { length, transform } = along(from, to);
  const words = [...new Set([b.tie, a.tie])].flatMap((word) => (word ? shortened(word) : []));
  return svg(
    "text",
    { class: "kind", transform, x: (gapAt(from) + length - gapAt(to)) / 2, y: 4 },
    words.join(" · "),
  );
}

/** @param {Page} page @param {Introduction} who @param {Point} at */
function mark(page, who, { x, y }) {
  const { name, dead, group, character, members = 0 } = who;
  const isCentre = name === page.name;
  const note = group ? counted(members, "member") : dead ? "dead" : shortened(ownLabel(who));
  const told = [name, ownLabel(who), group && note, dead && "dead"].filter(Boolean).join(", ");
  const action = isCentre ? "Open" : "Centre on";
  const r = isCentre ? RADIUS + 3 : RADIUS;
  const square = { x: -r, y: -r, width: 2 * r, height: 2 * r, rx: 5 };
  // A name lies on the side away from the centre, where fewest lines run.
  const first = y < 0 ? -r - (note ? 20 : 7) : r + 15;
  return svg(
    "a",
    {
      class: ["who", isCentre && "centre", dead && "dead"].filter(Boolean).join(" "),
      href: isCentre ? pageOf(page, who) : linkTo(page.world.name, "map", name),
      transform: `translate(${x} ${y})`,
      "aria-label": `${action} ${told}`,
    },
    svg("title", {}, `${action} ${told}`),
    group && svg("rect", square),
    character && svg("circle", { r }),
    !group &&
      !character &&
      svg("polygon", { points: `0,${-r - 3} ${r + 3},0 0,${r + 3} ${-r - 3},0` }),
    dead && svg("path", { d: "M0 -7V7M-4.5 -2.5H4.5" }),
    svg("text", { y: first }, shortened(name)),
    svg("text", { class: "note", y: first + 13 }, note),
  );
}

/** @param {Page} page */
export function graph(page) {
  const node = div("map");
  /** @type {Circle | undefined} */
  let circle;
  /** @type {Map<string, Point>} */
  let places = new Map();
  let [width, height] = [0, 0];
  /** Kept by name, so that focus stays with a person when others come and go. @type {Map<string, Element>} */
  const holders = new Map();
  const [lines, marks] = [svg("g", { "aria-hidden": "true" }), svg("g", {})];
  const picture = svg("svg", { role: "group", "aria-label": `Map of ${page.name}` }, lines, marks);
  node.append(picture);

  /** @param {Circle} shown */
  function place(shown) {
    const needed = heightFor(shown.others.length, node.clientWidth);
    if (node.clientWidth !== width || needed > 1.25 * height) {
      [width, height, places] = [node.clientWidth, needed, new Map()];
      picture.setAttribute("viewBox", `${-width / 2} ${-height / 2} ${width} ${height}`);
    }
    places = layOut(shown, width, height, places);
  }

  function draw() {
    if (!circle || !node.clientWidth) return;
    const { centre, others, pairs } = circle;
    const everyone = [centre, ...others];
    const same = places.size === everyone.length && everyone.every(({ name }) => places.has(name));
    if (!same || node.clientWidth !== width) place(circle);
    const at = (/** @type {Introduction} */ { name }) => places.get(name) ?? { x: 0, y: 0 };
    /** @param {(pair: Pair, from: Point, to: Point) => Child} part */
    const layer = (part) =>
      pairs.map((pair) =>
        svg(
          "g",
          { class: pair[0].who !== centre && "aside" },
          part(pair, at(pair[0].who), at(pair[1].who)),
        ),
      );
    patch(
      lines,
      layer(band),
      layer(([a, b], from, to) => [arrow(a, b, from, to), arrow(b, a, to, from)]),
      layer(tieName),
    );
    for (const [name, holder] of holders)
      if (!places.has(name) && holders.delete(name)) holder.remove();
    for (const who of everyone) {
      const holder = holders.get(who.name) ?? marks.appendChild(svg("g", {}));
      holders.set(who.name, holder);
      patch(holder, mark(page, who, at(who)));
    }
  }

  const observer = new ResizeObserver(() => requestAnimationFrame(draw));
  observer.observe(node);
  page.signal.addEventListener("abort", () => observer.disconnect());
  return {
    node,
    /** @param {Circle} loaded */
    show(loaded) {
      circle = loaded;
      draw();
    },
  };
}
