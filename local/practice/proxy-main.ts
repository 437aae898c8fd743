// The practice proxy as a process. It runs in a directory laid out for Velocity.
import { connectAgent } from "../../agent-protocol/client.ts";
import { accessFromEnvironment } from "../../agent-protocol/reconnecting-socket.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { createLogger } from "../../runtime/logger.ts";
import { runUntilStopped } from "./process.ts";
import { readProxyConfig } from "./proxy-config.ts";
import { startPracticeProxy } from "./proxy.ts";

await runUntilStopped(async () => {
  const config = readProxyConfig(process.cwd());
  const access = accessFromEnvironment();
  const runtime = systemRuntime(createLogger());
  const proxy = await startPracticeProxy({
    ...config,
    clock: runtime.clock,
    print: console.log,
    openSession: (events) => connectAgent(access, events, runtime),
  });
  console.log(`Practice proxy is listening on ${config.host}:${proxy.port}`);
  return proxy;
});
