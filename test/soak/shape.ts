import { ON_VELOCITY } from "../support/control-plane/images.ts";
import { PROXY_ENV, PROXY_GROUP, type Shape } from "../support/network-shape.ts";

/** Velocity's default. */
export const LOGIN_LIMIT_MS = 3_000;
export const SERVER_GROUPS = ["hub", "arena"];
export const GROUPS = [PROXY_GROUP, ...SERVER_GROUPS];

/** Hubs wait for their players to leave. Arenas move whoever stays too long. */
export function shapeFor(players: number, javaOptions: string): Shape {
  const servers = (update: object) => ({
    replicas: 2,
    maxPlayers: players,
    update: { maxUnavailable: "100%", maxSurge: "100%", ...update },
  });
  return {
    proxies: 2,
    loginRateLimitMs: LOGIN_LIMIT_MS,
    transfer: { forceAfterSeconds: 15, settleSeconds: 3 },
    proxyGroup: {
      env: [PROXY_ENV[0], ON_VELOCITY, { name: "JDK_JAVA_OPTIONS", value: javaOptions }],
      // Or a proxy would take everyone for the front end.
      expose: { type: "ClusterIP", proxyProtocol: true },
    },
    servers: { hub: servers({}), arena: servers({ maxStaleSeconds: 20 }) },
  };
}
