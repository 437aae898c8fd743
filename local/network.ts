import { userInfo } from "node:os";
import { join } from "node:path";
import { destination } from "pino";
import { type CoordinatorService, startCoordinator } from "../coordinator/service.ts";
import type { Address } from "../model/address.ts";
import { UsherError } from "../model/errors.ts";
import type { Applied } from "../model/manifest/documents.ts";
import type { Entry } from "../model/manifest/parse.ts";
import type { Pod } from "../model/resources/core.ts";
import { Annotation, type Role } from "../model/resources/pod.ts";
import { Operator } from "../operator/operator.ts";
import { type Runtime, systemRuntime } from "../runtime/index.ts";
import { createLogger } from "../runtime/logger.ts";
import { type EntranceOptions, Entrances } from "./entrances.ts";
import { type Preference, Programs } from "./jars/programs.ts";
import { linkInMemory } from "./memory-link.ts";
import { Launcher } from "./runner/launcher.ts";
import { freePort } from "./runner/ports.ts";
import { Runner } from "./runner/runner.ts";
import type { StateDir } from "./state-dir.ts";
import { createStoreApi } from "./store-api.ts";
import { applyManifest } from "./store/apply.ts";
import { SAVED_KINDS, StateFile } from "./store/state-file.ts";
import { EmbeddedStore } from "./store/store.ts";
import { Tokens } from "./tokens.ts";

const LOOPBACK = "127.0.0.1";

export interface LocalOptions extends EntranceOptions {
  stateDir: StateDir;
  manifest: Entry[];
  programs: Record<Role, Preference>;
  /** Takes lines for the user. */
  say: (line: string) => void;
}

/** A whole network on one machine: the store, both services, the pods and their front doors. */
export class LocalNetwork {
  readonly store: EmbeddedStore;
  readonly namespace: string;
  readonly entrances: Entrances;
  runner: Runner | undefined;
  service: CoordinatorService | undefined;
  private operator: Operator | undefined;
  private readonly runtime: Runtime;
  private readonly stateFile: StateFile;
  private readonly tokens: Tokens;
  private coordinatorPort = 0;
  private epoch = 0;
  /** Run last to first. */
  private readonly stopSteps: (() => unknown)[] = [];

  static async start(options: LocalOptions): Promise<LocalNetwork> {
    await options.stateDir.lock();
    try {
      const network: LocalNetwork = new LocalNetwork(options);
      await network.run().catch(async (error: unknown) => {
        await network.stop();
        throw error;
      });
      return network;
    } catch (error) {
      options.stateDir.unlock();
      throw error;
    }
  }

  private constructor(private readonly options: LocalOptions) {
    const { stateDir, manifest } = options;
    this.stateFile = new StateFile(stateDir.stateFile);
    const saved = this.stateFile.load();
    if (saved.length + manifest.length === 0) {
      throw new UsherError(
        "BadRequest",
        `${stateDir.path} holds no network yet, so give one with -f`,
      );
    }
    const log = destination({ dest: join(stateDir.logsDir, "usher.log"), sync: true });
    this.runtime = systemRuntime(createLogger(log));
    this.store = new EmbeddedStore(this.runtime, saved);
    const named = [...saved, ...manifest.map(({ document }) => document)].find(
      ({ metadata }) => metadata.namespace,
    );
    this.namespace = named?.metadata.namespace ?? "default";
    this.tokens = new Tokens(this.store, this.runtime.random);
    this.entrances = new Entrances(this.store, options, this.runtime.log);
    this.stopSteps.push(
      () => stateDir.unlock(),
      () => this.entrances.close(),
    );
  }

  /** Resolves once the manifest is on disk. A port that is taken changes nothing. */
  async apply(entries: Entry[]): Promise<Applied[]> {
    try {
      const groups = entries
        .map(({ document }) => document)
        .filter((document) => document.kind === "ProxyGroup");
      await this.entrances.open([...this.store.all("ProxyGroup"), ...groups]);
      const applied = await applyManifest(this.store, this.namespace, entries);
      this.stateFile.save(this.store);
      return applied;
    } finally {
      await this.entrances.prune();
    }
  }

  async startCoordinator(): Promise<CoordinatorService> {
    const { runtime, tokens } = this;
    const listen = { host: LOOPBACK, port: (this.coordinatorPort ||= await freePort()) };
    this.service = await startCoordinator({
      runtime,
      listen,
      authenticate: tokens.authenticate,
      epoch: this.epoch++,
    });
    if (this.operator) linkInMemory(this.operator, this.service.coordinator);
    return this.service;
  }

  async stopCoordinator(): Promise<void> {
    const { service } = this;
    this.service = undefined;
    await service?.stop();
  }

  async stop(): Promise<void> {
    for (let step = this.stopSteps.pop(); step; step = this.stopSteps.pop()) await step();
  }

  private async run(): Promise<void> {
    const { store, runtime, tokens, namespace, stopSteps } = this;
    const { stateDir, manifest, say } = this.options;
    const programs = new Programs(this.options.programs, say);
    await findPrograms(programs, manifest);
    await this.apply(manifest);

    const save = () => this.stateFile.save(store);
    const removed = () => {
      save();
      void this.entrances.prune();
    };
    stopSteps.push(
      ...SAVED_KINDS.map((kind) =>
        store.watch(kind, undefined, { listed: save, changed: save, removed }),
      ),
    );

    const operator = (this.operator = new Operator(store, runtime));
    stopSteps.push(() => this.stopCoordinator());
    const { url: coordinatorUrl } = await this.startCoordinator().catch((error: unknown) => {
      operator.stop();
      throw error;
    });
    const { podsDir, logsDir } = stateDir;
    const tokenFor = (pod: Pod) => tokens.issueForPod(pod);
    const launcher = new Launcher({
      cluster: store,
      programs,
      podsDir,
      logsDir,
      coordinatorUrl,
      tokenFor,
    });
    const runner = (this.runner = new Runner({
      cluster: store,
      runtime,
      launcher,
      takes: () => true,
      place: (pod) => this.place(pod),
    }));
    // The operator stops first, or it would replace each pod that the runner stops.
    stopSteps.push(
      () => runner.stop(),
      () => operator.stop(),
    );

    const access = {
      apply: (entries: Entry[]) => this.apply(entries),
      list: store.all.bind(store),
    };
    const api = createStoreApi(access, tokens.authenticate, runtime.log);
    stopSteps.push(() => api.close());
    const storeUrl = await api.listen({ host: LOOPBACK, port: 0 });
    stateDir.publish({
      namespace,
      storeUrl,
      coordinatorUrl,
      token: tokens.issue({ kind: "client", name: userName() }),
    });
  }

  private async place(pod: Pod): Promise<Address> {
    const port = await freePort();
    await this.store.patch(pod, {
      metadata: { annotations: { [Annotation.port]: String(port) } },
      spec: { nodeName: "local" },
    });
    return { host: LOOPBACK, port };
  }
}

/** Before anything is stored or started, so that a missing Java or a bad jar changes nothing. */
async function findPrograms(programs: Programs, manifest: Entry[]): Promise<void> {
  for (const { document } of manifest) {
    if (document.kind !== "ProxyGroup" && document.kind !== "ServerGroup") continue;
    const inherited = manifest.flatMap((entry) =>
      entry.document.kind === "Network" ? (entry.document.spec.defaults?.env ?? []) : [],
    );
    const env = [...inherited, ...(document.spec.env ?? [])].map(
      ({ name, value = "" }) => [name, value] as const,
    );
    await programs.find(
      document.kind === "ProxyGroup" ? "proxy" : "server",
      Object.fromEntries(env),
    );
  }
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run as a user id that has no name.
    return "admin";
  }
}
