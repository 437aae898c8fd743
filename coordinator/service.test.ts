import { once } from "node:events";
import { get } from "node:https";
import { connect } from "node:net";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { OPERATOR_STALE_MS } from "../agent-protocol/operator-link.ts";
import { dialCoordinator } from "../operator/coordinator-link.ts";
import { issueAuthority, issueServing } from "../operator/tls/issue.ts";
import { systemRuntime } from "../runtime/index.ts";
import { silentLogger } from "../runtime/logger.ts";
import { VirtualClock } from "../runtime/virtual-clock.ts";
import { until } from "../test/support/until.ts";
import { startCoordinator } from "./service.ts";

const HOST = "127.0.0.1";
const TOPOLOGY = { type: "topology", topology: { networks: [] } } as const;

async function credentials() {
  const authority = await issueAuthority(Date.now());
  return { ca: authority.cert, certificate: await issueServing(authority, HOST, Date.now()) };
}

/** Each token is the name of its kind of caller. */
async function serving() {
  const { ca, certificate } = await credentials();
  const clock = new VirtualClock();
  const service = await startCoordinator({
    runtime: { ...systemRuntime(silentLogger), clock },
    listen: { host: HOST, port: 0 },
    certificate,
    authenticate: async (kind) => ({ kind, namespace: "mc", name: "p", podUid: "u" }),
  });
  onTestFinished(() => service.stop());
  const options = (token, trusted = ca) => ({
    ca: trusted,
    agent: false,
    headers: { authorization: `Bearer ${token}` },
  });
  const ask = async (path, token, trusted?) => {
    const [response] = await once(get(service.url + path, options(token, trusted)), "response");
    return response.resume().statusCode;
  };
  const dial = async (more = {}) => {
    const url = `${service.url}/v1/operator`;
    const socket = new WebSocket(url, "usher.operator.v1", { ...options("operator"), ...more });
    await once(socket, "open");
    return socket;
  };
  const hasTopology = () => {
    try {
      return service.coordinator.view("none");
    } catch (error) {
      return error.code === "NotFound";
    }
  };
  return { service, clock, ca, ask, dial, hasTopology };
}

describe("the operator's route", () => {
  it("carries the topology one way and observations the other", async () => {
    const { service, clock, ca } = await serving();
    const received = [];
    const operator = {
      linkCoordinator(outlet) {
        queueMicrotask(() => outlet.send(TOPOLOGY));
        return { receive: (message) => received.push(message.type), closed() {} };
      },
    };
    const access = { url: service.url, token: () => "operator", ca: () => ca };
    const link = dialCoordinator(operator, access, systemRuntime(silentLogger));
    onTestFinished(() => link.stop());
    await until("observations", () => clock.advance(10).then(() => received.length));
    expect(received).toEqual(["observations"]);
  });

  it("skips a type of message that it does not know, and hangs up on a broken one", async () => {
    const { dial, hasTopology } = await serving();
    const socket = await dial();
    socket.send(JSON.stringify({ type: "of-a-newer-version" }));
    socket.send(JSON.stringify(TOPOLOGY));
    await until("the topology", hasTopology);
    socket.send(JSON.stringify({ type: "topology" }));
    expect((await once(socket, "close")).map(String)).toEqual(["1008", "bad frame"]);
  });

  it("hangs up on an operator that answers no ping", async () => {
    const { dial, clock } = await serving();
    const closed = once(await dial({ autoPong: false }), "close");
    await clock.advance(OPERATOR_STALE_MS + 1_000);
    expect((await closed)[0]).toBe(1006);
  });

  it.each(["proxy", "server", "client"])("is closed to a %s", async (kind) => {
    expect(await (await serving()).ask("/v1/operator", kind)).toBe(403);
  });
});

describe("asking whether a pod has drained", () => {
  it("is answered with 200 once it has", async () => {
    const { service, ask, clock } = await serving();
    const mayStop = vi.spyOn(service.coordinator, "mayStop");
    const answer = ask("/v1/self/drained", "proxy");
    await until("the question", () => mayStop.mock.calls.length);
    await clock.advance(5_000);
    mayStop.mockReturnValue(true);
    await clock.advance(100);
    expect(await answer).toBe(200);
  });

  it("is answered with 202 after twenty seconds", async () => {
    const { service, ask, clock } = await serving();
    const mayStop = vi.spyOn(service.coordinator, "mayStop");
    const answer = ask("/v1/self/drained", "server");
    await until("the question", () => mayStop.mock.calls.length);
    await clock.advance(20_000);
    expect(await answer).toBe(202);
  });

  it("is not for the operator", async () => {
    expect(await (await serving()).ask("/v1/self/drained", "operator")).toBe(403);
  });
});

describe("TLS", () => {
  it("takes a new certificate without ending a session", async () => {
    const { service, ask, dial, hasTopology } = await serving();
    const socket = await dial();
    const renewed = await credentials();
    service.useCertificate(renewed.certificate);
    expect(await ask("/healthz", "", renewed.ca)).toBe(200);
    await expect(ask("/healthz", "")).rejects.toThrow(/certificate/);
    socket.send(JSON.stringify(TOPOLOGY));
    await until("the topology", hasTopology);
  });

  it("tells Prometheus when the certificate that it serves now expires", async () => {
    const { service } = await serving();
    const renewed = await issueServing(await issueAuthority(0), HOST, 0);
    service.useCertificate(renewed);
    expect(await service.coordinator.metrics.registry.metrics()).toContain(
      `usher_certificate_expiry_time_seconds{certificate="coordinator"} ${90 * 24 * 60 * 60}\n`,
    );
  });

  it("hangs up on an unfinished handshake when it stops", async () => {
    const { service, ask } = await serving();
    const socket = connect(Number(new URL(service.url).port), HOST).resume();
    await ask("/healthz", "");
    await Promise.all([once(socket, "close"), service.stop()]);
    expect(socket.destroyed).toBe(true);
  });
});
