/** Where the daemon is, and how to reach it safely. */
import net from "node:net";
import tls from "node:tls";
import { AffectError } from "./errors.js";
import * as pb from "./pb.js";

export class Address {
  readonly #host: string;
  readonly #port: number;
  readonly #tls: tls.ConnectionOptions | undefined;

  constructor(
    readonly server: string,
    secure: boolean | tls.ConnectionOptions = false,
  ) {
    const [, scheme, host, port] = /^(tls:\/\/)?\[?([\w.:%-]+?)\]?:(\d{1,5})$/.exec(server) ?? [];
    if (!host || Number(port) < 1 || Number(port) > 65535) {
      throw new AffectError(
        pb.Code.INVALID,
        `the server is ${JSON.stringify(server)}; use HOST:PORT, such as 127.0.0.1:7370`,
      );
    }
    this.#host = host;
    this.#port = Number(port);
    if (secure || scheme) {
      const options = typeof secure === "object" ? secure : {};
      const servername = net.isIP(host) ? undefined : host;
      // Made once, so that a bad certificate or key fails here and not at each reconnect.
      this.#tls = { servername, secureContext: tls.createSecureContext(options), ...options };
    }
  }

  /** Whether a token may travel this way. */
  checkPrivate(): void {
    if (!this.#tls && !/^(localhost|::1|127(\.\d+){3})$/i.test(this.#host)) {
      throw new AffectError(
        pb.Code.INVALID,
        `the token would travel to ${this.server} unencrypted; use TLS or allowPlaintext`,
      );
    }
  }

  dial(onReady: () => void): net.Socket {
    const where = { host: this.#host, port: this.#port };
    return this.#tls
      ? tls.connect({ ...this.#tls, ...where }, onReady)
      : net.connect(where, onReady);
  }
}

/** As against a lost connection: the certificate is not trusted, or the peer speaks no TLS. */
export function isTlsFailure(socket: net.Socket, error: NodeJS.ErrnoException): boolean {
  if (!(socket instanceof tls.TLSSocket) || socket.authorized) return false;
  return Boolean(socket.authorizationError) || error.code?.startsWith("ERR_SSL_") === true;
}
