// Answers what Node refuses before it has become a request.
import { randomUUID } from "node:crypto";
import { maxHeaderSize, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { ERROR_STATUS, systemCodeOf, UsherError } from "../../model/errors.ts";
import { MAX_ARRIVAL_MS } from "../../model/limits.ts";
import type { Refusal } from "./routes.ts";

export function refuseUnparsed(error: Error, socket: Duplex): void {
  if (socket.writable && systemCodeOf(error) !== "ECONNRESET") {
    const { code, message } = complaintAbout(error);
    const refusal: Refusal = { error: { code, message, requestId: randomUUID() } };
    const [status, body] = [ERROR_STATUS[code], JSON.stringify(refusal)];
    const head = [
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
      "Content-Type: application/json; charset=utf-8",
      `Content-Length: ${Buffer.byteLength(body)}`,
      "Connection: close",
    ];
    socket.write(`${head.join("\r\n")}\r\n\r\n${body}`);
  }
  socket.destroy();
}

function complaintAbout(error: Error): UsherError {
  switch (systemCodeOf(error)) {
    case "HPE_HEADER_OVERFLOW":
      return new UsherError(
        "HeadersTooLarge",
        `the headers must be at most ${maxHeaderSize} bytes long`,
      );
    case "ERR_HTTP_REQUEST_TIMEOUT":
      return new UsherError(
        "RequestTimeout",
        `the request must arrive within ${MAX_ARRIVAL_MS / 1000} s`,
      );
    default:
      return new UsherError("BadRequest", "the request is not valid HTTP");
  }
}
