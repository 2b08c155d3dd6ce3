// Links: #/WORLD/VIEW/NAME?PARAMETERS holds all that it takes to show the same thing again.

/** @typedef {Record<string, string | undefined>} Params */

/**
 * Within a world it keeps the moment that is shown, unless `params` has an `at`, which may be empty.
 * @param {string} world @param {string} [view] @param {string} [name] @param {Params} [params]
 */
export function linkTo(world, view = "", name = "", params = {}) {
  const query = new URLSearchParams();
  const { at = momentIn(world)?.toString(), ...others } = params;
  for (const [key, value] of Object.entries({ ...others, at })) if (value) query.set(key, value);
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

/** The world time at which the link shows that world, unless that is the present. @param {string} world */
export function momentIn(world) {
  const route = currentRoute();
  const at = route.params.get("at") ?? "";
  return route.world === world && /^\d{1,15}$/.test(at) ? Number(at) : undefined;
}

/** The present link with some parameters changed. @param {Params} changes */
export function linkWith(changes) {
  const { world, view, name, params } = currentRoute();
  return linkTo(world, view, name, { ...Object.fromEntries(params), ...changes });
}

/** Goes there without adding to the history. @param {Params} changes */
export const setParams = (changes) => location.replace(linkWith(changes));
