import fc from "fast-check";
import { expect, it } from "vitest";
import { Roster } from "./roster.ts";

const PROXIES = ["p1", "p2"];
const SERVERS = ["hub", "arena", "shop"];

const step = fc.record({
  does: fc.constantFrom("put", "put", "put", "put", "remove", "removeProxy"),
  proxy: fc.constantFrom(...PROXIES),
  connection: fc.integer({ min: 1, max: 3 }),
  uuid: fc.constantFrom("ann", "bob"),
  server: fc.constantFrom("", ...SERVERS),
  connectingTo: fc.constantFrom("", ...SERVERS),
  tried: fc.subarray(SERVERS),
  warned: fc.boolean(),
  attempted: fc.boolean(),
  transferName: fc.constantFrom("", "ann", "ANN"),
  cookieRefusal: fc.constantFrom("", "forged"),
});

it("keeps the counts that a walk over every connection would find", () => {
  const property = fc.property(fc.array(step, { size: "+1" }), (steps) => {
    const roster = new Roster();
    // In the order in which each was given its UUID.
    let all = [];
    for (const { does, proxy, ...fields } of steps) {
      const player = {
        ...fields,
        name: fields.uuid,
        address: "a",
        client: 0,
        firstServer: "hub",
        loginAtMs: 5,
      };
      const isIt = (one) => one.proxy === proxy && one.player.connection === player.connection;
      const known = all.find((one) => isIt(one) && one.player.uuid === player.uuid);
      if (does === "put") {
        roster.put(proxy, player);
        if (known) known.player = player;
        else all = [...all.filter((one) => !isIt(one)), { proxy, player }];
      } else if (does === "remove") {
        roster.remove(proxy, player.connection);
        all = all.filter((one) => !isIt(one));
      } else {
        roster.removeProxy(proxy);
        all = all.filter((one) => one.proxy !== proxy);
      }
    }

    const newest = [...new Map(all.map((one) => [one.player.uuid, one])).values()];
    expect(roster.playerCount).toBe(newest.length);
    for (const proxy of PROXIES)
      expect(roster.countOn(proxy)).toBe(newest.filter((one) => one.proxy === proxy).length);
    for (const uuid of ["ann", "bob"]) {
      const own = all.filter(({ player }) => player.uuid === uuid);
      expect(roster.ofPlayer(uuid)).toMatchObject(own);
      expect(roster.named(uuid)).toMatchObject(own);
    }
    for (const name of SERVERS) {
      const here = all.filter(({ player }) => [player.server, player.connectingTo].includes(name));
      const room = roster.roomOf(name);
      expect(room.connections).toBe(here.length);
      expect(room.players).toBe(new Set(here.map(({ player }) => player.uuid)).size);
      for (const proxy of PROXIES)
        expect(room.through(proxy)).toBe(here.filter((one) => one.proxy === proxy).length);
    }
  });
  fc.assert(property, { numRuns: 300, seed: 1 });
});

it("never takes a later connection for one that has gone, and drops its notes", () => {
  const roster = new Roster();
  const notes = roster.notebook();
  const player = { connection: 1, address: "a", firstServer: "", tried: [], server: "hub" };
  roster.put("p1", { ...player, uuid: "ann", name: "Ann" });
  const ann = roster.newest("ann");
  notes.set(ann.id, "asked");

  roster.removeProxy("p1");
  roster.put("p1", { ...player, uuid: "bob", name: "Bob" });

  expect(ann.player.name).toBe("Ann");
  expect(roster.again(ann)).toBeUndefined();
  expect(notes.size).toBe(0);
});
