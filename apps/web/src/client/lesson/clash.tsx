import type { VNode } from "preact";
import { DiffView } from "../code/diff-view.tsx";
import { ActionError } from "../ui/states.tsx";
import { useAction } from "../ui/use-action.ts";
import type { Work } from "./use-work.ts";

/** Shown when a file was edited here and elsewhere at once. It takes no focus, since the learner is typing. */
export function Clash({ work, path }: { work: Work; path: string }): VNode {
  const action = useAction();
  const settle = (keep: "mine" | "theirs"): unknown => action.run(() => work.settle(path, keep));
  return (
    <div class="stack tight" role="alert">
      <strong class="fail">{path} was changed elsewhere while you typed.</strong>
      <p class="small">
        The one that you do not choose is kept under Earlier versions. Here is yours, and then theirs:
      </p>
      <div class="row">
        <button type="button" onClick={() => settle("mine")}>
          Keep what I typed
        </button>
        <button type="button" onClick={() => settle("theirs")}>
          Take the other
        </button>
      </div>
      <ActionError of={action} />
      <DiffView
        yours={work.files?.find((file) => file.path === path)?.content ?? ""}
        other={work.stored(path)?.content ?? ""}
      />
    </div>
  );
}
