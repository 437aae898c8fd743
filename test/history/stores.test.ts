// One suite, on SQLite and on a real PostgreSQL.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import type { Location } from "../../history/database.ts";
import { History } from "../../history/history.ts";
import { migrate, MIGRATIONS } from "../../history/schema.ts";
import { HistoryStore, openDatabase } from "../../history/store.ts";
import { offlineUuid } from "../../minecraft/offline-uuid.ts";
import { MAX_WAITING_ROWS } from "../../model/limits.ts";
import { timeOf } from "../../model/resources/meta.ts";
import { systemRuntime } from "../../runtime/index.ts";
import { silentLogger } from "../../runtime/logger.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { commandRow, eventRow, NAMESPACE } from "../support/history-rows.ts";
import { Postgres } from "../support/postgres.ts";
import { until } from "../support/until.ts";

const DAY_MS = 86_400_000;
const ALL = { limit: 1_000 };
const postgres = new Postgres();
beforeAll(() => postgres.install());
afterAll(() => postgres.remove());

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), "usher-history-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "history.db");
}

const PLACES = {
  file: async () => ({ storage: "file", path: scratchFile() }) as const,
  postgres: async () => ({ storage: "postgres", url: await postgres.newDatabase() }) as const,
};

/** On a clock that stands still, so a reader always waits for the latest rows. */
function open(location: Location, clock = new VirtualClock()) {
  const history = History.open(location, { ...systemRuntime(silentLogger), clock });
  onTestFinished(() => history.close());
  const timeline = (player: string, paging = ALL) => history.timeline(NAMESPACE, player, paging);
  const audit = (query = {}, mayExec = true) =>
    history.audit(NAMESPACE, { ...ALL, ...query }, mayExec);
  return { history, clock, nowMs: clock.nowMs(), timeline, audit };
}

describe.for(Object.keys(PLACES))("in %s", (kind) => {
  const place = PLACES[kind];

  test("a timeline is one player's in one network, newest first, in pages that miss nothing", async () => {
    const { history, nowMs, timeline } = open(await place());
    for (const server of ["a", "b", "c", "d", "e"])
      history.record(eventRow("Steve", nowMs, { server }));
    history.record(eventRow("Steve", nowMs - 5, { server: "told late" }));
    history.record(eventRow("Steve", nowMs, { namespace: "other" }));
    history.record(eventRow("Alex", nowMs));

    const first = await timeline("sTeVe", { limit: 4 });
    const second = await timeline(offlineUuid("Steve").toUpperCase(), {
      limit: 4,
      before: first.next,
    });
    const servers = [...first.items, ...second.items].map(({ server }) => server);
    expect(servers).toEqual(["e", "d", "c", "b", "a", "told late"]);
    expect([first.player.name, second.next]).toEqual(["Steve", undefined]);
    expect((await timeline("Steve", { ...ALL, since: timeOf(nowMs) })).items).toHaveLength(5);
    await expect(timeline("Stevv")).rejects.toThrow("did you mean Steve?");
  });

  test("a player keeps their timeline under a new name, and a name is its latest holder's", async () => {
    const { history, nowMs, timeline } = open(await place());
    history.record(eventRow("Steve", nowMs));
    history.record(eventRow("Steve", nowMs + 1, { name: "Zuri" }));
    history.record(eventRow("Alex", nowMs + 2, { name: "Steve" }));

    expect((await timeline("Zuri")).items).toHaveLength(2);
    expect((await timeline("Steve")).player.uuid).toBe(offlineUuid("Alex"));
    expect(await history.playersStarting(NAMESPACE, "zU")).toMatchObject([{ name: "Zuri" }]);
  });

  test("text stays text, but for addresses and what no database takes", async () => {
    const { history, nowMs, timeline, audit } = open(await place());
    const reasons = {
      '\'); DROP TABLE usher_events; -- $1 ? \\ "ü😀"\nnext': undefined,
      "Back at 12:30:45, on 1.21.4": undefined,
      "12345": undefined,
      null: undefined,
      "a\0b\ud800": "a\uFFFDb\uFFFD",
      "Your IP 203.0.113.9:51234 is banned.": "Your IP <address>:51234 is banned.",
      "IP:2001:db8::1 and [::ffff:203.0.113.9]": "IP:<address> and [<address>]",
      "/2001:db8:0:0:0:0:0:1:51234 and 12:30:203.0.113.9": "/<address> and 12:30:<address>",
      "Banned 2001:db8:0:1:2:3:4:5: spam": "Banned <address>: spam",
    };
    for (const reason of Object.keys(reasons)) history.record(eventRow("Steve", nowMs, { reason }));
    history.record(commandRow(nowMs, { verb: "exec", detail: "ban-ip 203.0.113.9 hunter2" }));

    expect((await timeline("Steve")).items.map(({ reason }) => reason).toReversed()).toEqual(
      Object.entries(reasons).map(([given, kept]) => kept ?? given),
    );
    expect((await audit()).items[0].detail).toBe("ban-ip <address> hunter2");
    expect((await audit({}, false)).items[0].detail).toBe("ban-ip …");
  });

  test("the audit log is filtered by actor, verb, target and outcome", async () => {
    const { history, nowMs, audit } = open(await place());
    history.record(commandRow(nowMs, { message: "1" }));
    history.record(
      commandRow(nowMs, {
        message: "2",
        actor: "Big_Al (on edge-1)",
        verb: "kick",
        target: "Steve",
      }),
    );
    history.record(
      commandRow(nowMs, { message: "3", target: "survivalist", outcome: "Forbidden" }),
    );
    const found = async (query: object) =>
      (await audit(query)).items.map(({ message }) => message).join("");

    expect(await found({})).toBe("321");
    expect(await found({ actor: "_al" })).toBe("2");
    expect(await found({ actor: "%" })).toBe("");
    expect(await found({ target: "survival" })).toBe("1");
    expect(await found({ target: "steve", verb: "Kick", outcome: "done" })).toBe("2");
    expect(await found({ outcome: "refused" })).toBe("3");
  });

  test("each network keeps its rows for as long as it says", async () => {
    const { history, nowMs, timeline, audit } = open(await place());
    const ago = (days: number) => nowMs - days * DAY_MS;
    history.record(eventRow("Steve", ago(31), { type: "Joined" }));
    history.record(eventRow("Steve", ago(29)));
    history.record(eventRow("Gone", ago(31)));
    history.record(eventRow("Steve", ago(31), { namespace: "other" }));
    for (const days of [366, 364]) history.record(commandRow(ago(days)));
    history.record(commandRow(ago(31), { isRoutine: true }));
    history.record({ table: "networks", namespace: "other", playerDays: 90, auditDays: 365 });
    history.record({ table: "networks", namespace: NAMESPACE, playerDays: 30, auditDays: 365 });

    expect((await timeline("Steve")).items).toMatchObject([{ at: timeOf(ago(29)) }]);
    expect((await audit()).items).toMatchObject([{ at: timeOf(ago(364)) }]);
    expect((await history.timeline("other", "Steve", ALL)).items).toHaveLength(1);
    await expect(timeline("Gone")).rejects.toThrow("no player in the history");
  });

  test("counts and releases are read back by time", async () => {
    const { history, nowMs } = open(await place());
    const release = {
      group: "hub",
      number: 2,
      at: timeOf(nowMs),
      by: "",
      changes: "image",
      rejection: "",
    };
    for (const stage of ["Probation", "Rejected"])
      history.record({
        table: "releases",
        namespace: NAMESPACE,
        ...release,
        stage,
        cost: `3 ${stage}`,
      });
    for (const [minute, players] of [
      [0, 5],
      [1, 9],
      [4, 0],
    ])
      history.record({
        table: "counts",
        namespace: NAMESPACE,
        atMs: nowMs + minute * 60_000,
        players,
      });

    expect(await history.counts(NAMESPACE, { fromMs: nowMs, stepMs: 120_000 })).toEqual([
      { step: 0, players: 9 },
      { step: 2, players: 0 },
    ]);
    expect(await history.releases(NAMESPACE, nowMs, "hub")).toEqual([
      { ...release, stage: "Rejected", cost: "3 Rejected" },
    ]);
    expect(await history.releases(NAMESPACE, nowMs + 1)).toEqual([]);
  });

  test("a player who is forgotten leaves nothing, and the others stay", async () => {
    const location = await place();
    const { history, nowMs, timeline } = open(location);
    for (let count = 0; count < 1_500; count++)
      for (const name of ["Forgettable", "Alex"]) history.record(eventRow(name, nowMs));

    expect(await history.forget(NAMESPACE, "forgettable")).toMatchObject({ events: 1_500 });
    await expect(timeline(offlineUuid("Forgettable"))).rejects.toThrow("no player in the history");
    expect((await timeline("Alex")).items).toHaveLength(1_000);
    const files = "path" in location ? [location.path, `${location.path}-wal`] : [];
    const bytes = files.map((file) => readFileSync(file, "latin1")).join();
    expect(bytes).not.toMatch(new RegExp(`forgettable|${offlineUuid("Forgettable")}`, "i"));
  });

  test("the next coordinator finds it all, and shows the time between as a gap", async () => {
    const [location, clock] = [await place(), new VirtualClock()];
    const first = History.open(location, { ...systemRuntime(silentLogger), clock });
    const endedMs = clock.nowMs();
    first.record(commandRow(endedMs));
    await first.close();
    await clock.advance(9_000);

    const { history, audit } = open(location, clock);
    expect(await audit()).toMatchObject({
      items: [{ verb: "stop" }],
      gaps: [{ from: timeOf(endedMs), until: timeOf(endedMs + 9_000), rows: null }],
    });
    history.record(commandRow(endedMs + 10_000, { verb: "kick" }));
    expect((await audit({ verb: "kick", since: timeOf(endedMs) })).gaps).toHaveLength(1);
  });

  test("a batch whose answer was lost is not written twice", async () => {
    const store = new HistoryStore(await place());
    onTestFinished(() => store.close());
    const batch = { writer: "one", number: 1, atMs: 5, rows: [commandRow(5)] };
    for (const sent of [batch, batch, { ...batch, number: 2 }]) await store.write(sent);
    expect((await store.audit(NAMESPACE, ALL)).items).toHaveLength(2);
  });

  test("a migration keeps the rows, is undone if a step fails, and shuts an older Usher out", async () => {
    const location = await place();
    const first = open(location);
    first.history.record(commandRow(first.nowMs));
    await first.history.close();
    const addsColumn = () => [
      "ALTER TABLE usher_audit ADD COLUMN note TEXT NOT NULL DEFAULT 'new'",
    ];
    const database = await openDatabase(location);

    await expect(
      migrate(database, [...MIGRATIONS, addsColumn, () => ["NONSENSE"]]),
    ).rejects.toThrow(/syntax/);
    for (const _ of ["once", "again"]) await migrate(database, [...MIGRATIONS, addsColumn]);
    expect(await database.query("SELECT verb, note FROM usher_audit")).toEqual([
      { verb: "stop", note: "new" },
    ]);
    await database.close();
    await expect(open(location).audit()).rejects.toThrow(
      "a newer Usher has written it in format 2",
    );
  });
});

test("while PostgreSQL is away rows wait, and those that do not fit are a gap", async () => {
  const { history, nowMs, timeline, audit } = open(await PLACES.postgres());
  await audit();
  await postgres.stop();
  for (let count = 0; count < MAX_WAITING_ROWS.events + 7; count++)
    history.record(eventRow(`P${count % 500}`, nowMs));
  history.record(commandRow(nowMs));

  await expect(timeline("P1")).rejects.toThrow("the history's database cannot be used");
  await expect(history.forget(NAMESPACE, "P1")).rejects.toThrow("cannot be used");
  expect(history.status).toMatchObject({ trouble: expect.any(String), lostRows: 7 });
  await postgres.start();
  expect(await audit()).toMatchObject({
    items: [{ verb: "stop" }],
    gaps: [{ rows: 7 }],
    status: { trouble: undefined, waitingRows: 0 },
  });
  expect((await timeline("P499")).items).toHaveLength(200);
});

test("in memory, only the latest rows are kept", async () => {
  const { history, nowMs, audit } = open({ storage: "memory" });
  for (let count = 0; count <= 10_000; count++)
    history.record(commandRow(nowMs, { target: `t${count}` }));
  for (let count = 0; count < 5; count++) history.record(commandRow(nowMs, { isRoutine: true }));
  expect((await audit({ target: "t0" })).items).toEqual([]);
  expect(await audit({ target: "t1" })).toMatchObject({
    items: [{}],
    status: { storage: "memory" },
  });
});

test("one caller's flood of refusals is counted, and not stored", async () => {
  const { history, nowMs, audit } = open({ storage: "memory" });
  for (let count = 0; count < 700; count++)
    history.record(commandRow(nowMs, { actor: `user ${count}`, outcome: "Forbidden" }));
  const { items, gaps } = await audit();
  expect([items.length, gaps[0].rows]).toEqual([600, 100]);
});

test("a file whose writer was killed opens with every batch whole", async () => {
  const location = await PLACES.file();
  const child = spawn(process.execPath, [
    "--import",
    "tsx",
    "test/history/writer-main.ts",
    location.path,
  ]);
  let written = "";
  child.stdout.on("data", (text) => (written += text));
  await until("some batches", () => written.length > 10);
  child.kill("SIGKILL");
  await once(child, "close");

  const database = await openDatabase(location);
  onTestFinished(() => database.close());
  const [{ rows }] = await database.query<{ rows: number }>(
    "SELECT count(*) AS rows FROM usher_events",
  );
  expect([written.length * 1_000, (written.length + 1) * 1_000]).toContain(rows);
  expect(await database.query("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
});

test("a reader that comes late does not open the file again", async () => {
  const { history, audit } = open(await PLACES.file());
  await audit();
  await history.close();
  await expect(audit()).rejects.toThrow("it has been closed");
});

test("a file that is no database is named as the cause, and left as it is", async () => {
  const location = await PLACES.file();
  writeFileSync(location.path, "my own notes\n".repeat(100));
  await expect(open(location).audit()).rejects.toThrow("file is not a database");
  expect(readFileSync(location.path, "utf8")).toBe("my own notes\n".repeat(100));
});
