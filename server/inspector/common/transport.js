// Getting a request to the daemon and back, and telling a slow answer from a daemon that has gone.

const LATE_MS = 2000;
const SILENT_MS = 8000; // A stream has a comment every 3 s.
// A browser opens six connections to a host. One stays free, so that a greeting never queues.
const CONNECTIONS = 5;

/** Fires "up" and "down" as the daemon answers or not, and "unauthorised" at a 401. */
export const connection = new EventTarget();

export class Unreachable extends Error {
  message = "The daemon cannot be reached.";
}

/** @param {"up" | "down" | "unauthorised"} news */
export const announce = (news) => connection.dispatchEvent(new Event(news));

/** Aborts all that is under way, once the daemon has been silent for too long. */
let line = new AbortController();
let open = 0;
/** @type {((value: unknown) => void)[]} */
const queue = [];

/** @returns {Promise<() => void>} Gives the connection back. */
async function takeConnection() {
  if (open < CONNECTIONS) open++;
  else await new Promise((resolve) => queue.push(resolve));
  return () => (queue.length ? queue.shift()?.(undefined) : open--);
}

/** One request, which ends when its caller, its timer or the line says so. */
class Attempt {
  #expiry = new AbortController();
  #timer = 0;

  /** @param {RequestInit} init */
  constructor(init) {
    this.init = init;
    const signals = [line.signal, this.#expiry.signal];
    this.signal = AbortSignal.any(init.signal ? [init.signal, ...signals] : signals);
  }

  /** @param {number} ms */
  allow(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#expiry.abort(), ms);
  }

  end() {
    clearTimeout(this.#timer);
    this.#expiry.abort();
  }

  /** @template T @param {Promise<T>} arrival */
  await(arrival) {
    return arrival.catch(() => {
      this.init.signal?.throwIfAborted();
      if (!this.signal.aborted) announce("down");
      throw new Unreachable();
    });
  }

  /** @param {string} url */
  async send(url) {
    const response = await this.await(fetch(url, { ...this.init, signal: this.signal }));
    // The daemon's own errors are JSON, so this is a proxy that has lost it.
    const lost = response.status >= 502 && !response.headers.get("Content-Type")?.includes("json");
    announce(lost ? "down" : "up");
    if (lost) throw new Unreachable();
    return response;
  }

  /** @param {Response} response @returns {Promise<Response>} One whose body has all arrived. */
  async whole(response) {
    return new Response(await this.await(response.arrayBuffer()), response);
  }
}

/** @param {Attempt} attempt @param {string} url @param {number} patienceMs */
async function complete(attempt, url, patienceMs) {
  attempt.allow(patienceMs);
  try {
    return await attempt.whole(await attempt.send(url));
  } finally {
    attempt.end();
  }
}

/** @param {string} url @param {RequestInit} init @param {number} patienceMs */
export async function exchange(url, init, patienceMs) {
  const attempt = new Attempt(init);
  // A page that is closing cannot wait for its turn.
  const release = init.keepalive ? undefined : await takeConnection();
  return complete(attempt, url, patienceMs).finally(release);
}

/**
 * For a request that the daemon answers at once, whatever else it is doing.
 * @param {string} url @param {RequestInit} init
 */
export async function probe(url, init) {
  const timers = [
    setTimeout(() => announce("down"), LATE_MS),
    setTimeout(() => {
      line.abort();
      line = new AbortController();
    }, SILENT_MS),
  ];
  return complete(new Attempt(init), url, SILENT_MS * 2).finally(() => timers.map(clearTimeout));
}

/**
 * The text of a stream, as it comes.
 * @param {string} url @param {RequestInit} init @param {number} patienceMs For it to begin.
 * @param {(response: Response) => Promise<never>} refuse
 */
export async function* listen(url, init, patienceMs, refuse) {
  const attempt = new Attempt(init);
  const release = await takeConnection();
  try {
    attempt.allow(patienceMs);
    const response = await attempt.send(url);
    if (!response.ok) await refuse(await attempt.whole(response));
    // What a stream has said is not live without the daemon, so its reader should know at once.
    connection.addEventListener("down", () => attempt.end(), { signal: attempt.signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    while (reader) {
      attempt.allow(SILENT_MS);
      const { value, done } = await attempt.await(reader.read());
      if (done) return;
      yield value;
    }
  } finally {
    attempt.end();
    release();
  }
}
