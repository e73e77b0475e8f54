import { LIMITS, oneLine } from "@coursewright/contracts";
import type { VNode } from "preact";
import { z } from "zod";
import { post } from "../shell/gateway.ts";

const NOT_DOCS = /(^|\/)(\.|node_modules\/)|\.(png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|woff2?|ttf|eot|css|map)$/i;

export function DocsFields({ ifEmpty }: { ifEmpty: string }): VNode {
  return (
    <>
      <label>
        Docs on the web
        <input name="urls" inputMode="url" placeholder={ifEmpty} />
      </label>
      <div class="fields">
        <label>
          Or your own files
          <input name="files" type="file" multiple />
        </label>
        <label>
          Or a folder, without its pictures
          <input name="folder" type="file" ref={(input) => input?.setAttribute("webkitdirectory", "")} />
        </label>
      </div>
    </>
  );
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(/;base64,(.*)$/.exec(String(reader.result))?.[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
}

/** Returns the upload's id. */
async function upload(name: string, chosen: { path: string; file: File }[]): Promise<string> {
  if (chosen.length === 0) throw new Error(`The folder ${name} holds no docs.`);
  if (chosen.length > LIMITS.uploadFiles || chosen.reduce((sum, { file }) => sum + file.size, 0) > LIMITS.uploadBytes) {
    throw new Error(`The files are over the limit of ${LIMITS.uploadFiles} files and ${LIMITS.uploadBytes / 1e6} MB.`);
  }
  const files = await Promise.all(
    chosen.map(async ({ path, file }) => ({ path: oneLine(path), content: await base64Of(file), encoding: "base64" })),
  );
  return (await post("/uploads", { name: oneLine(name) || "docs", files }, z.object({ id: z.string() }))).id;
}

/** The docs that a form's `DocsFields` name, as URLs and the ids of uploads. */
export async function docsIn(form: HTMLFormElement): Promise<string[]> {
  const input = (name: string): HTMLInputElement | null => form.querySelector(`input[name="${name}"]`);
  const docs = input("urls")?.value.split(/\s+/).filter(Boolean) ?? [];
  const unfit = docs.find((site) => !/^https?:\/\//i.test(site) || !URL.canParse(site));
  if (unfit) throw new Error(`"${unfit}" is not a web address. Give it in full, starting with https://`);

  const files = [...(input("files")?.files ?? [])].map((file) => ({ path: file.name, file }));
  if (files.length > 0) docs.push(await upload("docs", files));
  const folder = [...(input("folder")?.files ?? [])];
  const top = folder[0]?.webkitRelativePath.split("/")[0];
  if (top === undefined) return docs;
  const inside = folder.map((file) => ({ path: file.webkitRelativePath.slice(top.length + 1), file }));
  return [
    ...docs,
    await upload(
      top,
      inside.filter(({ path }) => !NOT_DOCS.test(path)),
    ),
  ];
}
