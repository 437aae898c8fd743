// Applies, previews and deletes the resources of one machine, as an API server would in a cluster.
import { deleteNamed } from "../../cluster/deletion.ts";
import type { Resources } from "../../coordinator/commands/handler.ts";
import type { Preview } from "../../model/api/preview.ts";
import type { Deletion, Reference } from "../../model/manifest/deletable.ts";
import type { ApplyResult } from "../../model/manifest/documents.ts";
import type { Entry } from "../../model/manifest/parse.ts";
import type { Kind } from "../../model/resources/kinds.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { changedBy } from "../../model/resources/pod.ts";
import { previewOf } from "../../operator/preview/preview.ts";
import type { Present, Proposal } from "../../operator/preview/proposal.ts";
import { refusalsIn, warningsBetween } from "../../operator/preview/warnings.ts";
import type { Clock } from "../../runtime/clock.ts";
import type { ContentSweep } from "../content/sweep.ts";
import type { Entrances } from "../door/entrances.ts";
import { type Change, checkPrograms } from "../jars/check-programs.ts";
import type { Programs } from "../jars/programs.ts";
import { plainly } from "../state/shortage.ts";
import type { StateDir } from "../state/state-dir.ts";
import { applyManifest, proposeManifest } from "../store/apply.ts";
import type { EmbeddedStore } from "../store/store.ts";

export interface ResourceHost {
  store: EmbeddedStore;
  namespace: string;
  stateDir: StateDir;
  programs: Programs;
  entrances: Entrances;
  sweep: ContentSweep;
  clock: Clock;
  live(): Present["live"];
}

export class LocalResources implements Resources {
  constructor(private readonly host: ResourceHost) {}

  /** For a manifest whose content is in the state directory. One that is refused changes nothing. */
  apply(entries: Entry[], actor: string, step: "apply" | "up" = "apply"): Promise<ApplyResult> {
    const { store, namespace, entrances, sweep, clock } = this.host;
    const admit = async () => {
      const proposal = proposeManifest(store, { namespace, live: undefined }, entries);
      const warnings = [
        ...(await this.checkPrograms(proposal, step)),
        // `up` tells of each refusal as the operator makes it.
        ...(step === "up" ? [] : refusalsIn(proposal)),
        ...warningsBetween(proposal.before, proposal.after),
        ...(await entrances.open(entries.map(({ document }) => document))),
      ];
      const signature = changedBy(actor, clock.nowMs());
      return { items: await applyManifest(store, namespace, entries, signature), warnings };
    };
    return sweep
      .sparing(entries, admit)
      .catch(plainly)
      .finally(() => entrances.prune());
  }

  async preview(entries: Entry[]): Promise<Preview> {
    const { store, namespace, entrances, clock } = this.host;
    const proposal = proposeManifest(store, { namespace, live: this.host.live() }, entries);
    const preview = previewOf(proposal, clock.nowMs());
    // A group that is refused is shown with its reason already.
    if (preview.groups.some(({ refusal }) => refusal)) return preview;
    return {
      ...preview,
      notes: [
        ...(await this.checkPrograms(proposal, "plan")),
        ...(await entrances.describe(entries.map(({ document }) => document))),
        ...preview.notes,
      ],
    };
  }

  delete(reference: Reference): Promise<Deletion> {
    return deleteNamed(this.host.store, this.host.namespace, reference);
  }

  list(kind: Kind): Stored[] {
    const { store, entrances, stateDir } = this.host;
    return kind === "ProxyGroup"
      ? store.all(kind).map((group) => entrances.withAddress(group))
      : store.all(kind).filter((object) => stateDir.holds(object));
  }

  private checkPrograms({ before, after }: Proposal, step: Change["step"]): Promise<string[]> {
    const { programs, stateDir } = this.host;
    return checkPrograms(programs, { step, before, after, stateDir });
  }
}
