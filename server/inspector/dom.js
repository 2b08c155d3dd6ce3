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

/** @param {Element} parent @param {Child[]} children */
export const replace = (parent, ...children) => parent.replaceChildren(...nodesOf(children));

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
 * outlast a refresh. Listeners are not carried over: use it for text and links.
 * @param {Element} parent @param {Child[]} children
 */
export function patch(parent, ...children) {
  const nodes = nodesOf(children);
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
