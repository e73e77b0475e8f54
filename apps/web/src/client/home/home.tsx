import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { KeySetup } from "../model/key-setup.tsx";
import { ServerContext } from "../shell/server-context.ts";
import { Title } from "../ui/title.tsx";
import { CourseList } from "./course-list.tsx";
import { RequestForm } from "./request-form.tsx";

export function Home(): VNode {
  const { engine } = useContext(ServerContext);
  return (
    <div class="page medium stack loose">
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
