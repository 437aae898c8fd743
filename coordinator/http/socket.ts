import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import type { WebSocket } from "ws";
import { messageOf } from "../../model/errors.ts";
import { formatBytes, MAX_BACKLOG_FRAMES } from "../../model/limits.ts";
import type { Inlet, Outlet } from "../../model/link/messages.ts";
import type { Logger } from "../../runtime/logger.ts";
import { Outbox } from "./outbox.ts";

const POLICY_VIOLATION = 1008;
const TOO_BIG = 1009;

/** After a restart every roster comes at once. Read one at a time, they leave room for all else. */
const longFrames = pLimit(1);

export interface Codec<In, Out> {
  /** Whether a text frame is an error. */
  binary: boolean;
  maxFrameBytes: number;
  /** A longer one waits for its turn. */
  longFrameBytes?: number;
  /** Undefined for a frame to skip. Throws on one that it cannot read. */
  decode(frame: Buffer): In | undefined;
  encode(message: Out): Uint8Array | string;
}

/** Joins a WebSocket to a session. Whatever goes wrong on it closes that session alone. */
export function carry<In, Out>(
  socket: WebSocket,
  codec: Codec<In, Out>,
  log: Logger,
  accept: (outlet: Outlet<Out>) => Inlet<In>,
): void {
  const outbox = new Outbox(socket);
  const close = (reason: string, code = POLICY_VIOLATION) => {
    log.warn({ reason }, "session closed");
    outbox.flush();
    socket.close(code, reason);
  };
  /** A long frame that waits for its turn, and all that has come after it. */
  let waiting: (() => void)[] | undefined;
  const inlet = accept({
    send(message) {
      if (outbox.waitingBytes > MAX_BACKLOG_FRAMES * codec.maxFrameBytes) socket.terminate();
      else outbox.send(codec.encode(message));
    },
    close,
    hasUnread: () => waiting !== undefined,
  });
  const read = (frame: Buffer, isBinary: boolean) => {
    if (frame.length > codec.maxFrameBytes) {
      inlet.closed();
      close(`a frame is longer than ${formatBytes(codec.maxFrameBytes)}`, TOO_BIG);
      return;
    }
    try {
      if (codec.binary && !isBinary) throw new Error("frames must be binary");
      const message = codec.decode(frame);
      if (message) inlet.receive(message);
    } catch (error) {
      log.warn({ cause: messageOf(error) }, "bad frame");
      inlet.closed();
      close("bad frame");
    }
  };
  const takeTurn = async () => {
    await setImmediate();
    const steps = waiting ?? [];
    waiting = undefined;
    for (const step of steps) step();
    socket.resume();
  };
  socket.on("close", () => (waiting ? waiting.push(() => inlet.closed()) : inlet.closed()));
  socket.on("message", (frame: Buffer, isBinary) => {
    if (!waiting && frame.length > (codec.longFrameBytes ?? Infinity)) {
      waiting = [];
      socket.pause();
      void longFrames(takeTurn);
    }
    if (waiting) waiting.push(() => read(frame, isBinary));
    else read(frame, isBinary);
  });
}
