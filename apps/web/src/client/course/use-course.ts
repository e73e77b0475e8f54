import { CourseLessons, CourseSummary, CourseView } from "@coursewright/contracts";
import { useState } from "preact/hooks";
import { get, midnightQuery, post, Refused } from "../shell/gateway.ts";
import { type Loaded, useLoad } from "../ui/use-load.ts";
import { usePoll } from "../ui/use-poll.ts";

const BUILDING_MS = 1000;
const RESTING_MS = 2000;

const NO_LESSONS: CourseLessons = {
  lessons: [],
  current: null,
  due: [],
  redo: [],
  further: [],
  nextReview: null,
  stamp: "",
  folder: null,
  builtHere: true,
};

export interface OpenCourse extends Omit<CourseLessons, "lessons"> {
  view: CourseView;
  /** Under the gateway's `/v1`. */
  path: string;
  /** Empty until the outline is accepted. */
  standings: CourseLessons["lessons"];
  reload(): Promise<void>;
  steer(move: string, body?: object): Promise<void>;
}

/** A course and the learner's progress in it, kept up to date: also with what they do in the terminal. */
export function useCourse(id: string): Loaded<OpenCourse> & { isGone: boolean } {
  const path = `/courses/${id}`;
  const [isGone, setGone] = useState(false);
  const loaded: Loaded<OpenCourse> = useLoad(async () => {
    const view = await get(path, CourseView).catch((error: unknown) => {
      if (error instanceof Refused && error.status === 404) setGone(true);
      throw error;
    });
    setGone(false);

    const { lessons, ...rest } = view.lessons.some(({ state }) => state !== "planned")
      ? await get(`${path}/lessons?${midnightQuery()}`, CourseLessons)
      : NO_LESSONS;
    return {
      ...rest,
      view,
      path,
      standings: lessons,
      reload: () => loaded.reload(),
      async steer(move: string, body = {}) {
        await post(`${path}/${move}`, body, CourseSummary);
        await loaded.reload();
      },
    };
  }, [id]);
  const view = loaded.value?.view;
  usePoll(loaded.reload, view?.status === "building" || view?.working ? BUILDING_MS : RESTING_MS);
  return { ...loaded, isGone };
}
