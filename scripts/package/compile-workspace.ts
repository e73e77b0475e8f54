import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { filesIn } from "./files-in.ts";

const LEFT_OUT = /^(\.|node_modules$|tsconfig\.json$|src\/testing$)|\.test\.tsx?$/;
const IS_SOURCE = /^src\/.*(?<!\.d)\.ts$/;
/** How a worker or a process of our own is named. */
const URL_OF_SOURCE = /(?<=new URL\(\s*"\.{1,2}\/[^"]+)\.ts(?=",\s*import\.meta\.url)/g;

/** Leaves each module a file of its own, so that paths relative to `import.meta.url` hold. */
const fileByFile: Plugin = {
  name: "file-by-file",
  setup(compiler) {
    compiler.onResolve({ filter: /./ }, ({ path, kind }) =>
      kind === "entry-point" ? undefined : { path: path.replace(/^(\..*)\.ts$/, "$1.js"), external: true },
    );
    compiler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(URL_OF_SOURCE, ".js"),
      loader: "ts",
    }));
  },
};

/** Writes a workspace as a JavaScript package, with its other files, such as migrations, where they were. */
export async function compileWorkspace(from: string, to: string): Promise<void> {
  const files = await filesIn(from, LEFT_OUT);
  await build({
    absWorkingDir: from,
    entryPoints: files.filter((file) => IS_SOURCE.test(file)),
    outbase: ".",
    outdir: to,
    bundle: true,
    treeShaking: false,
    format: "esm",
    platform: "node",
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
    plugins: [fileByFile],
    logLevel: "error",
  });
  for (const file of files.filter((each) => !IS_SOURCE.test(each))) await cp(join(from, file), join(to, file));
  const manifest = await readFile(join(from, "package.json"), "utf8");
  await writeFile(join(to, "package.json"), manifest.replace(/("\.\/src\/[^"]+)\.ts"/g, '$1.js"'));
}
