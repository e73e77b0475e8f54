export { packCourse, unpackCourse } from "./archive.ts";
export * from "./folder.ts";
export { describeProblem } from "./render/notices.ts";
export { renderCourse } from "./render/render-course.ts";
export { type CourseContent, type ShippedCourse, shipCourse } from "./render/ship-course.ts";
export { withAddition } from "./render/with-addition.ts";
