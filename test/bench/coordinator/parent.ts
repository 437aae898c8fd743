// A subject's end of its channel to the benchmark.
import { on } from "node:events";
import { monitorEventLoopDelay } from "node:perf_hooks";
import type { ServingCertificate } from "../../../coordinator/http/app.ts";
import type { Location } from "../../../history/database.ts";

type Start = (settings: {
  port: number;
  certificate: ServingCertificate;
  history: Location;
}) => Promise<{ port: number; orders?: Record<string, () => unknown>; history?: () => unknown }>;

/** Says its port, and then answers each question with what it has used so far. */
export async function serveParent(start: Start): Promise<void> {
  process.on("disconnect", () => process.exit());
  // The kernel's own peak starts from the size of the process that forked this one.
  let peakBytes = 0;
  const noteSize = () => (peakBytes = Math.max(peakBytes, process.memoryUsage.rss()));
  setInterval(noteSize, 50);
  const messages = on(process, "message");
  const [settings] = (await messages.next()).value;
  const { port, orders = {}, history } = await start(settings);
  process.send(port);
  const delays = monitorEventLoopDelay({ resolution: 2 });
  delays.enable();
  for await (const [question] of messages) {
    if (question !== "usage") {
      orders[question]();
      continue;
    }
    const { user, system } = process.cpuUsage();
    const used = { cpuMs: (user + system) / 1000, peakMb: noteSize() / 1e6 };
    process.send({ ...used, longestHoldMs: delays.max / 1e6, history: history?.() });
    delays.reset();
  }
}
