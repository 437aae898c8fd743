import type { Text } from "./text.ts";

/** The protocol numbers that are spoken here. */
export const Protocol = { v1_20_4: 765, v1_21_1: 767 } as const;
export type Protocol = (typeof Protocol)[keyof typeof Protocol];

export const SPOKEN_VERSIONS = "1.20.4 or 1.21.1";

export function isSpoken(protocol: number): protocol is Protocol {
  return protocol === Protocol.v1_20_4 || protocol === Protocol.v1_21_1;
}

/** Cookies and transfers came with 1.20.5. */
export function hasTransfers(protocol: number): boolean {
  return protocol > Protocol.v1_20_4;
}

/** Why a client connects, as its handshake says. */
export const Intent = { status: 1, login: 2, transfer: 3 } as const;

/** The channel on which a client names its software. */
export const BRAND_CHANNEL = "minecraft:brand";

export type State = "handshake" | "status" | "login" | "configuration" | "play";
export type Direction = "clientbound" | "serverbound";

/** The fields of each packet that is understood. One name serves every state that has it. */
export interface Bodies {
  handshake: { protocol: number; host: string; port: number; intent: number };
  statusRequest: object;
  statusResponse: { json: string };
  statusPing: { payload: bigint };

  loginStart: { name: string; uuid: string };
  encryptionRequest: object;
  setCompression: { threshold: number };
  loginQuery: { id: number; channel: string; data: Buffer };
  loginAnswer: { id: number; data: Buffer | undefined };
  loginSuccess: { uuid: string; name: string };
  loginAcknowledged: object;

  pluginMessage: { channel: string; data: Buffer };
  knownPacks: object;
  finishConfiguration: object;
  startConfiguration: object;
  configurationAcknowledged: object;

  joinGame: { entityId: number; world: string };
  actionBar: { text: Text };
  systemChat: { text: Text; actionBar: boolean };
  command: { line: string };
  time: { age: bigint; timeOfDay: bigint };
  stance: { onGround: boolean };

  keepAlive: { id: bigint };
  ping: { id: number };
  disconnect: { reason: Text };
  storeCookie: { key: string; value: Buffer };
  cookieRequest: { key: string };
  cookieResponse: { key: string; value: Buffer | undefined };
  transfer: { host: string; port: number };
}

export type PacketType = keyof Bodies;
export type Packet<T extends PacketType = PacketType> = { [K in T]: { type: K } & Bodies[K] }[T];

/** A packet with its bytes, so that a proxy can pass on what it does not understand. */
export type Received = (Packet | { type: "other" }) & { bytes: Buffer };
