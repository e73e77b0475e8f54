import { sectionOf, sectionsOf, tallyDocs } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { build, provider, upload } = await stackForFile();

const passageOn = (request, words) =>
  sectionOf(request, "passages")
    .split(/^=== /m)
    .find((text) => text.includes(words))
    .split(" ")[0];
const taught = () => sectionsOf(provider.request("lesson/u1-l1/r0/a1/steps"), "claims").map(({ text }) => text);

test('a page says both "5 TB" and "50 TB", and the claim says 5 citing the other: dropped, and listed in SOURCES.md', async () => {
  const sizes =
    "\n## Amber objects\n\nAn amber object holds 50 TB, in 1,200 parts.\n\n## Amber uploads\n\nOne amber upload takes 5 TB.\n";
  provider.script = {
    "turn-1": ({ claims }, request) => {
      const passages = [passageOn(request, "50 TB")];
      const more = ["An object holds 5 TB.", "An object has 1200 parts.", "Use `splitObject` for that."].map(
        (text) => ({ objective: "o1", text, passages }),
      );
      return {
        claims: [...claims, ...more, { objective: "o1", text: "It is free.", passages: ["p000000000"] }],
        lookups: [],
      };
    },
  };
  const course = await build({ docs: [await upload({ "amber.md": tallyDocs()["amber.md"] + sizes })] });

  expect(taught()).toEqual(["The amber counter stops at 110.", "An object has 1200 parts."]);
  expect(sectionsOf(provider.request("research/r0/a1/support-1"), "claims")).toHaveLength(2);
  const sources = course.files.get("SOURCES.md");
  expect(sources).toContain('The claim "An object holds 5 TB.": Its passages do not hold `5`.');
  expect(sources).toContain("do not hold `splitObject`");
  expect(sources).toContain('"It is free.": It cites a passage that is not in the docs.');
});

test('the source says "fell" and the claim says "grew": dropped by the support check', async () => {
  provider.script = {
    "turn-1": ({ claims }, request) => ({
      claims: [...claims, { objective: "o1", text: "Its use grew.", passages: [passageOn(request, "fell")] }],
      lookups: [],
    }),
    "support-1$": ({ verdicts }) => ({ verdicts: verdicts.slice(0, 1) }),
    "support-1/again": ({ verdicts }) => ({
      verdicts: verdicts.with(1, { claim: "c2", supported: false, reason: "It fell." }),
    }),
  };
  const course = await build({
    docs: [await upload({ "amber.md": `${tallyDocs()["amber.md"]}\n## Use\n\nThe use of amber fell.\n` })],
  });

  expect(provider.request("research/r0/a1/support-1/again-1").input).toContain("it has no verdict on c2");
  expect(taught()).toEqual(["The amber counter stops at 110."]);
  expect(course.files.get("SOURCES.md")).toContain('"Its use grew.": Its passages do not support it. It fell.');
});

test("one objective has no evidence: it is dropped with a note, and does not use up every try", async () => {
  const { "birch.md": _, ...docs } = tallyDocs();
  const course = await build({ lessons: 2, docs: [await upload(docs)] });

  expect(course.status).toBe("ready");
  expect(course.events.filter((name) => name === "research.revise")).toHaveLength(1);
  expect(course.files.get("SOURCES.md")).toContain(
    'The objective "Respect the birch limit": The docs gave no evidence for it.',
  );
});

test("docs that hold nothing on the subject end the build, and nothing is invented", async () => {
  const course = await build({
    docs: [await upload({ "soup.md": "# Soup\n\nBoil the leeks until they reach the limit.\n" })],
  });

  expect(course).toMatchObject({ status: "failed", reason: expect.stringContaining("no evidence for anything") });
  expect(provider.steps(/^(plan.*review|lesson)/)).toEqual([]);
});

test("a gap that the model's review finds is researched before the plan", async () => {
  provider.script = {
    coverage: () => ({ gaps: [{ severity: "blocking", detail: "The goal needs the cedar counter." }] }),
    "/gap": () => ({
      objectives: [{ existing: null, statement: "Respect the cedar limit", task: null, queries: ["cedar"] }],
    }),
  };
  await build();

  expect(taught()).toEqual(["The amber counter stops at 110.", "The cedar counter stops at 130."]);
});
