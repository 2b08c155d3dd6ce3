// A cluster's worlds: each is shown by the inspector of the node that has it.
import { h } from "./dom.js";
import { empty, joined, notice } from "./widgets.js";

/** @param {Welcome} welcome @param {WorldInfo} world */
export const isHere = (welcome, world) =>
  !welcome.place || world.place?.address === welcome.place.address;

/** That link at the node's inspector, if it has one. @param {{place?: Place}} world @param {string} link */
export function linkAtNode({ place }, link) {
  if (!place?.http || !/^https?:\/\//i.test(place.http) || !URL.canParse(place.http)) return;
  const url = new URL(place.http);
  url.hash = link;
  return url.href;
}

/** @param {WorldInfo} world */
export const nodeTitle = ({ place }) => (place?.address ? `On ${place.address}` : "Changing nodes");

/** @param {WorldInfo} world @param {string} link @param {boolean} wasHere */
export function elsewhere(world, link, wasHere) {
  const address = world.place?.address;
  if (!address) return notice("Changing nodes", empty(`No node serves “${world.name}” just now.`));
  const href = linkAtNode(world, link);
  return notice(
    wasHere ? "This world has moved" : "On another node",
    empty(`“${world.name}” is on ${address}.`),
    href ? h("a", { href }, "Open it there") : empty("That node has no inspector to link to."),
  );
}

/** Each node that has been seen with a world, by its address. @type {Map<string, Place>} */
const known = new Map();

/** Where to go if this node fails. @param {Welcome} welcome @param {WorldInfo[]} worlds @param {string} link */
export function otherNodes(welcome, worlds, link) {
  for (const { place } of worlds) if (place?.address) known.set(place.address, place);
  const links = [...known].flatMap(([address, place]) => {
    const href = address !== welcome.place?.address && linkAtNode({ place }, link);
    return href ? [h("a", { href }, address)] : [];
  });
  return links.length > 0 && ["Or try another node: ", joined(links, ", ")];
}
