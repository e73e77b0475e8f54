import { messageOf } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { CodeBlock } from "../code/code-block.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { connectShell } from "./connect-shell.ts";
import type { OpenLesson } from "./open-lesson.ts";

/** It stays open while it is hidden. */
export function TerminalPane({ lesson, hidden }: { lesson: OpenLesson; hidden: boolean }): VNode {
  const host = useRef<HTMLDivElement>(null);
  const [visit, setVisit] = useState(0);
  const [ended, setEnded] = useState<string>();
  useEffect(() => {
    const leaving = new AbortController();
    setEnded(undefined);
    if (host.current) {
      void connectShell(host.current, lesson.path, leaving.signal)
        .catch(messageOf)
        .then((reason) => leaving.signal.aborted || setEnded(reason));
    }
    return () => leaving.abort();
  }, [lesson.path, visit]);
  return (
    <div class="terminal-pane" hidden={hidden}>
      <div ref={host} />
      {ended && (
        <div class="row spread" role="status">
          {ended}
          <button type="button" onClick={() => setVisit(visit + 1)}>
            Open it again
          </button>
        </div>
      )}
    </div>
  );
}

/** For a team's server, which opens no shells. */
export function ShellElsewhere({ lesson: { course, id } }: { lesson: OpenLesson }): VNode {
  const commands = `learn pull ${course.view.id}\nlearn shell ${id}`;
  return (
    <div class="no-shell stack">
      <p>
        This exercise is done by hand, in a shell on your own computer. With <code>LEARN_URL</code> set to{" "}
        <code>{location.origin}</code> and <code>LEARN_TOKEN</code> to your token, run these. Your result then shows
        here.
      </p>
      <CodeBlock code={commands} language="sh" />
      <div class="row">
        <CopyButton text={commands} what="the commands" />
      </div>
    </div>
  );
}
