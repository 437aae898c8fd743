import fc from "fast-check";
import { expect, test } from "vitest";
import { createCookieSigner } from "../agent-protocol/cookie.ts";
import {
  decodeAgentMessage,
  encodeAgentMessage,
  encodeCoordinatorMessage,
} from "../agent-protocol/messages.ts";
import { decodeToOperator, encodeLinkMessage } from "../agent-protocol/operator-link.ts";
import { silentLogger } from "../runtime/logger.ts";
import { seededRandom } from "../runtime/random.ts";
import { VirtualClock } from "../runtime/virtual-clock.ts";
import { bareTopology, namespace } from "../test/support/bare-coordinator.ts";
import { agentMessages } from "../test/support/fuzz/messages.ts";
import { mangled, seeded } from "../test/support/fuzz/seeded.ts";
import { Coordinator } from "./coordinator.ts";

const frames = agentMessages.map(encodeAgentMessage);

function readable(frame: Uint8Array) {
  try {
    return decodeAgentMessage(frame);
  } catch {
    return undefined;
  }
}

test("a frame that can be read says the same once it is written again", () => {
  const again = (message) => Buffer.from(encodeAgentMessage(message));
  const stable = fc.property(fc.oneof(frames, mangled(frames)), (frame) => {
    const message = readable(frame);
    fc.pre(message !== undefined);
    expect(again(decodeAgentMessage(again(message)))).toEqual(again(message));
  });
  fc.assert(stable, seeded(500));
});

test("whatever agents say, each request has one answer and the operator can read every report", async () => {
  const signer = { key: (await createCookieSigner()).key, sign: async () => "cookie" };
  const step = fc.tuple(fc.nat(1), fc.oneof({ weight: 4, arbitrary: frames }, mangled(frames)));
  const sound = fc.asyncProperty(fc.array(step, { maxLength: 40, size: "max" }), async (steps) => {
    const clock = new VirtualClock();
    const [errors, reports, asked, answered] = [[], [], [], []];
    const log = Object.create(silentLogger, { error: { value: ({ err }) => errors.push(err) } });
    const runtime = { clock, log, random: seededRandom(1) };
    const ping = async () => ({ online: 0 });
    const coordinator = new Coordinator({ runtime, epoch: 0, signer, ping });
    const operator = coordinator.acceptOperator({
      send(message) {
        reports.push(encodeLinkMessage(message));
        const refusal = { type: "reply", id: message.id, error: "WrongPhase", message: "no" };
        if (message.id) queueMicrotask(() => operator.receive(refusal));
      },
      close() {},
    });
    operator.receive({ type: "topology", topology: bareTopology([signer.key]) });

    const agents = ["edge-1", "edge-2"].map((name) => {
      const agent = { sequence: 0, tableVersion: 0 };
      const send = (message) => {
        encodeCoordinatorMessage(message);
        if (message.table) agent.tableVersion = message.table.version;
        if (message.reply) answered.push(message.reply.id);
      };
      const pod = { namespace, name, podUid: name };
      const session = coordinator.acceptAgent(pod, { send, close: (why) => errors.push(why) });
      // In order and up to date, or the session would drop most of what follows.
      return (message) => {
        const report = message.roster ?? message.change;
        const applied = { tableVersion: agent.tableVersion, leaving: name === "edge-1" };
        if (report) Object.assign(report, { sequence: ++agent.sequence, applied });
        if (message.request) message.request.id = asked.push(asked.length + 1);
        session.receive(message);
      };
    });
    const tellBoth = (message) =>
      agents.forEach((tell) => tell(decodeAgentMessage(encodeAgentMessage(message))));
    tellBoth({ hello: { acceptsTransfers: true } });
    tellBoth({ roster: {} });
    for (const [who, frame] of steps) {
      agents[who](readable(frame) ?? {});
      await clock.advance(100);
    }
    // The world that they may wait for never starts.
    operator.receive({ type: "topology", topology: withoutServers(bareTopology([signer.key])) });
    for (let beat = 0; beat < 5; beat++) {
      tellBoth({ change: {} });
      await clock.advance(5_000);
    }
    coordinator.stop();

    expect(errors).toEqual(Array(2).fill("the coordinator is stopping"));
    expect(answered.toSorted((a, b) => a - b)).toEqual(asked);
    for (const report of reports) decodeToOperator(Buffer.from(report));
  });
  await fc.assert(sound, seeded(60));
});

function withoutServers({ networks }) {
  return { networks: networks.map((network) => ({ ...network, servers: [] })) };
}
