import { type Cluster, isOutdated } from "../../cluster/cluster.ts";
import type { Address } from "../../model/address.ts";
import { messageOf } from "../../model/errors.ts";
import type { Pod, PodStatus } from "../../model/resources/core.ts";
import { isDeleted, timeOf } from "../../model/resources/meta.ts";
import { hasExited, roleOf } from "../../model/resources/pod.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { Runtime } from "../../runtime/index.ts";
import type { Exit, PodProcess } from "./pod-process.ts";

const REFUSED_GRACE_MS = 10_000;

export interface RunnerOptions {
  cluster: Cluster;
  runtime: Runtime;
  /** Whether a pod is this runner's to run. */
  takes(pod: Pod): boolean;
  /** Finds the pod an address to listen on. */
  place(pod: Pod): Promise<Address>;
  /** Resolves once a pod that listens may be called Ready. If it rejects, the pod fails. */
  admit?(pod: Pod, exited: Promise<Exit>): Promise<void>;
  launcher: {
    prepare(pod: Pod, address: Address): Promise<() => PodProcess>;
    clear(pod: Pod): Promise<void>;
  };
}

interface Run {
  pod: Pod;
  process?: PodProcess;
  /** Settles when the process has ended, or will never start. */
  over?: Promise<void>;
  stopping?: Promise<void>;
}

/** Runs pods as processes, and reports on them as a kubelet does. */
export class Runner {
  private readonly runs = new Map<string, Run>();
  private readonly stopWatching: Cancel;

  constructor(private readonly options: RunnerOptions) {
    this.stopWatching = options.cluster.watch("Pod", undefined, {
      listed: (pods) => pods.forEach((pod) => this.onPod(pod)),
      changed: (pod) => this.onPod(pod),
      removed: (pod) => void this.stopRun(this.runs.get(pod.metadata.uid), 0),
    });
  }

  processOf(name: string): PodProcess | undefined {
    return [...this.runs.values()].find(({ pod }) => pod.metadata.name === name)?.process;
  }

  /** Proxies first, so that their players are told once and not sent from server to server. */
  async stop(): Promise<void> {
    this.stopWatching();
    for (const role of ["proxy", "server"]) {
      const runs = [...this.runs.values()].filter(({ pod }) => roleOf(pod) === role);
      await Promise.all(
        runs.map((run) =>
          this.stopRun(run, role === "proxy" ? 20 : run.pod.spec.terminationGracePeriodSeconds),
        ),
      );
    }
  }

  kill(): void {
    for (const { process } of this.runs.values()) process?.signal("SIGKILL");
  }

  private onPod(pod: Pod): void {
    if (!this.options.takes(pod)) return;
    const known = this.runs.get(pod.metadata.uid);
    const run = known ?? { pod };
    run.pod = pod;
    this.runs.set(pod.metadata.uid, run);
    if (isDeleted(pod)) void this.stopRun(run, pod.metadata.deletionGracePeriodSeconds);
    else if (!known && !hasExited(pod)) run.over = this.run(run);
  }

  private async run(run: Run): Promise<void> {
    const { launcher, runtime } = this.options;
    let exit: Exit;
    try {
      // A world's pods share a name and a directory, and one can be deleted before it has ended.
      for (const earlier of this.namesakesOf(run)) await this.stopRun(earlier, 0);
      const address = await this.options.place(run.pod);
      const launch = await launcher.prepare(run.pod, address);
      if (run.stopping) return;
      run.process = launch();
      const running = (ready: boolean): PodStatus => ({
        phase: "Running",
        podIP: address.host,
        conditions: [
          {
            type: "Ready",
            status: ready ? "True" : "False",
            lastTransitionTime: timeOf(runtime.clock.nowMs()),
          },
        ],
      });
      await this.report(run.pod, running(false));
      if (await run.process.listens(address)) {
        await this.options.admit?.(run.pod, run.process.exited);
        if (run.process.isRunning) await this.report(run.pod, running(true));
      }
      exit = await run.process.exited;
    } catch (error) {
      await run.process?.stop(REFUSED_GRACE_MS);
      exit = { exitCode: 128, message: messageOf(error) };
    }
    await this.report(run.pod, {
      phase: exit.exitCode === 0 ? "Succeeded" : "Failed",
      containerStatuses: [
        { name: run.pod.spec.containers[0]?.name ?? "", state: { terminated: exit } },
      ],
    });
  }

  private namesakesOf({ pod: { metadata } }: Run): Run[] {
    return [...this.runs.values()].filter(
      ({ pod }) =>
        pod.metadata.name === metadata.name &&
        pod.metadata.namespace === metadata.namespace &&
        pod.metadata.uid !== metadata.uid,
    );
  }

  private stopRun(run: Run | undefined, graceSeconds = 30): Promise<void> {
    if (!run) return Promise.resolve();
    const { cluster, launcher, runtime } = this.options;
    const stop = async () => {
      await run.process?.stop(graceSeconds * 1000);
      await run.over;
      await launcher.clear(run.pod);
      await cluster.delete(run.pod, { graceSeconds: 0 });
    };
    run.stopping ??= stop()
      .catch((error: unknown) => {
        if (!isOutdated(error))
          runtime.log.error({ err: error, pod: run.pod.metadata.name }, "a pod was not cleared");
      })
      .finally(() => this.runs.delete(run.pod.metadata.uid));
    return run.stopping;
  }

  private async report({ metadata }: Pod, status: PodStatus): Promise<void> {
    const { cluster, runtime } = this.options;
    for (;;) {
      try {
        const pod = await cluster.get("Pod", metadata.namespace, metadata.name);
        if (pod?.metadata.uid === metadata.uid) await cluster.setStatus(pod, status);
        return;
      } catch (error) {
        if (isOutdated(error)) continue;
        runtime.log.error({ err: error, pod: metadata.name }, "a pod's status was not stored");
        return;
      }
    }
  }
}
