import { DeadLetter, EVENT_VERSION, SERVICES } from "@coursewright/contracts";
import { loadCourse } from "@coursewright/platform";
import { TALLY } from "@coursewright/testkit";
import { until } from "@coursewright/testkit/platform";
import { expect, test } from "vitest";
import { z } from "zod";
import { expectUnharmed, holdAt, LESSONS, type Outcome, outcomeOf } from "./builds.ts";
import { docker } from "./start-compose.ts";
import { COLLECTOR_KEY, type Server } from "./start-server.ts";

/** The sum of the samples whose name and labels begin so. */
function total(metrics: string, start: string): number {
  const samples = metrics.split("\n").filter((line) => line.startsWith(`coursewright_${start}`));
  return samples.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}

/** The trace, the metrics and dead letters. It needs a server that has built only the `undisturbed` course. */
export function insideSuite(server: Server, undisturbed: () => Outcome): void {
  const metrics = async (): Promise<string> => (await fetch(`${server.url}/metrics`)).text();

  test("a course is one tree of spans across all seven services, with no text and no key in it", async () => {
    const { id, steps, bill } = undisturbed();
    const jobs = await server.db.query("SELECT 1 FROM inbox WHERE course_id = $1", [id]);
    const spans = await until("every job's span has come, and every span's parent", () => {
      const all = server.collector.spans();
      const ids = new Set(all.map(({ spanId }) => spanId));
      const done = all.filter(
        ({ attributes }) => "messaging.system" in attributes && attributes["coursewright.outcome"] === "done",
      );
      const settled = all.filter(({ name }) => name === "meter.settle");
      const isWhole = all.every(({ parentSpanId }) => !parentSpanId || ids.has(parentSpanId));
      return done.length >= jobs.length && settled.length >= steps.length && isWhole && all;
    });
    expect(new Set(spans.map(({ traceId }) => traceId))).toEqual(new Set([(await loadCourse(server.db, id))?.traceId]));
    expect(new Set(spans.map(({ service }) => service))).toEqual(new Set(SERVICES));
    expect(spans.filter(({ parentSpanId }) => !parentSpanId)).toMatchObject([
      { name: "course", attributes: { "coursewright.course_id": id, "deployment.environment.name": "test" } },
    ]);
    const parentsOf = (name: string): Set<unknown> =>
      new Set(
        spans
          .filter((span) => span.name === name)
          .map(({ parentSpanId }) => spans.find(({ spanId }) => spanId === parentSpanId)?.name),
      );
    expect(parentsOf("process lesson.drafted")).toEqual(new Set(["process lesson.assigned"]));
    expect(parentsOf("sandbox run")).toContain("process exercise.submitted");

    const calls = spans.filter(({ name }) => name.startsWith("chat ")).map(({ attributes }) => attributes);
    expect(calls.map((call) => call["coursewright.step"]).sort()).toEqual(steps);
    expect(calls.reduce((sum, call) => sum + Number(call["gen_ai.usage.output_tokens"]), 0)).toBe(bill.outputTokens);

    const { requests } = server.collector;
    expect(new Set(requests.map(({ headers }) => headers["x-key"]))).toEqual(new Set([COLLECTOR_KEY]));
    const sent = requests.map(({ body }) => body.toString()).join();
    for (const secret of [
      "Tally",
      ...TALLY.counters.slice(0, LESSONS),
      server.provider.env.GEMINI_API_KEY,
      server.token,
      COLLECTOR_KEY,
    ]) {
      expect(sent).not.toContain(secret);
    }
  });

  test("the gateway's metrics agree with the bill, and each replica counts its own work", async () => {
    const { id, bill } = undisturbed();
    const whole = await metrics();
    expect(total(whole, "spend_usd{")).toBeCloseTo(bill.usd, 6);
    expect(total(whole, "model_calls_total{")).toBe(bill.calls);
    expect(total(whole, "model_input_tokens_total{")).toBe(bill.inputTokens);
    expect(whole).not.toContain("job_duration_seconds");

    const scrape = 'fetch("http://127.0.0.1:8081/metrics").then((reply) => reply.text()).then(console.log)';
    const teachers = await server.containersOf("teacher");
    const own = (await Promise.all(teachers.map((each) => docker("exec", each, "node", "-e", scrape)))).join("\n");
    const written =
      'job_duration_seconds_count{service="teacher",event="lesson.assigned",lane="interactive",outcome="done"}';
    expect(total(own, written)).toBe(LESSONS);
    expect(total(own, "model_call_duration_seconds_count{")).toBe(
      bill.byRole.find(({ name }) => name === "teacher")?.calls,
    );
    for (const text of [whole, own]) expect(text).not.toMatch(new RegExp(`${id}|operator|Tally`));
  });

  test("malformed events in mid-build become dead letters and block nothing", async () => {
    const { id, gate } = await holdAt(server, /^plan\//);
    const bus = await server.bus();
    const junk = ["not JSON \0", '{"id":7}', JSON.stringify({ version: EVENT_VERSION + 1 })];
    // Ahead of the course's own events, in queues that it has yet to pass through.
    for (const event of ["lesson.assigned", "lesson.drafted", "exercise.submitted"]) {
      for (const text of junk) await bus.jetstream().publish(`events.interactive.${event}`, text);
    }
    await bus.close();
    gate.open();
    expectUnharmed(await outcomeOf(server, id), undisturbed(), gate.held);

    const listed = await server.learn("dead-letters", "--json");
    const { deadLetters } = z.object({ deadLetters: z.array(DeadLetter) }).parse(JSON.parse(listed.stdout));
    expect(deadLetters.map(({ service, excerpt }) => `${service} ${excerpt}`).sort()).toEqual(
      ["reviewer", "sandbox", "teacher"].flatMap((service) => junk.map((text) => `${service} ${text}`)).sort(),
    );
    expect(total(await metrics(), "dead_letters{")).toBe(9);

    const newer = deadLetters.find(({ reason }) => reason.startsWith("A newer Coursewright"));
    await expect(server.learn("dead-letters", "retry", `${newer?.id}`)).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Upgrade, then retry it."),
    });
    expect((await server.learn("dead-letters", "discard", "--all")).stdout).toBe("9 discarded.\n");
    expect(total(await metrics(), "dead_letters{")).toBe(0);
  });
}
