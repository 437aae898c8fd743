import { join } from "node:path";
import { destination } from "pino";
import type { CookieSigner } from "../agent-protocol/cookie.ts";
import { deleteNamed } from "../cluster/deletion.ts";
import { replicaMetrics } from "../cluster/replica-metrics.ts";
import { type CoordinatorService, startCoordinator } from "../coordinator/service.ts";
import { UsherError } from "../model/errors.ts";
import type { Applied } from "../model/manifest/documents.ts";
import type { Entry } from "../model/manifest/parse.ts";
import type { Role } from "../model/resources/pod.ts";
import { Operator } from "../operator/operator.ts";
import type { Present } from "../operator/preview/preview.ts";
import { type Runtime, systemRuntime } from "../runtime/index.ts";
import { createLogger } from "../runtime/logger.ts";
import { type EntranceOptions, Entrances } from "./entrances.ts";
import { findPrograms } from "./jars/preflight.ts";
import { type Preference, type ProgramListener, Programs } from "./jars/programs.ts";
import { linkInMemory } from "./memory-link.ts";
import { startLocalRunner } from "./runner/local-runner.ts";
import { freePort, LOOPBACK } from "./runner/ports.ts";
import type { Runner } from "./runner/runner.ts";
import type { StateDir } from "./state-dir.ts";
import { createStoreApi, type StoreAccess } from "./store-api.ts";
import { applyManifest } from "./store/apply.ts";
import { previewManifest } from "./store/preview.ts";
import { StateFile } from "./store/state-file.ts";
import { EmbeddedStore } from "./store/store.ts";
import { Tokens } from "./tokens.ts";

export interface LocalOptions extends EntranceOptions, ProgramListener {
  stateDir: StateDir;
  manifest: Entry[];
  programs: Record<Role, Preference>;
  /** Makes the cookie key of each coordinator, for a caller that must sign with it too. */
  createSigner?: () => Promise<CookieSigner>;
}

/** A whole network on one machine: the store, both services, the pods and their front doors. */
export class LocalNetwork {
  readonly store: EmbeddedStore;
  readonly namespace: string;
  readonly entrances: Entrances;
  readonly started: Promise<void>;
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

  /** A start that fails leaves nothing running, and the state directory unlocked. */
  static async start(options: LocalOptions): Promise<LocalNetwork> {
    await options.stateDir.lock();
    try {
      const network = new LocalNetwork(options);
      await network.started;
      return network;
    } catch (error) {
      options.stateDir.unlock();
      throw error;
    }
  }

  private constructor(private readonly options: LocalOptions) {
    const { stateDir, manifest } = options;
    this.stateFile = new StateFile(stateDir.stateFile);
    const saved = this.stateFile.load().filter((object) => stateDir.holds(object));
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
    this.started = this.run().catch(async (error: unknown) => {
      await this.stop();
      throw error;
    });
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
    const listen = {
      host: LOOPBACK,
      port: (this.coordinatorPort ||= await freePort(this.options.stateDir.api.lastPort())),
    };
    this.service = await startCoordinator({
      runtime,
      listen,
      authenticate: tokens.authenticate,
      epoch: this.epoch++,
      signer: await this.options.createSigner?.(),
      // One process is both services, and always leads.
      otherMetrics: [
        replicaMetrics(["usher-operator", "usher-coordinator"], () => true),
        ...(this.operator ? [this.operator.metrics.registry] : []),
      ],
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
    const { store, runtime, tokens, stopSteps, options } = this;
    const programs = new Programs(options.programs, options);
    await findPrograms(programs, store, options.manifest);
    await this.apply(options.manifest);
    stopSteps.push(this.stateFile.follow(store), this.entrances.follow());
    // Before the operator, which would start a world that is being maintained.
    stopSteps.push(options.stateDir.worldLocks.showAsJobs(store, this.namespace, runtime.clock));

    const operator = (this.operator = new Operator(store, runtime));
    stopSteps.push(() => this.stopCoordinator());
    const { url: coordinatorUrl } = await this.startCoordinator().catch((error: unknown) => {
      operator.stop();
      throw error;
    });
    const runner = (this.runner = startLocalRunner(runtime, {
      cluster: store,
      programs,
      podsDir: options.stateDir.podsDir,
      worldsDir: options.stateDir.worldsDir,
      logsDir: options.stateDir.logsDir,
      coordinatorUrl,
      tokenFor: (pod) => tokens.issueForPod(pod),
    }));
    // The operator stops first, or it would replace each pod that the runner stops.
    stopSteps.push(
      () => runner.stop(),
      () => operator.stop(),
    );
    await this.serveVerbs(coordinatorUrl);
  }

  private live(): Present["live"] {
    const { namespace, service } = this;
    try {
      return (
        service && {
          view: service.coordinator.view(namespace),
          players: service.coordinator.players(namespace),
        }
      );
    } catch (error) {
      if (error instanceof UsherError) return undefined;
      throw error;
    }
  }

  private async serveVerbs(coordinatorUrl: string): Promise<void> {
    const { store, entrances, namespace, tokens } = this;
    const access: StoreAccess = {
      apply: (entries) => this.apply(entries),
      preview: (entries) =>
        previewManifest(
          store,
          { namespace, live: this.live() },
          entries,
          this.runtime.clock.nowMs(),
        ),
      delete: async (reference) => {
        const deletion = await deleteNamed(store, namespace, reference);
        this.stateFile.save(store);
        return deletion;
      },
      list: (kind) =>
        kind === "ProxyGroup"
          ? store.all(kind).map((group) => entrances.withAddress(group))
          : store.all(kind).filter((object) => this.options.stateDir.holds(object)),
    };
    const api = createStoreApi(access, tokens.authenticateUser, this.runtime.log);
    this.stopSteps.push(() => api.close());
    const storeUrl = await api.listen({ host: LOOPBACK, port: 0 });
    const token = tokens.issueForUser();
    tokens.admitScripts(this.options.stateDir.api);
    this.options.stateDir.api.publishUrl(coordinatorUrl);
    this.options.stateDir.publish({ namespace, storeUrl, coordinatorUrl, token });
  }
}
