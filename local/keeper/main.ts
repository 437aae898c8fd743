// The keeper of one pod. Its order comes as a message, once the supervisor has noted this process.
import { basename } from "node:path";
import { systemClock } from "../../runtime/clock.ts";
import { keep, type Order } from "./keep.ts";
import { watchMemoryKills } from "./memory-kills.ts";
import { addToRecord } from "./record.ts";

// When the machine shuts down, the program is still saving, and its output must go somewhere.
for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => {});

process.once("message", (order: Order) => void run(order));

async function run(order: Order): Promise<never> {
  process.title = `usher-keeper ${basename(order.podDir)}`;
  const exit = await keep(order, process.stdin, watchMemoryKills(systemClock));
  try {
    addToRecord(order.podDir, { exit });
  } finally {
    process.exit(exit.exitCode);
  }
}
