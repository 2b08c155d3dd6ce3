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

/** The keys that lead to a value in a world file. */
type KeyPath = string[];

interface Tunables {
  constants: { name: string; usual?: number; low?: number; high?: number }[];
  values?: string[];
  ties: Record<string, { other: string }>;
  included?: WorldFile;
}
interface ActOutcome {
  opinion?: number;
  trust?: number;
  respect?: number;
  levels?: { emotion: string; intensity?: number }[];
  dead?: boolean;
}
interface PlayedAct {
  name: string;
  standard?: boolean;
  act?: WorldFile;
  onTarget?: ActOutcome;
  onFriend?: ActOutcome;
  onStranger?: ActOutcome;
}
interface Answer {
  tunables?: Tunables;
}
interface DryRun {
  charactersAdded?: number;
  charactersChanged?: number;
  charactersRemoved?: number;
  changes?: { path: KeyPath; before?: string; after?: string }[];
  changesOmitted?: number;
  losses?: { kind: string; count: string; items?: string[] }[];
}

/** What the editors of tuning.js share. */
interface Tuner {
  readonly options: TuningOptions;
  readonly mayTune: boolean;
  readonly baseline: import("../workbench/baseline.js").Baseline;
  /** Tries an edit of the latest tuning, and says whether it held. A failure is shown in `place`. */
  change(
    place: Element,
    edit: (tuning: WorldFile) => WorldFile | Promise<WorldFile>,
  ): Promise<boolean>;
}
interface Editor {
  node: HTMLElement;
  show(): void | Promise<void>;
}
/** A control for one key. It is a slider if it has a range, and a menu if it has choices. */
interface Setting {
  path: KeyPath;
  label?: string;
  hint?: string;
  range?: [number, number];
  choices?: string[];
  isText?: boolean;
}
