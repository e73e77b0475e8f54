import { describe, expect, test } from "vitest";
import { castFor, defaultEngine, modelSetting, recipientsOf, unpricedModels } from "./cast.ts";

test.each(["gemini", "bedrock"] as const)("on %s the reviewer is not the writer, whichever model writes", (engine) => {
  const usual = castFor({ engine }, {});
  expect(usual.reviewer.model).not.toBe(usual.teacher.model);
  expect(castFor({ engine, model: usual.reviewer.model }, {}).reviewer.model).toBe(usual.teacher.model);
});

test("--model beats a role's setting, which beats the writers' setting", () => {
  const env = { LEARN_WRITER_MODEL: "all", LEARN_TEACHER_MODEL: "own" };
  expect(castFor({ engine: "gemini" }, env)).toMatchObject({ teacher: { model: "own" }, intake: { model: "all" } });
  expect(castFor({ engine: "gemini", model: "flag" }, env).teacher.model).toBe("flag");
});

test("a model that the user named or priced is never swapped for a cheaper one", () => {
  expect(castFor({ engine: "gemini" }, {}).teacher.cheaper).toEqual(expect.any(String));
  expect(castFor({ engine: "gemini", model: "gemini-4-argon" }, {}).teacher.cheaper).toBeNull();
  expect(castFor({ engine: "gemini", price: { input: 1, output: 1 } }, {}).teacher.cheaper).toBeNull();
});

test("the reviewer can be another provider's, and the user is told of both", () => {
  const env = { LEARN_REVIEWER_ENGINE: "bedrock", AWS_REGION: "eu-west-1" };
  const cast = castFor({ engine: "gemini", model: "gemini-4-argon" }, env);
  expect(cast.reviewer).toMatchObject({ engine: "bedrock", model: expect.stringContaining("anthropic") });
  expect(recipientsOf(cast, env)).toEqual([expect.stringContaining("Gemini"), expect.stringContaining("Bedrock")]);
});

test("no setting sends a replayed build to a provider", () => {
  const env = { LEARN_REVIEWER_ENGINE: "gemini" };
  expect(recipientsOf(castFor({ engine: "replay" }, env), env)).toEqual([]);
});

test.each([
  [{}, {}, "global"],
  [{ model: "eu.anthropic.claude-opus-5-5" }, {}, "eu"],
  [{}, { LEARN_TEACHER_MODEL: "jp.anthropic.claude-sonnet-4-6" }, "jp"],
  [{ model: "arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.anthropic.claude-opus-5-5" }, {}, "us"],
])("on Bedrock Haiku 5.5 reviews, and no role leaves the writer's region: %j %j", (wishes, env, profile) => {
  const cast = castFor({ engine: "bedrock", ...wishes }, env);
  expect([cast.reviewer.model, cast.solver.model]).toEqual(Array(2).fill(`${profile}.anthropic.claude-haiku-5-5`));
  const models = Object.values(cast).flatMap(({ model, cheaper }) => [model, cheaper ?? model]);
  expect(models.filter((model) => !model.includes(`${profile}.anthropic.`))).toEqual([]);
});

test("the setting that advice names does change the role's model", () => {
  const env = { LEARN_INTAKE_ENGINE: "gemini" };
  for (const role of ["intake", "teacher", "reviewer", "solver"] as const) {
    const names = modelSetting(role, { engine: "bedrock" }, env).split(" and ");
    const changed = { ...env, ...Object.fromEntries(names.map((name) => [name, "another"])) };
    expect(castFor({ engine: "bedrock", model: changed["--model"] }, changed)[role].model).toBe("another");
  }
});

describe("a price", () => {
  const wishes = { engine: "openai", model: "qwen3", review: true } as const;
  const local = { OPENAI_BASE_URL: "http://localhost:11434/v1" };
  const FREE = { input: 0, output: 0 };
  const priceAt = (LEARN_PRICES: string) => castFor(wishes, { ...local, LEARN_PRICES }).teacher.given?.price;

  test.each(["localhost:11434", "10.0.0.7:4000", "litellm:4000", "models.example.com"])("is needed at %s", (host) => {
    const env = { OPENAI_BASE_URL: `http://${host}/v1` };
    expect(castFor(wishes, env).teacher).toMatchObject({ free: false, given: null });
    expect(unpricedModels(wishes, env)).toEqual([`qwen3@${host}`]);
  });

  test.each([
    ["0,0", FREE],
    [" qwen3 = $1.50, 2 ;\r\n other=3,4", { input: 1.5, output: 2 }],
    ["9,9 qwen3=8,8 qwen3@localhost:11434=0,0", FREE],
    ["qwen3@localhost:4000=0,0 qwen3:14b=0,0", undefined],
    ["", undefined],
  ])("is read from LEARN_PRICES=%j", (text, price) => {
    expect(priceAt(text)).toEqual(price);
  });

  test.each(["free", "0", "qwen3=", "=0,0", "qwen3=1,2,3", "qwen3=-1,2", "1.2.3,4", "a=1,2,b=3,4"])(
    "of %j is an error, and never free",
    (text) => {
      expect(() => priceAt(text)).toThrow(/^LEARN_PRICES is not valid at .*MODEL=IN,OUT/);
    },
  );

  test("from --price outranks the setting for the writer alone", () => {
    const env = { ...local, LEARN_PRICES: "3,4", LEARN_REVIEWER_MODEL: "judge" };
    const { teacher, reviewer } = castFor({ ...wishes, price: { input: 1, output: 2 } }, env);
    expect([teacher.given?.price.input, reviewer.given?.price.input]).toEqual([1, 3]);
  });

  test("of nothing is never taken for another model's, or another provider's", () => {
    const judged = { ...local, LEARN_REVIEWER_MODEL: "judge" };
    expect(unpricedModels({ ...wishes, price: FREE }, judged)).toEqual(["judge@localhost:11434"]);
    expect(unpricedModels({ ...wishes, price: FREE, review: false }, judged)).toEqual([]);
    const elsewhere = { ...judged, LEARN_REVIEWER_ENGINE: "gemini", LEARN_PRICES: "0,0" };
    expect(castFor({ ...wishes, price: FREE }, elsewhere).reviewer.given).toBeNull();
  });
});

test("the default engine is the one set, else Gemini, else Bedrock, and never command", () => {
  const none = { AWS_SHARED_CREDENTIALS_FILE: "/dev/null", AWS_CONFIG_FILE: "/dev/null", LEARN_MODEL_COMMAND: "agent" };
  const aws = { ...none, AWS_ACCESS_KEY_ID: "dummy", AWS_SECRET_ACCESS_KEY: "dummy" };
  const both = { ...aws, GEMINI_API_KEY: "dummy" };
  const engines = [none, aws, both, { ...both, LEARN_ENGINE: "strands" }].map(defaultEngine);
  expect(engines).toEqual([undefined, "bedrock", "gemini", "bedrock"]);
});
