import { createHash } from "node:crypto";
import { CourseRequest, LIMITS, type RecordedCall, UsageError } from "@coursewright/contracts";
import type { BuildFlags } from "../program/flags.ts";
import { requireWritable } from "./course-folder.ts";
import { absolutePath, type Docs, gatherDocs, packagesAround } from "./local-docs.ts";
import { readRecording } from "./recording.ts";

/** A build as it was asked for, checked, with its local files read. */
export interface Order {
  /** The same for requests that would give the same course. */
  key: string;
  body: CourseRequest;
  docs: Docs[];
  out: string | undefined;
  /** Where to keep the replies. */
  record: string | undefined;
  recorded: RecordedCall[];
}

/** Finds every mistake that can be found with no server. It writes nothing. */
export async function readOrder(text: string, flags: BuildFlags, gather = gatherDocs): Promise<Order> {
  const request = text.trim();
  if (request === "") throw new UsageError('Say what you want to learn, as in: learn "I want to learn Fastify"');
  if (request.length > LIMITS.requestChars)
    throw new UsageError(`The request is over the limit of ${LIMITS.requestChars} characters.`);
  const docs = await gather(flags.docs ?? []);
  const [out, folder] = [flags.out, flags.record].map((path) => (path === undefined ? undefined : absolutePath(path)));
  const recorded = folder === undefined ? [] : await readRecording(folder);
  const isReplay = flags.engine === "replay";
  if (isReplay && recorded.length === 0) {
    throw new UsageError(
      folder ? `${folder} holds no recording.` : "--engine replay needs --record DIR, to answer from.",
    );
  }
  const record = isReplay ? undefined : folder;
  for (const path of [out, record]) if (path !== undefined) await requireWritable(path);

  const around = await packagesAround(docs);
  const parsed = CourseRequest.safeParse({
    request,
    docsVersion: flags.docsVersion,
    docsPackage: around[0],
    skills:
      flags.skills === undefined
        ? []
        : await (await import("@coursewright/sources/skills")).readSkills(absolutePath(flags.skills)),
    lessons: flags.lessons,
    engine: flags.engine,
    model: flags.model,
    price: flags.price,
    capUsd: flags.cap,
    maxCalls: flags.maxCalls,
    skipQuestions: flags.yes === true,
    confirmPlan: flags.yes !== true,
    review: flags.review,
    // Docs from inside an installed package describe that version, so the exercises use it too.
    packages: { ...Object.fromEntries(around.map(({ name, version }) => [name, version])), ...flags.package },
  });
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const flag = String(issue?.path[0]).replace("docsVersion", "docs-version").replace("packages", "package");
    throw new UsageError(`--${flag}: ${issue?.message}.`);
  }
  const body = parsed.data;
  const same = [
    request,
    docs.map(({ place }) => place),
    body.docsVersion,
    body.skills,
    body.lessons,
    body.review,
    flags.package,
  ];
  const key = createHash("sha256").update(
    JSON.stringify([process.env.LEARN_URL?.trim() || null, isReplay && folder, ...same]),
  );
  return { key: key.digest("hex"), body, docs, out, record, recorded };
}
