// Velocity's modern forwarding: the server asks who is logging in, and the proxy signs its answer.
import { createHmac, timingSafeEqual } from "node:crypto";
import { decode, followedBy, string, struct, uuid, varInt } from "./fields.ts";

export const FORWARDING_CHANNEL = "velocity:player_info";
/** The first version, which carries no chat key. */
export const FORWARDING_VERSION = 1;
const SIGNATURE_BYTES = 32;
const NO_PROPERTIES = varInt.write(0);

export interface ForwardedPlayer {
  address: string;
  uuid: string;
  name: string;
}

const payload = followedBy(
  struct({ version: varInt, address: string(), uuid, name: string(16) }),
  NO_PROPERTIES,
);

export function signForwarding(player: ForwardedPlayer, secret: string): Buffer {
  const bytes = payload.write({ ...player, version: FORWARDING_VERSION });
  return Buffer.concat([signature(bytes, secret), bytes]);
}

/** Undefined unless the answer was signed with this secret. */
export function verifyForwarding(answer: Buffer, secret: string): ForwardedPlayer | undefined {
  if (answer.length < SIGNATURE_BYTES) return undefined;
  const bytes = answer.subarray(SIGNATURE_BYTES);
  const claimed = answer.subarray(0, SIGNATURE_BYTES);
  if (!timingSafeEqual(claimed, signature(bytes, secret))) return undefined;
  const player = decode(payload, bytes);
  return { address: player.address, uuid: player.uuid, name: player.name };
}

function signature(bytes: Buffer, secret: string): Buffer {
  return createHmac("sha256", secret).update(bytes).digest();
}
