// The door as a process. It outlives the supervisor, and keeps the routes that it was last given.
import type { ChildProcess } from "node:child_process";
import { systemClock } from "../../runtime/clock.ts";
import { createLogger } from "../../runtime/logger.ts";
import { appendLog } from "../state/logs.ts";
import { serveControl } from "./control.ts";
import { Door } from "./door.ts";
import { handOver, type DoorStart, takingOver, startDoor, type ToNewDoor } from "./hand-over.ts";

process.title = "usher-door";
let start: DoorStart | undefined;
let heir: ChildProcess | undefined;
let handingOver: Promise<void> | undefined;
const log = createLogger({ write: (line) => start && appendLog(start.logFile, line) });
const door = new Door({ clock: systemClock, log });
const takeOver = takingOver(door);

// A fault in one connection must not end the others.
process.on("uncaughtException", (err) => log.error({ err }, "the door met an error"));
process.on("SIGTERM", () => {
  door.endEarlierDoors();
  process.exit();
});
// Nobody may know of it yet, and it would hold the port.
process.on("disconnect", () => (start?.isTemporary || !door.hasLedAnywhere) && process.exit());
process.on("message", (message: ToNewDoor, socket) => {
  if (message.type === "start") return void serve((start = message.start)).then(answer);
  takeOver(message, socket);
  door.hasLedAnywhere = true;
  answer(true);
});

function answer(result: number | boolean): void {
  process.send?.(result);
}

function serve({ secret }: DoorStart): Promise<number> {
  return serveControl(secret, {
    listen: ({ host, route }) => door.listen(host, route),
    route: (routes) => door.route(routes),
    ports: () => door.ports(),
    async startHeir(next) {
      heir?.kill();
      const [child, note] = await startDoor(next);
      [heir, handingOver] = [child, undefined];
      return note;
    },
    handOver: () => (handingOver ??= retire()),
  });
}

async function retire(): Promise<void> {
  if (!heir) throw new Error("no door has been started to take over");
  const { emptied } = await handOver(door, heir);
  log.info({ heir: heir.pid }, "the ports are handed over");
  // The supervisor is answered first.
  void emptied.then(() => setTimeout(() => process.exit(), 100));
}
