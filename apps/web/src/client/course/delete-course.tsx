import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { send } from "../shell/gateway.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ActionError } from "../ui/states.tsx";
import { useAction } from "../ui/use-action.ts";
import type { OpenCourse } from "./use-course.ts";

export function DeleteCourse({ course: { path, folder } }: { course: OpenCourse }): VNode {
  const [open, setOpen] = useState(false);
  const action = useAction();
  async function remove(): Promise<void> {
    await send(`${path}?uploads=true`, { method: "DELETE" });
    location.hash = "#/";
  }
  return (
    <>
      <button type="button" class="quiet" onClick={() => setOpen(true)}>
        Delete
      </button>
      <Dialog title="Delete this course?" open={open} onClose={() => setOpen(false)}>
        <p>
          Its lessons, the docs that were uploaded for it alone, and everyone's progress and files go from the server
          for good. What it has spent stays spent.
        </p>
        {folder && (
          <p>
            Its folder stays, with your work: <code>{folder}</code>
          </p>
        )}
        <ActionError of={action} />
        <div class="row">
          <button type="button" class="danger" aria-busy={action.busy} onClick={() => action.run(remove)}>
            Delete it for good
          </button>
        </div>
      </Dialog>
    </>
  );
}
