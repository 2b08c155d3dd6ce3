import * as pb from "./pb.js";

/** A refusal by the daemon, or a failure on the way. */
export class AffectError extends Error {
  override name = "AffectError";

  constructor(
    readonly code: pb.Code,
    message: string,
    /** The field at fault, from the outside in. */
    readonly path: readonly string[] = [],
    /** In an expression, the byte at fault, from 1. */
    readonly position = 0,
  ) {
    super(message);
  }
}

/** Nothing was queued. There is room again once the daemon has answered. */
export class QueueFullError extends AffectError {
  override name = "QueueFullError";

  constructor(message: string) {
    super(pb.Code.UNAVAILABLE, message);
  }
}

export function errorOf(error: pb.Error): AffectError {
  return new AffectError(error.code, error.message, error.path, error.position);
}

type Cased = { case: string | undefined; value?: unknown };
type ValueOf<Union extends Cased, Case> = Extract<Union, { case: Case }>["value"];

/** The value of a oneof, which must be of that case. */
export function expect<Union extends Cased, Case extends Union["case"]>(
  kind: Union | undefined,
  wanted: Case,
): ValueOf<Union, Case> {
  if (kind?.case === "error") throw errorOf(kind.value as pb.Error);
  if (!kind || kind.case !== wanted) {
    throw new AffectError(pb.Code.PROTOCOL, `the daemon's reply has no ${String(wanted)}`);
  }
  return kind.value;
}

/** What a listener throws is uncaught, as is usual in Node, but leaves the client in order. */
export function shielded(callback: () => void): void {
  try {
    callback();
  } catch (thrown) {
    queueMicrotask(() => {
      throw thrown;
    });
  }
}

/** For a failure that nobody listens for. */
export function warn(what: string, cause: { message: string }): void {
  process.emitWarning(`${what}: ${JSON.stringify(cause.message)}`, "AffectWarning");
}
