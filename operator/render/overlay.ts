import { messageOf } from "../../model/errors.ts";
import { formatBytes, MAX_NESTING, MAX_OVERLAY_BYTES } from "../../model/limits.ts";
import { decodeText, plainLines } from "../../model/manifest/saved-text.ts";
import { readYaml, TOO_DEEP } from "../../model/manifest/yaml.ts";
import { isMapping, type Mapping } from "../../model/merge.ts";
import type { ConfigMap } from "../../model/resources/core.ts";
import type { Group } from "../../model/resources/kinds.ts";
import { CONFIG_PATHS, type ConfigFile } from "../../model/resources/supplies.ts";
import { didYouMean } from "../../model/text/words.ts";
import { Refusal } from "./refusal.ts";

const OVERLAY_FILES = Object.keys(CONFIG_PATHS);

/** By name. */
export type Overlays = ReadonlyMap<string, Pick<ConfigMap, "data" | "binaryData">>;

/** The user's settings for one config file. */
export function readOverlay(
  group: Pick<Group, "spec">,
  configMaps: Overlays,
  file: ConfigFile,
  parse: (text: string) => unknown,
): Mapping {
  const name = group.spec.configOverlay?.name;
  if (name === undefined) return {};
  const refuse = (problem: string) =>
    new Refusal("InvalidOverlay", `configOverlay ${name}: ${problem}`);
  const configMap = configMaps.get(name);
  if (!configMap) throw refuse("no ConfigMap has that name");
  const { data = {}, binaryData = {} } = configMap;
  const stray = Object.keys(data).find((key) => !OVERLAY_FILES.includes(key));
  if (stray) {
    const hint = didYouMean(stray, OVERLAY_FILES);
    throw refuse(`the key ${stray} is not one of ${OVERLAY_FILES.join(", ")}${hint}`);
  }

  let settings: unknown;
  try {
    // `kubectl create configmap --from-file` files what is not UTF-8 under binaryData.
    const text = plainLines(
      data[file] ?? decodeText(Buffer.from(binaryData[file] ?? "", "base64")),
    );
    if (Buffer.byteLength(text) > MAX_OVERLAY_BYTES)
      throw new Error(`is longer than ${formatBytes(MAX_OVERLAY_BYTES)}`);
    settings = parse(text) ?? {};
    if (isDeeperThan(MAX_NESTING, settings)) throw new Error(TOO_DEEP);
  } catch (error) {
    // The lines after the first quote the file, which may hold a password.
    throw refuse(`${file} cannot be read: ${messageOf(error).split("\n")[0]}`);
  }
  if (!isMapping(settings)) throw refuse(`${file} must be a mapping of settings`);
  return settings;
}

export function parseYamlOverlay(text: string): unknown {
  const values = readYaml(text, { merge: false }).map((reading) => {
    if ("problem" in reading) throw new Error(`line ${reading.line}: ${reading.problem}`);
    return reading.value;
  });
  if (values.length > 1) throw new Error("holds more than one document");
  return values[0];
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (!isMapping(value) && !Array.isArray(value)) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
