// A simulated network in the middle of two rolls, and what its services said on the way there.
import { Sim } from "../../sim/world/sim.ts";

const SETUP = {
  network: { defaults: { env: [{ name: "TZ", value: "UTC" }] } },
  edge: {
    configOverlay: { name: "tuning" },
    update: { transfer: { forceAfterSeconds: 0 } },
  },
  servers: {
    hub: {
      configOverlay: { name: "tuning" },
      files: [{ path: "rules.txt", configMap: "texts", key: "rules" }],
      plugins: [{ url: "https://example.net/Bank.jar", sha256: "ab".repeat(32) }],
      resources: { limits: { memory: "2Gi" } },
      podTemplate: { metadata: { labels: { team: "a" } }, spec: { priorityClassName: "games" } },
    },
    minigame: {},
    arena: { scaling: { minReplicas: 0, maxReplicas: 2, spareServers: 1 } },
    survival: { type: "Persistent", storage: { size: "1Gi" } },
  },
  configMaps: {
    texts: { rules: "Be kind.\n" },
    tuning: {
      "velocity.toml": 'motd = """\nTwo\nlines"""\n[advanced]\nread-timeout = 9000\n',
      "server.properties": "pvp=false\nmotd=Café\n",
      "paper-global.yml": "a: &list [1, on]\nb: *list\nspark: { enabled: false }\n",
    },
  },
};

export async function recordCluster() {
  const sim = await Sim.start(SETUP);
  const link = { toCoordinator: new Map(), toOperator: new Map() };
  const { client, server } = sim.services.link;
  tap(server, link.toCoordinator);
  tap(client, link.toOperator);

  await sim.allocate({ name: "match", claimTimeoutSeconds: 0, labels: { map: "desert" } });
  await sim.command({ verb: "wake", name: "survival" });
  await sim.command({ verb: "alert", message: "Hello" });
  await sim.command({ verb: "retire", name: "nobody" }).catch(() => {});
  await sim.door((await sim.join({ to: "minigame" })).server, "Closed");
  await sim.edit("edge", { image: "proxy:2" });
  await sim.edit("minigame", { image: "server:2" });
  await sim.pass(60);
  // As at a deadline, which would cost this network its player.

  const objects = [...sim.store.kinds]
    .filter(([kind]) => kind !== "Node" && kind !== "Event")
    .flatMap(([, ofKind]) => [...ofKind.values()]);
  return {
    cluster: { nowMs: sim.clock.nowMs(), objects },
    link: {
      toCoordinator: [...link.toCoordinator.values()].map((frame) => JSON.parse(frame)),
      toOperator: [...link.toOperator.values()].map((frame) => JSON.parse(frame)),
    },
  };
}

/** Keeps the longest message of each kind. */
function tap(inlet, kept: Map<string, string>): void {
  const receive = inlet.receive.bind(inlet);
  inlet.receive = (message) => {
    const kind = [message.type, message.command?.action.verb, message.error].join();
    const frame = JSON.stringify(message);
    if (frame.length > (kept.get(kind)?.length ?? 0)) kept.set(kind, frame);
    receive(message);
  };
}
