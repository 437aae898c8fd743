// Waits for something that was deleted to go, and says what keeps it.
import { setTimeout as sleep } from "node:timers/promises";
import { UsherError } from "../../model/errors.ts";
import { DELETABLE, type Reference } from "../../model/manifest/deletable.ts";
import type { Stored } from "../../model/resources/meta.ts";
import { plural } from "../../model/text/words.ts";
import type { Connection } from "./connection.ts";
import { print } from "../terminal/output.ts";

const POLL_MS = 500;

export async function awaitDrain(
  connection: Connection,
  reference: Reference,
  uid: string,
): Promise<void> {
  const resource = `${reference.kind}/${reference.name}`;
  let said: string | undefined;
  for (;;) {
    const objects: Stored[] = await connection.list(DELETABLE[reference.kind].kind);
    if (!objects.some(({ metadata }) => metadata.uid === uid)) break;
    const keepers = await keepersOf(connection, reference);
    if (keepers !== said) print(`waiting for ${resource}: ${keepers}`, "dim");
    said = keepers;
    await sleep(POLL_MS);
  }
  if (said) print(`${resource} is gone`);
}

async function keepersOf(connection: Connection, { kind, name }: Reference): Promise<string> {
  if (!DELETABLE[kind].drains) return "a finalizer holds it";
  try {
    const { proxyGroups, serverGroups } = await connection.view();
    const members = kind.startsWith("proxy")
      ? proxyGroups.flatMap(({ proxies }) => proxies)
      : serverGroups.flatMap(({ servers }) => servers);
    const occupied = members
      .filter(
        (member) =>
          (kind.endsWith("group") ? member.group : member.name) === name &&
          member.players !== 0 &&
          member.phase !== "Sleeping",
      )
      .map(
        ({ name: pod, players }) =>
          `${players === "unknown" ? "uncounted players" : plural(players, "player")} on ${pod}`,
      );
    return occupied.join(", ") || "its pods are stopping";
  } catch (error) {
    if (error instanceof UsherError)
      return `its players cannot be counted, because ${error.message}`;
    throw error;
  }
}
