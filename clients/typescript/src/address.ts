/** Where the daemons are, and how to reach them safely. */
import net from "node:net";
import tls from "node:tls";
import { AffectError } from "./errors.js";
import * as pb from "./pb.js";

const SCHEME = /^tls:\/\//;

/** The addresses that were given, and the rules for them and for every node that they name. */
export class Servers {
  readonly given: readonly string[];
  readonly #tls: tls.ConnectionOptions | undefined;

  constructor(
    servers: string,
    secure: boolean | tls.ConnectionOptions | undefined,
    /** There is a token, which must not travel unencrypted beyond loopback. */
    private readonly secret: boolean,
  ) {
    const written = servers.split(",").map((server) => server.trim());
    this.given = written.map((server) => server.replace(SCHEME, ""));
    if (secure || written.some((server) => SCHEME.test(server))) {
      const options = typeof secure === "object" ? secure : {};
      // Made once, so that a bad certificate or key fails here and not at each reconnect.
      this.#tls = { secureContext: tls.createSecureContext(options), ...options };
    }
    for (const address of this.given) this.#check(address);
  }

  /** Throws if that address may not be dialled. */
  dial(address: string, onReady: () => void): net.Socket {
    const where = this.#check(address);
    const servername = net.isIP(where.host) ? undefined : where.host;
    return this.#tls
      ? tls.connect({ servername, ...this.#tls, ...where }, onReady)
      : net.connect(where, onReady);
  }

  #check(address: string): { host: string; port: number } {
    const [, host, port] = /^\[?([\w.:%-]+?)\]?:(\d{1,5})$/.exec(address) ?? [];
    if (!host || Number(port) < 1 || Number(port) > 65535) {
      throw new AffectError(
        pb.Code.INVALID,
        `the server is ${JSON.stringify(address)}; use HOST:PORT, such as 127.0.0.1:7370`,
      );
    }
    if (this.secret && !this.#tls && !/^(localhost|::1|127(\.\d+){3})$/i.test(host)) {
      throw new AffectError(
        pb.Code.INVALID,
        `the token would travel to ${address} unencrypted; use TLS or allowPlaintext`,
      );
    }
    return { host, port: Number(port) };
  }
}

/** As against a lost connection: the certificate is not trusted, or the peer speaks no TLS. */
export function isTlsFailure(socket: net.Socket, error: NodeJS.ErrnoException): boolean {
  if (!(socket instanceof tls.TLSSocket) || socket.authorized) return false;
  return Boolean(socket.authorizationError) || error.code?.startsWith("ERR_SSL_") === true;
}
