import type { Script } from "@coursewright/testkit";

function withoutTypes(reply: unknown): unknown {
  return JSON.parse(
    JSON.stringify(reply)
      .replaceAll(/: (number|boolean)\b/g, "")
      .replaceAll(/(?<=counter\.|counter\.test\.|```)ts\b/g, "js"),
  );
}

/** The scripted course in JavaScript, whose exercises need no install and no compiler. The suite builds it many times. */
export const IN_JAVASCRIPT: Script = {
  "^plan/.*/review": (sound) => sound,
  "^plan/": (sound: object) => ({ ...sound, runtime: "javascript" }),
  "^lesson/": withoutTypes,
};
