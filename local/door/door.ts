// The public ports of one machine. The door knows where each leads, and nothing of why.
import type { Socket as UdpSocket } from "node:dgram";
import { createServer, Server } from "node:net";
import type { Runtime } from "../../runtime/index.ts";
import { isAlive, type ProcessIdentity, signalIfAlive } from "../runner/process-identity.ts";
import { boundsHere } from "./callers.ts";
import { type Backend, BACKLOG, FrontDoor, openFrontDoor } from "./front-door.ts";
import type { Port } from "./listeners.ts";
import type { PublicPort } from "./public-ports.ts";
import { type FlowNote, UdpRelay } from "./udp-relay.ts";

/** A supervisor reads these from the door of an earlier Usher, so fields are only ever added. */
export interface Route extends Port {
  /** For the next supervisor. */
  leadsTo: PublicPort;
  /** Where new connections may go. */
  backends: Backend[];
  /** Where flows that are under way may stay. */
  running: Backend[];
  isExtra: boolean;
  hasFrontEnd: boolean;
}

export interface OpenPort extends Route {
  connections: number;
  /** How long it has carried nothing. */
  idleMs: number;
}

/** The door as a supervisor uses it. */
export interface DoorControl {
  /** Resolves to the port, which is a free one for 0. Rejects with the system's error code. */
  listen(host: string, route: Route): Promise<number>;
  /** Closes every port that has no route here. */
  route(routes: Route[]): Promise<unknown>;
  ports(): Promise<OpenPort[]>;
}

/** What goes to the next door with a port's socket. */
export interface PassedPort {
  route: Route;
  /** The earlier doors that still carry connections which came in by this port. */
  carriers: ProcessIdentity[];
}

/** The code with which a door that has handed over, and is about to end, refuses a new port. */
export const RETIRED = "RETIRED";

interface Entry extends PassedPort {
  relay: FrontDoor | UdpRelay;
  carriedAtMs: number;
}

export class Door implements DoorControl {
  /** Whether a player could have come in yet. */
  hasLedAnywhere = false;
  private readonly entries = new Set<Entry>();
  private readonly bounds = boundsHere();
  private isRetired = false;

  constructor(private readonly runtime: Pick<Runtime, "clock" | "log">) {}

  async listen(host: string, route: Route): Promise<number> {
    if (this.isRetired) throw Object.assign(new Error("the door has retired"), { code: RETIRED });
    const passed = { route, carriers: [] };
    const options = Object.assign(this.optionsOf(passed), { host, port: route.port });
    const relay = await (route.protocol === "UDP"
      ? UdpRelay.open(options)
      : openFrontDoor(options));
    this.add(passed, relay);
    return relay.port;
  }

  async route(routes: Route[]): Promise<void> {
    const closing: Promise<void>[] = [];
    for (const entry of this.entries) {
      const route = routes.find((each) => isSamePort(each, entry.route));
      if (route) {
        entry.route = route;
        this.hasLedAnywhere ||= route.backends.length > 0;
        if (entry.relay instanceof UdpRelay) entry.relay.sweep();
      } else {
        this.entries.delete(entry);
        closing.push(entry.relay.close());
      }
    }
    await Promise.all(closing);
  }

  async ports(): Promise<OpenPort[]> {
    const nowMs = this.runtime.clock.monotonicMs();
    return [...this.entries].map((entry) => {
      if (entry.carriers.length > 0) entry.carriedAtMs = nowMs;
      entry.carriers = entry.carriers.filter(isAlive);
      const { route, relay, carriedAtMs } = entry;
      // JSON has no Infinity.
      const idleMs = Math.min(relay.idleMs(), nowMs - carriedAtMs, Number.MAX_SAFE_INTEGER);
      return { ...route, connections: relay.connections, idleMs };
    });
  }

  /** Each port's socket, for a door that is to take over from this process. */
  passedPorts(self: ProcessIdentity): [PassedPort, Server | UdpSocket][] {
    return [...this.entries].map(({ route, carriers, relay }) => [
      { route, carriers: relay instanceof FrontDoor ? [...carriers, self] : carriers },
      relay.socket,
    ]);
  }

  takeOver(passed: PassedPort, socket: Server | UdpSocket, flows: FlowNote[] = []): void {
    const options = this.optionsOf(passed);
    const relay =
      socket instanceof Server
        ? new FrontDoor(withBacklog(socket), options)
        : new UdpRelay(socket, options);
    if (relay instanceof UdpRelay) relay.carryOn(flows);
    this.add(passed, relay);
  }

  /** Lets go of every port. A UDP flow cannot stay behind, since its datagrams come in by the port. */
  retire(): { flows: Record<number, FlowNote[]>; emptied: Promise<unknown> } {
    const flows: Record<number, FlowNote[]> = {};
    const endings = [...this.entries].map(({ relay }) => {
      if (relay instanceof FrontDoor) return relay.retire();
      flows[relay.port] = relay.notes();
      return relay.close();
    });
    this.entries.clear();
    this.isRetired = true;
    return { flows, emptied: Promise.all(endings) };
  }

  endEarlierDoors(): void {
    for (const { carriers } of this.entries)
      for (const carrier of carriers) signalIfAlive(carrier, "SIGTERM");
  }

  private add(passed: PassedPort, relay: Entry["relay"]): void {
    const route = { ...passed.route, port: relay.port };
    this.entries.add(Object.assign(passed, { route, relay, carriedAtMs: -Infinity }));
  }

  /** They follow the route, since a port can be given another purpose while it stays open. */
  private optionsOf(passed: PassedPort) {
    return {
      ...this.runtime,
      backends: () => passed.route.backends,
      running: () => passed.route.running,
      proxyProtocol: true,
      bounds: this.bounds,
      get isExtra() {
        return passed.route.isExtra;
      },
      get hasFrontEnd() {
        return passed.route.hasFrontEnd;
      },
    };
  }
}

export function isSamePort(a: Port, b: Port): boolean {
  return a.protocol === b.protocol && a.port === b.port;
}

/** Node listens on a socket that it receives with its own short backlog. */
function withBacklog(received: Server): Server {
  return createServer().listen(received, BACKLOG);
}
