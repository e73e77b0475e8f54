export { type DocsRoute, type DocsServer, jumpingClock, redirectTo, startDocsServer } from "./docs-server.ts";
export { pdfOf, saying } from "./pdf-of.ts";
export { type Script, scriptedModel, sectionOf, sectionsOf } from "./script/scripted-model.ts";
export { limitOf, TALLY, tallyDocs } from "./script/tally-docs.ts";
export { NO_REPAIR, repairInto, tallyLesson, withFirstStep, withIdea } from "./script/tally-lesson.ts";
export { toolCourse } from "./script/tool-courses.ts";
export { type CollectedSpan, type Collector, startCollector } from "./start-collector.ts";
