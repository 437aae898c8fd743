import { applyManifest, proposeManifest } from "../../../local/store/apply.ts";
import { parseManifest } from "../../../model/manifest/parse.ts";
import { merge } from "../../../model/merge.ts";
import { previewOf } from "../../../operator/preview/preview.ts";
import type { Sim } from "./sim.ts";

/** Changes to specs by name, and further documents. */
function manifestOf(sim: Sim, edits: Record<string, object>, more: object[] = []) {
  const documents = Object.entries(edits).map(([name, change]) => {
    const stored = sim.group(name) ?? sim.store.find("Network", sim.namespace, name);
    const { apiVersion, kind, spec } = stored ?? sim.group("hub");
    return { apiVersion, kind, metadata: { name }, spec: merge(spec, change) };
  });
  const text = [...documents, ...more].map((one) => JSON.stringify(one)).join("\n---\n");
  return parseManifest([{ file: "f", text }]);
}

export function plan(sim: Sim, edits: Record<string, object>, more: object[] = []) {
  const { namespace, store, clock, services } = sim;
  const { coordinator } = services;
  const live = coordinator && {
    view: coordinator.view(namespace),
    players: coordinator.players(namespace),
  };
  const entries = manifestOf(sim, edits, more);
  const cluster = services.installation && { secretsAreRead: true };
  const proposal = proposeManifest(store, { namespace, live, cluster }, entries);
  const preview = previewOf(proposal, clock.nowMs());
  return {
    ...preview,
    of: (name: string) => preview.groups.find((group) => group.name === name)!,
    apply: () => applyManifest(store, namespace, entries),
  };
}
