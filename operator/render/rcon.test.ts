import { expect, test } from "vitest";
import { Annotation } from "../../model/resources/pod.ts";
import { rconOf } from "./rcon.ts";

const GENERATED = { port: 25_575, isGenerated: true, env: [] };

test.each([
  ["nothing", "", {}, GENERATED],
  ["a port alone, as every saved file has", "rcon.port=1\nrcon.password=", {}, GENERATED],
  ["a copy of a generated password", "rcon.password=usher-generated-a\nrcon.port=1", {}, GENERATED],
  ["a variable", "", { RCON_PASSWORD: "a", RCON_PORT: "7" }, { port: 7, isGenerated: false }],
  [
    "an overlay",
    "rcon.password=a$b${CFG_RCON}\nrcon.port=7",
    {},
    {
      port: 7,
      isGenerated: false,
      env: [
        { name: "RCON_PASSWORD", value: "a$$b$(CFG_RCON)" },
        { name: "RCON_PORT", value: "7" },
      ],
    },
  ],
  ["both", "enable-rcon=false", { ENABLE_RCON: "TRUE" }, GENERATED],
])("RCON, where the admin has set %s", (_, overlay, variables, expected) => {
  expect(rconOf(overlay, variables)).toMatchObject(expected);
});

test.each([
  ["enable-rcon=false", {}, "enable-rcon=false in its overlay"],
  ["", { ENABLE_RCON: "false" }, "ENABLE_RCON=false"],
  ["", { RCON_PASSWORD_FILE: "/a" }, "RCON_PASSWORD_FILE"],
])("'%s' with %j keeps Usher out", (overlay, variables, why) => {
  expect(rconOf(overlay, variables)).toMatchObject({
    isGenerated: false,
    env: [],
    annotations: { [Annotation.noConsole]: expect.stringContaining(why) },
  });
});
