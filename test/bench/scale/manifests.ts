// What it takes to read or refuse a manifest that is legal YAML, or nearly, of the worst shapes.
import {
  MAX_ALIASES,
  MAX_MANIFEST_BYTES,
  MAX_OVERLAY_BYTES,
  MAX_YAML_TOKENS,
} from "../../../model/limits.ts";
import { HUB, SMALL } from "../../cli/manifests.ts";
import { Workspace } from "../../cli/workspace.ts";
import type { Figure } from "../benchmark.ts";
import { manifestOfGroups } from "./many-groups.ts";
import { measureCommand } from "./measure-command.ts";

const BOUND = { seconds: 10, megabytes: 500 };
const BYTES = MAX_MANIFEST_BYTES - 2_000;
const TOKENS = MAX_YAML_TOKENS - 20_000;

const inPod = (value: string) => `${HUB}  podTemplate: { spec: { x: ${value} } }\n`;
const inFile = (value: string) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: big }\ndata:\n  file: ${value}\n`;
const several = (count: number, item: (key: string) => string, between = ",") =>
  Array.from({ length: count }, (_, index) => item(`_${index.toString(36)}`)).join(between);
const flowList = (count: number) => `[${"a,".repeat(count)}]`;

const groupWithOverlay = (key: string) => {
  const name = `g${key.slice(1)}`;
  return `${HUB.replace("hub", name)}  configOverlay: { name: ${name} }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: ${name} }
data: { paper-global.yml: 'x: ${flowList(MAX_OVERLAY_BYTES / 2 - 10)}' }
`;
};

/** What is refused for its size costs little, so most are as large as the limits let them be. */
const SHAPES: Record<string, () => string> = {
  "A flow list of 8 MiB": () => inPod(flowList(BYTES / 2)),
  "A flow list": () => inPod(flowList(TOKENS / 2)),
  "A flow list of wrong items": () => `${HUB}  env: ${flowList(TOKENS / 2)}\n`,
  "A flow list of empty pairs": () => inPod(`[${":,".repeat(TOKENS / 3)}]`),
  "A List of empty items": () => `items: [${"{},".repeat(TOKENS / 3)}]`,
  "Overlays of flow lists": () => several(30, groupWithOverlay, "---\n"),
  "A flow map": () => inPod(`{${several(TOKENS / 2, (key) => key)}}`),
  "A block map of unknown fields": () => HUB + several(TOKENS / 3, (key) => `${key}:\n`, ""),
  "An ordered map": () => inPod(`!!omap [${several(TOKENS / 2, (key) => key)}]`),
  "Lists 90 deep": () => inPod(`[${`${"[".repeat(90)}${"]".repeat(90)},`.repeat(TOKENS / 181)}]`),
  "Keys 90 deep": () => inPod(`${"{".repeat(90)}${flowList(TOKENS / 2)}${"}".repeat(90)}`),
  "Merges 90 deep": () =>
    inPod(`${"{<<: ".repeat(90)}{${several(TOKENS / 2, (key) => key)}}${"}".repeat(90)}`),
  "Merges of aliases": () => {
    const count = MAX_ALIASES / 4;
    const shared = `&a a, &b {${several(count, (key) => `${key}: *a`)}}`;
    return inPod(`[${shared}, ${several(count, () => "{<<: *b}")}]`);
  },
  "Aliases of a list": () => inPod(`[&a ${flowList(TOKENS / 2)}, *a, *a, *a, *a]`),
  "A quoted text of 8 MiB": () => inFile(`"${"a".repeat(BYTES)}"`),
  "A quoted text and a flow list": () =>
    inPod(`["${"a".repeat(BYTES / 2)}", ${flowList(TOKENS / 4)}]`),
  "A block text of 8 MiB of lines": () => inFile(`|\n    a${"\n".repeat(BYTES)}    a`),
  "A key of 8 MiB": () => `${HUB}  ? ${"a".repeat(BYTES)}\n`,
  "Bad escapes": () => inFile(`"${"\\q".repeat(BYTES / 2)}"`),
  "Stray commas": () => inPod(`[${",".repeat(TOKENS)}]`),
  "Empty documents": () => HUB + "---\n".repeat(TOKENS / 2),
  "One name in many namespaces": () =>
    several(
      TOKENS / 30,
      (key) => `{apiVersion: v1,kind: Secret,metadata: {name: a,namespace: n${key.slice(1)}}}`,
      "\n---\n",
    ),
  "2,000 groups": () => manifestOfGroups(2_000),
};

export async function manifests(): Promise<Figure[]> {
  const workspace = new Workspace();
  try {
    // The first start of a checkout builds the command.
    workspace.write("small.yaml", SMALL);
    await workspace.usher("validate -f small.yaml");
    const figures: Figure[] = [];
    for (const [shape, write] of Object.entries(SHAPES)) {
      workspace.write("big.yaml", write());
      const run = await measureCommand(workspace, "validate -f big.yaml");
      const isRefused = run.code === 2 && run.stderr.startsWith("big.yaml:");
      if (run.code !== 0 && !isRefused) throw new Error(`${shape}: ${run.stderr.slice(0, 1_000)}`);
      const what = `${shape}, ${isRefused ? "refused" : "read"}`;
      figures.push(
        { what, measured: run.processorMs / 1000, bound: BOUND.seconds, unit: "s" },
        { what, measured: run.peakBytes / 1e6, bound: BOUND.megabytes, unit: "MB" },
      );
    }
    return figures;
  } finally {
    await workspace.remove();
  }
}
