// A scene as it is edited: a plain value with undo and redo, which the browser keeps at each change.
import { isSame } from "./keys.js";
import { keepDraft } from "./shelf.js";

const UNDO_MAX = 100;

/** @param {Scene} scene */
export const isTuned = (scene) => Object.keys(scene.tuning).length > 0;

/** @param {Scene} scene @returns {Draft} */
export const draftOf = (scene) => ({ scene, undo: [], redo: [], touchedMs: 0 });

export class Editor {
  /** False while the browser has no room for it. */
  isKept = true;
  onChange = () => {};

  /** @param {string} world @param {Draft} draft */
  constructor(world, draft) {
    this.world = world;
    this.draft = draft;
    this.#set(draft);
  }

  get scene() {
    return this.draft.scene;
  }

  /** @param {Omit<Draft, "touchedMs">} draft */
  #set(draft) {
    this.draft = { ...draft, touchedMs: Date.now() };
    this.isKept = keepDraft(this.world, this.draft);
    this.onChange();
  }

  /** @param {Partial<Scene>} parts */
  change(parts) {
    const { scene, undo } = this.draft;
    const changed = { ...scene, ...parts };
    if (!isSame(changed, scene))
      this.#set({ scene: changed, undo: [...undo, scene].slice(-UNDO_MAX), redo: [] });
  }

  undo() {
    const { scene, undo, redo } = this.draft;
    const earlier = undo.at(-1);
    if (earlier) this.#set({ scene: earlier, undo: undo.slice(0, -1), redo: [scene, ...redo] });
  }

  redo() {
    const { scene, undo, redo } = this.draft;
    if (redo.length) this.#set({ scene: redo[0], undo: [...undo, scene], redo: redo.slice(1) });
  }

  /** No undo can bring back a start that is lost. @param {Start} lost @param {Start} start */
  substitute(lost, start) {
    const { scene, undo, redo } = this.draft;
    const mend = (/** @type {Scene} */ each) =>
      each.start.id === lost.id ? { ...each, start } : each;
    this.#set({ scene: mend(scene), undo: undo.map(mend), redo: redo.map(mend) });
  }
}
