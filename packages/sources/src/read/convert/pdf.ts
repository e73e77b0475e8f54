import { extractTextItems, getDocumentProxy } from "unpdf";
import { Refusal } from "../outline.ts";
import { layOut, type Piece } from "./pdf-layout.ts";

const MAX_PAGES = 2000;

export async function pagesOfPdf(bytes: Uint8Array): Promise<{ title: string | undefined; pages: Piece[][] }> {
  try {
    const pdf = await getDocumentProxy(bytes, { verbosity: 0 });
    try {
      if (pdf.numPages > MAX_PAGES)
        throw new Refusal(`it is over the limit of ${MAX_PAGES.toLocaleString("en-US")} pages`);
      const { info } = await pdf.getMetadata();
      const title = "Title" in info && typeof info.Title === "string" ? info.Title.trim() : undefined;
      return { title, pages: (await extractTextItems(pdf)).items.map(layOut) };
    } finally {
      await pdf.loadingTask.destroy();
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const locked = error instanceof Error && error.name === "PasswordException";
    throw new Refusal(locked ? "it is protected by a password" : "it is not a valid PDF");
  }
}
