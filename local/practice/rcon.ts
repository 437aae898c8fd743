// The practice server's RCON. It is as strict as the game's, so a client that passes here passes there.
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import {
  decodeRcon,
  encodeRcon,
  PIECE_LENGTH,
  type RconPacket,
  RconType,
  WRONG_PASSWORD,
} from "../../minecraft/rcon.ts";

const READ_BYTES = 1_460;

export interface RconOptions {
  host: string;
  port: number;
  password: string;
  run(command: string): Promise<string>;
}

/** Resolves to what closes it. */
export async function listenForRcon(options: RconOptions): Promise<() => void> {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    void serve(socket, options).catch(() => socket.destroy());
  });
  await once(server.listen(options.port, options.host), "listening");
  return () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
}

async function serve(socket: Socket, options: RconOptions): Promise<void> {
  const send = (packet: RconPacket) => socket.write(encodeRcon(packet));
  let isLoggedIn = false;
  for await (const bytes of socket as AsyncIterable<Buffer>) {
    const read = decodeRcon(bytes.subarray(0, READ_BYTES));
    if (!read || read.rest.length > 0) return;
    const { id, type, text } = read.packet;
    if (type === RconType.login) isLoggedIn = text === options.password;
    if (type === RconType.login || (type === RconType.command && !isLoggedIn)) {
      send({ id: isLoggedIn ? id : WRONG_PASSWORD, type: RconType.loggedIn, text: "" });
      continue;
    }
    const reply =
      type === RconType.command ? await options.run(text) : `Unknown request ${type.toString(16)}`;
    for (let at = 0; at === 0 || at < reply.length; at += PIECE_LENGTH)
      send({ id, type: RconType.reply, text: reply.slice(at, at + PIECE_LENGTH) });
  }
}
