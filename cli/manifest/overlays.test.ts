import { expect, test } from "vitest";
import { MAX_YAML_TOKENS } from "../../model/limits.ts";
import { HUB, manifest } from "../../test/cli/manifests.ts";
import { checkManifest } from "./check.ts";

const group = (name: string, overlay: string) =>
  `${HUB.replace("hub", name)}  configOverlay: { name: ${overlay} }\n`;
/** Over half of all the tokens, as line ends that are cheap to read, and that base64 hides. */
const overlay = (name: string) => `apiVersion: v1
kind: ConfigMap
metadata: { name: ${name} }
binaryData: { paper-global.yml: ${btoa(`a: 'b${"\n".repeat(MAX_YAML_TOKENS / 2)} c'`)} }
`;
const check = (...documents: string[]) =>
  checkManifest([{ file: "f.yaml", text: manifest(...documents) }]);

test("an overlay counts once, however many groups have it", () => {
  expect(check(group("a", "one"), group("b", "one"), overlay("one"))).toHaveLength(3);
});

test("the overlays of a manifest share a limit", () => {
  expect(() => check(group("a", "one"), group("b", "two"), overlay("one"), overlay("two"))).toThrow(
    "f.yaml:19: spec.configOverlay: makes the overlays longer than 400,000 YAML tokens",
  );
});
