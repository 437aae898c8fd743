import { UsherError } from "../../model/errors.ts";
import { phrase } from "../../model/phrase.ts";
import type { ServerTopology } from "../../model/topology.ts";

/** Undefined while the world is up, or on its way. */
export function whyNotStarting(
  name: string,
  server: ServerTopology | undefined,
): UsherError | undefined {
  if (server?.failure)
    return new UsherError(
      "StartFailed",
      phrase("wake.failed-because", "%s failed to start: %s", name, server.failure),
    );
  if (server?.world?.maintenance)
    return new UsherError(
      "UnderMaintenance",
      phrase("wake.maintenance", "%s is under maintenance; try again later", name),
    );
  const isGone = !server?.world || server.world.rests || server.world.ends;
  return isGone
    ? new UsherError(
        "WrongPhase",
        phrase("wake.stopped", "%s was stopped before it was Ready", name),
      )
    : undefined;
}
