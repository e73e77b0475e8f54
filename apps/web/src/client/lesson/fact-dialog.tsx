import type { LessonView } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { PassageCard } from "../markdown/passage-card.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { InlineCode } from "../ui/inline-code.tsx";

interface Props {
  number: number;
  fact: LessonView["facts"][number] | undefined;
  onClose(): void;
}

/** What a citation stands for: the claim, and the docs' own words behind it. */
export function FactDialog({ number, fact, onClose }: Props): VNode {
  const open = fact !== undefined;
  // It looks like a page of its own, so Back closes it.
  useEffect(() => {
    if (!open) return undefined;
    history.pushState("source", "");
    addEventListener("popstate", onClose);
    return () => {
      removeEventListener("popstate", onClose);
      if (history.state === "source") history.back();
    };
  }, [open]);
  return (
    <Dialog title={`Source ${number}`} open={open} onClose={onClose}>
      <p>
        <InlineCode text={fact?.text ?? ""} />
      </p>
      {fact?.passages.map((passage) => (
        <PassageCard key={passage.id} passage={passage} fact={fact.text} />
      ))}
    </Dialog>
  );
}
