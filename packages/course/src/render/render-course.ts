import { type CourseFiles, jsonLines, jsonText, PATHS } from "../folder/format.ts";
import { AGENTS_PAGE } from "./agents-page.ts";
import { courseReadme } from "./course-readme.ts";
import { lessonFiles } from "./lesson-files.ts";
import type { ShippedCourse } from "./ship-course.ts";
import { sourcesPage } from "./sources-page.ts";

/** The course's folder, before anyone has worked in it. */
export function renderCourse({ content, manifest, lessons, passages }: ShippedCourse): CourseFiles {
  const { brief, research, approved } = content;
  const files: CourseFiles = new Map();
  for (const lesson of lessons)
    for (const [path, text] of lessonFiles(lesson)) files.set(`${lesson.path}/${path}`, text);
  const first = lessons.find(({ id, project }) => project === id);
  for (const { path, content } of first?.starter ?? []) files.set(`${PATHS.project}/${path}`, content);
  const tool = [...content.lessons.values()].map((shipped) => shipped.at(-1)?.lesson.run?.tool).find(Boolean) ?? null;
  return files
    .set("README.md", courseReadme(manifest, approved, { release: research.version, wanted: brief.version, tool }))
    .set("SOURCES.md", sourcesPage(research, [...content.extraResearch.values()], passages))
    .set(PATHS.passages, jsonLines(passages))
    .set(PATHS.agents, AGENTS_PAGE)
    .set(PATHS.progress, "")
    .set(PATHS.manifest, jsonText(manifest));
}
