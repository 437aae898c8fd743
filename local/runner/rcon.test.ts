import { expect, test } from "vitest";
import { parseSettings } from "../init/settings.ts";
import { setRcon } from "./rcon.ts";

const GENERATED = expect.stringMatching(/^usher-generated-[0-9a-f]{48}$/);
const OWN = "enable-rcon=true\nrcon.password=mine\nrcon.port=7";

test.each([
  [
    "the game's own file",
    "enable-rcon=false\nrcon.password=\nrcon.port=25575",
    "",
    {},
    GENERATED,
    "9",
  ],
  ["a world's last start", OWN.replace("mine", "usher-generated-a"), "", {}, GENERATED, "9"],
  ["a file that has it on", OWN, "", {}, "mine", "7"],
  [
    "an overlay with only a password",
    OWN.replace("true", "false"),
    "rcon.password=mine",
    {},
    "mine",
    "9",
  ],
  ["a variable", OWN, "", { RCON_PASSWORD: "ü\\" }, "\\u00fc\\\\", "9"],
])("RCON after %s", (_, file, overlay, env, password, port) => {
  const settings = parseSettings("server.properties", Buffer.from(`${file}\nrcon.ip=0.0.0.0`));
  const config = { "server.properties": overlay };
  setRcon(settings, { pod: { metadata: {} }, env, config, rconPort: 9 });
  expect(Object.fromEntries(settings.entries())).toEqual({
    "enable-rcon": "true",
    "rcon.password": password,
    "rcon.port": port,
  });
});
