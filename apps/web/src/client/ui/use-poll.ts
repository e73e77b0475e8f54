import { useEffect, useRef } from "preact/hooks";
import { pause } from "../shell/gateway.ts";

/** Looks again and again while the page is shown, one look at a time, and at once when it gets the focus. */
export function usePoll(look: () => Promise<unknown>, everyMs: number): void {
  const latest = useRef(look);
  latest.current = look;
  useEffect(() => {
    let isWanted = true;
    const now = (): Promise<unknown> => latest.current();
    void (async () => {
      for (await pause(everyMs); isWanted; await pause(everyMs)) if (!document.hidden) await now();
    })();
    addEventListener("focus", now);
    return () => {
      isWanted = false;
      removeEventListener("focus", now);
    };
  }, [everyMs]);
}
