export const PARTS = ["read", "exercise", "quiz"] as const;
export type Part = (typeof PARTS)[number];

export type Route =
  | { page: "home" }
  | { page: "course" | "review" | "exam"; course: string }
  | { page: "lesson"; course: string; lesson: string; part: Part | undefined };

export function routeOf(hash: string): Route {
  const [, course, place, named] = /^#\/courses\/([\w-]+)(?:\/([\w-]+))?(?:\/(\w+))?/.exec(hash) ?? [];
  if (!course) return { page: "home" };
  if (!place) return { page: "course", course };
  if (place === "review" || place === "exam") return { page: place, course };
  return { page: "lesson", course, lesson: place, part: PARTS.find((part) => part === named) };
}

/** `place` is a lesson's id, a drill's, `review` or `exam`. */
export function hrefOf(course: string, place?: string, part?: Part): string {
  return ["#/courses", course, place, part].filter(Boolean).join("/");
}
