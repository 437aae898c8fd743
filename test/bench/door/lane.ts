// A thousand connections through one relay, each with at most one message on its way.
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { LOOPBACK } from "../../../local/runner/ports.ts";
import { processorMsOf } from "../benchmark.ts";

const CONNECTIONS = 1_000;

interface Line {
  socket: Socket;
  sentAtMs: number;
  awaitedBytes: number;
}

export class Lane {
  roundTripsMs: number[] = [];
  private readonly lines: Line[] = [];
  private turn = 0;
  private bytes = 0;
  private usedMs = 0;

  constructor(readonly pid: number) {}

  async open(port: number): Promise<void> {
    while (this.lines.length < CONNECTIONS) {
      const socket = connect({ host: LOOPBACK, port, noDelay: true });
      const line = { socket, sentAtMs: 0, awaitedBytes: 0 };
      socket.on("error", () => {});
      socket.on("data", ({ length }) => {
        // It has crossed the relay twice.
        this.bytes += 2 * length;
        line.awaitedBytes -= length;
        if (line.awaitedBytes === 0) this.roundTripsMs.push(performance.now() - line.sentAtMs);
      });
      await once(socket, "connect");
      this.lines.push(line);
    }
  }

  begin(): void {
    [this.roundTripsMs, this.bytes, this.usedMs] = [[], 0, processorMsOf(this.pid)];
  }

  send(message: Buffer): void {
    const line = this.lines[this.turn++ % CONNECTIONS];
    if (line.socket.closed) throw new Error("a relay has dropped a connection");
    if (line.awaitedBytes > 0) return;
    Object.assign(line, { sentAtMs: performance.now(), awaitedBytes: message.length });
    line.socket.write(message);
  }

  get isAnswered(): boolean {
    return this.lines.every(({ awaitedBytes }) => awaitedBytes === 0);
  }

  get msPerMegabyte(): number {
    return (processorMsOf(this.pid) - this.usedMs) / (this.bytes / 1e6);
  }

  close(): void {
    for (const { socket } of this.lines) socket.destroy();
  }
}
