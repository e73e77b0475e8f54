import { type CourseView, countOf, oneLine } from "@coursewright/contracts";
import { EXIT, type Exit } from "../exit.ts";
import type { StartedBuild } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, printJson, say, styled, typedPath, warn } from "../terminal/print.ts";
import { hasEnded } from "./follow.ts";
import { spendOf } from "./progress.ts";

function exitFor(view: CourseView): Exit {
  if (view.status === "waiting") return EXIT.paused;
  if (!hasEnded(view)) return EXIT.done;
  if (view.status === "paused") return EXIT.paused;
  return view.status === "failed" || view.lessons.some(({ state }) => state === "failed") ? EXIT.failed : EXIT.done;
}

function provenance({ engine, isolation, outline }: CourseView): string[] {
  const ran =
    isolation.length > 0
      ? `every example and exercise was run ${isolation.includes("unisolated") ? "without isolation" : `in ${isolation.join(" and ")}`}`
      : undefined;
  if (engine === "replay") {
    return [
      "Recorded: the model's replies.",
      `Live, on this machine: the seven services, the bus, the database, the reading of the docs and every code check${ran ? `; ${ran}` : ""}.`,
    ];
  }
  if (ran) return [`Checked: ${ran}.`];
  return outline?.runtime ? ["Unverified: no sandbox ran the examples and exercises."] : [];
}

/** Says how the build stands and what to type next, and returns the exit code. */
export function reportEnd(view: CourseView, { out }: StartedBuild, { json }: JsonFlag): Exit {
  const exit = exitFor(view);
  const ready = view.lessons.filter(({ state }) => state === "ready").length;
  if (json) {
    printJson({ ...view, out });
    return exit;
  }
  if (view.status === "waiting") {
    say(
      `No lesson is paid for until you accept the outline. ${LEARN} resume asks again, and ${LEARN} resume --yes accepts it.`,
    );
    return exit;
  }
  if (!hasEnded(view)) {
    say(`The build goes on in the background, into ${out ? typedPath(out) : "~/courses"}.`);
    say(`${LEARN} resume --wait shows it, and ${LEARN} stop stops it.`);
    return exit;
  }

  say();
  for (const [index, { problems }] of view.lessons.entries()) {
    for (const problem of problems) say(styled("yellow", `Lesson ${index + 1}: ${oneLine(problem)}`));
  }
  if (view.economised) say(styled("yellow", `Money ran short. ${view.economised}`));
  const lessons =
    ready === view.lessons.length ? countOf(ready, "lesson") : `${ready} of ${view.lessons.length} lessons`;
  if (view.status === "ready") say(styled("green", `Ready: ${lessons}`), `, ${spendOf(view)}.`);
  else {
    warn(`${view.status === "paused" ? "Paused" : "Failed"}: ${oneLine(view.reason ?? "")}`);
    say(`So far: ${ready > 0 ? `${lessons}, ` : ""}${spendOf(view)}.`);
  }
  if (view.needsDocs) say(`${LEARN} resume --docs URL|PATH goes on with other docs. It takes --lessons too.`);
  else if (exit !== EXIT.done) say(`${LEARN} resume goes on from here, and pays for nothing twice.`);
  if (ready === 0 || out === null) return exit;
  for (const line of provenance(view)) say(line);
  say(`To take it in the browser: ${LEARN} open`);
  say("\nNext, type:");
  say(styled("bold", `  cd ${typedPath(out)}`));
  say(styled("bold", `  ${LEARN} next`));
  return exit;
}
