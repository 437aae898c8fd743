// Clears the content that no spec, kept release or pod names any more.
import { existsSync } from "node:fs";
import { contentIn, contentOfManifest } from "../../model/manifest/named-content.ts";
import type { Entry } from "../../model/manifest/parse.ts";
import type { Pod } from "../../model/resources/core.ts";
import {
  FIRST_CONTENT,
  parseFirstContent,
  parseSupplies,
  SUPPLIES_KEY,
} from "../../model/resources/supplies.ts";
import { Label } from "../../model/resources/pod.ts";
import { releaseContentIn } from "../../model/resources/release-content.ts";
import type { Cancel } from "../../runtime/clock.ts";
import type { Logger } from "../../runtime/logger.ts";
import type { StateDir } from "../state/state-dir.ts";
import type { EmbeddedStore } from "../store/store.ts";
import { checksumIn } from "./download.ts";

export class ContentSweep {
  private readonly cancels: Cancel[];
  private sweeping = Promise.resolve();
  private readonly arriving = new Set<Entry[]>();
  /** What was in use and what was there, after the last sweep. */
  private swept: string | undefined;

  constructor(
    private readonly stateDir: StateDir,
    private readonly store: EmbeddedStore,
    private readonly log: Logger,
  ) {
    const ignore = () => {};
    const onRemoval = { listed: ignore, changed: ignore, removed: () => this.sweep() };
    // A pod's ConfigMap goes with the last pod of its spec.
    this.cancels = (["ConfigMap", "Network", "ProxyGroup", "ServerGroup"] as const).map((kind) =>
      store.watch(kind, undefined, onRemoval),
    );
    const removed = ({ metadata }: Pod) => metadata.annotations?.[FIRST_CONTENT] && this.sweep();
    this.cancels.push(store.watch("Pod", undefined, { ...onRemoval, removed }));
  }

  /** Whoever copied a manifest's content in may hang up, and let go of the lock, before it is stored. */
  async sparing<Result>(entries: Entry[], work: () => Promise<Result>): Promise<Result> {
    this.arriving.add(entries);
    try {
      return await work();
    } finally {
      this.arriving.delete(entries);
      this.sweep();
    }
  }

  private sweep(): void {
    const { content, contentDir } = this.stateDir;
    // An apply that failed may have left a tree that nothing names.
    const standing = async () => String([this.used(), await content.listTrees()]);
    const sweep = async () => {
      if (!existsSync(contentDir) || (await standing()) === this.swept) return;
      await content.exclusively(async () => {
        const used = this.used();
        await content.clearAllBut(new Set(used));
        this.swept = String([used, await content.listTrees()]);
      });
    };
    this.sweeping = this.sweeping
      .then(sweep)
      .catch((error: unknown) => this.log.error({ err: error }, "unused content was not cleared"));
  }

  async stop(): Promise<void> {
    for (const cancel of this.cancels) cancel();
    await this.sweeping;
  }

  private used(): string[] {
    const { store } = this;
    const owners = [
      ...store.all("Network"),
      ...store.all("ProxyGroup"),
      ...store.all("ServerGroup"),
    ];
    const ofSpecs = [
      ...owners.flatMap(({ spec }) => contentIn(spec)),
      ...contentOfManifest([...this.arriving].flat()),
    ].map(({ item }) => item);
    const ofPods = store.all("ConfigMap").flatMap(({ metadata, data }) => {
      const text = metadata.labels?.[Label.podHash] && data?.[SUPPLIES_KEY];
      const { templates = [], plugins = [] } = text ? parseSupplies(text) : {};
      return [...templates, ...plugins];
    });
    const ofReleases = store.all("ConfigMap").flatMap((configMap) => {
      const { fields, defaults } = releaseContentIn(configMap) ?? {};
      return [fields, defaults].flatMap((part) => [
        ...(part?.templates ?? []),
        ...(part?.plugins ?? []),
      ]);
    });
    const first = store
      .all("Pod")
      .flatMap(({ metadata }) => parseFirstContent(metadata.annotations?.[FIRST_CONTENT]) ?? []);
    return [...new Set([...ofSpecs, ...ofReleases, ...ofPods, ...first].map(checksumIn))]
      .filter(Boolean)
      .toSorted();
  }
}
