// Places the names of a map with d3-force. It runs to its end at once, so nothing drifts.

const { d3 } = /** @type {{d3: typeof import("d3-force")}} */ (/** @type {unknown} */ (window));

const TICKS = 120;
const STRIDES = [1, 29, 31, 37, 41, 43, 47, 53]; // Primes above any count, so each is another order.
const SPACING = 46; // The radius that a name has to itself.
const CLEARANCE = 40; // Between a name and others' lines.
const MARGIN = { x: 50, y: 48 };

/** @typedef {import("d3-force").SimulationNodeDatum & Point & {name: string}} Body */
/** @typedef {{source: Body, target: Body}} Link */

/** Tall enough for that many at that width. @param {number} count @param {number} width */
export const heightFor = (count, width) =>
  Math.round(Math.max(Math.min(300 + 26 * count, 680), (count * 7.5 * SPACING ** 2) / width));

/**
 * Calls `meet` for each line that passes too near a name.
 * @param {Body[]} bodies @param {Link[]} links
 * @param {(body: Body, link: Link, away: Point) => void} meet `away` would clear the line.
 */
function eachGraze(bodies, links, meet) {
  for (const link of links) {
    const { source, target } = link;
    const length = Math.hypot(target.x - source.x, target.y - source.y);
    const [dx, dy] = [(target.x - source.x) / length, (target.y - source.y) / length];
    for (const body of bodies) {
      const along = (body.x - source.x) * dx + (body.y - source.y) * dy;
      const across = (body.y - source.y) * dx - (body.x - source.x) * dy;
      const lack = (CLEARANCE - Math.abs(across)) * (across < 0 ? -1 : 1);
      if (along > 1 && along < length - 1 && Math.abs(across) < CLEARANCE)
        meet(body, link, { x: -dy * lack, y: dx * lack });
    }
  }
}

/** @param {Body} body @param {Point} by @param {number} share */
function push(body, by, share) {
  body.vx = (body.vx ?? 0) + by.x * share;
  body.vy = (body.vy ?? 0) + by.y * share;
}

/** Moves the bodies, and returns how far lines still run over them. @param {Body[]} bodies The centre is first. @param {Link[]} links @param {Point} reach */
function settle(bodies, links, reach) {
  const aside = links.filter(({ source, target }) => source !== bodies[0] && target !== bodies[0]);
  const clear = () =>
    eachGraze(bodies, links, (body, { source, target }, away) => {
      push(body, away, 0.2);
      push(source, away, -0.1);
      push(target, away, -0.1);
    });
  const simulation = d3
    .forceSimulation(bodies)
    .alphaDecay(3 / TICKS)
    .force(
      "links",
      d3
        .forceLink(aside)
        .distance(4 * SPACING)
        .strength(0.15),
    )
    .force("apart", d3.forceManyBody().strength(-700))
    .force("clear", clear)
    .force("room", d3.forceCollide(SPACING).iterations(2))
    .stop();
  for (let tick = 0; tick < TICKS; tick++) {
    simulation.tick();
    // Keeps everyone within the picture, and away from its middle.
    for (const body of bodies.filter(({ fx }) => fx === undefined)) {
      const out = Math.hypot(body.x / reach.x, body.y / reach.y) || 1;
      const scale = Math.min(Math.max(out, 0.55), 1) / out;
      [body.x, body.y] = [body.x * scale, body.y * scale];
    }
  }
  let clutter = 0;
  eachGraze(bodies, links, (_, __, { x, y }) => (clutter += x * x + y * y));
  for (const { source, target } of aside)
    clutter += Math.hypot(target.x - source.x, target.y - source.y) / 2;
  return clutter;
}

/**
 * The clearest of several tries, with the centre at 0, 0. It depends on the names and their links,
 * and not on their order.
 * @param {Circle} circle @param {number} width @param {number} height
 * @param {Map<string, Point>} kept Those of these who are still there stay where they are.
 * @returns {Map<string, Point>}
 */
export function layOut({ centre, others, pairs }, width, height, kept) {
  const reach = { x: width / 2 - MARGIN.x, y: height / 2 - MARGIN.y };
  const names = [centre.name, ...others.map(({ name }) => name).sort()];
  const joined = pairs
    .filter((pair) => pair.some(({ opinion, tie, member }) => opinion || tie || member))
    .map((pair) => pair.map(({ who }) => names.indexOf(who.name)).sort())
    .sort();
  const tries = STRIDES.map((stride) => {
    /** @type {Body[]} */
    const bodies = names.map((name, i) => {
      const angle = (2 * Math.PI * i * stride) / Math.max(others.length, 1) + stride;
      const { x: fx, y: fy } = i ? (kept.get(name) ?? {}) : { x: 0, y: 0 };
      const [x, y] = [reach.x * Math.cos(angle), reach.y * Math.sin(angle)];
      return { name, x: fx ?? x, y: fy ?? y, fx, fy };
    });
    const links = joined.map(([a, b]) => ({ source: bodies[a], target: bodies[b] }));
    return { bodies, clutter: settle(bodies, links, reach) };
  });
  const { bodies } = tries.reduce((best, each) => (each.clutter < best.clutter ? each : best));
  return new Map(bodies.map(({ name, x, y }) => [name, { x: Math.round(x), y: Math.round(y) }]));
}
