import type { Coordinator } from "../../coordinator/coordinator.ts";
import { type Inlet, type Outlet, ToCoordinator, ToOperator } from "../../model/link/messages.ts";
import type { Operator } from "../../operator/operator.ts";

/** Joins the two services of one process. Messages are checked as they are on a socket. */
export function linkInMemory(operator: Operator, coordinator: Coordinator): void {
  const atOperator: Inlet<ToOperator> = operator.linkCoordinator(
    outletTo(
      () => atCoordinator,
      (message) => ToCoordinator.parse(message),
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
): Outlet<Message> {
  return {
    send: (message) => queueMicrotask(() => peer().receive(check(message))),
    close: () => queueMicrotask(() => peer().closed()),
  };
}
