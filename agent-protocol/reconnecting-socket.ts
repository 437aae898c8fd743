import { readFile } from "node:fs/promises";
import { WebSocket } from "ws";
import { Alarm } from "../runtime/alarm.ts";
import { type Backoff, jitteredBackoffMs } from "../runtime/backoff.ts";
import type { Cancel } from "../runtime/clock.ts";
import type { Runtime } from "../runtime/index.ts";
import { MAX_FRAME_BYTES, STALE_MS } from "./messages.ts";

export interface Patience {
  reconnect: Backoff;
  connectMs: number;
  /** How long a session may be silent. */
  staleMs: number;
}

export const AGENT_PATIENCE: Patience = {
  reconnect: { firstMs: 100, longestMs: 5_000 },
  connectMs: STALE_MS,
  staleMs: STALE_MS,
};

/** Where the coordinator is, and how to prove who is calling. */
export interface CoordinatorAccess {
  /** The base URL, http or https. */
  url: string;
  /** Asked at each connect, because a projected token is replaced before it expires. */
  token(): string | Promise<string>;
  /** The PEM certificates to trust instead of the system's. Also asked at each connect. */
  ca?(): string | Promise<string>;
}

export interface SocketOptions extends CoordinatorAccess {
  path: string;
  subprotocol: string;
  maxFrameBytes?: number;
  patience?: Patience;
  /** A session has begun. Nothing that was sent before it arrived in it. */
  onOpen(): void;
  /** If this throws, the session is dropped and another is opened. */
  onFrame(frame: Buffer): void;
  /** Follows each `onOpen` once, unless the socket was stopped. */
  onClose(): void;
}

export function accessFromEnvironment(env = process.env): CoordinatorAccess {
  const { USHER_COORDINATOR_URL: url, USHER_TOKEN_FILE: tokenFile, USHER_CA_FILE: caFile } = env;
  if (!url || !/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Error("USHER_COORDINATOR_URL must be an http:// or https:// URL");
  }
  if (!tokenFile) throw new Error("USHER_TOKEN_FILE must name the file that holds the token");
  return {
    url,
    token: async () => (await readFile(tokenFile, "utf8")).trim(),
    ca: caFile ? () => readFile(caFile, "utf8") : undefined,
  };
}

/** Keeps one WebSocket session with the coordinator open, from construction until it is stopped. */
export class ReconnectingSocket {
  private socket: WebSocket | undefined;
  private failures = 0;
  private lastReason: string | undefined;
  private cancelRetry: Cancel | undefined;
  private stopped = false;

  constructor(
    private readonly options: SocketOptions,
    private readonly runtime: Runtime,
  ) {
    void this.connect();
  }

  get connected(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /** Drops the frame if there is no session: each new one starts from the whole state. */
  send(frame: Uint8Array | string): void {
    if (this.connected) this.socket?.send(frame);
  }

  /** Ends the session once what was sent has left, and opens no other. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.cancelRetry?.();
    const { socket } = this;
    if (!socket) return;
    const timer = setTimeout(() => socket.terminate(), 1_000);
    await new Promise((resolve) => socket.once("close", resolve).close(1001));
    clearTimeout(timer);
  }

  private get patience(): Patience {
    return this.options.patience ?? AGENT_PATIENCE;
  }

  private async connect(): Promise<void> {
    const { options } = this;
    try {
      const [token, ca] = await Promise.all([options.token(), options.ca?.()]);
      if (this.stopped) return;
      const url = options.url.replace(/^http/, "ws").replace(/\/+$/, "") + options.path;
      const headers = { authorization: `Bearer ${token}` };
      const maxPayload = options.maxFrameBytes ?? MAX_FRAME_BYTES;
      this.attend(new WebSocket(url, options.subprotocol, { headers, ca, maxPayload }));
    } catch (error) {
      this.retry((error as Error).message);
    }
  }

  private attend(socket: WebSocket): void {
    const { clock } = this.runtime;
    const { connectMs, staleMs } = this.patience;
    let opened = false;
    let heardAtMs = clock.monotonicMs();
    let failure: string | undefined;
    const drop = (reason: string) => {
      failure ??= reason;
      socket.terminate();
    };
    // This also bounds a connect that hangs.
    const watchdog = new Alarm(clock, () => {
      const limitMs = opened ? staleMs : connectMs;
      const leftMs = heardAtMs + limitMs - clock.monotonicMs();
      if (leftMs > 0) watchdog.set(leftMs);
      else drop(`silent for ${limitMs} ms`);
    });
    watchdog.set(connectMs);

    this.socket = socket;
    socket.on("open", () => {
      opened = true;
      this.options.onOpen();
    });
    socket.on("ping", () => (heardAtMs = clock.monotonicMs()));
    socket.on("message", (frame: Buffer) => {
      if (this.stopped || failure !== undefined) return;
      heardAtMs = clock.monotonicMs();
      try {
        this.options.onFrame(frame);
        // Not on opening: a coordinator that accepts and then hangs up must not be hammered.
        this.failures = 0;
      } catch (error) {
        drop(`bad frame: ${(error as Error).message}`);
      }
    });
    socket.on("error", (error) => drop(error.message));
    socket.on("close", (code, reason) => {
      watchdog.stop();
      this.socket = undefined;
      if (opened && !this.stopped) this.options.onClose();
      this.retry(failure ?? `closed with ${code} ${reason.toString()}`.trim());
    });
  }

  private retry(reason: string): void {
    if (this.stopped) return;
    const { clock, random, log } = this.runtime;
    const delayMs = jitteredBackoffMs(this.patience.reconnect, ++this.failures, random);
    const isNews = this.failures === 1 || reason !== this.lastReason;
    this.lastReason = reason;
    log[isNews ? "warn" : "debug"]({ reason }, "no session with the coordinator");
    this.cancelRetry = clock.after(delayMs, () => void this.connect());
  }
}
