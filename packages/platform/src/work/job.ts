import { randomUUID } from "node:crypto";
import type { Artifact, ArtifactKind, Course } from "@coursewright/contracts";
import type { Transaction } from "../database/database.ts";
import type { Platform } from "../platform.ts";
import { type Artifacts, artifactsOf, insertArtifact, isSuperseded } from "../store/artifacts.ts";
import type { Publish } from "../store/outbox.ts";
import { Superseded } from "./outcomes.ts";

/** What a handler works with. Nothing that it saves or publishes takes effect unless it returns. */
export interface Job extends Platform {
  course: Course;
  eventId: string;
  /** The lesson that the event is about. */
  lessonId: string | null;
  artifacts: Artifacts;
  /** How many times a person has retried this job after it died. */
  revivals: number;
  /** Aborts when the job should begin nothing new: the service is stopping, or another worker has the job. */
  stopping: AbortSignal;
  /** Aborts when even work that is being paid for must end. */
  cancelled: AbortSignal;
  /** Waits for up to `ms`. If that is long, or someone else needs the slot, it throws a `Postpone` instead. */
  wait(ms: number, reason: string): Promise<void>;
  /** Loads the work that the event is about. If there is a newer version, now or at the commit, the event is dropped. */
  current<Kind extends ArtifactKind>(kind: Kind, id: string): Promise<Artifact<Kind>>;
  /** Returns the new version's id. */
  save<Kind extends ArtifactKind>(kind: Kind, key: string, value: Artifact<Kind>): string;
  publish: Publish;
  /** Runs inside the commit, under the course's lock: for decisions that another replica could race, and own tables. */
  atCommit(step: CommitStep): void;
}

type CommitStep = (tx: Transaction, publish: Publish) => Promise<void>;
type JobSetting = Pick<Job, "course" | "eventId" | "lessonId" | "revivals" | "stopping" | "cancelled" | "wait">;

/** Returns the job, and the step that applies all that the handler asked for. */
export function openJob(platform: Platform, setting: JobSetting): { job: Job; apply: CommitStep } {
  const steps: CommitStep[] = [];
  const artifacts = artifactsOf(platform.db, setting.course.id);
  const job: Job = {
    ...platform,
    ...setting,
    artifacts,
    async current(kind, id) {
      if (await isSuperseded(platform.db, id)) throw new Superseded();
      steps.unshift(async (tx) => {
        if (await isSuperseded(tx, id)) throw new Superseded();
      });
      return artifacts.byId(kind, id);
    },
    save(kind, key, value) {
      const id = randomUUID();
      steps.push((tx) => insertArtifact(tx, setting.course.id, kind, { id, key, value }));
      return id;
    },
    publish: (...event) => void steps.push(async (_, publish) => publish(...event)),
    atCommit: (step) => void steps.push(step),
  };
  return {
    job,
    async apply(tx, publish) {
      for (const step of steps) await step(tx, publish);
    },
  };
}
