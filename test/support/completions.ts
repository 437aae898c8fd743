import { once } from "node:events";
import { connect } from "node:net";
import minecraft from "minecraft-protocol";
import { writeProxyHeader } from "../../minecraft/proxy-protocol.ts";
import type { Address } from "../../model/address.ts";

/** Joins, and resolves to what Tab offers after this line. */
export async function completionsOf(line: string, { host, port }: Address): Promise<string[]> {
  const socket = connect({ host, port });
  socket.write(writeProxyHeader({ address: "203.0.113.9", port: 49_152 }, { address: host, port }));
  const client = minecraft.createClient({
    username: "Typist",
    host,
    port,
    version: "1.21.1",
    auth: "offline",
    connect: (created) => created.setSocket(socket),
  });
  try {
    await once(client, "login");
    client.write("tab_complete", { transactionId: 1, text: line });
    const [{ matches }] = await once(client, "tab_complete");
    return matches.map(({ match }) => match);
  } finally {
    client.end();
  }
}
