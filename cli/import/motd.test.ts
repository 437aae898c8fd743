import { expect, test } from "vitest";
import { toMiniMessage } from "./motd.ts";

test.each([
  ["&3A Velocity Server", "<dark_aqua>A Velocity Server"],
  ["&l&oLoud &aplain", "<bold><italic>Loud <reset><green>plain"],
  ["§CRed&r then none", "<red>Red<reset> then none"],
  ["&#09ADD3Hex &x&f&f&0&0&0&0too", "<#09add3>Hex <#ff0000>too"],
  ["Oak & Iron, R&D <3", "Oak & Iron, R&D \\<3"],
  [
    '{"text":"Q&a ","color":"gold","extra":[{"text":"now","bold":true}]}',
    "<gold>Q&a <bold>now</bold></gold>",
  ],
])("%s keeps its look", (old, miniMessage) => {
  expect(toMiniMessage(old)).toBe(miniMessage);
});
