import { EventEmitter } from "node:events";
import { OPERATOR_PATH, OPERATOR_SUBPROTOCOL } from "../../../agent-protocol/operator-link.ts";
import { Topology } from "../../../model/link/topology.ts";
import { OPERATOR_PATIENCE } from "../../../operator/coordinator-link.ts";
import {
  groupName,
  isLeaving,
  NAMESPACE,
  OPERATOR_TOKEN,
  PROBE_SERVER,
  proxyName,
  serverName,
  type Size,
  uuidOf,
} from "./cast.ts";
import { Line } from "./line.ts";
import type { Subject } from "./subject.ts";

/** Sends a topology, stores the cookie key, and keeps what it is told. It emits "report". */
export class ScriptedOperator extends EventEmitter {
  /** The observation of each proxy and server, by name. */
  readonly seen = new Map();
  readonly network;
  readonly line: Line;

  constructor(subject: Subject, size: Size, gamePort: number) {
    super();
    this.network = networkOf(size, gamePort);
    this.line = new Line(subject, {
      path: OPERATOR_PATH,
      subprotocol: OPERATOR_SUBPROTOCOL,
      token: OPERATOR_TOKEN,
      reconnect: OPERATOR_PATIENCE.reconnect,
      opened: () => this.publish(),
      received: (frame) => this.receive(JSON.parse(frame.toString())),
    });
  }

  publish(): void {
    const topology = { networks: [this.network] };
    this.line.send(JSON.stringify({ type: "topology", topology }));
  }

  private receive({ observations, changes = observations }): void {
    if (!changes) return;
    const { cookieKey, networks } = changes;
    for (const { proxies, servers } of networks)
      for (const member of [...proxies, ...servers]) this.seen.set(member.name, member);
    this.emit("report");
    if (!cookieKey || this.network.cookieKeys[0]?.id === cookieKey.id) return;
    this.network.cookieKeys.unshift(cookieKey);
    this.publish();
  }
}

function networkOf(size: Size, gamePort: number) {
  const nowMs = Date.now();
  const pod = { podHash: "5d8f7c9b6a", generation: 1, phase: "Ready" };
  const proxies = Array.from({ length: size.agents }, (_, index) => ({
    ...pod,
    name: proxyName(index),
    podUid: proxyName(index),
    group: "edge",
    inService: !isLeaving(index),
    hasServed: true,
    ...(isLeaving(index) && {
      podHash: "older",
      phase: "Draining",
      drain: { startedAtMs: nowMs, reason: "Roll", givenUp: false },
    }),
  }));
  const servers = Array.from({ length: size.servers }, (_, index) => ({
    ...pod,
    name: serverName(index),
    podUid: uuidOf(index),
    group: groupName(index),
    phaseBeganMs: nowMs,
    address: { host: "127.0.0.1", port: gamePort },
    slots: 150,
    door: "Open",
    registered: true,
  }));
  servers.push({ ...servers[0], name: PROBE_SERVER, slots: 100_000 });
  const serverGroups = Array.from(new Set(servers.map(({ group }) => group)), (name) => ({
    name,
    strategy: "Spread",
    hostnames: [],
    fallbackGroups: [],
  }));
  const edge = {
    name: "edge",
    podHash: pod.podHash,
    changeover: "Begun",
    fallbackGroups: [groupName(0)],
    expose: "LoadBalancer",
    transfer: { forceAfterSeconds: 3600, maxPerSecond: 100 },
  };
  const network = { namespace: NAMESPACE, name: "main", cookieKeys: [], proxyGroups: [edge] };
  return Topology.parse({ networks: [{ ...network, serverGroups, proxies, servers }] }).networks[0];
}
