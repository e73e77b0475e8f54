import { oneLine } from "@coursewright/contracts";
import type { KeyedQuestion, Store } from "@coursewright/learning";
import { micromark } from "micromark";
import { codeSpan } from "./markdown/inert.ts";

/**
 * HTML in the text stays text. So does all that Anki would take for a sound, a formula, a cloze, or the end of a field or
 * of a card.
 */
function field(markdown: string): string {
  return micromark(markdown)
    .replace(/<img [^>]*>|<\/?a\b[^>]*>/g, "")
    .replace(/<pre>/g, "<pre style='text-align:left'>")
    .replace(/[[\\{"\t\r\n]/g, (character) => (character === '"' ? "'" : `&#${character.charCodeAt(0)};`));
}

function sidesOf({ stem, options, right, typed, explanation }: KeyedQuestion): string[] {
  const listed = (some: string[]): string => some.map((option) => `- ${option.replaceAll("\n", "\n  ")}`).join("\n");
  const answer = typed === undefined ? listed(options.filter((_, place) => right.includes(place))) : codeSpan(typed);
  return [field(`${stem}\n\n${listed(options.toSorted())}`), field(`${answer}\n\n${explanation}`)];
}

/** A text file with Anki's own headers. Each card's id stays, so that a second import updates it and keeps its schedule. */
export async function ankiCards(
  store: Store,
  course: { id: string; title: string },
): Promise<{ text: string; cards: number }> {
  const ready = (await store.lessons()).filter(({ state }) => state === "ready");
  const rows = (await Promise.all(ready.map(({ id }) => store.lesson(id)))).flatMap(({ id, quiz }) =>
    quiz.map((question) =>
      [
        `coursewright-${course.id.replace(/[^\w-]/g, "")}-${id}-${question.id.replace(/\W/g, "")}`,
        ...sidesOf(question),
        `coursewright ${id}`,
      ].join("\t"),
    ),
  );
  const headers = {
    separator: "Tab",
    html: "true",
    notetype: "Basic",
    deck: oneLine(course.title).replace(/:{2,}|"/g, " "),
    "guid column": 1,
    "tags column": 4,
  };
  return {
    text: `${[...Object.entries(headers).map(([key, value]) => `#${key}:${value}`), ...rows].join("\n")}\n`,
    cards: rows.length,
  };
}
