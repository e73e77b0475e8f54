import { startDocsServer, tallyDocs } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, onTestFinished, test } from "vitest";

const { build, call, provider, steer, upload } = await stackForFile();

const docsWith = (name, edit) => upload({ ...tallyDocs(), [name]: edit(tallyDocs()[name]) });

test("with nothing changed, refresh makes no model call; with one passage changed, it rebuilds that lesson alone for under a quarter of the cost", async () => {
  const built = await build({ lessons: 8 });
  provider.reset();

  const same = await steer(built.id, "refresh");
  expect(same).toMatchObject({ status: "ready", refresh: { facts: 8, stale: [], rebuilt: [] } });
  expect(same.files).toEqual(built.files);

  const docs = [await docsWith("cedar.md", (page) => page.replace("130", "135"))];
  const checked = await steer(built.id, "refresh", { docs, check: true });
  const stale = [
    { text: "The cedar counter stops at 130.", state: "changed", source: "docs/cedar.md", lessons: ["u1-l3"] },
  ];
  expect(checked).toMatchObject({ status: "ready", refresh: { stale, rebuilt: [] } });
  expect(checked.files).toEqual(built.files);
  expect(provider.calls).toEqual([]);

  const refreshed = await steer(built.id, "refresh", { docs });
  expect(refreshed).toMatchObject({ status: "ready", refresh: { stale, rebuilt: ["u1-l3"] } });
  expect(provider.steps().filter((step) => !step.includes("u1-l3"))).toEqual([]);
  expect(refreshed.spentUsd - built.spentUsd).toBeLessThan(built.spentUsd / 4);
  expect(refreshed.lessonFile(3)).toContain("stops at 135.");
  expect(refreshed.lessonFile(3)).not.toContain("130");
  const changed = [...refreshed.files].filter(
    ([path, text]) => path.startsWith("units/") && built.files.get(path) !== text,
  );
  expect(changed.filter(([path]) => !path.includes("u1-l3"))).toEqual([]);
  expect(JSON.parse(refreshed.lessonFile(3, "quiz.json")).map(({ id }) => id)).toEqual(["q1", "q2", "q3"]);

  const again = await steer(built.id, "refresh", {
    docs: [await docsWith("cedar.md", (page) => page.replace("130", "136"))],
  });
  expect(again.lessonFile(3)).toContain("stops at 136.");
});

test("a passage that is only wrapped anew or moved to another page changes no fact, and its link follows it", async () => {
  const built = await build();
  provider.reset();
  const moved = await steer(built.id, "refresh", {
    docs: [await upload({ "all.md": tallyDocs()["amber.md"].replace("ends at", "ends\nat") })],
  });

  expect(provider.calls).toEqual([]);
  expect(moved.refresh.stale).toEqual([]);
  expect(moved.lessonFile(1)).toContain("docs/all.md");
});

test("a page that is down is reported as unchecked, and one that is gone as vanished", async () => {
  const { "amber.md": amber, "birch.md": birch } = tallyDocs();
  const site = await startDocsServer({
    routes: {
      "/d/index.md": "# Tally\n\nSee [a](amber.md) and [b](birch.md) to count.\n",
      "/d/amber.md": amber,
      "/d/birch.md": birch,
    },
  });
  onTestFinished(() => site.close());
  const built = await build({ lessons: 2, docs: [`${site.url}/d/index.md`] });
  site.routes["/d/amber.md"] = (_, response) => response.writeHead(403).end();
  delete site.routes["/d/birch.md"];

  const { refresh } = await steer(built.id, "refresh", { check: true });
  expect(refresh.unchecked.map(({ source }) => source)).toEqual([`${site.url}/d/amber.md`]);
  expect(refresh.stale).toMatchObject([{ state: "vanished", lessons: ["u1-l2"] }]);
});

test("an unfinished course cannot be refreshed", async () => {
  const { id } = await build({ confirmPlan: true });
  expect((await call("POST", `/v1/courses/${id}/refresh`, {})).status).toBe(409);
});
