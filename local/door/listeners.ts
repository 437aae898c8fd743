// Who listens on which port, as Linux tells it. A probe would take the port, or send a plugin junk.
import { readdir, readFile, readlink } from "node:fs/promises";

export interface Port {
  protocol: "TCP" | "UDP";
  port: number;
}

export interface Listener extends Port {
  inode: string;
}

/** The state of a TCP socket that listens, and of a UDP socket that is not connected. */
const WAITING = { TCP: "0A", UDP: "07" };

export function describePort({ protocol, port }: Port): string {
  return `${protocol} port ${port}`;
}

export function hasPort(ports: Port[], wanted: Port): boolean {
  return ports.some(({ protocol, port }) => protocol === wanted.protocol && port === wanted.port);
}

/** Undefined on a system that does not say. */
export async function allListeners(): Promise<Listener[] | undefined> {
  if (process.platform !== "linux") return undefined;
  const tables = (["TCP", "UDP"] as const).flatMap((protocol) =>
    ["", "6"].map(async (family) =>
      (await read(`/proc/net/${protocol.toLowerCase()}${family}`)).split("\n").flatMap((line) => {
        const [, local = "", , state, , , , , , inode = ""] = line.trim().split(/\s+/);
        const port = Number.parseInt(local.slice(-4), 16);
        return state === WAITING[protocol] ? { protocol, port, inode } : [];
      }),
    ),
  );
  return (await Promise.all(tables)).flat();
}

export async function heldBy(pid: number | undefined, listeners: Listener[]): Promise<Port[]> {
  if (pid === undefined || listeners.length === 0) return [];
  const descriptors = await readdir(`/proc/${pid}/fd`).catch(() => []);
  const targets = new Set(
    await Promise.all(descriptors.map((fd) => readlink(`/proc/${pid}/fd/${fd}`).catch(() => ""))),
  );
  return listeners.filter(({ inode }) => targets.has(`socket:[${inode}]`));
}

/** Leaves out the ports that the system hands to a program which asks for any. */
export async function onlyChosen<T extends Port>(ports: T[]): Promise<T[]> {
  const range = await read("/proc/sys/net/ipv4/ip_local_port_range");
  const [low = 0, high = 0] = range.split(/\s+/).map(Number);
  return ports.filter(({ port }) => port < low || port > high);
}

function read(path: string): Promise<string> {
  return readFile(path, "latin1").catch(() => "");
}
