import type { Job, Pod } from "../../../model/resources/core.ts";
import { timeOf } from "../../../model/resources/meta.ts";
import { Annotation, Label } from "../../../model/resources/pod.ts";
import { conditionOf } from "../../../operator/decide/conditions.ts";
import type { World } from "./world.ts";

/** Those who work on a world's files, each keeping to the lock as the manual tells it. */
export class Maintainers {
  /** Who has finished, in order. */
  readonly done: string[] = [];
  private readonly workSeconds = new Map<string, number>();
  private readonly byHand = new Set<string>();
  private asked = 0;

  constructor(private readonly world: World) {
    world.store.watch("Job", undefined, {
      listed() {},
      changed: (job) => job.spec.suspend || this.run(job),
      removed() {},
    });
  }

  get areDone() {
    return this.done.length === this.asked;
  }

  /** Resolves to the Job's name. */
  async submitJob(server: string, seconds = 10, suspend = true) {
    const { store, namespace } = this.world;
    const name = `backup-${++this.asked}`;
    this.workSeconds.set(name, seconds);
    const metadata = { namespace, name, labels: { [Label.maintains]: server } };
    await store.create<Job>({ apiVersion: "batch/v1", kind: "Job", metadata, spec: { suspend } });
    return name;
  }

  /** Sets the annotation, waits until the Server says that it holds, works, and removes it. */
  annotate(server: string, seconds = 10) {
    if (this.byHand.has(server)) return;
    const { store, namespace, clock, disks } = this.world;
    const name = `admin-${++this.asked}`;
    const mark = (value: string | null) => {
      const stored = store.find("Server", namespace, server);
      const annotations = { [Annotation.maintenance]: value };
      if (stored) void store.patch(stored, { metadata: { annotations } });
      return stored;
    };
    let endsAtMs = Infinity;
    let renewedAtMs = -Infinity;
    const look = () => {
      const nowMs = clock.nowMs();
      const stored = store.find("Server", namespace, server);
      if (!stored || nowMs >= endsAtMs) {
        disks.close(name);
        mark(null);
        this.byHand.delete(server);
        return void this.done.push(name);
      }
      if (nowMs - renewedAtMs >= 60_000) mark(timeOf((renewedAtMs = nowMs)));
      else if (endsAtMs === Infinity && isGrantedByAnnotation(stored)) {
        disks.open(`world-${server}`, name);
        endsAtMs = nowMs + seconds * 1000;
      }
      clock.after(250, look);
    };
    this.byHand.add(server);
    look();
  }

  /** The Job controller and the kubelet in one. */
  private run(job: Job) {
    const { store, clock, dice, disks } = this.world;
    const { namespace, name, uid, labels } = job.metadata;
    const seconds = this.workSeconds.get(name);
    if (seconds === undefined) return;
    const startPod = async () => {
      if (store.find("Job", namespace, name)?.spec.suspend !== false) return;
      if (!this.workSeconds.delete(name)) return;
      const claimName = `world-${labels![Label.maintains]}`;
      const owner = { apiVersion: "batch/v1", kind: "Job", name, uid };
      const pod = await store.create<Pod>({
        apiVersion: "v1",
        kind: "Pod",
        metadata: { namespace, name, ownerReferences: [owner] },
        spec: {
          nodeName: "node-1",
          containers: [{ name: "tar", image: "busybox" }],
          volumes: [{ name: "world", persistentVolumeClaim: { claimName } }],
        },
      });
      disks.mount(pod);
      clock.after(seconds * 1000, () => void this.finish(name));
    };
    clock.after(dice.between(5, 200), () => void startPod());
  }

  private async finish(name: string) {
    const { store, namespace, disks } = this.world;
    disks.close(name);
    this.done.push(name);
    const [pod, job] = [store.find("Pod", namespace, name), store.find("Job", namespace, name)];
    if (pod) await store.setStatus(pod, { phase: "Succeeded" });
    if (job) await store.setStatus(job, { conditions: [{ type: "Complete", status: "True" }] });
  }
}

function isGrantedByAnnotation(server: Parameters<typeof conditionOf>[0]) {
  const { reason, message } = conditionOf(server, "Ready") ?? {};
  return reason === "MaintenanceInProgress" && message?.includes(Annotation.maintenance);
}
