import { join } from "node:path";
import { destination } from "pino";
import type { CookieSigner } from "../../agent-protocol/cookie.ts";
import { deleteNamed } from "../../cluster/deletion.ts";
import { replicaMetrics } from "../../cluster/replica-metrics.ts";
import type { Resources } from "../../coordinator/commands/handler.ts";
import { livePage } from "../../panel/routes.ts";
import { type CoordinatorService, startCoordinator } from "../../coordinator/service.ts";
import { UsherError } from "../../model/errors.ts";
import type { ApplyResult } from "../../model/manifest/documents.ts";
import { withChecksums } from "../../model/manifest/named-content.ts";
import type { Entry } from "../../model/manifest/parse.ts";
import type { Preview } from "../../model/api/preview.ts";
import type { Role } from "../../model/resources/pod.ts";
import { Operator } from "../../operator/operator.ts";
import { previewOf } from "../../operator/preview/preview.ts";
import type { Present, Proposal } from "../../operator/preview/proposal.ts";
import { refusalsIn, warningsBetween } from "../../operator/preview/warnings.ts";
import { type Runtime, systemRuntime } from "../../runtime/index.ts";
import { createLogger } from "../../runtime/logger.ts";
import { takeIn } from "../content/intake.ts";
import { ContentSweep } from "../content/sweep.ts";
import { type EntranceOptions, Entrances } from "../door/entrances.ts";
import { type Change, checkPrograms } from "../jars/check-programs.ts";
import { type Preference, type ProgramListener, Programs } from "../jars/programs.ts";
import { linkInMemory } from "./memory-link.ts";
import { startLocalRunner } from "../runner/local-runner.ts";
import { PodFolders } from "../runner/pod-folders.ts";
import { freePort, LOOPBACK } from "../runner/ports.ts";
import type { Runner } from "../runner/runner.ts";
import type { StateDir } from "../state/state-dir.ts";
import { applyManifest, proposeManifest } from "../store/apply.ts";
import { StateFile } from "../store/state-file.ts";
import { EmbeddedStore } from "../store/store.ts";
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
  /** Of the manifest that it was started with. */
  warnings: string[] = [];
  runner: Runner | undefined;
  service: CoordinatorService | undefined;
  private operator: Operator | undefined;
  private readonly runtime: Runtime;
  private readonly stateFile: StateFile;
  private readonly tokens: Tokens;
  private readonly programs: Programs;
  private readonly sweep: ContentSweep;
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
    this.programs = new Programs(options.programs, options);
    this.sweep = new ContentSweep(stateDir, this.store, this.runtime.log);
    this.entrances = new Entrances(
      this.store,
      options,
      this.runtime,
      (pod) => this.runner?.processOf(pod)?.pid,
    );
    this.stopSteps.push(
      () => stateDir.unlock(),
      () => this.sweep.stop(),
      () => this.entrances.close(),
    );
    this.started = this.run().catch(async (error: unknown) => {
      await this.stop();
      throw error;
    });
  }

  /** Resolves once the manifest and what it names are on disk. */
  apply(entries: Entry[], step: "apply" | "up" = "apply"): Promise<ApplyResult> {
    const { stateDir, onProgress } = this.options;
    return takeIn(entries, { stateDir, practice: this.isPractice, onProgress }, async (read) => {
      const { items, warnings } = await this.admit(withChecksums(entries, read.checksums), step);
      return { items, warnings: [...read.warnings, ...warnings] };
    });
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
      resources: this.resources(),
      serveMore: livePage({ trustsLoopback: true }),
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
    const { store, runtime, tokens, programs, stopSteps, options } = this;
    ({ warnings: this.warnings } = await this.apply(options.manifest, "up"));
    stopSteps.push(this.stateFile.saveOnChange(store), this.entrances.watch());
    // Before the operator, which would start a world that is being maintained.
    stopSteps.push(options.stateDir.worldLocks.showAsJobs(store, this.namespace, runtime.clock));

    const operator = (this.operator = new Operator(store, runtime));
    stopSteps.push(() => this.stopCoordinator());
    const { url: coordinatorUrl } = await this.startCoordinator().catch((error: unknown) => {
      operator.stop();
      throw error;
    });
    const folders = new PodFolders(options.stateDir, store, runtime);
    const runner = (this.runner = startLocalRunner(runtime, {
      cluster: store,
      programs,
      stateDir: options.stateDir,
      content: options.stateDir.content,
      folders,
      coordinatorUrl,
      tokenFor: (pod) => tokens.issueForPod(pod),
    }));
    // The operator stops first, or it would replace each pod that the runner stops.
    stopSteps.push(
      () => folders.stop(),
      () => runner.stop(),
      () => operator.stop(),
    );
    const { stateDir } = options;
    tokens.admitScripts(stateDir.api);
    stateDir.api.publishUrl(coordinatorUrl);
    const { namespace, isPractice: practice } = this;
    stateDir.publish({ namespace, coordinatorUrl, token: tokens.issueForUser(), practice });
  }

  private get isPractice(): boolean {
    return this.options.programs.server !== "real";
  }

  /** For a manifest whose content is in the state directory. One that is refused changes nothing. */
  private admit(entries: Entry[], step: "apply" | "up"): Promise<ApplyResult> {
    const { store, namespace } = this;
    const admit = async () => {
      const proposal = proposeManifest(store, { namespace, live: undefined }, entries);
      const warnings = [
        ...(await this.checkPrograms(proposal, step)),
        // `up` tells of each refusal as the operator makes it.
        ...(step === "up" ? [] : refusalsIn(proposal)),
        ...warningsBetween(proposal.before, proposal.after),
        ...(await this.entrances.open(entries.map(({ document }) => document))),
      ];
      const items = await applyManifest(store, namespace, entries);
      this.stateFile.save(store);
      return { items, warnings };
    };
    return this.sweep.sparing(entries, admit).finally(() => this.entrances.prune());
  }

  private async preview(entries: Entry[]): Promise<Preview> {
    const { store, namespace, runtime } = this;
    const proposal = proposeManifest(store, { namespace, live: this.live() }, entries);
    const preview = previewOf(proposal, runtime.clock.nowMs());
    // A group that is refused is shown with its reason already.
    if (preview.groups.some(({ refusal }) => refusal)) return preview;
    return {
      ...preview,
      notes: [
        ...(await this.checkPrograms(proposal, "plan")),
        ...(await this.entrances.describe(entries.map(({ document }) => document))),
        ...preview.notes,
      ],
    };
  }

  private checkPrograms({ before, after }: Proposal, step: Change["step"]): Promise<string[]> {
    return checkPrograms(this.programs, { step, before, after, stateDir: this.options.stateDir });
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

  private resources(): Resources {
    const { store, entrances, namespace } = this;
    return {
      apply: (entries) => this.admit(entries, "apply"),
      preview: (entries) => this.preview(entries),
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
  }
}
