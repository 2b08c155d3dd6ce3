// Places the names of a map with d3-force. It runs to its end at once, so nothing drifts.

const { d3 } = /** @type {{d3: typeof import("d3-force")}} */ (/** @type {unknown} */ (window));

const TICKS = 300;
const SPACING = 52; // The radius that a name has to itself.
const MARGIN = { x: 52, y: 48 };

/** @typedef {import("d3-force").SimulationNodeDatum & Point & {name: string}} Body */

/** Tall enough for that many at that width. @param {number} count @param {number} width */
export const heightFor = (count, width) =>
  Math.round(Math.max(Math.min(280 + 26 * count, 620), (count * 8.5 * SPACING ** 2) / width));

/**
 * The centre is at 0, 0. The result depends on the names and their links, and not on their order.
 * @param {Circle} circle @param {number} width @param {number} height
 * @param {Map<string, Point>} kept Those of these who are still there stay where they are.
 * @returns {Map<string, Point>}
 */
export function layOut({ centre, others, pairs }, width, height, kept) {
  const [reachX, reachY] = [width / 2 - MARGIN.x, height / 2 - MARGIN.y];
  const ring = [...others].sort(
    (a, b) => Number(a.group ?? 0) - Number(b.group ?? 0) || (a.name < b.name ? -1 : 1),
  );
  /** @type {Body[]} */
  const bodies = ring.map(({ name }, i) => {
    const angle = (2 * Math.PI * i) / ring.length - 0.4;
    const { x: fx, y: fy } = kept.get(name) ?? {};
    return { name, x: reachX * Math.cos(angle), y: reachY * Math.sin(angle), fx, fy };
  });
  bodies.push({ name: centre.name, x: 0, y: 0, fx: 0, fy: 0 });
  const links = pairs
    .filter(([a, b]) => a.who !== centre && (a.tie || b.tie || (!a.who.group && !b.who.group)))
    .map(([a, b]) => [a.who.name, b.who.name].sort())
    .sort()
    .map(([source, target]) => ({ source, target }));
  const pull = d3.forceLink(links).id((body) => /** @type {Body} */ (body).name);
  const simulation = d3
    .forceSimulation(bodies)
    .force("links", pull.distance(3 * SPACING).strength(0.08))
    .force("apart", d3.forceManyBody().strength(-500))
    .force("room", d3.forceCollide(SPACING).iterations(3))
    .stop();
  for (let tick = 0; tick < TICKS; tick++) {
    simulation.tick();
    // Keeps everyone near one ellipse, so that few lines to the centre pass behind a name.
    for (const body of bodies.filter(({ fx }) => fx === undefined)) {
      const out = Math.hypot(body.x / reachX, body.y / reachY) || 1;
      const scale = Math.min(Math.max(out, 0.6), 1) / out;
      [body.x, body.y] = [body.x * scale, body.y * scale];
    }
  }
  return new Map(bodies.map(({ name, x, y }) => [name, { x: Math.round(x), y: Math.round(y) }]));
}
