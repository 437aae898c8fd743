import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "vitest";
import { test } from "../support/control-plane/fixtures.ts";

test("doctor passes the chart's installation, and misses a Network in an empty namespace", async ({
  usher: { plane },
}) => {
  const args = ["bin/usher.js", "-n", "default", "doctor", "-o", "json"];
  const env = { ...process.env, KUBECONFIG: plane.kubeconfig };
  const { code, stdout } = await new Promise((resolve) => {
    execFile(process.execPath, args, { env }, (error, text) =>
      resolve({ code: error?.code, stdout: text }),
    );
  });

  const [cluster, network] = JSON.parse(stdout).sections;
  // The coordinator is asked about a network, and here there is none.
  expect(cluster.checks.filter(({ status }) => status !== "passed")).toMatchObject([
    { name: "coordinator answers", status: "unchecked" },
  ]);
  expect(network.checks).toMatchObject([{ findings: [{ code: "NoNetwork" }] }]);
  expect(code).toBe(1);
});

test("a verb that lacks its -n names the namespace that it looked in", async ({
  usher: { plane },
}) => {
  const env = { ...process.env, KUBECONFIG: plane.kubeconfig };
  const usher = (...args: string[]) =>
    promisify(execFile)(process.execPath, ["bin/kubectl-usher.js", "--context=test", ...args], {
      env,
    });

  await Promise.all([
    expect(usher("get", "servers")).resolves.toMatchObject({
      stderr: "no servers in namespace 'default'\n",
    }),
    expect(usher("rollout", "status", "edge")).rejects.toThrow("'default' holds no network"),
  ]);
});
