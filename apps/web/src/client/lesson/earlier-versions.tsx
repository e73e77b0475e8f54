import { describeVersion, EarlierWork } from "@coursewright/contracts";
import type { VNode } from "preact";
import { DiffView } from "../code/diff-view.tsx";
import { get } from "../shell/gateway.ts";
import { ActionError, Empty, Loading, Notice } from "../ui/states.tsx";
import { useAction } from "../ui/use-action.ts";
import { useLoad } from "../ui/use-load.ts";
import type { OpenLesson } from "./open-lesson.ts";
import type { Work } from "./use-work.ts";

export function EarlierVersions({ lesson, work, onClose }: { lesson: OpenLesson; work: Work; onClose(): void }): VNode {
  const { value, error } = useLoad(() => work.sync().then(() => get(`${lesson.path}/versions`, EarlierWork)), []);
  const action = useAction();
  if (!value) return error ? <Notice tone="bad">{error}</Notice> : <Loading />;
  const now = (path: string): string => work.stored(path)?.content ?? "";
  const versions = value.versions
    .map((version) => ({ ...version, files: version.files.filter(({ path, content }) => now(path) !== content) }))
    .filter(({ files }) => files.length > 0);
  if (versions.length === 0) {
    return (
      <Empty title="No other version yet">One is kept at each run, and before anything replaces your files.</Empty>
    );
  }
  const bringBack = (version: string): unknown => action.run(() => work.replace("restore", { version }).then(onClose));
  return (
    <>
      <p class="muted small">What your files hold now is kept too, when you bring one back.</p>
      <ActionError of={action} />
      <ul class="rows card">
        {versions.map((version) => (
          <li key={version.id} class="version stack tight">
            <div class="row spread">
              <span>
                <strong>{describeVersion(version)}</strong>{" "}
                <time class="muted small" dateTime={version.at}>
                  {new Date(version.at).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" })}
                </time>
              </span>
              <button type="button" onClick={() => bringBack(version.id)}>
                Bring it back
              </button>
            </div>
            <details>
              <summary>What would change</summary>
              {version.files.map(({ path, content }) => (
                <div key={path} class="stack tight">
                  <code>{path}</code>
                  <DiffView yours={now(path)} other={content} />
                </div>
              ))}
            </details>
          </li>
        ))}
      </ul>
    </>
  );
}
