// Connections that ended without the player's wish. Every screen and metric reads these facts.
import * as z from "zod";

export const DisconnectCause = z.enum([
  "FailedTransfer",
  "Deadline",
  "ServerLost",
  "ProxyLost",
  "KickedByServer",
  "KickedByProxy",
  "SecondLogin",
]);
export type DisconnectCause = z.infer<typeof DisconnectCause>;

export type Blame = "usher" | "crash" | "kick";

export const BLAME: Record<DisconnectCause, Blame> = {
  FailedTransfer: "usher",
  Deadline: "usher",
  ServerLost: "crash",
  ProxyLost: "crash",
  KickedByServer: "kick",
  KickedByProxy: "kick",
  SecondLogin: "kick",
};

export const Disconnect = z.object({
  player: z.string(),
  uuid: z.string(),
  at: z.string(),
  cause: DisconnectCause,
  /** What the player read, or what went wrong. Empty where the proxy cannot tell. */
  reason: z.string(),
  /** The server that they were on, or the last one that they tried. */
  server: z.string().nullable(),
  proxy: z.string(),
});
export type Disconnect = z.infer<typeof Disconnect>;

/** A time in which a proxy may have lost players unseen. A count that covers it is only a floor. */
export const BlindSpot = z.object({
  proxy: z.string(),
  from: z.string(),
  /** Null while it lasts. It is taken back once it is known what happened. */
  until: z.string().nullable(),
  why: z.enum(["ProxySilent", "OldAgent", "TooMany", "DoorLost"]),
});
export type BlindSpot = z.infer<typeof BlindSpot>;

export type DisconnectCounts = Record<DisconnectCause, number>;

export const DisconnectsView = z.object({
  /** When this coordinator began to count. What happened before is unknown. */
  since: z.string(),
  /** Since then. They are whole, though the list is not. */
  counts: z.record(DisconnectCause, z.int()),
  /** The latest 5,000, oldest first. */
  disconnects: z.array(Disconnect),
  blindSpots: z.array(BlindSpot),
});
export type DisconnectsView = z.infer<typeof DisconnectsView>;

export function noDisconnects(): DisconnectCounts {
  return {
    FailedTransfer: 0,
    Deadline: 0,
    ServerLost: 0,
    ProxyLost: 0,
    KickedByServer: 0,
    KickedByProxy: 0,
    SecondLogin: 0,
  };
}
