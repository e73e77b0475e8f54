import { send } from "../shell/gateway.ts";

/** A plain link could not send the token. */
export async function download(path: string): Promise<void> {
  const response = await send(path);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = /filename="(.+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1] ?? "course.tar.gz";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
