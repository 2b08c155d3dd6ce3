// Reads and changes a world file by the path of a key. A key may be any name, even `__proto__`.

/** @param {unknown} value @returns {value is WorldFile} */
export const isMap = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} file @param {KeyPath} path @returns {unknown} */
export const valueAt = (file, path) =>
  path.reduce((map, key) => (isMap(map) && Object.hasOwn(map, key) ? map[key] : undefined), file);

/** @param {unknown} file @param {KeyPath} path */
export function keysAt(file, path) {
  const map = valueAt(file, path);
  return isMap(map) ? Object.keys(map) : [];
}

/**
 * A copy with that value. None takes the key out, along with any map that this leaves empty.
 * @param {unknown} file @param {KeyPath} path @param {unknown} [value] @returns {WorldFile}
 */
export function withValue(file, [key, ...rest], value) {
  const inner = rest.length ? withValue(valueAt(file, [key]), rest, value) : value;
  const copy = { ...(isMap(file) ? file : {}), [key]: inner };
  if (value === undefined && !keysAt(inner, []).length) delete copy[key];
  return copy;
}

/** The path of each value that has no keys of its own. @param {unknown} file @returns {KeyPath[]} */
export const leavesOf = (file) =>
  keysAt(file, []).flatMap((key) => {
    const below = leavesOf(valueAt(file, [key]));
    return below.length ? below.map((path) => [key, ...path]) : [[key]];
  });

/** The same text for equal values, whatever the order of their keys. @param {unknown} value */
export const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    isMap(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

/** @param {unknown} a @param {unknown} b */
export const isSame = (a, b) => canonical(a) === canonical(b);

/** @param {KeyPath} path */
export const pathText = (path) => path.join(" › ");
