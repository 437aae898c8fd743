// Takes one player through Velocity, for a JVM that records its classes and writes them as it ends.
import { LiveNetwork } from "./live-network.ts";

const network = new LiveNetwork("velocity", { servers: { hub: {} } });
try {
  await network.start();
  await network.join("Steve");
  await network.quitAll();
  // From its console, because a pod that Usher stops is killed after 20 s, whole file or not.
  const runner = network.local.runner!;
  const proxy = runner.processOf(network.proxies()[0].name)!;
  proxy.type("shutdown");
  await proxy.exited;
  // Or its replacement would write the file again.
  runner.kill();
} finally {
  await network.stop();
}
