import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { Framing } from "../../../minecraft/framing.ts";
import { layoutOf } from "../../../minecraft/layouts.ts";
import { encodePacket } from "../../../minecraft/packet-codec.ts";
import { Protocol } from "../../../minecraft/packets.ts";

/** One listener answers the status pings of every game server, with a count that keeps changing. */
export async function answerPings(): Promise<Server> {
  const layout = layoutOf(Protocol.v1_21_1, "status", "clientbound");
  const replies = Array.from({ length: 7 }, (_, index) => {
    const json = JSON.stringify({
      version: { name: "Paper 1.21.1", protocol: Protocol.v1_21_1 },
      players: { online: 47 + index, max: 150 },
      description: { text: "A Minecraft Server" },
    });
    return new Framing().frame(encodePacket(layout, { type: "statusResponse", json }));
  });
  let pings = 0;
  const listener = createServer((socket) => {
    socket
      .on("error", () => {})
      .once("data", () => socket.write(replies[pings++ % replies.length]));
  });
  await once(listener.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
  return listener;
}
