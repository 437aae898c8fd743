// The door's process, as the supervisor starts, adopts and replaces it.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as z from "zod";
import { messageOf, systemCodeOf, UsherError } from "../../model/errors.ts";
import { builtFile } from "../../runtime/package.ts";
import { randomSecret, secureRandom } from "../../runtime/random.ts";
import { end, isAlive } from "../runner/process-identity.ts";
import { isShortage } from "../state/shortage.ts";
import { callDoor } from "./control.ts";
import { type DoorControl, type OpenPort, RETIRED, type Route } from "./door.ts";
import { type DoorStart, startDoor } from "./hand-over.ts";

const HAND_OVER_MS = 60_000;
const GRACE_MS = 2_000;
const NOTE_BYTES = 1_024;

const Noted = z.object({
  pid: z.int().min(1),
  started: z.string(),
  controlPort: z.int(),
  secret: z.string(),
});
type Noted = z.infer<typeof Noted>;

export interface DoorPlace {
  noteFile: string;
  logFile: string;
  isTemporary?: boolean | undefined;
}

export class DoorProcess implements DoorControl {
  /** The door, and during a hand-over its heir after it. */
  private doors: Noted[];

  constructor(private readonly place: DoorPlace) {
    this.doors = readNotes(place.noteFile).filter(isAlive);
  }

  get pid(): number | undefined {
    return this.doors.findLast(isAlive)?.pid;
  }

  async listen(host: string, route: Route): Promise<number> {
    const ask = (door: Noted) => callDoor(door, "listen", { host, route });
    return ask((await this.current()) ?? (await this.start())).catch(async (error: unknown) => {
      if (systemCodeOf(error) !== RETIRED) throw error;
      return ask(await this.start());
    });
  }

  async route(routes: Route[]): Promise<void> {
    const door = await this.current();
    if (door) await callDoor(door, "route", routes);
  }

  async ports(): Promise<OpenPort[]> {
    const door = await this.current();
    return door ? callDoor(door, "ports", null) : [];
  }

  /** A door of this version takes the ports. If it cannot, the old one keeps them. */
  async replace(): Promise<void> {
    const old = await this.current();
    if (!old) return;
    const start = await this.startOfNext();
    const heir = await callDoor(old, "startHeir", start, HAND_OVER_MS);
    // Both are noted first, so that a supervisor which is killed here leaves no door unknown.
    this.note([old, { ...heir, secret: start.secret }]);
    await this.current();
  }

  async stop(): Promise<void> {
    await Promise.all(this.doors.map((door) => end(door, GRACE_MS)));
    this.doors = [];
    rmSync(this.place.noteFile, { force: true });
  }

  /** It finishes a hand-over that has been begun. */
  private async current(): Promise<Noted | undefined> {
    const [door, heir] = (this.doors = this.doors.filter(isAlive));
    if (!door || !heir) return door;
    await callDoor(door, "handOver", null, HAND_OVER_MS);
    this.note([heir]);
    return heir;
  }

  private async start(): Promise<Noted> {
    const start = await this.startOfNext();
    const [child, note] = await startDoor(start).catch((error: unknown) => {
      const problem = `the front door did not start: ${messageOf(error)}`;
      throw new UsherError("CannotStart", problem, { cause: error });
    });
    child.unref();
    child.channel?.unref();
    const door = { ...note, secret: start.secret };
    try {
      this.note([door]);
    } catch (error) {
      child.kill();
      throw error;
    }
    return door;
  }

  private async startOfNext(): Promise<DoorStart> {
    const { logFile, isTemporary = false } = this.place;
    return {
      // Each read leaves a buffer behind, and with little room for the young they are freed sooner.
      command: [process.execPath, "--max-semi-space-size=1", await builtFile("usher-door")],
      env: { USHER_LOG_LEVEL: process.env["USHER_LOG_LEVEL"] ?? "" },
      secret: randomSecret(secureRandom),
      logFile,
      isTemporary,
    };
  }

  private note(doors: Noted[]): void {
    const { noteFile } = this.place;
    // In place, so that a door can be started again on a full disk.
    const flag = existsSync(noteFile) ? "r+" : "w";
    writeFileSync(noteFile, JSON.stringify(doors).padEnd(NOTE_BYTES), { mode: 0o600, flag });
    this.doors = doors;
  }
}

function readNotes(path: string): Noted[] {
  try {
    return z.array(Noted).parse(JSON.parse(readFileSync(path, "utf8")));
  } catch (error) {
    if (isShortage(error)) throw error;
    return [];
  }
}
