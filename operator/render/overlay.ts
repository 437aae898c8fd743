import { messageOf } from "../../model/errors.ts";
import { isMapping, type Mapping } from "../../model/merge.ts";
import type { ConfigMap } from "../../model/resources/core.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { CONFIG_PATHS, type ConfigFile } from "../../model/resources/supplies.ts";
import { Refusal } from "./refusal.ts";

const OVERLAY_FILES = Object.keys(CONFIG_PATHS);

/** The user's settings for one config file. */
export function readOverlay(
  group: Pick<Group, "spec">,
  configMaps: ReadonlyMap<string, Pick<ConfigMap, "data">>,
  file: ConfigFile,
  parse: (text: string) => unknown,
): Mapping {
  const name = group.spec.configOverlay?.name;
  if (name === undefined) return {};
  const refuse = (problem: string) =>
    new Refusal("InvalidOverlay", `configOverlay ${name}: ${problem}`);
  const configMap = configMaps.get(name);
  if (!configMap) throw refuse("no ConfigMap has that name");
  const stray = Object.keys(configMap.data ?? {}).find((key) => !OVERLAY_FILES.includes(key));
  if (stray) throw refuse(`the key ${stray} is not one of ${OVERLAY_FILES.join(", ")}`);

  let settings: unknown;
  try {
    settings = parse((configMap.data?.[file] ?? "").replace(/^\uFEFF/, "")) ?? {};
  } catch (error) {
    // The lines after the first quote the file, which may hold a password.
    throw refuse(`${file} cannot be read: ${messageOf(error).split("\n")[0]}`);
  }
  if (!isMapping(settings)) throw refuse(`${file} must be a mapping of settings`);
  return settings;
}
