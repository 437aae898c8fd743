// RCON, the console protocol of a game server.
import { connect, type Socket } from "node:net";
import { ProtocolError } from "./fields.ts";

export const RconType = { reply: 0, command: 2, loggedIn: 2, login: 3 } as const;
/** The game cuts a reply into pieces of this many characters, and marks none as the last. */
export const PIECE_LENGTH = 4_096;
/** In place of a request's id. */
export const WRONG_PASSWORD = -1;

const FRAMING_BYTES = 10;
const LONGEST_PACKET = 1024 * 1024;
const ID = { login: 1, command: 2, end: 3 };

export interface RconPacket {
  id: number;
  type: number;
  text: string;
}

export function encodeRcon({ id, type, text }: RconPacket): Buffer {
  const length = Buffer.byteLength(text) + FRAMING_BYTES;
  const packet = Buffer.alloc(4 + length);
  packet.writeInt32LE(length, 0);
  packet.writeInt32LE(id, 4);
  packet.writeInt32LE(type, 8);
  packet.write(text, 12);
  return packet;
}

/** Undefined until the first packet is there whole. */
export function decodeRcon(bytes: Buffer): { packet: RconPacket; rest: Buffer } | undefined {
  if (bytes.length < 4) return undefined;
  const length = bytes.readInt32LE(0);
  if (length < FRAMING_BYTES || length > LONGEST_PACKET)
    throw new ProtocolError("what listens there does not speak RCON");
  if (bytes.length < 4 + length) return undefined;
  const text = bytes.toString("utf8", 12, length + 2);
  const packet = { id: bytes.readInt32LE(4), type: bytes.readInt32LE(8), text };
  return { packet, rest: bytes.subarray(4 + length) };
}

/** The command was sent, so it may have run. */
export class RconUnanswered extends Error {}

export interface RconCall {
  host: string;
  port: number;
  password: string;
  command: string;
  timeoutMs: number;
  /** It reads no further once it has more characters than this. */
  enough: number;
}

/** Each packet waits for an answer to the last, since the game hangs up on two that come in one read. */
export async function runRcon(call: RconCall): Promise<string> {
  const { host, port, password, command, timeoutMs, enough } = call;
  const socket = connect({ host, port });
  const giveUp = () => socket.destroy(new Error(`no answer within ${timeoutMs / 1000} s`));
  const timer = setTimeout(giveUp, timeoutMs);
  const send = (id: number, type: number, text: string) =>
    socket.write(encodeRcon({ id, type, text }));
  let isSent = false;
  let reply: string | undefined;
  try {
    send(ID.login, RconType.login, password);
    for await (const { id, type, text } of packetsOn(socket)) {
      if (id === WRONG_PASSWORD) throw new Error("the password was refused");
      if (id === ID.login && type === RconType.loggedIn && !isSent) {
        isSent = true;
        send(ID.command, RconType.command, command);
      } else if (id === ID.command) {
        // The game answers a request of no known type, and does so after the last piece.
        if (reply === undefined && text.length >= PIECE_LENGTH) send(ID.end, RconType.reply, "");
        reply = (reply ?? "") + text;
        if (text.length < PIECE_LENGTH || reply.length > enough) return reply;
      } else if (id === ID.end) return reply ?? "";
    }
    throw new Error("the connection was closed");
  } catch (error) {
    throw isSent && error instanceof Error ? new RconUnanswered(error.message) : error;
  } finally {
    clearTimeout(timer);
    socket.destroy();
  }
}

async function* packetsOn(socket: Socket): AsyncGenerator<RconPacket> {
  let unread: Buffer = Buffer.alloc(0);
  for await (const chunk of socket as AsyncIterable<Buffer>) {
    unread = Buffer.concat([unread, chunk]);
    for (let next = decodeRcon(unread); next; next = decodeRcon(unread)) {
      unread = next.rest;
      yield next.packet;
    }
  }
}
