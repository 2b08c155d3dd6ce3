// What the browser keeps of scenes. Each tab has its own, and they outlast the tab.

const TAB = "affect-tab";
const IN_USE = "affect-tab-in-use";
const PREFIX = "affect-scene/";
const DRAFTS_MAX = 20;

export const randomId = () =>
  crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");

const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

/** @param {string} key @returns {Draft | undefined} */
function read(key) {
  try {
    const draft = JSON.parse(localStorage.getItem(key) ?? "");
    return draft.scene.start.digest ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {Draft} draft */
function write(key, draft) {
  try {
    localStorage.setItem(key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

/**
 * A reload keeps the tab's id. A duplicate of a tab finds that id in use, so it takes another, and
 * copies of the scenes.
 */
function claimTab() {
  const former = sessionStorage.getItem(TAB);
  const id = former && !sessionStorage.getItem(IN_USE) ? former : randomId();
  for (const key of id === former ? [] : keys()) {
    const draft = key.startsWith(`${PREFIX}${former}/`) && read(key);
    if (draft) write(key.replace(`/${former}/`, `/${id}/`), draft);
  }
  const claim = () => sessionStorage.setItem(IN_USE, "yes");
  sessionStorage.setItem(TAB, id);
  claim();
  addEventListener("pageshow", claim);
  addEventListener("pagehide", () => sessionStorage.removeItem(IN_USE));
  return id;
}

export const tabId = claimTab();

/** @param {string} world */
const keyOf = (world) => `${PREFIX}${tabId}/${world}`;

/** @param {string} world */
export const keptDraft = (world) => read(keyOf(world));

/** False if there is no room even without its undo. @param {string} world @param {Draft} draft */
export const keepDraft = (world, draft) =>
  write(keyOf(world), draft) || write(keyOf(world), { ...draft, undo: [], redo: [] });

/** The latest first. */
const allDrafts = () =>
  keys()
    .flatMap((key) => {
      const draft = read(key);
      return draft ? [{ key, draft }] : [];
    })
    .sort((a, b) => b.draft.touchedMs - a.draft.touchedMs);

/** Those of other tabs, open or closed. @param {string} world */
export const otherDrafts = (world) =>
  allDrafts().filter(({ key }) => key !== keyOf(world) && key.slice(keyOf("").length) === world);

/**
 * Gives nothing where the browser has no such storage, or no room.
 * @template T @param {(store: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T | undefined>}
 */
const inStore = (use) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open("affect-scenes");
    opening.onerror = reject;
    opening.onupgradeneeded = () => opening.result.createObjectStore("baggage");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("baggage", "readwrite");
      const request = use(transaction.objectStore("baggage"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);

/** @param {Start} start @param {Baggage} baggage */
export const keepBaggage = (start, baggage) => inStore((store) => store.put(baggage, start.id));

/** @param {Start} start @returns {Promise<Baggage>} */
export const keptBaggage = async (start) => (await inStore((store) => store.get(start.id))) ?? {};

/** Deletes the oldest scenes past the limit, and the baggage that no scene needs. */
export async function tidy() {
  const ids = (await inStore((store) => store.getAllKeys())) ?? [];
  for (const { key } of allDrafts().slice(DRAFTS_MAX)) localStorage.removeItem(key);
  const scenes = allDrafts().flatMap(({ draft }) => [draft.scene, ...draft.undo, ...draft.redo]);
  for (const id of ids)
    if (!scenes.some(({ start }) => start.id === id)) await inStore((store) => store.delete(id));
}

/** @param {string} key */
export function deleteDraft(key) {
  localStorage.removeItem(key);
  return tidy();
}

export const hasDrafts = () => keys().length > 0;

export function deleteAllDrafts() {
  for (const key of keys()) localStorage.removeItem(key);
  return tidy();
}

/** @param {string} world */
export const deleteOwnDraft = (world) => deleteDraft(keyOf(world));
