import { unpackCourse } from "@coursewright/course";
import { until } from "@coursewright/testkit/platform";
import { tallyAnswer } from "@coursewright/testkit/shipped";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";
import { sha256 } from "../gateway/tokens.ts";

const { bed, build, call, settled, url } = await stackForFile();
const course = await build();

const LESSON = "/lessons/u1-l1";

async function send(method, path, body) {
  const response = await call(method, `/v1/courses/${course.id}${path}`, body);
  return { code: response.status, ...(await response.json()) };
}

test("progress merges by id, keeps what it does not know, and is in the download", async () => {
  const line = (id, more) => ({ id, learner: "ada", time: `2020-01-0${id[0]}`, lesson: "u9-l9", kind: "new", ...more });
  const [first, second] = [line("1\0", { note: "\0\ud800" }), line("2")];
  await send("POST", "/progress", { attempts: [second, second] });
  const merged = await send("POST", "/progress", { attempts: [line("2", { passed: true }), first] });

  expect(merged.attempts).toEqual([first, second]);
  expect((await send("GET", "/progress")).attempts).toEqual([first, second]);
  const log = (await settled(course.id)).files.get(".learn/progress.jsonl");
  expect(log).toBe(`${JSON.stringify(first)}\n${JSON.stringify(second)}\n`);
  expect((await send("POST", "/progress", { attempts: [line("3", { note: "x".repeat(4000) })] })).code).toBe(400);
});

test("posting progress with a cursor gives only what is new to the caller", async () => {
  const line = (id) => ({ id, learner: "ada", time: "2020-01-01", lesson: "u9-l9", kind: "new" });
  const { cursor } = await send("GET", "/progress");
  await send("POST", "/progress", { attempts: [line("from elsewhere")] });
  const merged = await send("POST", `/progress?after=${cursor}`, { attempts: [line("mine")] });

  expect(merged).toMatchObject({ attempts: [line("from elsewhere")], total: 4 });
  expect((await send("POST", `/progress?after=${merged.cursor}`, { attempts: [] })).attempts).toEqual([]);
});

test("saved files come with the download, which can have one top folder", async () => {
  await send("PUT", `${LESSON}/files`, { path: "notes.md", content: "Mine", base: null });
  const files = await unpackCourse(await (await call("GET", `/v1/courses/${course.id}/archive?folder=true`)).bytes());

  expect(new Set([...files.keys()].map((path) => path.split("/")[0]))).toEqual(new Set(["tally"]));
  expect(files.get("tally/units/u1-counters/u1-l1-the-amber-counter/exercise/notes.md")).toBe("Mine");
});

test("a lesson holds no answer, and hints come one at a time", async () => {
  const lesson = await send("GET", LESSON);
  expect(lesson.facts[0].passages[0].text).toContain("amber ends at 110");
  expect(lesson.exercise.starter.map(({ path, editable }) => [path, editable])).toEqual([
    ["counter.ts", true],
    ["counter.test.ts", false],
  ]);
  expect(JSON.stringify(lesson)).not.toMatch(/Math\.min|Two numbers|never passes|"answer"|"right"|`learn /);

  expect((await send("POST", `${LESSON}/hints`)).hints).toEqual(["Two numbers compete for the result."]);
  expect((await send("GET", LESSON)).exercise.hints).toHaveLength(1);
});

test("the solution needs an attempt, which cannot replace the tests", async () => {
  const attempt = (path) => send("POST", "/attempts", { lessonId: "u1-l1", files: [{ path, content: "// mine" }] });
  for (const path of ["counter.test.ts", "package.json", "../counter.ts"]) expect((await attempt(path)).code).toBe(400);
  expect((await send("POST", `${LESSON}/solution`)).code).toBe(409);

  const { id } = await attempt("counter.ts");
  const { reason } = await until("the attempt has ended", async () => {
    const state = await send("GET", `/attempts/${id}`);
    return state.status !== "pending" && state;
  });
  expect(reason).toMatch(/no sandbox/);
  expect((await settled(course.id)).status).toBe("ready");
  expect((await send("GET", LESSON)).exercise.submitted).toEqual([{ path: "counter.ts", content: "// mine" }]);
  expect((await send("POST", `${LESSON}/solution`)).files[0].content).toContain("Math.min");
  expect((await send("POST", `${LESSON}/self-check`, { passed: true })).code).toBe(409);
});

test("a quiz is graded whole, and only then can be reviewed", async () => {
  const key = JSON.parse(course.lessonFile(1, ".answers/quiz.json"));
  const right = key.map(({ id, answer }) => ({
    question: id,
    ...(typeof answer === "string" ? { text: answer } : { choice: [answer] }),
  }));
  const wrong = right.map(({ question, choice }) =>
    choice ? { question, choice: [(choice[0] + 1) % 4] } : { question, text: "no" },
  );
  const hand = (answers, kind) => send("POST", `${LESSON}/quiz`, { answers, kind });
  const quizPassed = async () => (await send("GET", "/lessons")).lessons[0].quizPassed;

  expect((await hand([right[0]], "review")).code).toBe(409);
  for (const first of [[], [right[1]], [{ ...right[0], choice: [0, 1, 2, 3] }], [{ ...right[0], choice: [9] }]]) {
    expect((await hand([...first, ...right.slice(1)])).code).toBe(400);
  }
  expect(await hand(wrong)).toMatchObject({ passed: false, score: 0 });
  expect((await hand([right[0]], "review")).marks).toMatchObject([{ correct: false, explanation: key[0].explanation }]);
  expect(await quizPassed()).toBe(false);
  const { quiz } = await send("GET", LESSON);
  await hand(quiz.map((question) => tallyAnswer(question)));
  expect(await quizPassed()).toBe(true);
});

test("another person reaches none of it", async () => {
  await bed.db.query("INSERT INTO tokens (name, sha256) VALUES ('guest', $1)", [sha256("guest")]);
  for (const [path, body] of [
    ["/progress"],
    ["/lessons"],
    [LESSON],
    ["/progress", { attempts: [] }],
    [`${LESSON}/solution`, {}],
    ["/attempts", { lessonId: "u1-l1", files: [{ path: "counter.ts", content: "" }] }],
  ]) {
    const response = await call(body ? "POST" : "GET", `/v1/courses/${course.id}${path}`, body, {
      authorization: "Bearer guest",
    });
    expect(response.status, path).toBe(404);
  }
});

test("the app is served whole, under a policy that allows no inline or outside script", async () => {
  const page = await fetch(url);
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
  const paths = (await page.text()).match(/(?<=(href|src)=")[^"]+/g);
  expect(paths).toHaveLength(3);
  for (const path of paths) {
    const { status, headers } = await fetch(`${url}/${path}`);
    const again = await fetch(`${url}/${path}`, { headers: { "if-none-match": headers.get("etag") } });
    expect([status, again.status], path).toEqual([200, 304]);
  }
});
