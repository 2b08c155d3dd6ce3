// The sandbox's scene, and the parts of the protocol that only it reads. For tsc alone.

/** All that it takes to play a scene again. It is plain JSON, and is never changed in place. */
interface Scene {
  start: Start;
  steps: Step[];
  tuning: WorldFile;
}

/** The state that a scene starts from. */
interface Start {
  /** Its baggage is kept under this. */
  id: string;
  /** Where the world's history has it, as a URL's `at`. */
  at: string;
  timeMs: number;
  digest: string;
  /** It has only the definition of that moment. */
  afresh?: boolean;
  /** What really happened from then on comes before the scene's own steps. */
  real?: { untilMs: number; inexact: number };
  /** The world time of the start that this stands in for, because that was lost. */
  movedFromMs?: number;
}

/** What is too large to be written again at each change of a scene. */
interface Baggage {
  /** In base64. */
  save?: string;
  real?: Step[];
}

/** A scene with its undo and redo, as the browser keeps it. */
interface Draft {
  scene: Scene;
  undo: Scene[];
  redo: Scene[];
  touchedMs: number;
}

/** Why a step was refused, or the notice that it got. */
interface Objection {
  refused: boolean;
  message: string;
}
type Objections = (Objection | undefined)[];
type Side = "original" | "tuned";
type Output = { name: string; value?: Value; error?: Fault };
