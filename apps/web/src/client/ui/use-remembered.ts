import { useState } from "preact/hooks";
import type { z } from "zod";
import { thisSession } from "../shell/session.ts";
import { recall, remember } from "../shell/storage.ts";

/** State that outlives a reload, until its person signs out. Undefined forgets it. */
export function useRemembered<Value>(
  key: string,
  schema: z.ZodType<Value>,
): [Value | undefined, (value: Value | undefined) => void] {
  const [isSameSession] = useState(thisSession);
  const [value, setValue] = useState(() => {
    try {
      return schema.parse(JSON.parse(recall(key) ?? ""));
    } catch {
      return undefined;
    }
  });
  return [
    value,
    (next) => {
      if (isSameSession()) remember(key, next === undefined ? null : JSON.stringify(next));
      setValue(next);
    },
  ];
}
