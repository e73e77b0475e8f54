import { countOf, type Member, MemberPage, Shared, whereIs } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { get, post, send } from "../shell/gateway.ts";
import { InlineCode } from "../ui/inline-code.tsx";
import { ActionError, Notice } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { useLoad } from "../ui/use-load.ts";
import { usePoll } from "../ui/use-poll.ts";
import type { OpenCourse } from "./use-course.ts";

async function membersOf(path: string, after = ""): Promise<Member[]> {
  const { members, next } = await get(`${path}/members?limit=200${after}`, MemberPage);
  return next === null ? members : [...members, ...(await membersOf(path, `&after=${next}`))];
}

function lineOf(member: Member): string {
  const { done, lessons, lastActiveAt, questions } = member;
  const parts = [whereIs(member), `${done} of ${lessons} done`];
  if (lastActiveAt !== null) parts.push(`last active ${new Date(lastActiveAt).toLocaleDateString()}`);
  if (questions > 0) parts.push(countOf(questions, "question"));
  return parts.join(" · ");
}

/** For the owner: who is where, and who is stuck. */
export function Team({ course: { path } }: { course: OpenCourse }): VNode {
  const { value: members = [], error, reload } = useLoad(() => membersOf(path), []);
  usePoll(reload, 15_000);
  const [typed, setTyped] = useState("");
  const action = useAction();
  const share = submitted(() =>
    action.run(async () => {
      await post(
        `${path}/members`,
        {
          names: typed
            .toLowerCase()
            .split(/[\s,]+/)
            .filter(Boolean),
        },
        Shared,
      );
      setTyped("");
      await reload();
    }),
  );
  const remove = (name: string): unknown =>
    action.run(() => send(`${path}/members/${name}`, { method: "DELETE" }).then(reload));
  return (
    <section class="stack">
      <h2>Team</h2>
      {error && <Notice tone="bad">{error}</Notice>}
      {members.length > 0 && (
        <ul class="rows card">
          {members.map((member) => (
            <li key={member.name}>
              <div class="entry">
                <span class="grow">
                  <strong>{member.revoked ? `${member.name} (revoked)` : member.name}</strong>
                  <span class="muted small">
                    <InlineCode text={member.stuck ? `${lineOf(member)} · ${member.stuck}` : lineOf(member)} />
                  </span>
                </span>
                {member.stuck && <span class="badge warn">Stuck</span>}
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Remove ${member.name}`}
                  onClick={() => remove(member.name)}
                >
                  Remove
                </button>
              </div>
            </li>
          ))}
        </ul>
      )}
      <form class="row end" onSubmit={share}>
        <label class="grow">
          Share with, by the names of their tokens
          <input required value={typed} onInput={({ currentTarget }) => setTyped(currentTarget.value)} />
        </label>
        <button type="submit" aria-busy={action.busy}>
          Share
        </button>
      </form>
      <ActionError of={action} />
    </section>
  );
}
