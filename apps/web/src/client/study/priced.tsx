import { formatUsd, Prices } from "@coursewright/contracts";
import type { ComponentChildren, VNode } from "preact";
import type { OpenCourse } from "../course/use-course.ts";
import { NeedsModel } from "../model/needs-model.tsx";
import { get } from "../shell/gateway.ts";
import { Loading, Notice } from "../ui/states.tsx";
import { useLoad } from "../ui/use-load.ts";

interface Props {
  course: OpenCourse;
  what: keyof Prices;
  children: ComponentChildren;
}

/** Shows the way to have something written only once its likely cost is on the page. */
export function Priced({ course, what, children }: Props): VNode {
  const { engine, sharedBy, capUsd, spentUsd } = course.view;
  const { value, error } = useLoad(
    async () => (engine === "replay" ? undefined : get(`${course.path}/prices`, Prices)),
    [engine],
  );
  if (engine === "replay") return <NeedsModel course={course} what="This" />;
  if (!value) return error ? <Notice tone="bad">{error}</Notice> : <Loading />;
  return (
    <>
      <p class="muted">
        This is likely to cost {formatUsd(value[what])},{" "}
        {sharedBy
          ? "from your own budget"
          : `of the ${formatUsd(Math.max(0, capUsd - spentUsd))} left under the course's cap`}
        .
      </p>
      {children}
    </>
  );
}
