// An API server on loopback whose every answer the test gives, for failures that a real one does
// not produce on demand.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { KubeConfig } from "@kubernetes/client-node";
import { onTestFinished } from "vitest";
import { ApiClient } from "../../cluster/kubernetes/api-client.ts";
import { KubernetesCluster } from "../../cluster/kubernetes/driver.ts";
import { createLogger } from "../../runtime/logger.ts";
import { seededRandom } from "../../runtime/random.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { until } from "./until.ts";

export async function scriptedApiServer() {
  const waiting = [];
  const receive = async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    const body = await text(request);
    waiting.push({
      line: `${request.method} ${pathname}`,
      query: Object.fromEntries(searchParams),
      headers: request.headers,
      body: body && JSON.parse(body),
      socket: request.socket,
      response,
      answer: (json, code = 200) => response.writeHead(code).end(JSON.stringify(json)),
      emit: (type, object) => response.write(`${JSON.stringify({ type, object })}\n`),
    });
  };
  const server = createServer((request, response) => void receive(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");

  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    { name: "test", server: `http://127.0.0.1:${server.address().port}`, skipTLSVerify: true },
    { name: "test", token: "the-token" },
  );
  const logged = [];
  const clock = new VirtualClock();
  const log = createLogger({ write: (line) => logged.push(JSON.parse(line)) });
  const api = new ApiClient(config, clock);
  onTestFinished(() => {
    api.close();
    server.close().closeAllConnections();
  });

  return {
    cluster: new KubernetesCluster(api, { clock, log, random: seededRandom(1) }),
    clock,
    logged,
    /** The next request. Time stands still until it comes, unless a step is given. */
    next: (stepMs = 0) =>
      until("a request", async () => waiting.shift() ?? (await clock.advance(stepMs))),
  };
}
