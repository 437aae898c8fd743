// What a proxy tells its agent, and what the agent has it do.
//
// Three events are questions: `join`, `connect` and `kicked`. The proxy holds the player until the
// answer, which may come in a later step. Each question is answered once, in the order asked, unless
// the connection closes first. `disconnect` can answer any of them.
import type { AgentMessage, CoordinatorMessage, Line } from "../../agent-protocol/messages.ts";
import type { Text } from "./texts.ts";

export interface Time {
  /** Since 1970. Only a cookie's expiry is held against it. */
  nowMs: number;
  monotonicMs: number;
}

/** `lost` is a connection that failed or ended with no reason given. */
export type KickCause = "lost" | "shutdown" | "full" | "other";

export type AgentEvent =
  | { type: "sessionOpened" }
  | { type: "sessionClosed" }
  | { type: "message"; message: CoordinatorMessage }
  /** The time that the last step asked for has passed. An early or a spare one is harmless. */
  | { type: "wake" }
  | Handshake
  /** The client has given its name. Unless this step refuses it, it may be authenticated. */
  | { type: "loginStart"; connection: number; name: string }
  | PlayerEvent;

/** A login has begun and has passed the proxy's own rate limit. A status ping is not reported. */
export interface Handshake {
  type: "handshake";
  /** Counted from 1 by the proxy, and never reused. */
  connection: number;
  /** The client's IP address, without a port. */
  address: string;
  /** What the client asked for, as it sent it. */
  host: string;
  port: number;
  transferIntent: boolean;
}

export type PlayerEvent = { connection: number } &
  /** The login was accepted. The UUID is in lower case, with dashes. */
  (
    | { type: "login"; uuid: string; name: string; protocolVersion: number }
    /** Which server first? Answered by `route`. */
    | { type: "join" }
    /** Asked before every connect, the agent's own too. Answered by `allow` or `deny`. */
    | { type: "connect"; server: string }
    | { type: "connected"; server: string }
    /** A connect was given up, or failed, and no `kicked` will say so. */
    | { type: "connectFailed"; server: string }
    /**
     * A server dropped or refused the player. `keptServer` says that they are still on the one that
     * they were switching from. Answered by `route` or `passKick`.
     */
    | { type: "kicked"; server: string; cause: KickCause; keptServer: boolean }
    /** `/server <target>`, where the target is whatever the player typed. */
    | { type: "serverCommand"; target: string }
    /** The client's answer about `usher:transfer`. Undefined when it has no such cookie. */
    | { type: "cookie"; cookie: string | undefined }
    | { type: "closed" }
  );

export type Effect =
  | { type: "send"; message: AgentMessage }
  | { type: "register"; server: string; host: string; port: number }
  /** Players who are on the server stay there. */
  | { type: "unregister"; server: string }
  | { type: "log"; level: "info" | "warn"; line: string }
  /** Close a login as the proxy's own rate limit would: with its message, and no line in the log. */
  | { type: "refuse"; connection: number }
  | PlayerEffect;

export type PlayerEffect = { connection: number } &
  /** Connect there, asking `connect` first. */
  (
    | { type: "route"; server: string }
    /** Go ahead, to this server. For a player who has none it may not be the one asked about. */
    | { type: "allow"; server: string }
    /** Drop the connect in silence. Only a player who has a server is denied. */
    | { type: "deny" }
    /** Show the server's reason: in chat if the player kept a server, else by disconnecting them. */
    | { type: "passKick" }
    /** Like `route`, but it answers no question: start a switch, asking `connect` first. */
    | { type: "move"; server: string }
    | { type: "storeCookie"; cookie: string }
    | { type: "requestCookie" }
    | { type: "transfer"; host: string; port: number }
    | { type: "chat"; text: Text }
    /** The coordinator's words, in chat or above the hotbar. */
    | { type: "tell"; line: Line; actionBar: boolean }
    | { type: "disconnect"; text: Text }
  );

export interface Step {
  /** To be carried out in order, and before those of any later step. */
  effects: Effect[];
  /** When to send `wake`, if nothing else happens first. */
  wakeInMs: number | undefined;
}
