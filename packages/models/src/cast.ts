import {
  type Cast,
  type CourseOptions,
  EngineName,
  isJudge,
  type ModelChoice,
  ModelName,
  type Price,
  ROLES,
  type Role,
  UsageError,
} from "@coursewright/contracts";
import { type Env, setting } from "@coursewright/platform";
import { describeDestination, hasAwsCredentials, hasGeminiKey } from "./engines/find-credentials.ts";
import { atServer, setPrice } from "./set-price.ts";

type Wishes = Pick<CourseOptions, "engine" | "model" | "price">;

/** The lesser model reviews and solves, and also writes when money is short. */
function defaultModels(engine: EngineName, teacher?: ModelChoice): { writer: string; lesser: string } | undefined {
  if (engine === "gemini") return { writer: "gemini-3.8-flash", lesser: "gemini-3.5-flash-lite" };
  if (engine !== "bedrock") return undefined;
  // Whoever picks a regional profile means the text to stay in that region, and may be allowed no other.
  const regional = teacher?.engine === engine && /(?:^|\/)(us|us-gov|eu|apac|jp|au|ca|in)\./.exec(teacher.model)?.[1];
  const profile = regional || "global";
  return { writer: `${profile}.anthropic.claude-sonnet-5-5`, lesser: `${profile}.anthropic.claude-haiku-5-5` };
}

/** The engine for a request that names none. It never waits on the network, and never guesses `command`. */
export function defaultEngine(env: Env): EngineName | undefined {
  return (
    setting(env, "LEARN_ENGINE", EngineName) ??
    (hasGeminiKey(env) ? "gemini" : hasAwsCredentials(env) ? "bedrock" : undefined)
  );
}

/** Which model each role uses. It is worked out at every call, so a corrected setting applies when a course resumes. */
export function castFor(wishes: Wishes, env: Env): Cast {
  const teacher = choose("teacher", wishes, env, undefined);
  return Object.fromEntries(ROLES.map((role) => [role, choose(role, wishes, env, teacher)])) as Cast;
}

function isOutside({ engine }: Wishes): boolean {
  return engine === "relay" || engine === "replay";
}

/** The shortcutter has the solver's settings. */
function settingOf(role: Role, what: "ENGINE" | "MODEL"): string {
  return `LEARN_${(role === "shortcutter" ? "solver" : role).toUpperCase()}_${what}`;
}

function engineOf(role: Role, wishes: Wishes, env: Env): EngineName {
  if (isOutside(wishes)) return wishes.engine;
  return setting(env, settingOf(role, "ENGINE"), EngineName) ?? wishes.engine;
}

function choose(role: Role, wishes: Wishes, env: Env, teacher: ModelChoice | undefined): ModelChoice {
  const ownSetting = settingOf(role, "MODEL");
  const outside = isOutside(wishes);
  const engine = engineOf(role, wishes, env);
  const defaults = defaultModels(engine, teacher);
  const ofRole = outside ? undefined : setting(env, ownSetting, ModelName);
  const sameEngine = engine === wishes.engine;
  const ofWriters = !sameEngine
    ? undefined
    : outside
      ? wishes.model
      : (wishes.model ?? setting(env, "LEARN_WRITER_MODEL", ModelName));

  let named: string | undefined;
  let model: string | undefined;
  if (isJudge(role)) {
    // A model tends to pass its own work, so its judges are another wherever there is one to pick.
    named = ofRole;
    model =
      named ?? (defaults && teacher?.model.endsWith(defaults.lesser) ? defaults.writer : defaults?.lesser) ?? ofWriters;
  } else {
    named = (sameEngine ? wishes.model : undefined) ?? ofRole ?? ofWriters;
    model = named ?? defaults?.writer;
  }
  if (model === undefined && engine === "openai") {
    throw new UsageError(
      `The openai engine has no default model. Name one with ${sameEngine ? "--model" : ownSetting}.`,
    );
  }
  model ??= engine;

  const set = setPrice({ engine, model }, env);
  return {
    engine,
    model,
    // A model that the user named or priced is never swapped for another.
    cheaper: isJudge(role) || named !== undefined || wishes.price || set ? null : (defaults?.lesser ?? null),
    free: engine === "relay" || engine === "replay" || engine === "command",
    local: engine === "openai" && describeDestination(engine, env).local,
    given: givenPrice({ engine, model }, teacher, wishes.price, set),
  };
}

/** `--price` is the writing model's. It also stands in for an unknown one, unless it says "free", which no cap would catch. */
function givenPrice(
  own: Pick<ModelChoice, "engine" | "model">,
  teacher: ModelChoice | undefined,
  flag: Price | undefined,
  set: Price | undefined,
): ModelChoice["given"] {
  const { engine, model } = teacher ?? own;
  const price = (engine === own.engine && model === own.model ? flag : undefined) ?? set;
  if (price) return { price, onlyIfUnknown: false };
  return flag && flag.input + flag.output > 0 ? { price: flag, onlyIfUnknown: true } : null;
}

/** What a user sets to give this role another model, for advice. */
export function modelSetting(role: Role, wishes: Wishes, env: Env): string {
  if (isJudge(role) && !isOutside(wishes)) return "LEARN_REVIEWER_MODEL and LEARN_SOLVER_MODEL";
  return engineOf(role, wishes, env) === wishes.engine ? "--model" : settingOf(role, "MODEL");
}

/** The `openai` models that a course would call and that have no price, each as the setting names it. */
export function unpricedModels(wishes: Wishes & { review: boolean }, env: Env): string[] {
  const cast = castFor(wishes, env);
  const used = ROLES.filter((role) => wishes.review || !isJudge(role)).map((role) => cast[role]);
  const unpriced = used.filter(({ engine, given }) => engine === "openai" && !given);
  return [...new Set(unpriced.map(({ model }) => atServer(model, env)))];
}

/** Who is sent the learner's request and passages of the docs. */
export function recipientsOf(cast: Cast, env: Env): string[] {
  const engines = new Set(Object.values(cast).map(({ engine }) => engine));
  return [...engines].flatMap((engine) => {
    if (engine === "replay") return [];
    return engine === "relay" ? "whoever answers learn relay" : describeDestination(engine, env).provider;
  });
}
