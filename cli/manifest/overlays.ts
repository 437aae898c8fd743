import { mayShareNamespace } from "../../model/manifest/documents.ts";
import type { Entry } from "../../model/manifest/parse.ts";
import { Refusal } from "../../operator/render/refusal.ts";
import { renderServerConfig, renderVelocityConfig } from "../../operator/render/config.ts";

/**
 * Renders each group whose overlay is in the same manifest, and lists what the operator would
 * refuse. An overlay that is not there may be stored already, so it is left to the operator.
 */
export function overlayProblems(entries: Entry[]): string[] {
  return entries.flatMap(({ document: group, at }) => {
    if (group.kind !== "ProxyGroup" && group.kind !== "ServerGroup") return [];
    const overlay = entries
      .map(({ document }) => document)
      .filter((document) => document.kind === "ConfigMap")
      .find(
        (configMap) =>
          configMap.metadata.name === group.spec.configOverlay?.name &&
          mayShareNamespace(configMap, group),
      );
    if (!overlay) return [];
    const configMaps = new Map([[overlay.metadata.name, overlay]]);
    try {
      if (group.kind === "ProxyGroup") renderVelocityConfig(group, configMaps);
      else renderServerConfig(group, configMaps, true);
      return [];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return [at(["spec", "configOverlay"], error.message.replace(/^configOverlay/, "ConfigMap"))];
    }
  });
}
