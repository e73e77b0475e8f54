import { connect } from "../client/connect.ts";
import { findBuild } from "../local/builds.ts";
import { neverMakeHome } from "../local/home.ts";
import { follow } from "./follow.ts";

// The process that writes a course's lessons to its folder as they arrive, when no command stays to do it.

neverMakeHome();
const [courseId, folder] = process.argv.slice(2);
const build = await findBuild(courseId);
for await (const view of follow(await connect(), { ...build, out: folder ?? build.out })) {
  if (view.status === "waiting") break;
}
