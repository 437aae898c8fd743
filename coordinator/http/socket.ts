import type { WebSocket } from "ws";
import { messageOf } from "../../model/errors.ts";
import type { Inlet, Outlet } from "../../model/link.ts";
import type { Logger } from "../../runtime/logger.ts";

/** A peer that is this far behind starts again, which costs less than catching up. */
const MAX_BACKLOG_BYTES = 16 * 1024 * 1024;
const POLICY_VIOLATION = 1008;

export interface Codec<In, Out> {
  /** Throws on a frame that it cannot read. */
  decode(frame: Buffer): In;
  encode(message: Out): Uint8Array;
}

/** Joins a WebSocket to a session. Whatever goes wrong on it closes that session alone. */
export function carry<In, Out>(
  socket: WebSocket,
  codec: Codec<In, Out>,
  accept: (outlet: Outlet<Out>) => Inlet<In>,
  log: Logger,
): void {
  const close = (reason: string) => {
    log.warn({ reason }, "session closed");
    socket.close(POLICY_VIOLATION, reason);
  };
  const inlet = accept({
    send(message) {
      if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate();
      else socket.send(codec.encode(message));
    },
    close,
  });
  socket.on("close", () => inlet.closed());
  socket.on("message", (frame, isBinary) => {
    try {
      if (!isBinary || !Buffer.isBuffer(frame)) throw new Error("frames must be binary");
      inlet.receive(codec.decode(frame));
    } catch (error) {
      log.warn({ cause: messageOf(error) }, "bad frame");
      inlet.closed();
      close("bad frame");
    }
  });
}
