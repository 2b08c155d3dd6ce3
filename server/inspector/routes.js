// Links: #/WORLD/VIEW/NAME?PARAMETERS holds all that it takes to show the same thing again.

/** @typedef {Record<string, string | undefined>} Params */

/** @param {string} world @param {string} [view] @param {string} [name] @param {Params} [params] */
export function linkTo(world, view = "", name = "", params = {}) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(params)) if (value) query.set(key, value);
  const path = [world, view, name].filter(Boolean).map(encodeURIComponent).join("/");
  return `#/${path}${String(query) && `?${query}`}`;
}

/** @param {string} part */
function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // A link that was cut short names something that is then not found.
  }
}

export function currentRoute() {
  const [path, ...query] = location.hash.slice("#/".length).split("?");
  const [world = "", view = "", name = ""] = path.split("/").map(decode);
  return { world, view, name, params: new URLSearchParams(query.join("?")) };
}

/** The present link with some parameters changed. @param {Params} changes */
export function linkWith(changes) {
  const { world, view, name, params } = currentRoute();
  return linkTo(world, view, name, { ...Object.fromEntries(params), ...changes });
}

/** Goes there without adding to the history. @param {Params} changes */
export const setParams = (changes) => location.replace(linkWith(changes));
