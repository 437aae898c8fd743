import { randomInt } from "node:crypto";

// From a random start, so that two runs on one machine keep out of each other's way.
let next = randomInt(2 ** 23);

/** An address of its own on loopback. Linux answers at all of 127.x.y.z. */
export function nextAddress(): string {
  const count = next++;
  return `127.${1 + ((count >> 15) % 254)}.${(count >> 7) % 256}.${1 + (count % 128)}`;
}
