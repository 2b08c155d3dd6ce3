// Building and updating elements. A string only ever becomes text, so no name can become markup.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/** @param {Child} child @returns {Node[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (!child) return [];
  return [typeof child === "string" ? new Text(child) : child];
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child} children */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) =>
  dress(document.createElement(tag), attributes, children);

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} classes @param {Child[]} children */
export const div = (classes, ...children) => h("div", { class: classes }, children);

/** @param {string} classes @param {Child[]} children */
export const span = (classes, ...children) => h("span", { class: classes }, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const CONTROLS = "a, button, input, select, textarea, summary, [tabindex]";

/** What tells a control from the others, wherever it stands. @param {Element} control */
const keyOf = (control) =>
  ["data-key", "href", "name", "aria-label"]
    .map((name) => control.getAttribute(name))
    .find(Boolean) ?? control.textContent;

/** @param {Node} node */
const controlsOf = (node) =>
  node instanceof Element
    ? [...(node.matches(CONTROLS) ? [node] : []), ...node.querySelectorAll(CONTROLS)]
    : [];

/**
 * The index of the one among `nodes` that stands for `held`, or -1. It has a control like the one
 * with the focus, and the most others in common.
 * @param {Node[]} nodes @param {Node} held @param {number} index Where `held` is. @param {Element} focused
 */
function counterpart(nodes, held, index, focused) {
  const keys = controlsOf(held).map(keyOf);
  const scores = nodes.map((node) => {
    const others = new Set(controlsOf(node).map(keyOf));
    if (node.nodeName !== held.nodeName || !others.has(keyOf(focused))) return 0;
    return keys.filter((key) => others.has(key)).length + Number(node.isEqualNode(held));
  });
  const best = Math.max(1, ...scores);
  return scores[index] === best ? index : scores.indexOf(best);
}

/** Where the focus is among the children, and where it belongs among `nodes`. @param {Node} parent @param {Node[]} nodes */
function trackFocus(parent, nodes) {
  const focused = document.activeElement;
  const from = [...parent.childNodes].findIndex((child) => child.contains(focused));
  const held = parent.childNodes[from];
  const to = focused && held ? counterpart(nodes, held, from, focused) : -1;
  return to < 0 ? undefined : { held, from, to };
}

/** The control among `nodes` that stands for the one with the focus. @param {Node} parent @param {Node[]} nodes @returns {Node | undefined} */
function heirOfFocus(parent, nodes) {
  const focus = trackFocus(parent, nodes);
  if (!focus) return;
  const fresh = nodes[focus.to];
  return focus.held === document.activeElement
    ? fresh
    : heirOfFocus(focus.held, [...fresh.childNodes]);
}

/** The focus passes to the same control among the new children. @param {Element} parent @param {Child[]} children */
export function replace(parent, ...children) {
  const nodes = nodesOf(children);
  const heir = heirOfFocus(parent, nodes);
  parent.replaceChildren(...nodes);
  if (heir instanceof HTMLElement || heir instanceof SVGElement)
    heir.focus({ preventScroll: true });
}

/**
 * Lines the child that has the focus up with the node that stands for it. Moving that child would
 * lose the focus, so those before it go, or get more room.
 * @param {Element} parent @param {Node[]} nodes
 */
function alignFocus(parent, nodes) {
  const focus = trackFocus(parent, nodes);
  if (!focus) return;
  for (let i = focus.from; i > focus.to; i--) focus.held.previousSibling?.remove();
  for (let i = focus.from; i < focus.to; i++) focus.held.before(new Text());
}

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    // The content security policy forbids setting the style attribute, but not the property.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
}

/**
 * As `replace`, but it reuses the elements that are there, so that focus, selection and scrolling
 * outlast a refresh. The focus follows its row through a re-sort: give a control `data-key` if its
 * link or text does not tell which it is. Listeners are not carried over: use it for text and links.
 * @param {Element} parent @param {Child[]} children
 */
export function patch(parent, ...children) {
  const nodes = nodesOf(children);
  alignFocus(parent, nodes);
  while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();
  nodes.forEach((fresh, i) => {
    const old = parent.childNodes[i];
    if (!old) parent.append(fresh);
    else if (old.isEqualNode(fresh)) return;
    else if (old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName) {
      copyAttributes(old, fresh);
      patch(old, ...fresh.childNodes);
    } else old.replaceWith(fresh);
  });
}
