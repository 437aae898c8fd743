import { nameToMcOfflineUUID } from "minecraft-protocol/src/datatypes/uuid.js";
import { expect, test } from "vitest";
import { offlineUuid } from "./offline-uuid.ts";

test.each(["Steve", "steve", "Player1"])("agrees with minecraft-protocol on %s", (name) => {
  expect(offlineUuid(name)).toBe(nameToMcOfflineUUID(name));
});
