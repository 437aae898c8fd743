import type { FastifyInstance } from "fastify";
import type { Authenticate } from "../../model/caller.ts";
import { type Clock, sleep } from "../../runtime/clock.ts";
import type { Coordinator } from "../coordinator.ts";
import { Guard } from "./auth.ts";

const LONG_POLL_MS = 20_000;
const LOOK_EVERY_MS = 100;

/** What a pod may ask about itself. The token says which pod, so none can ask about another. */
export function selfRoutes(
  app: FastifyInstance,
  coordinator: Pick<Coordinator, "mayStop">,
  authenticate: Authenticate,
  clock: Clock,
): void {
  const guard = new Guard(["proxy", "server"], authenticate);

  // A pod's preStop hook asks again until the answer is 200.
  app.get("/v1/self/drained", { onRequest: guard.admit }, async (request, reply) => {
    const pod = guard.callerOf(request);
    const untilMs = clock.monotonicMs() + LONG_POLL_MS;
    while (!coordinator.mayStop(pod)) {
      if (request.socket.destroyed || clock.monotonicMs() >= untilMs)
        return reply.status(202).send({ drained: false });
      await sleep(clock, LOOK_EVERY_MS);
    }
    return { drained: true };
  });
}
