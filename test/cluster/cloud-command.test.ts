import { expect } from "vitest";
import { findVelocityJar } from "../../local/jars/programs.ts";
import { expectOnline, test } from "../support/control-plane/fixtures.ts";
import { ON_VELOCITY } from "../support/control-plane/images.ts";
import { expectSoon } from "../support/e2e.ts";
import { PROXY_ENV } from "../support/network-shape.ts";
import { permissionsPlugin, withFiles } from "../support/test-plugins.ts";

test(
  "on Velocity, /cloud unretire holds a Server for a player with the permission, and for no other",
  { skip: !findVelocityJar() },
  async ({ network, usher: { images } }) => {
    await images.pullVelocity();
    const proxyGroup = { env: [...PROXY_ENV, ON_VELOCITY] };
    await network.start(
      withFiles({ "plugins/permissions.jar": permissionsPlugin() }, { proxyGroup }),
    );
    const admin = await network.join("Admin");
    const guest = await network.join("Guest");
    const name = admin.server!;
    const server = () => network.find("Server", name);
    admin.command(`/cloud retire ${name}`);
    await expectSoon(() => server()?.status?.phase).toBe("Retiring");

    guest.command(`/cloud unretire ${name}`);
    await guest.until(({ chat }) => chat.some(({ key }) => key === "usher.command.forbidden"));
    expect(server()).toMatchObject({ spec: { retire: true }, status: { phase: "Retiring" } });

    admin.command(`/cloud unretire ${name}`);
    await admin.until(({ chat }) => chat.some(({ key }) => key === "usher.command.unretired"));
    expect(await network.kubectl(`get servers.usher.cloud ${name} -o jsonpath={.spec.hold}`)).toBe(
      "true",
    );
    await expectSoon(() => server()?.status?.phase).toBe("Ready");
    const events = "get events --field-selector reason=Unretired -o jsonpath={.items[*].message}";
    await expectSoon(() => network.kubectl(events)).toMatch(/^Admin \(on edge-\w+\) unretired it$/);
    await expectOnline([admin, guest]);
  },
);
