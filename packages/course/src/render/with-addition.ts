import type { ShippedCourse } from "./ship-course.ts";

/** The course with the one lesson of `added`, which stands where the plan that it was written from has it. */
export function withAddition(course: ShippedCourse, added: ShippedCourse): ShippedCourse {
  const [lesson] = added.lessons;
  const home = added.manifest.units.find(({ lessons }) => lessons.some(({ id }) => id === lesson?.id));
  if (!lesson || !home) return course;
  const place = home.lessons.findIndex(({ id }) => id === lesson.id);
  const { units } = course.manifest;
  const all = units.some(({ id }) => id === home.id) ? units : [...units, { ...home, lessons: [] }];
  const merged = all.map((unit) => {
    if (unit.id !== home.id) return unit;
    const after = unit.lessons.findIndex(({ id }) => id === home.lessons[place - 1]?.id);
    return {
      ...unit,
      lessons: unit.lessons.toSpliced(
        after < 0 ? unit.lessons.length : after + 1,
        0,
        ...home.lessons.slice(place, place + 1),
      ),
    };
  });
  return {
    ...course,
    manifest: { ...course.manifest, units: merged },
    lessons: [...course.lessons, lesson],
    passages: [...new Map([...course.passages, ...added.passages].map((passage) => [passage.id, passage])).values()],
  };
}
