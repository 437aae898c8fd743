import { stringify } from "yaml";
import { type Entry, parseManifest } from "../../model/manifest/parse.ts";
import { merge } from "../../model/merge.ts";
import type { TransferPolicy } from "../../model/resources/proxy-group.ts";

export const PROXY_GROUP = "edge";

export const PROXY_ENV = [
  { name: "MEMORY", value: "256m" },
  ...(process.env["USHER_TEST_JAVA_OPTIONS"]
    ? [{ name: "JDK_JAVA_OPTIONS", value: process.env["USHER_TEST_JAVA_OPTIONS"] }]
    : []),
];

/** Tests type faster than Velocity 4 lets a player: it drops a Tab, and passes a command on. */
const FAST_TYPING = "command-rate-limit = 0\ntab-complete-rate-limit = 0\n";

/** What sets one test's network apart. By default nothing in it makes anyone wait. */
export interface Shape {
  proxies?: number;
  motd?: string;
  loginRateLimitMs?: number;
  /** Lines for the top of velocity.toml. */
  velocityToml?: string;
  transfer?: Partial<TransferPolicy>;
  /** Fields of each server group's spec, by its name. Players join `hub`. */
  servers?: Record<string, object>;
  /** As it is by default. Without it a roll does not wait for its first players. */
  probation?: boolean;
  /** More fields of the proxy group's spec. */
  proxyGroup?: object;
  /** More fields of the Network's spec. */
  network?: object;
  /** Labels and annotations for the Network and every group. */
  metadata?: object;
  /** More resources, such as the ConfigMap of a group's files. */
  documents?: object[];
}

export function manifestOf(shape: Shape): Entry[] {
  const text = documentsOf(shape)
    .map((document) => stringify(document))
    .join("---\n");
  return parseManifest([{ file: "shape.yaml", text }]);
}

/** As a user would write them, with no defaults filled in. */
export function documentsOf(shape: Shape) {
  const { proxies = 1, motd, loginRateLimitMs = 0, servers = { hub: {}, arena: {} } } = shape;
  const unwatched = { update: { probation: { players: 0 } } };
  const marked = (kind: string, name: string, spec: object) =>
    resource(
      kind,
      name,
      kind === "Network" || shape.probation ? spec : merge(unwatched, spec),
      shape.metadata,
    );
  const networkRef = { name: "main" };
  return [
    marked("Network", "main", { acceptEula: true, ...shape.network }),
    {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "limits" },
      data: {
        "velocity.toml": `${shape.velocityToml ?? ""}[advanced]\nlogin-ratelimit = ${loginRateLimitMs}\n${FAST_TYPING}`,
      },
    },
    ...(shape.documents ?? []),
    marked("ProxyGroup", PROXY_GROUP, {
      networkRef,
      image: "itzg/mc-proxy:java25",
      env: PROXY_ENV,
      replicas: proxies,
      config: { onlineMode: false, motd },
      configOverlay: { name: "limits" },
      expose: { type: "ClusterIP" },
      routing: { fallbackGroups: ["hub"] },
      update: { transfer: { forceAfterSeconds: 0, settleSeconds: 0, ...shape.transfer } },
      ...shape.proxyGroup,
    }),
    ...Object.entries(servers).map(([name, spec]) =>
      marked("ServerGroup", name, {
        networkRef,
        image: "itzg/minecraft-server:java21",
        maxPlayers: 100,
        replicas: 1,
        ...spec,
      }),
    ),
  ];
}

export function resource(kind: string, name: string, spec: object, metadata = {}) {
  return { apiVersion: "usher.cloud/v1alpha1", kind, metadata: { name, ...metadata }, spec };
}
