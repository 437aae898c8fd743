import { connect } from "node:net";
import { MAX_PING_REPLY_BYTES } from "../model/limits.ts";
import { Connection } from "./connection.ts";
import { parseJson, property, ProtocolError } from "./fields.ts";
import { Intent, Protocol } from "./packets.ts";
import { writeProxyHeader } from "./proxy-protocol.ts";

/** Velocity takes no PROXY header that lacks an address. */
const NOBODY = { address: "0.0.0.0", port: 0 };

/** The connection was made, and then nothing came of it. */
export class PingUnanswered extends Error {}

/** Asks a server for its player counts, as a client's server list does. */
export async function pingServer(
  address: { host: string; port: number },
  timeoutMs: number,
  { proxyProtocol = false } = {},
): Promise<{ online: number; max: number }> {
  const { host, port } = address;
  const socket = connect({ host, port });
  const connection = new Connection(socket, "client", MAX_PING_REPLY_BYTES);
  if (proxyProtocol) socket.write(writeProxyHeader(NOBODY, NOBODY));
  const giveUp = () => {
    const Failure = socket.connecting ? Error : PingUnanswered;
    connection.destroy(new Failure(`no status reply within ${timeoutMs} ms`));
  };
  const timer = setTimeout(giveUp, timeoutMs);
  try {
    const protocol = Protocol.v1_21_1;
    connection.send({ type: "handshake", protocol, host, port, intent: Intent.status });
    connection.send({ type: "statusRequest" });
    const { json } = await connection.expect("statusResponse");
    const players = property(parseJson(json), "players");
    return { online: count(players, "online"), max: count(players, "max") };
  } finally {
    clearTimeout(timer);
    connection.destroy();
  }
}

function count(players: unknown, name: string): number {
  const value = property(players, name);
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) return value;
  throw new ProtocolError("the status reply has no player counts");
}
