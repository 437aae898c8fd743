import type { WebSocket } from "ws";

/** A TLS socket keeps a buffer as large as its largest write, which for a table is 400 kB. */
const PIECE_BYTES = 32 * 1024;

/** Sends messages in order, and a long binary one in pieces, each once the last is written. */
export class Outbox {
  /** The first is being sent in pieces. */
  private readonly queue: (Uint8Array | string)[] = [];
  private queuedBytes = 0;

  constructor(private readonly socket: Pick<WebSocket, "send" | "bufferedAmount">) {}

  get waitingBytes(): number {
    return this.queuedBytes + this.socket.bufferedAmount;
  }

  send(message: Uint8Array | string): void {
    this.queuedBytes += message.length;
    if (this.queue.push(message) === 1) this.goOn();
  }

  /** Hands the socket all that waits, so that a close comes after it. */
  flush(): void {
    for (const message of this.queue.splice(0)) this.socket.send(message);
    this.queuedBytes = 0;
  }

  private goOn(): void {
    for (let next = this.queue[0]; next !== undefined; next = this.queue[0]) {
      if (typeof next !== "string" && next.length > PIECE_BYTES) {
        this.queue[0] = next.subarray(PIECE_BYTES);
        this.queuedBytes -= PIECE_BYTES;
        return this.socket.send(next.subarray(0, PIECE_BYTES), { fin: false }, () => this.goOn());
      }
      this.queue.shift();
      this.queuedBytes -= next.length;
      this.socket.send(next);
    }
  }
}
