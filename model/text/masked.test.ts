import { expect, test } from "vitest";
import { randomSecret, seededRandom } from "../../runtime/random.ts";
import { describeExit } from "../resources/pod.ts";

function quoted(message: string) {
  const containerStatuses = [{ name: "main", state: { terminated: { exitCode: 1, message } } }];
  const pod = { spec: { containers: [{ name: "main" }] }, status: { containerStatuses } };
  return describeExit(pod).replace("exited with code 1: ", "");
}

test.for([
  ["[connected player] Notch (/203.0.113.9:51234) has", "[connected player] Notch (<address>) has"],
  ["Notch[/[2001:db8:0:0:0:0:0:1]:51234] logged in", "Notch[<address>] logged in"],
  ["Bearer eyJhbGciOiJSUzI1NiJ9.eyJhdWQiOiJ4In0.c2ln-_ refused", "Bearer <secret> refused"],
  [`secret=${randomSecret(seededRandom(1))}.`, "secret=<secret>."],
])("a pod's last words lose what is private: %s", ([said, shown]) => {
  expect(quoted(said)).toBe(shown);
});

test.for([
  "Can't bind to /0.0.0.0:25565",
  "cannot reach https://10.96.0.12:8443",
  "Paper 1.21.1.4 needs Java 21",
  "a-server-group-with-a-very-long-name-1-x7k2 is unknown",
])("and keep what explains the failure: %s", (said) => {
  expect(quoted(said)).toBe(said);
});
