import pLimit from "p-limit";
import type { Coordinator } from "../../coordinator/coordinator.ts";
import { type Inlet, type Outlet, ToCoordinator, ToOperator } from "../../model/link/messages.ts";
import type { Operator } from "../../operator/operator.ts";

/**
 * Joins the two services of one process. Messages are checked as they are on a socket. The
 * coordinator hears that a proxy is leaving only after the door has, which `doorBacklog` waits for.
 * Or the first transfers would be led back to that proxy.
 */
export function linkInMemory(
  operator: Operator,
  coordinator: Coordinator,
  doorBacklog: () => Promise<void> | undefined,
): void {
  const atOperator: Inlet<ToOperator> = operator.linkCoordinator(
    outletTo(
      () => atCoordinator,
      (message) => ToCoordinator.parse(message),
      doorBacklog,
    ),
  );
  const atCoordinator: Inlet<ToCoordinator> = coordinator.acceptOperator(
    outletTo(
      () => atOperator,
      (message) => ToOperator.parse(message),
    ),
  );
}

function outletTo<Message>(
  peer: () => Inlet<Message>,
  check: (message: Message) => Message,
  backlog?: () => Promise<void> | undefined,
): Outlet<Message> {
  const inOrder = pLimit(1);
  const deliver = (step: () => void) =>
    void inOrder(async () => {
      await backlog?.();
      step();
    });
  return {
    send: (message) => deliver(() => peer().receive(check(message))),
    close: () => deliver(() => peer().closed()),
  };
}
