import { stringify } from "yaml";
import { type Entry, parseManifest } from "../../model/manifest/parse.ts";
import type { TransferPolicy } from "../../model/resources/proxy-group.ts";

export const PROXY_GROUP = "edge";

/** What sets one test's network apart. By default nothing in it makes anyone wait. */
export interface Shape {
  proxies?: number;
  motd?: string;
  loginRateLimitMs?: number;
  transfer?: Partial<TransferPolicy>;
  /** Fields of each server group's spec, by its name. Players join `hub`. */
  servers?: Record<string, object>;
}

export function manifestOf(shape: Shape): Entry[] {
  const { proxies = 1, motd, loginRateLimitMs = 0, servers = { hub: {}, arena: {} } } = shape;
  const networkRef = { name: "main" };
  const documents = [
    resource("Network", "main", { acceptEula: true }),
    {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "limits" },
      data: { "velocity.toml": `[advanced]\nlogin-ratelimit = ${loginRateLimitMs}\n` },
    },
    resource("ProxyGroup", PROXY_GROUP, {
      networkRef,
      image: "itzg/mc-proxy:java25",
      env: [{ name: "MEMORY", value: "256m" }],
      replicas: proxies,
      config: { onlineMode: false, motd },
      configOverlay: { name: "limits" },
      expose: { type: "ClusterIP" },
      routing: { fallbackGroups: ["hub"] },
      update: { transfer: { forceAfterSeconds: 0, settleSeconds: 0, ...shape.transfer } },
    }),
    ...Object.entries(servers).map(([name, spec]) =>
      resource("ServerGroup", name, {
        networkRef,
        image: "itzg/minecraft-server:java21",
        maxPlayers: 100,
        replicas: 1,
        ...spec,
      }),
    ),
  ];
  const text = documents.map((document) => stringify(document)).join("---\n");
  return parseManifest([{ file: "shape.yaml", text }]);
}

function resource(kind: string, name: string, spec: object) {
  return { apiVersion: "usher.cloud/v1alpha1", kind, metadata: { name }, spec };
}
