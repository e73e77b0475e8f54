import { TODAY_MINUTES, Today } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { z } from "zod";
import { KeySetup } from "../model/key-setup.tsx";
import { get, midnightQuery } from "../shell/gateway.ts";
import { ServerContext } from "../shell/server-context.ts";
import { TodayPlan } from "../study/today-plan.tsx";
import { Loading } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";
import { useLoad } from "../ui/use-load.ts";
import { useRemembered } from "../ui/use-remembered.ts";
import { CourseList } from "./course-list.tsx";
import { RequestForm } from "./request-form.tsx";

export function Home(): VNode {
  const { engine } = useContext(ServerContext);
  const [minutes = TODAY_MINUTES.usual, setMinutes] = useRemembered("minutes", z.int());
  const { value: today, error } = useLoad(() => get(`/today?minutes=${minutes}&${midnightQuery()}`, Today), [minutes]);
  if (!today && !error) return <Loading />;
  return (
    <div class="page medium stack loose">
      {today && today.courses.length > 0 && <TodayPlan today={today} onMinutes={setMinutes} />}
      <div class="hero">
        <Title>What do you want to learn?</Title>
        <p class="muted">Get a course built from the official docs, with exercises that real tools check.</p>
      </div>
      <RequestForm />
      {engine === null && (
        <section class="card stack">
          <h2>No model is set up</h2>
          <KeySetup />
        </section>
      )}
      <CourseList />
    </div>
  );
}
