import type { Socket } from "node:net";
import { createSecureContext, type SecureContext } from "node:tls";
import { WebSocket } from "ws";
import { type Backoff, jitteredBackoffMs } from "../../../runtime/backoff.ts";
import { secureRandom } from "../../../runtime/random.ts";
import type { Subject } from "./subject.ts";

interface Caller {
  path: string;
  subprotocol: string;
  token: string;
  reconnect: Backoff;
  opened(): void;
  received(frame: Buffer): void;
}

let trust: SecureContext | undefined;

/** A session that comes back as a real peer's does, and whose socket can be written to directly. */
export class Line {
  raw: Socket;
  /** How many have been opened. */
  sessions = 0;
  private socket: WebSocket;
  private failures = 0;
  private retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly subject: Subject,
    private readonly caller: Caller,
  ) {
    this.dial();
  }

  send(frame: Uint8Array | string): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(frame);
  }

  stop(): void {
    clearTimeout(this.retry);
    this.socket.removeAllListeners("close").terminate();
  }

  private dial(): void {
    const { path, subprotocol, token, reconnect } = this.caller;
    this.socket = new WebSocket(`wss://127.0.0.1:${this.subject.port}${path}`, subprotocol, {
      headers: { authorization: `Bearer ${token}` },
      secureContext: (trust ??= createSecureContext({ ca: this.subject.ca })),
    })
      .on("upgrade", ({ socket }) => (this.raw = socket))
      .on("open", () => {
        this.failures = 0;
        this.sessions++;
        this.caller.opened();
      })
      .on("message", (frame: Buffer) => this.caller.received(frame))
      .on("error", () => {})
      .on("close", () => {
        const delayMs = jitteredBackoffMs(reconnect, ++this.failures, secureRandom);
        this.retry = setTimeout(() => this.dial(), delayMs);
      });
  }
}
