import { execFileSync } from "node:child_process";
import dns from "node:dns";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { startStandIn } from "../../../testkit/src/providers/start-stand-in.ts";
import { openEngine } from "./open-engine.ts";

const HOST = "provider.test";
const MODELS = { gemini: "gemini-3.8-flash", bedrock: "global.anthropic.claude-sonnet-5-5", openai: "qwen3" };

const folder = mkdtempSync(join(tmpdir(), "coursewright-proxy-"));
const options = `-x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=${HOST} -keyout key -out cert`;
execFileSync("openssl", ["req", ...options.split(" ")], { cwd: folder, stdio: "ignore" });
const tls = { key: readFileSync(join(folder, "key"), "utf8"), cert: readFileSync(join(folder, "cert"), "utf8") };
const trusted = getCACertificates();
setDefaultCACertificates([tls.cert]);
afterAll(() => {
  setDefaultCACertificates(trusted);
  rmSync(folder, { recursive: true });
});

// The provider's name leads to its stand-in and no other name resolves, so nothing leaves this machine.
beforeEach(() => {
  const lookup = vi.spyOn(dns, "lookup").mockImplementation((name, { all }, done) => {
    if (name !== HOST && name !== "127.0.0.1") return done(Object.assign(new Error(name), { code: "ENOTFOUND" }));
    return all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4);
  });
  return () => lookup.mockRestore();
});

/** Tunnels to the provider's stand-in for whoever has the login, and nowhere else. */
async function startProxy() {
  const asked = [];
  const sockets = [];
  const server = createServer().on("connect", ({ url, headers }, client) => {
    const [host, port] = url.split(":");
    asked.push(host);
    sockets.push(client.on("error", () => {}));
    if (headers["proxy-authorization"] !== `Basic ${btoa("me:p@ssword")}`) return client.end("HTTP/1.1 407 No\r\n\r\n");
    if (host !== HOST) return client.end("HTTP/1.1 502 No\r\n\r\n");
    const provider = connect(Number(port), "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client.pipe(provider.on("error", () => {})).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const host = `127.0.0.1:${server.address().port}`;
  return { asked, host, url: `http://me:p%40ssword@${host}` };
}

async function start(provider, standInOptions = { tls }) {
  const standIn = await startStandIn(provider, { answer: () => ({}), ...standInOptions });
  onTestFinished(standIn.close);
  const own = JSON.parse(JSON.stringify(standIn.env).replace("https://127.0.0.1", `https://${HOST}`));
  const schema = { type: "object", additionalProperties: false };
  const request = {
    step: "plan",
    model: MODELS[provider],
    instruction: "Plan.",
    input: "Docs.",
    schema,
    effort: "low",
  };
  const ask = async (env) =>
    (await openEngine(provider, { ...own, ...env }))({ ...request, maxOutputTokens: 99 }, new AbortController().signal);
  return { ask, own, calls: standIn.calls, proxy: await startProxy() };
}

describe.each(["gemini", "bedrock", "openai"])("%s", (provider) => {
  test("goes through HTTPS_PROXY, with its login", async () => {
    const { ask, proxy } = await start(provider);
    expect(await ask({ HTTPS_PROXY: proxy.url, NO_PROXY: "other.test" })).toMatchObject({ stop: "done", text: "{}" });
    expect(proxy.asked).toEqual([HOST]);
  });

  test("reads the provider's errors through it", async () => {
    const { ask, proxy } = await start(provider, { tls, fault: () => "rate-limit" });
    await expect(ask({ https_proxy: proxy.url })).rejects.toMatchObject({ fault: "rate-limit", retryAfterMs: 50 });
    expect(proxy.asked).toEqual([HOST]);
  });

  test("goes straight to a host in NO_PROXY, and to this machine", async () => {
    const [far, near] = [await start(provider), await start(provider, {})];
    const env = { HTTPS_PROXY: far.proxy.url, HTTP_PROXY: far.proxy.url };
    expect(await far.ask({ ...env, NO_PROXY: "localhost, .test" })).toMatchObject({ stop: "done" });
    expect(await near.ask(env)).toMatchObject({ stop: "done" });
    expect(far.proxy.asked).toEqual([]);
  });

  test("says that the proxy refused, which costs nothing", async () => {
    const { ask, proxy, calls } = await start(provider);
    await expect(ask({ HTTPS_PROXY: proxy.host })).rejects.toMatchObject({
      fault: "needs-user",
      maybeBilled: false,
      message: expect.stringMatching(/proxy refused .* 407.*\n.*HTTPS_PROXY/),
    });
    await expect(ask({ HTTPS_PROXY: "ftp://proxy" })).rejects.toThrow("HTTPS_PROXY must be a URL");
    expect(calls).toEqual([]);
  });
});

test("Bedrock takes on a role through the proxy too", async () => {
  const { ask, proxy, calls, own } = await start("bedrock");
  const config = join(folder, "config");
  const keys = "[profile keys]\naws_access_key_id = dummy\naws_secret_access_key = dummy\n";
  writeFileSync(config, `[profile work]\nrole_arn = arn:aws:iam::123456789012:role/r\nsource_profile = keys\n${keys}`);
  vi.stubEnv("AWS_MAX_ATTEMPTS", "1").stubEnv("AWS_EC2_METADATA_DISABLED", "true").stubEnv("HOME", folder);
  vi.stubEnv("AWS_ENDPOINT_URL_STS", own.AWS_ENDPOINT_URL_BEDROCK_RUNTIME);
  onTestFinished(() => void vi.unstubAllEnvs());
  const env = { HOME: folder, AWS_ACCESS_KEY_ID: "", AWS_PROFILE: "work", AWS_CONFIG_FILE: config };
  await expect(ask({ ...env, HTTPS_PROXY: proxy.url })).rejects.toMatchObject({ maybeBilled: false });
  // The stand-in gives out no role, so the one request that it saw was for that.
  expect(calls).toMatchObject([{ step: "" }]);
  expect(proxy.asked).toEqual([HOST]);
});
