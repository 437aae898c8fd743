import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { test } from "../support/control-plane/fixtures.ts";
import { SERVICES } from "../support/control-plane/installation.ts";
import { LIGHT } from "../support/control-plane/light-server.ts";
import { type Answer, Matchmaker } from "../support/control-plane/matchmaker.ts";
import { resource } from "../support/network-shape.ts";
import { LONG_PATIENCE_MS, until } from "../support/until.ts";

const SERVERS = 100;
const CALLERS = 200;
/** What a caller is told while a leader is away, or the API server is slow. Any other answer is final. */
const PASSING = ["OperatorAway", "NotRunning", "NoAnswer", "CannotAuthenticate"];
const NO_ANSWER: Answer = { error: { code: "NoAnswer", message: "the connection was lost" } };

test("an Allocation made with kubectl is served, cannot be changed, and ends its server when deleted", async ({
  usher,
  network,
}) => {
  const light = { env: [LIGHT] };
  await network.start({ servers: { hub: light, arena: light } });
  const [{ metadata: arena }] = network.servers("arena");

  const match = resource("Allocation", "match", { groups: ["arena"] });
  await network.kubectl("apply -f -", JSON.stringify(match));
  await network.kubectl("wait allocation/match --for=jsonpath={.status.state}=Allocated");
  const served = await usher.cluster.get("Allocation", network.namespace, "match");
  expect(served?.status?.server).toBe(arena.name);

  await expect(
    network.kubectl('patch allocation/match --type=merge --patch={"spec":{"groups":["hub"]}}'),
  ).rejects.toThrow("cannot be changed");

  await network.kubectl("delete allocation/match");
  await until("its server to go", () => !network.find("Server", arena.name));
});

test("200 callers get 100 servers once each, although both leaders are killed meanwhile", async ({
  usher,
  network,
}) => {
  await network.create({
    servers: { hub: { env: [LIGHT] }, arena: { env: [LIGHT], replicas: SERVERS } },
  });
  await network.settled(LONG_PATIENCE_MS);
  const warm = network.servers("arena").map(({ metadata }) => metadata.name);
  // One at a time: 200 handshakes at once would stall this process, which relays for the Service.
  const callers = [await Matchmaker.connect(usher, network)];
  onTestFinished(() => callers.forEach((caller) => caller.close()));
  while (callers.length < CALLERS) callers.push(await callers[0].another());
  const [operator, coordinator] = await Promise.all(SERVICES.map((it) => usher.leaderOf(it)));
  const setbacks = new Set<string>();
  const answered = { atOnce: 0, onRetry: 0 };

  async function insist(caller: number): Promise<Answer> {
    let tries = 0;
    const ask = async () => {
      // Each at a pace of its own, so that the retries are a stream that a kill can cut in two.
      if (tries++ > 0) await sleep(1_000 + 10 * caller);
      const reply = await callers[caller]
        .allocate("arena", `match ${caller}`)
        .catch(() => NO_ANSWER);
      if (!reply.error || !PASSING.includes(reply.error.code)) return reply;
      setbacks.add(reply.error.code);
      return undefined;
    };
    const answer = await until(`an answer for caller ${caller}`, ask, LONG_PATIENCE_MS);
    if (tries === 1 && ++answered.atOnce === 1) usher.signal(operator, "SIGKILL");
    if (tries > 1 && ++answered.onRetry === 25) usher.signal(coordinator, "SIGKILL");
    return answer;
  }

  const answers = await Promise.all(callers.map((_, caller) => insist(caller)));

  const given = answers.filter(({ error }) => !error);
  expect(answers.flatMap(({ error }) => error ?? [])).toMatchObject(
    Array.from({ length: CALLERS - SERVERS }, () => ({
      code: "Unavailable",
      message: `no server is free: arena is at its replicas of ${SERVERS}`,
    })),
  );
  expect(given.map(({ server }) => server!).toSorted()).toEqual(warm.toSorted());
  expect([...setbacks]).toEqual(expect.arrayContaining(["OperatorAway", "NoAnswer"]));

  // The new leaders give a repeat the same answer, and what is stored agrees with what was said.
  const repeats = answers.flatMap(({ error }, caller) => (error ? [] : insist(caller)));
  expect(await Promise.all(repeats)).toEqual(given);
  const told = new Map(given.map(({ server, name }) => [server, name]));
  const allocations = await until("every Allocation to name its server", async () => {
    const stored = await usher.cluster.list("Allocation", network.namespace);
    return stored.filter(({ status }) => status?.server).length >= SERVERS ? stored : undefined;
  });
  expect(allocations).toHaveLength(SERVERS);
  expect(new Map(allocations.map((it) => [it.status?.server, it.metadata.name]))).toEqual(told);
  const all = await usher.cluster.list("Server", network.namespace);
  const servers = all.filter(({ spec }) => spec.groupRef.name === "arena");
  expect(new Map(servers.map((it) => [it.metadata.name, it.spec.allocation?.name]))).toEqual(told);
});
