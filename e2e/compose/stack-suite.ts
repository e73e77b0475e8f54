import type { ContainerInspectInfo } from "dockerode";
import { expect, test } from "vitest";
import { gatewayClient } from "./gateway-client.ts";
import { docker, inspect, linesOf } from "./start-compose.ts";
import { REPLICAS, type Server } from "./start-server.ts";

const MODEL_CALLERS = ["curriculum", "intake", "researcher", "reviewer", "teacher"];
const SERVICES = [...MODEL_CALLERS, "meter", "sandbox"].sort();

const serviceOf = (container: ContainerInspectInfo) => container.Config.Labels["com.docker.compose.service"] ?? "";

/** What docker-compose.yml promises of its containers. */
export function stackSuite(server: Server): void {
  async function containers(): Promise<ContainerInspectInfo[]> {
    const all = await inspect(linesOf(await server.compose("ps", "--all", "--quiet")));
    return all.filter((container) => serviceOf(container) !== "setup");
  }

  async function servicesWhere(holds: (container: ContainerInspectInfo) => boolean): Promise<string[]> {
    return [...new Set((await containers()).filter(holds).map(serviceOf))].sort();
  }

  test("is healthy, and shows its address and a token that works", async () => {
    expect(await servicesWhere(() => true)).toEqual([...SERVICES, "nats", "postgres"].sort());
    expect(await servicesWhere(({ State }) => State.Health?.Status !== "healthy")).toEqual([]);
    const logs = await server.compose("logs", "intake");
    expect(logs.match(/LEARN_TOKEN=/g)).toHaveLength(1);
    const urls = await server.urls();
    expect(urls).toHaveLength(REPLICAS.intake);
    expect(urls).toContain(/LEARN_URL=(\S+)/.exec(logs)?.[1]);
    for (const url of urls) expect((await gatewayClient(url, server.token).send("/courses")).status).toBe(200);
  });

  test("offers the demo, with its docs and its recording", async () => {
    expect(await (await server.gateway.send("/server")).json()).toMatchObject({
      demo: expect.stringContaining("Fastify"),
    });
    const upload = expect.stringMatching(/^up_/);
    expect(await (await server.gateway.send("/demo", {})).json()).toMatchObject({ docs: [upload], recording: upload });
  });

  test("starts again whatever exits", async () => {
    expect(await servicesWhere(({ HostConfig }) => HostConfig.RestartPolicy?.Name !== "unless-stopped")).toEqual([]);
  });

  test("runs nothing as root", async () => {
    for (const container of await containers()) {
      const status = await docker("exec", container.Id, "cat", "/proc/1/status");
      expect(status, serviceOf(container)).toMatch(/^Uid:(\t[1-9]\d*){4}$/m);
      expect(status, serviceOf(container)).toMatch(/^CapEff:\t0+$/m);
    }
  });

  test("publishes only the gateway, on loopback", async () => {
    const published = (await containers()).flatMap((container) =>
      Object.entries(container.NetworkSettings.Ports).flatMap(([port, bindings]) =>
        (bindings ?? []).map(({ HostIp }) => [serviceOf(container), port, HostIp]),
      ),
    );
    expect(published).toEqual(Array(REPLICAS.intake).fill(["intake", "8080/tcp", "127.0.0.1"]));
  });

  test("gives the Docker socket to the sandbox alone, and keys only to the services that call models", async () => {
    expect(
      await servicesWhere(({ Mounts }) =>
        Mounts.some(({ Type, Destination }) => Type === "bind" && Destination !== "/stand-ins"),
      ),
    ).toEqual(["sandbox"]);
    expect(
      await servicesWhere(({ Config }) => Config.Env.join().includes(`=${server.provider.env.GEMINI_API_KEY}`)),
    ).toEqual(MODEL_CALLERS);
  });

  test("keeps NATS and Postgres behind passwords", async () => {
    const outcome = (connecting: string): Promise<string> => {
      const script = `${connecting}.then(() => "let in", String).then(console.log).then(() => process.exit())`;
      return server.compose("exec", "-T", "--workdir", "/app/packages/platform", "intake", "node", "-e", script);
    };
    expect(await outcome('require("nats").connect({ servers: "nats" })')).toMatch(/Authorization Violation/i);
    expect(await outcome('new (require("pg").Client)("postgres://learn:wrong@postgres/learn").connect()')).toMatch(
      /password authentication failed/,
    );
  });
}
