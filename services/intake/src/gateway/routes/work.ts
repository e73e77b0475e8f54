import { EarlierWork, FileChange, SavedWork, TutorQuestion, WorkView } from "@coursewright/contracts";
import {
  attemptForTutor,
  bringBack,
  earlierWork,
  saveFile,
  startOver,
  takeReference,
  workView,
} from "@coursewright/learning";
import { z } from "zod";
import type { Api } from "../api.ts";
import type { Learning } from "./learning.ts";
import { LESSON, params } from "./lessons.ts";

/** The caller's own files of an exercise. */
export function workRoutes(api: Api, { storeFor, laptop }: Learning): void {
  api.get(
    `${LESSON}/files`,
    {
      schema: {
        operationId: "getFiles",
        summary: "The caller's files as they stand, and the tests",
        params,
        response: { 200: WorkView },
      },
    },
    async (request) => workView(await storeFor(request), request.params.lesson),
  );

  api.put(
    `${LESSON}/files`,
    {
      schema: {
        operationId: "saveFile",
        summary: "Save, add or remove one file, unless it has changed since the caller saw it",
        params,
        body: FileChange,
        response: { 200: SavedWork },
      },
    },
    async (request) => saveFile(await storeFor(request), request.params.lesson, request.body),
  );

  api.post(
    `${LESSON}/reset`,
    {
      schema: {
        operationId: "startOver",
        summary: "Go back to the starter, keeping the caller's files as an earlier version",
        params,
        response: { 200: WorkView },
      },
    },
    async (request) => {
      const store = await storeFor(request);
      if (store.place !== null) await laptop?.clearShell(store.place, request.params.lesson);
      await startOver(store, request.params.lesson);
      return workView(store, request.params.lesson);
    },
  );

  api.post(
    `${LESSON}/reference`,
    {
      schema: {
        operationId: "takeReference",
        summary: "Put a milestone's reference in the caller's project, keeping theirs as an earlier version",
        params,
        response: { 200: WorkView },
      },
    },
    async (request) => {
      const store = await storeFor(request);
      await takeReference(store, request.params.lesson);
      return workView(store, request.params.lesson);
    },
  );

  api.get(
    `${LESSON}/versions`,
    {
      schema: {
        operationId: "listVersions",
        summary: "The caller's files as they once were, newest first",
        params,
        response: { 200: EarlierWork },
      },
    },
    async (request) => {
      const versions = await earlierWork(await storeFor(request), request.params.lesson);
      return { versions: versions.map(({ id, at, why, passed, files }) => ({ id, at, why, passed, files })) };
    },
  );

  api.post(
    `${LESSON}/restore`,
    {
      schema: {
        operationId: "restoreVersion",
        summary: "Bring an earlier version back, keeping the present one",
        params,
        body: z.strictObject({ version: z.string().max(100) }),
        response: { 200: WorkView },
      },
    },
    async (request) => {
      const store = await storeFor(request);
      await bringBack(store, request.params.lesson, request.body.version);
      return workView(store, request.params.lesson);
    },
  );

  api.get(
    `${LESSON}/attempt`,
    {
      schema: {
        operationId: "getAttemptForTutor",
        summary: "The caller's files and last failures, as a question to the tutor takes them",
        params,
        response: { 200: TutorQuestion.pick({ attempt: true }) },
      },
    },
    async (request) => ({ attempt: await attemptForTutor(await storeFor(request), request.params.lesson) }),
  );
}
