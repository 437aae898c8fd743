// The coordinator as `usher coordinator` serves it, less the API server: a token is a proxy's name.
// These imports are for their weight in memory.
import "../../../cli/program.ts";
import { runCoordinator } from "../../../coordinator/kubernetes/replica.ts";
import { History } from "../../../history/history.ts";
import { panel } from "../../../panel/routes.ts";
import { startCoordinator } from "../../../coordinator/service.ts";
import { keepHeapSmall } from "../../../runtime/heap.ts";
import { systemRuntime } from "../../../runtime/index.ts";
import { createLogger } from "../../../runtime/logger.ts";
import { exposition } from "../../../runtime/metrics.ts";
import { NAMESPACE, OPERATOR_TOKEN } from "./cast.ts";
import { serveParent } from "./parent.ts";

Object.assign(globalThis, { runCoordinator });
keepHeapSmall("coordinator");

await serveParent(async ({ port, certificate, history: location }) => {
  const runtime = systemRuntime(createLogger());
  const history = History.open(location, runtime);
  const record = history.record.bind(history);
  const { url, coordinator } = await startCoordinator({
    runtime,
    history,
    listen: { host: "127.0.0.1", port },
    certificate,
    serveMore: panel({ trustsLoopback: false }),
    async authenticate(name) {
      if (name === OPERATOR_TOKEN) return { kind: "operator" };
      if (name === "viewer") return { kind: "client", name, access: "read" };
      return { kind: "proxy", namespace: NAMESPACE, name, podUid: name };
    },
  });
  return {
    port: Number(new URL(url).port),
    history: () => history.status,
    orders: {
      scrape: () => exposition([coordinator.metrics.registry]),
      record: () => (history.record = record),
      discard: () => (history.record = () => {}),
    },
  };
});
