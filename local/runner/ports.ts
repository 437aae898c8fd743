import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { createServer } from "node:net";
import * as z from "zod";
import type { Pod } from "../../model/resources/core.ts";

export const LOOPBACK = "127.0.0.1";

/** On a pod: JSON with the port that it has for each of its group's extra ports, by name. */
export const OWN_PORTS = "usher.cloud/extra-ports";
const OwnPorts = z.record(z.string(), z.int());

// Below the range from which systems pick the ports of outgoing connections. One of those could
// take a port in the seconds between our finding it free and a pod's binding it.
const FIRST_PORT = 20_000;
const PORTS = 12_000;

let next = randomInt(PORTS);

/** A port that is free on loopback: the preferred one, or one that was not just given out. */
export async function freePort(preferred?: number): Promise<number> {
  if (preferred !== undefined && (await isFree(preferred))) return preferred;
  for (let tries = 0; tries < PORTS; tries++) {
    const port = FIRST_PORT + (next++ % PORTS);
    if (port !== 25_565 && (await isFree(port)) && (await isFreeForUdp(port))) return port;
  }
  throw new Error(`no port from ${FIRST_PORT} to ${FIRST_PORT + PORTS} is free`);
}

export function ownPortsOf({ metadata }: Pod): Map<string, number> {
  const ports = OwnPorts.parse(JSON.parse(metadata.annotations?.[OWN_PORTS] ?? "{}"));
  return new Map(Object.entries(ports));
}

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer();
    server.on("error", () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}

function isFreeForUdp(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = createSocket("udp4");
    socket.on("error", () => socket.close(() => resolve(false)));
    socket.bind(port, LOOPBACK, () => socket.close(() => resolve(true)));
  });
}
