import { tallyDocs } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { bed, build, call, provider, steer, upload } = await stackForFile();

const WRONG = [await upload({ "notes.md": "# Notes\n\nBuy milk, and water the plants.\n" })];
/** Other docs that a lesson can be written from. */
const OTHER = [await upload({ "other.md": "# Other\n\n## End\n\nCounting with amber ends at 777, so it does.\n" })];
const RIGHT = [await upload(tallyDocs())];

async function savedDocs(id) {
  const [{ options }] = await bed.db.query("SELECT options FROM courses WHERE id = $1", [id]);
  return {
    docs: options.docs,
    pages: await bed.db.query("SELECT page FROM pages WHERE course_id = $1 ORDER BY position", [id]),
  };
}

async function builtCourse() {
  const built = await build();
  provider.reset();
  return { ...built, saved: await savedDocs(built.id) };
}

test("the wrong docs change nothing without a yes, the saved docs included", async () => {
  const built = await builtCourse();
  const held = await steer(built.id, "refresh", { docs: WRONG });

  expect(provider.calls).toEqual([]);
  expect(held).toMatchObject({ status: "ready", refresh: { held: expect.any(String), rebuilt: [], undoable: null } });
  expect(held.files).toEqual(built.files);
  expect(await savedDocs(built.id)).toEqual(built.saved);
});

test("a refresh can be undone, once, at no cost, also after one that changed nothing", async () => {
  const built = await builtCourse();
  const rebuilt = await steer(built.id, "refresh", { docs: OTHER, confirm: true });
  expect(rebuilt.lessonFile(1)).toContain("stops at 777");
  expect((await savedDocs(built.id)).docs).toEqual(OTHER);
  provider.reset();

  const undo = (await steer(built.id, "refresh")).refresh.undoable;
  const undone = await steer(built.id, "refresh", { undo });
  expect(undone).toMatchObject({ status: "ready", refresh: { restored: ["u1-l1"], undoable: null } });
  expect(undone.files).toEqual(built.files);
  expect(await savedDocs(built.id)).toEqual(built.saved);
  expect(provider.calls).toEqual([]);
  expect((await call("POST", `/v1/courses/${built.id}/refresh`, { undo })).status).toBe(409);
});

test("a rebuild that has paused can be undone, and leaves no job to resume and no step key to reuse", async () => {
  const built = await builtCourse();
  await steer(built.id, "resume", { maxCalls: built.calls + 1 });
  const paused = await steer(built.id, "refresh", { docs: OTHER, confirm: true });
  expect(paused.status).toBe("paused");
  expect(paused.lessonFile(1)).toContain("The docs no longer say");

  const undone = await steer(built.id, "refresh", { undo: paused.refresh.undoable });
  expect(undone.status).toBe("ready");
  expect(undone.files).toEqual(built.files);
  expect(await bed.db.query("SELECT 1 FROM inbox WHERE course_id = $1 AND state <> 'done'", [built.id])).toEqual([]);

  await steer(built.id, "resume", { maxCalls: 100 });
  const docs = [await upload({ ...tallyDocs(), "amber.md": tallyDocs()["amber.md"].replace("110", "115") })];
  expect((await steer(built.id, "refresh", { docs })).lessonFile(1)).toContain("stops at 115");
});

test("a lesson that cannot be rebuilt stays, names its stale fact, and is whole again with the right docs, at no cost", async () => {
  const built = await builtCourse();
  const kept = await steer(built.id, "refresh", { docs: WRONG, confirm: true });
  expect(kept.lessons[0].revision).toMatchObject({ outcome: "kept" });
  expect(kept.lessonFile(1)).toContain('The docs no longer say: "The amber counter stops at 110."');
  expect((await steer(built.id, "refresh", { check: true })).refresh.stale).toHaveLength(1);
  provider.reset();

  const recovered = await steer(built.id, "refresh", { docs: RIGHT });
  expect(recovered).toMatchObject({ status: "ready", refresh: { facts: 1, stale: [], restored: ["u1-l1"] } });
  expect(recovered.files).toEqual(built.files);
  expect(provider.calls).toEqual([]);
});

test("moves that race each keep their change, so a lowered cap is not lost", async () => {
  const { id } = await builtCourse();
  const moves = [
    ["resume", { capUsd: 1 }],
    ["resume", { maxCalls: 50 }],
    ["refresh", { docs: [...RIGHT, ...WRONG] }],
  ];
  await Promise.all(moves.map(([move, body]) => steer(id, move, body)));

  const [{ options }] = await bed.db.query("SELECT options FROM courses WHERE id = $1", [id]);
  expect(options).toMatchObject({ capUsd: 1, maxCalls: 50, docs: [...RIGHT, ...WRONG] });
});
