import { countOf, formatUsd, type ServerCourse, ServerCoursePage, UsageError } from "@coursewright/contracts";
import { z } from "zod";
import { allPages } from "../client/all-pages.ts";
import { connect } from "../client/connect.ts";
import type { Gateway } from "../client/gateway.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { columns, LEARN, printJson, say } from "../terminal/print.ts";

const SHORT_ID = 8;

/** Oldest first. */
async function allCourses(gateway: Gateway): Promise<ServerCourse[]> {
  const pages = await allPages(gateway, "/server/courses", ServerCoursePage);
  return pages.flatMap(({ courses }) => courses).sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}

export async function listAllCourses({ json }: JsonFlag): Promise<Exit> {
  const courses = await allCourses(await connect());
  const rows = courses.map(({ id, owner, status, stage, jobs, spentUsd, createdAt }) => [
    id.slice(0, SHORT_ID),
    owner,
    status === "ready" ? status : `${status} (${stage})`,
    String(jobs),
    formatUsd(spentUsd),
    createdAt.slice(0, 10),
  ]);
  if (json) printJson({ courses });
  else if (courses.length === 0) say("The server has no course.");
  else {
    say(columns([["Id", "Owner", "Status", "Jobs", "Spent", "Since"], ...rows]).join("\n"));
    say(`\nTo stop one: ${LEARN} courses stop ID. To delete one: ${LEARN} courses delete ID`);
  }
  return EXIT.done;
}

/** One id that fits no course, or several, refuses all. */
async function named(gateway: Gateway, ids: string[]): Promise<ServerCourse[]> {
  const courses = await allCourses(gateway);
  const found = ids.map((start) => {
    const [course, other] = courses.filter(({ id }) => start.length >= 4 && id.startsWith(start.toLowerCase()));
    if (!course) throw new UsageError(`There is no course ${start}. ${LEARN} courses lists them.`);
    if (other) throw new UsageError(`Several courses begin with ${start}. Give more of the id.`);
    return course;
  });
  return [...new Set(found)];
}

export async function stopCourses(ids: string[], { json }: JsonFlag): Promise<Exit> {
  const gateway = await connect();
  const stopped: string[] = [];
  for (const { id, owner } of await named(gateway, ids)) {
    const isReady = (await gateway.steer(id, "stop", {})).status === "ready";
    if (!isReady) stopped.push(id);
    if (!json) say(`${owner}'s course ${id.slice(0, SHORT_ID)} is ${isReady ? "finished already" : "stopped"}.`);
  }
  if (json) printJson({ stopped });
  return EXIT.done;
}

export async function deleteCourses(ids: string[], { json, yes }: JsonFlag & { yes?: boolean }): Promise<Exit> {
  const gateway = await connect();
  const courses = await named(gateway, ids);
  const what = `${countOf(courses.length, "course")} of ${[...new Set(courses.map(({ owner }) => owner))].join(", ")}`;
  if (!yes && !(hasTerminal() && (await confirm(`Delete ${what}, with everyone's progress and work in it?`)))) {
    throw new UsageError(`Nothing was deleted. To delete ${what} without being asked, add --yes.`);
  }
  for (const { id } of courses) await gateway.change("DELETE", `/courses/${id}`, undefined, z.null());
  if (json) printJson({ deleted: courses.map(({ id }) => id) });
  else say(`Deleted ${what}.`);
  return EXIT.done;
}
