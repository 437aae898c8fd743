import { expect, it } from "vitest";
import {
  configMap,
  contextOf,
  network,
  secret,
  serverGroup,
} from "../../../test/support/stored.ts";
import { serverTemplate } from "../../render/template.ts";
import { templateOf } from "./accept.ts";

const group = serverGroup({
  configOverlay: { name: "overlay" },
  files: [{ path: "ops.json", secret: "ops", key: "ops" }],
});
const objects = [network(), configMap("overlay", {}), secret("ops", { ops: "[]" })];
const render = (context = contextOf(...objects)) => templateOf(group, context, serverTemplate);

it("renders once while all that a group reads stays the same", () => {
  expect(render(contextOf(...objects, configMap("unrelated", {})))).toBe(render());
});

it.each([
  ["the Network", contextOf(network({ defaults: { env: [{ name: "A" }] } }), ...objects)],
  [
    "the overlay",
    contextOf(...objects, configMap("overlay", { "server.properties": "pvp=false" })),
  ],
  ["a file", contextOf(...objects, secret("ops", { ops: "[{}]" }))],
  ["online mode", { ...contextOf(...objects), onlineMode: false }],
])("renders again when %s changes", (_what, changed) => {
  const before = render().hash;
  expect(render(changed).hash).not.toBe(before);
});
