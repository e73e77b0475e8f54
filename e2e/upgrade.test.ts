import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { openCourse, unpackCourse } from "@coursewright/course";
import { openPglite } from "@coursewright/platform";
import { FIXTURES, textsUnder } from "@coursewright/testkit/fixtures";
import { callerOf } from "@coursewright/testkit/gateway";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const readJson = async (...path) => JSON.parse(await readFile(join(...path), "utf8"));

/** A lesson's quiz, in whatever order its options stand. */
function quizIn(files, lesson) {
  const key = JSON.parse(files.get(`${lesson}/.answers/quiz.json`));
  return JSON.parse(files.get(`${lesson}/quiz.json`)).map(({ options, ...question }, index) => ({
    ...question,
    ...key[index],
    options: options.toSorted(),
    answer: options[key[index].answer] ?? key[index].answer,
  }));
}

describe.for(FIXTURES)("what $name stored", (fixture) => {
  let provider;
  let laptop;
  let embedded;
  let root;
  let stored;
  const json = async (...args) => {
    const { stdout, stderr } = await laptop.learn([...args, "--json"]);
    expect(stderr).not.toContain("learn: ");
    return JSON.parse(stdout);
  };

  beforeAll(async () => {
    provider = await startScriptedProvider();
    // The key comes from the saved settings.
    laptop = await setUpLaptop({ ...provider.env, GEMINI_API_KEY: "", LEARN_SANDBOX: "off" });
    root = join(laptop.home, "courses/ready");
    await fixture.restoreFiles(laptop.home);
    const db = await openPglite(join(laptop.learnHome, "database"));
    await fixture.restoreDatabase(db);
    // An answer that was sent from the browser, which before the table of work no folder had.
    const files = JSON.stringify([{ path: "counter.ts", content: "// From the browser" }]);
    await db.query(
      "INSERT INTO submissions (id, course_id, lesson_id, learner, files) VALUES ($1, $2, 'u1-l2', 'operator', $3::text::json)",
      [crypto.randomUUID(), fixture.ready.id, files],
    );
    stored = textsUnder(root);
    [embedded] = await db.query(
      "SELECT current_setting('server_version_num')::int / 10000 AS major, * FROM pg_control_system()",
    );
    await db.close();
  });
  afterAll(() => Promise.all([laptop.close(), provider.close()]));

  test("PGlite still keeps its files in the same format", () => {
    expect(embedded, "laptops' databases would no longer open: see docs/upgrades.md").toMatchObject(fixture.embedded);
  });

  test.for(fixture.paused)("$folder resumes to ready, and pays for no finished call again", async (paused) => {
    provider.reset();
    const { stdout, stderr } = await laptop.learn(["resume", paused.id, "--wait", "--json"]);
    const course = JSON.parse(stdout);
    expect(stderr.includes("will be written and paid for again")).toBe(
      provider.steps(/u1-l\d\/r1.*steps/).length > 0 ||
        paused.paidSteps.some((step) => /^lesson.*(write|exercise)$/.test(step)),
    );

    expect(course).toMatchObject({ status: "ready", lessons: [{ state: "ready" }, { state: "ready" }] });
    // A stored reply that no longer fits its schema would be asked for again, under a longer step key.
    const asked = provider.steps().map((step) => step.replace(/\/again-\d+$/, ""));
    expect(asked.filter((step) => paused.paidSteps.includes(step))).toEqual([]);
    expect(asked).not.toEqual([]);
    expect(course.calls).toBe(paused.calls + asked.length);
    expect((await openCourse(course.out)).lessons.map(({ state }) => state)).toEqual(["ready", "ready"]);
  });

  test("the old token reads the ready course's cost, progress and archive, all whole", async () => {
    const { url } = await readJson(laptop.learnHome, "server.json");
    const token = (await readFile(join(laptop.learnHome, "token"), "utf8")).trim();
    const get = (path) =>
      fetch(`${url}/v1/courses/${fixture.ready.id}${path}`, { headers: { authorization: `Bearer ${token}` } });

    expect(await (await get("")).json()).toMatchObject({ status: "ready" });
    expect(await (await get("/cost")).json()).toMatchObject(fixture.ready.cost);
    expect(await (await get("/progress")).json()).toMatchObject(fixture.ready.progress);

    const archive = await unpackCourse(await (await get("/archive")).bytes());
    expect([...archive.keys()]).toEqual(expect.arrayContaining(fixture.ready.files));
    for (const [path, content] of stored) {
      if (/\/\.answers\/.*\.ts$/.test(path)) expect(archive.get(path), path).toBe(content);
      else if (/(course|hints|exercise)\.json$/.test(path)) {
        expect(JSON.parse(archive.get(path)), path).toMatchObject(
          JSON.parse(content.replace(/"formatVersion": \d+,/, "")),
        );
      }
    }
    for (const { path, facts } of (await openCourse(root)).lessons) {
      for (const { text } of facts) expect(archive.get(`${path}/README.md`)).toContain(text);
      expect(quizIn(archive, path)).toEqual(quizIn(stored, path));
    }
  });

  test("the learner goes on in the folder where they left off, with their own work kept", async () => {
    const { folder } = (await openCourse(root)).lessons[1];
    const log = await readFile(join(root, ".learn/progress.jsonl"), "utf8");
    expect(await json("resume", root)).toMatchObject({ status: "ready" });
    expect(await readFile(join(folder, "exercise/counter.ts"), "utf8")).toContain("My own note");

    expect(await json("status")).toMatchObject({
      id: fixture.ready.id,
      current: "u1-l2",
      lessons: [{ done: true }, { done: false, checks: 1, hintsSeen: 1 }],
    });
    expect(await json("next")).toMatchObject({ lesson: "u1-l2", markdown: expect.stringContaining("stops at 120") });
    await cp(join(folder, ".answers/solution"), join(folder, "exercise"), { recursive: true });
    const checked = await laptop.learn(["check"], { env: { LEARN_SANDBOX: "bubblewrap" } });
    expect(checked).toMatchObject({ code: 0, stdout: expect.stringContaining("Passed") });
    const answers = (await readJson(folder, ".answers/quiz.json")).map(({ answer }) =>
      typeof answer === "string" ? answer : "abcd"[answer],
    );
    expect((await laptop.learn(["quiz", "--answers", answers.join()])).stdout).toContain("Lesson 2 is done");
    expect((await readFile(join(root, ".learn/progress.jsonl"), "utf8")).startsWith(log)).toBe(true);
  });

  test("each route for taking a course answers with the fields that its docs named, and the browser's answer is kept", async () => {
    const { url, token } = await readJson(laptop.learnHome, "server.json");
    const call = (method, path, body?) =>
      callerOf({ url, token }).json(method, `/v1/courses/${fixture.ready.id}${path}`, body);
    const fieldsOf = async (...request) => Object.keys(await call(...request));
    const including = (fields) => expect.arrayContaining(fields.split(" "));
    expect((await call("GET", "/lessons")).lessons[0]).toMatchObject({
      id: "u1-l1",
      open: true,
      exercisePassed: true,
      quizPassed: true,
      done: true,
      questions: expect.arrayContaining(["q1", "q2"]),
    });
    const lesson = "/lessons/u1-l2";
    expect(await fieldsOf("GET", lesson)).toEqual(including("title reading facts exercise quiz"));
    expect((await call("POST", `${lesson}/hints`)).hints).not.toEqual([]);
    expect(await fieldsOf("POST", `${lesson}/solution`)).toEqual(["files"]);
    const answers = (await call("GET", lesson)).quiz.map(({ id: question, choose }) => ({
      question,
      ...(choose ? { choice: [0] } : { text: "7" }),
    }));
    expect(await fieldsOf("POST", `${lesson}/quiz`, { answers })).toEqual(including("passed score needed marks"));
    const { id } = await call("POST", "/attempts", { lessonId: "u1-l2", files: [{ path: "counter.ts", content: "" }] });
    expect(await fieldsOf("GET", `/attempts/${id}`)).toContain("status");
    expect((await call("POST", "/progress", { attempts: [] })).attempts).toEqual(
      expect.arrayContaining(fixture.ready.progress.attempts),
    );
    const versions = JSON.stringify(await call("GET", `${lesson}/versions`));
    expect(versions).toContain("0008-work.sql" in fixture.migrations ? "My own note" : "From the browser");
  });
});

describe("what a newer version stored", () => {
  async function expectRefusals(context, change, commands) {
    const laptop = await setUpLaptop({ GEMINI_API_KEY: "unused" }, { bare: true });
    context.onTestFinished(() => laptop.close());
    await FIXTURES[0].restoreFiles(laptop.home);
    const refused = await change(laptop);
    const before = textsUnder(laptop.home);

    for (const args of commands) {
      const { code, stderr } = await laptop.learn(args, { cwd: join(laptop.home, "courses/ready") });
      expect({ args, code, stderr }).toEqual({
        args,
        code: 2,
        stderr: expect.stringContaining(`learn: A newer Coursewright wrote ${refused}. Update`),
      });
    }
    expect(textsUnder(laptop.home)).toEqual(before);
  }

  test("a course folder is refused, and left as it is", (context) =>
    expectRefusals(
      context,
      async ({ home }) => {
        await writeFile(join(home, "courses/ready/course.json"), '{"formatVersion": 99, "parts": []}');
        return join(home, "courses/ready");
      },
      [["next"], ["reset", "1"], ["resume"]],
    ));

  test("a LEARN_HOME is refused, and left as it is", (context) =>
    expectRefusals(
      context,
      async ({ learnHome }) => {
        await writeFile(join(learnHome, "format.json"), '{"formatVersion": 2}');
        return learnHome;
      },
      [[], ["cost"]],
    ));
});
