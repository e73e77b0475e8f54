import { probeSchemas, SkillPick } from "@coursewright/models";
import type { Env, Service } from "@coursewright/platform";
import { openSearchServers } from "@coursewright/sources";
import { librarySettings } from "./library/settings.ts";
import { AdditionReply } from "./prompts/addition.ts";
import { AreaReply } from "./prompts/area.ts";
import { FindReply } from "./prompts/find-docs.ts";
import { GapReply } from "./prompts/gap.ts";
import { OutlineReply } from "./prompts/outline.ts";
import { refreshCourse } from "./refresh/refresh-course.ts";
import { researchAddition } from "./research-addition.ts";
import { outlineCourse, researchCourse } from "./research-course.ts";
import { researchGap } from "./research-gap.ts";
import { sizeUpDocs } from "./size-up-docs.ts";

const probe = probeSchemas({
  researcher: {
    "find-docs": FindReply,
    outline: OutlineReply,
    area: AreaReply,
    gap: GapReply,
    addition: AdditionReply,
    skills: SkillPick,
  },
});

export function researcherService(env: Env): Service {
  // A bad setting stops the start, and not the first build.
  librarySettings(env);
  openSearchServers(env);
  return {
    name: "researcher",
    slots: 4,
    handlers: [sizeUpDocs, outlineCourse, researchCourse, researchGap, researchAddition, refreshCourse, probe],
  };
}
