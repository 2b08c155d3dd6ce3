/** The connections, at most one to each address, and the search for one when there is none. */
import { randomBytes } from "node:crypto";
import { create } from "@bufbuild/protobuf";
import type { Servers } from "./address.js";
import { AffectError } from "./errors.js";
import { Link, type Owner } from "./link.js";
import * as pb from "./pb.js";

const VERSION = 1;
// For a greeting, until a node says how long: from the only address, and from one of several.
const GREETING_MS_MAX = 10_000;
const GREETING_AMONG_OTHERS_MS_MAX = 3000;

export interface Listener {
  onLinkUp(link: Link): void;
  onReply(reply: pb.Reply): void;
  onWritable(): void;
  /** It has ended, or could not be made. */
  onLinkDown(link: Link, error: AffectError): void;
  /** Every address has been tried, or the token is refused. */
  onNoLink(error: AffectError, sinceMs: number): void;
}

interface Search {
  trying: Link;
  untried: string[];
  beganMs: number;
  passingError?: AffectError;
}

export class Links implements Owner {
  readonly hello: pb.Hello;
  clustered = false;
  /** A greeted one, for whatever any node can answer. */
  home: Link | undefined;
  readonly #open = new Map<string, Link>();
  /** Of every address that is known. */
  #failedMs = new Map<string, number>();
  #silenceMsMax = 0;
  #search: Search | undefined;

  constructor(
    readonly servers: Servers,
    token: string,
    private readonly listener: Listener,
  ) {
    const clientId = randomBytes(16).toString("hex");
    this.hello = create(pb.HelloSchema, { version: VERSION, clientId, token, pulses: true });
    this.#know([]);
  }

  get hasOthers(): boolean {
    return this.clustered || this.#failedMs.size > 1;
  }

  get silenceMsMax(): number {
    return this.#silenceMsMax || (this.hasOthers ? GREETING_AMONG_OTHERS_MS_MAX : GREETING_MS_MAX);
  }

  to(address: string): Link {
    const link = this.#open.get(address) ?? new Link(address, this);
    this.#open.set(address, link);
    return link;
  }

  /** Tries each address once, until one greets. The latest to have failed comes last. */
  search(): void {
    if (this.#search) return;
    const known = [...this.#failedMs].sort(([, a], [, b]) => a - b);
    const [first = "", ...untried] = known.map(([address]) => address);
    this.#search = { trying: this.to(first), untried, beganMs: performance.now() };
  }

  close(spared?: Link): void {
    for (const link of this.#open.values()) {
      if (link === spared) continue;
      link.close();
      this.#open.delete(link.address);
    }
    this.home = spared;
    this.#search = undefined;
  }

  onWelcome(link: Link, { cluster }: pb.Welcome): void {
    if (cluster) {
      this.#learn(cluster);
    } else if (this.servers.given.includes(link.address)) {
      this.close(link);
      this.#know([]);
      this.#silenceMsMax = 0;
    } else {
      throw new AffectError(pb.Code.UNAVAILABLE, `${link.address} has left the cluster`);
    }
    this.clustered = Boolean(cluster);
    this.home ??= link;
    this.#search = undefined;
    this.listener.onLinkUp(link);
  }

  onReply(reply: pb.Reply): void {
    if (reply.kind.case === "pulse") this.#learn(reply.kind.value);
    else this.listener.onReply(reply);
  }

  onWritable(): void {
    this.listener.onWritable();
  }

  onEnd(link: Link, error: AffectError): void {
    this.#open.delete(link.address);
    if (this.#failedMs.has(link.address)) this.#failedMs.set(link.address, performance.now());
    if (link === this.home) this.home = [...this.#open.values()].find(({ greeted }) => greeted);
    if (error.code === pb.Code.DENIED) {
      this.close(); // A token is good on all nodes, or on none.
      this.listener.onNoLink(error, link.dialledMs);
      return;
    }
    this.listener.onLinkDown(link, error);
    if (link === this.#search?.trying) this.#tryNext(this.#search, error);
  }

  #learn({ nodes, silenceMs }: pb.Pulse): void {
    if (silenceMs) this.#silenceMsMax = silenceMs;
    if (nodes.length) this.#know(nodes);
  }

  #know(nodes: string[]): void {
    const all = [...this.servers.given, ...nodes];
    this.#failedMs = new Map(all.map((address) => [address, this.#failedMs.get(address) ?? 0]));
  }

  /** A search fails for good only if every address does. */
  #tryNext(search: Search, error: AffectError): void {
    if (error.code === pb.Code.UNAVAILABLE) search.passingError = error;
    const next = search.untried.shift();
    if (next === undefined) {
      this.#search = undefined;
      this.listener.onNoLink(search.passingError ?? error, search.beganMs);
    } else {
      search.trying = this.to(next);
    }
  }
}
