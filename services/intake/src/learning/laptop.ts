import type { TerminalSize } from "@coursewright/contracts";
import type { CourseFiles, CourseFolder } from "@coursewright/course";
import type { z } from "zod";

export interface LessonShell {
  greeting: string[];
  output: AsyncIterable<Buffer>;
  write(keys: Buffer): void;
  resize(size: z.infer<typeof TerminalSize>): void;
  close(): void;
  ended: Promise<string | undefined>;
}

/** What only the process on a person's own machine can do for the gateway. Its user holds the operator's token. */
export interface Laptop {
  /**
   * The folder that holds a course, if any. It makes the course known to this machine's commands. `hadFolder` is true
   * once one was chosen, whatever became of it. Undefined while a command is still starting this course.
   */
  find(course: {
    id: string;
    request: string;
    createdAt: Date;
  }): Promise<{ folder: CourseFolder | undefined; hadFolder: boolean } | undefined>;
  /** Brings the course's folder up to date, or makes one. */
  write(courseId: string, subject: string, files: CourseFiles): Promise<CourseFolder>;
  /** Saves settings for this machine's next commands, if `tried` succeeds and nothing would outrank them. */
  saveSettings(settings: Record<string, string>, tried: () => Promise<void>): Promise<void>;
  /** `tell` hears what is being installed. */
  openShell(
    root: string,
    lessonId: string,
    size: z.infer<typeof TerminalSize>,
    tell: (text: string) => void,
  ): Promise<LessonShell>;
  /** The lesson's next shell starts anew. */
  clearShell(root: string, lessonId: string): Promise<unknown>;
  /** Takes a course off this machine's list. Its folder stays. */
  forget(courseId: string): Promise<void>;
  /** The folder that was last named for a course. */
  folderOf(courseId: string): Promise<CourseFolder | undefined>;
}
