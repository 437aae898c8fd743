// Bounds the connections of one port. A player who is in never gives way to a newcomer.
import { existsSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { CLIENT_TIMEOUT_MS } from "../../minecraft/timeouts.ts";
import { DOOR } from "../../model/limits.ts";
import type { Clock } from "../../runtime/clock.ts";
import { homeOf } from "./addresses.ts";

const LIMITS_FILE = "/proc/self/limits";
const SPARE_DESCRIPTORS = 64;

/** A connection takes two descriptors. Without one to spare, nobody could be made to give way. */
export function boundsHere(): typeof DOOR {
  const limits = existsSync(LIMITS_FILE) ? readFileSync(LIMITS_FILE, "latin1") : "";
  const descriptors = Number(/^Max open files +(\d+)/m.exec(limits)?.[1] ?? Infinity);
  const fitting = Math.floor((descriptors - SPARE_DESCRIPTORS) / 2);
  return { ...DOOR, connections: Math.min(DOOR.connections, fitting) };
}

/** The logins of one address. */
interface Home {
  key: string;
  through: Set<Socket>;
  /** Oldest first. Each is told whether its turn has come. */
  waiting: Map<Socket, (hasTurn: boolean) => void>;
}

export class Callers {
  private readonly all = new Set<Socket>();
  /** Those who are not in yet, oldest first. */
  private readonly outside = new Map<Socket, Home | undefined>();
  private readonly homes = new Map<string, Home>();

  constructor(
    private readonly limits: typeof DOOR,
    private readonly clock: Clock,
  ) {}

  get size(): number {
    return this.all.size;
  }

  /** Returns whether there is room. Or a flood of idle connections would keep every transfer out. */
  enter(client: Socket): boolean {
    if (this.all.size >= this.limits.connections) {
      const [oldest] = this.outside.keys();
      if (!oldest) return false;
      this.leave(oldest.destroy());
    }
    this.all.add(client);
    this.outside.set(client, undefined);
    client.once("close", () => this.leave(client));
    return true;
  }

  /** Resolves to whether it may begin its login. */
  async awaitTurn(client: Socket, address: string): Promise<boolean> {
    if (!this.outside.has(client)) return false;
    const key = homeOf(address);
    const home: Home = this.homes.get(key) ?? { key, through: new Set(), waiting: new Map() };
    if (home.waiting.size >= this.limits.waitingPerAddress) return false;
    this.homes.set(key, home);
    this.outside.set(client, home);
    const turn = new Promise<boolean>((resolve) => home.waiting.set(client, resolve));
    this.advance(home);
    return turn.finally(this.clock.after(CLIENT_TIMEOUT_MS, () => client.destroy()));
  }

  /** It no longer counts for its address. */
  noteIn(client: Socket): void {
    const home = this.outside.get(client);
    this.outside.delete(client);
    if (!home) return;
    home.through.delete(client);
    home.waiting.get(client)?.(false);
    home.waiting.delete(client);
    this.advance(home);
  }

  private leave(client: Socket): void {
    this.all.delete(client);
    this.noteIn(client);
  }

  private advance({ key, through, waiting }: Home): void {
    for (const [client, tell] of waiting) {
      if (through.size >= this.limits.loginsPerAddress) break;
      waiting.delete(client);
      through.add(client);
      tell(true);
    }
    if (through.size === 0) this.homes.delete(key);
  }
}
