import type { SourceFile } from "@coursewright/contracts";
import { findToolchain, pinUses } from "@coursewright/exercises/audit";
import { probeFault } from "@coursewright/isolation";
import { languageOf, RUNTIMES } from "@coursewright/runtimes";
import { testSandbox } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { mirroredEnv } from "./mirrors.ts";
import { folder } from "./runtimes-samples.ts";

const sandbox = testSandbox("bubblewrap", {}, await mirroredEnv());

/** A runtime with no fixture fails here, so none can be left out. */
test.for(RUNTIMES.map((runtime) => [runtime.name, runtime] as const))(
  "%s keeps the contract",
  async ([name, runtime]) => {
    const { cases, examples } = await import(`./fixtures/exercises/${name}.ts`);
    const { starter, solution } = cases[0][1];
    const solved = folder({ ...starter, ...solution });
    const found = findToolchain(solved);
    if (found?.toolchain.runtime !== name)
      throw new Error(`An audit takes its fixture for ${found?.toolchain.runtime}.`);
    const toolchain = await pinUses(found.toolchain, found.uses, (library) =>
      sandbox.releasesOf(found.toolchain, library),
    );
    const [answer] = Object.keys(solution);
    expect(languageOf(answer)?.mutants, "its answers get mechanical wrong ones").not.toHaveLength(0);
    expect(await sandbox.toolVersions(toolchain)).toContainEqual({
      tool: expect.any(String),
      version: expect.stringMatching(/^\d+\.\d/),
    });

    const results = await sandbox.session(toolchain, async (session) => {
      expect(await probeFault(session, toolchain)).toBeUndefined();
      const without = (files: SourceFile[]): SourceFile[] => files.filter(({ path }) => !runtime.isTestFile(path));
      return {
        starter: await session.test(folder(starter)),
        solution: await session.test(solved),
        garbled: await session.test(folder({ ...starter, ...solution, [answer]: `${solution[answer]}\n) ( {\n` })),
        noTests: await session.test(without(solved)),
        example: await session.example(examples[0]),
        failingExample: await session.example(examples[1]),
      };
    });
    expect(results).toMatchObject({
      starter: { outcome: expect.stringMatching(/^(failed|type-error)$/) },
      solution: { outcome: "passed" },
      garbled: { outcome: expect.not.stringMatching(/passed|limit/) },
      noTests: { outcome: "no-tests" },
      example: { ok: true },
      failingExample: { ok: false },
    });
    await expect(`${JSON.stringify(results, null, 2)}\n`).toMatchFileSnapshot(`./fixtures/golden/${name}.json`);
  },
);
