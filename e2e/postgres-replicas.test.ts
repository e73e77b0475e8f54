import { startPostgres } from "@coursewright/testkit/postgres";
import { startStack } from "@coursewright/testkit/stack";
import { expect, onTestFinished, test } from "vitest";

test("on Postgres with two replicas of each worker, lessons that end at once make the course ready exactly once", async () => {
  const postgres = await startPostgres();
  const { build, provider, close } = await startStack({ databaseUrl: postgres.url, replicas: 2 });
  onTestFinished(() => close().then(postgres.stop));

  for (let round = 0; round < 5; round++) {
    provider.reset();
    const all = Promise.withResolvers();
    provider.script = {
      "lesson/.*/verdict": (sound) => {
        if (provider.steps(/^lesson.*verdict/).length === 6) all.resolve();
        return all.promise.then(() => sound);
      },
    };
    const course = await build({ lessons: 6 });
    expect(course.events.filter((name) => name === "course.ready")).toHaveLength(1);
    expect(course.lessons.map(({ state }) => state)).toEqual(Array(6).fill("ready"));
    expect(provider.steps()).toEqual([...new Set(provider.steps())]);
  }
});
