import { randomUUID } from "node:crypto";
import { fastify, type FastifyInstance } from "fastify";
import { ERROR_STATUS, messageOf, UsherError } from "../../model/errors.ts";
import type { Logger } from "../../runtime/logger.ts";

const HANDSHAKE_MS = 10_000;

/** In PEM. `cert` may go on to list the intermediates. */
export interface ServingCertificate {
  cert: string;
  key: string;
}

/** A server whose every error is `{error: {code, message, requestId}}`. */
export function createApp(log: Logger, certificate?: ServingCertificate): FastifyInstance {
  const app = fastify({
    https: certificate ? { ...certificate, handshakeTimeout: HANDSHAKE_MS } : null,
    genReqId: () => randomUUID(),
    forceCloseConnections: true,
  });
  app.setNotFoundHandler((request) => {
    throw new UsherError("NotFound", `no route is ${request.method} ${request.url}`);
  });
  app.setErrorHandler((error, request, reply) => {
    const { code, message } = toUsherError(error);
    if (code === "Internal") log.error({ err: error, requestId: request.id }, "request failed");
    return reply
      .status(ERROR_STATUS[code])
      .send({ error: { code, message, requestId: request.id } });
  });
  return app;
}

function toUsherError(error: unknown): UsherError {
  if (error instanceof UsherError) return error;
  const isClientError =
    error instanceof Error && "statusCode" in error && Number(error.statusCode) < 500;
  return isClientError
    ? new UsherError("BadRequest", messageOf(error))
    : new UsherError("Internal", "the request failed; the log has the cause under its request id");
}
