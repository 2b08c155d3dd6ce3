// What tuning.js and keep.js take and give. For tsc alone; it is not served.

/** A world file or a part of one, in the file's own syntax. It is never changed in place. */
type WorldFile = Record<string, unknown>;

interface Panel<Options> {
  node: HTMLElement;
  /** Call it after any replay, with whatever has changed. It keeps the focus and what was typed. */
  update(changed?: Partial<Options>): void;
}

/** For `tuningPanel`, which makes the cards "Tuning" and "Changes". */
interface TuningOptions {
  page: Page;
  /** The copy that stays as it was forked. Make a new panel if it is forked from anything else. */
  startWorld: string;
  /** The copy that has the tuning merged in. */
  tunedWorld: string;
  /** The watched character, or "". */
  who: string;
  tuning: WorldFile;
  /**
   * Gets the whole of a new tuning that the daemon accepts, and merges it into the tuned copy with
   * `allow_drop`. It resolves once that is done. A rejection is shown at the field.
   */
  onChange(tuning: WorldFile): Promise<unknown>;
}

/** For `keepPanel`, which makes the cards that apply a tuning, and save it as a file or a story. */
interface KeepOptions {
  page: Page;
  startWorld: string;
  tuning: WorldFile;
  /** Gives the text of a story file. */
  story(title: string): Promise<string>;
  onApplied?(): void;
}
