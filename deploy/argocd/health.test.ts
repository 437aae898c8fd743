import { readFileSync } from "node:fs";
import { lauxlib, lua, lualib, to_luastring } from "fengari";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";

const { data } = parse(readFileSync(new URL("health.yaml", import.meta.url), "utf8"));

function toLua(value): string {
  if (typeof value !== "object") return JSON.stringify(value) ?? "nil";
  if (Array.isArray(value)) return `{${value.map(toLua).join()}}`;
  return `{${Object.entries(value)
    .map(([key, item]) => `${key}=${toLua(item)}`)
    .join()}}`;
}

function health(kind: string, status?: object): string {
  const script = data[`resource.customizations.health.usher.cloud_${kind}`];
  const state = lauxlib.luaL_newstate();
  lualib.luaL_openlibs(state);
  const program = `obj = ${toLua({ metadata: { generation: 2 }, status })}
    local health = (function() ${script} end)()
    return health.status .. ": " .. health.message`;
  lauxlib.luaL_dostring(state, to_luastring(program));
  return lua.lua_tojsstring(state, -1);
}

const is = (type: string, reason = type, message = "") => ({
  type,
  status: "True",
  reason,
  message,
});
const observed = (...conditions: object[]) => ({ observedGeneration: 2, conditions });

describe.each(["Network", "ProxyGroup", "ServerGroup"])("a %s", (kind) => {
  it("progresses until the operator has seen its spec", () => {
    const waiting = "Progressing: waiting for the operator";
    expect(health(kind)).toBe(waiting);
    expect(health(kind, { observedGeneration: -1 })).toBe(waiting);
    expect(health(kind, { ...observed(is("Ready")), observedGeneration: 1 })).toBe(waiting);
  });

  it("is healthy when Ready, and degraded when stalled", () => {
    expect(health(kind, observed(is("Ready")))).toBe("Healthy: Ready");
    expect(health(kind, observed(is("Stalled", "Degraded", "exit 1")))).toBe("Degraded: exit 1");
  });
});

describe.each([
  ["ProxyGroup", "ChangingOver"],
  ["ServerGroup", "Progressing"],
])("a rolling %s", (kind, type) => {
  it("progresses until only players hold it up", () => {
    const roll = is(type, "WaitingForPlayers", "waiting");
    expect(health(kind, observed(is("Ready"), is("Reconciling"), roll))).toBe(
      "Progressing: waiting",
    );
    expect(health(kind, observed(is("Ready"), roll))).toBe("Healthy: waiting");
  });

  it("is suspended while paused", () => {
    const status = observed(is("Ready"), is("Reconciling"), is(type, "Paused", "paused"));
    expect(health(kind, status)).toBe("Suspended: paused");
  });

  it("is degraded while an object of its name is someone else's", () => {
    const taken = { ...is("Provisioned", "NameTaken", "taken"), status: "False" };
    expect(health(kind, observed(is("Ready"), taken))).toBe("Degraded: taken");
  });
});

describe("a Server", () => {
  it("takes its health from its phase", () => {
    expect(health("Server")).toBe("Progressing: Pending");
    expect(health("Server", { phase: "Retiring" })).toBe("Healthy: Retiring");
    expect(health("Server", { phase: "Sleeping" })).toBe("Suspended: Sleeping");
    const conditions = [{ ...is("Ready", "StartupTimeout", "too slow"), status: "False" }];
    expect(health("Server", { phase: "Failed", conditions })).toBe("Degraded: too slow");
  });
});

describe("an Allocation", () => {
  it("is degraded only if it found no server", () => {
    expect(health("Allocation")).toBe("Progressing: Pending");
    expect(health("Allocation", { state: "Allocated" })).toBe("Healthy: Allocated");
    expect(health("Allocation", { state: "Ended", message: "over" })).toBe("Healthy: over");
    expect(health("Allocation", { state: "Unavailable", message: "full" })).toBe("Degraded: full");
  });
});
