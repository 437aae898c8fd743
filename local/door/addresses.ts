// How the door tells its clients apart.
import { createHash } from "node:crypto";
import { isIPv6 } from "node:net";
import { ipv6Bytes, unmapped } from "../../minecraft/proxy-protocol.ts";

/**
 * The address from which a client's traffic is relayed. Plugins limit, ban and trust by address, so
 * clients must not all seem to be this machine. Only Linux has the whole of 127/8 at hand.
 */
export function loopbackFor(client: string): string {
  if (process.platform !== "linux") return "127.0.0.1";
  const bytes = [...createHash("sha256").update(client).digest().subarray(0, 3)];
  return ["127", ...bytes.map((byte) => (byte % 254) + 1)].join(".");
}

/** What a bound for each address counts by. With IPv6, one home has a whole /64. */
export function homeOf(address: string): string {
  const plain = unmapped(address);
  return isIPv6(plain) ? ipv6Bytes(plain).subarray(0, 8).toString("hex") : plain;
}
