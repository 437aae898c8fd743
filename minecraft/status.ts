import type { Connection } from "./connection.ts";
import { isSpoken, Protocol, SPOKEN_VERSIONS } from "./packets.ts";

export interface Status {
  motd: string;
  online: number;
  max: number;
}

/** Serves a client whose handshake asked for the status. */
export async function answerStatus(client: Connection, status: Status): Promise<void> {
  await client.expect("statusRequest");
  const protocol = isSpoken(client.protocol) ? client.protocol : Protocol.v1_21_1;
  const reply = {
    version: { name: SPOKEN_VERSIONS, protocol },
    players: { online: status.online, max: status.max },
    description: { text: status.motd },
  };
  client.send({ type: "statusResponse", json: JSON.stringify(reply) });
  client.send(await client.expect("statusPing"));
}
