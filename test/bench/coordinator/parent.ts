// A subject's end of its channel to the benchmark.
import { on } from "node:events";
import type { ServingCertificate } from "../../../coordinator/http/app.ts";

type Start = (settings: {
  port: number;
  certificate: ServingCertificate;
}) => Promise<{ port: number; scrape?: () => Promise<unknown> }>;

/** Says its port, and then answers each question with what it has used so far. */
export async function serveParent(start: Start): Promise<void> {
  process.on("disconnect", () => process.exit());
  // The kernel's own peak starts from the size of the process that forked this one.
  let peakBytes = 0;
  const noteSize = () => (peakBytes = Math.max(peakBytes, process.memoryUsage.rss()));
  setInterval(noteSize, 50);
  const messages = on(process, "message");
  const [settings] = (await messages.next()).value;
  const { port, scrape } = await start(settings);
  process.send(port);
  for await (const [question] of messages) {
    if (question === "scrape") await scrape();
    const { user, system } = process.cpuUsage();
    process.send({ cpuMs: (user + system) / 1000, peakMb: noteSize() / 1e6 });
  }
}
