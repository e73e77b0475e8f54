import { existsSync, readFileSync } from "node:fs";
import { cp, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { runtimeFor } from "@coursewright/runtimes";
import { zipSync } from "fflate";

/** Where `run.sh` keeps what the tests need. */
export const E2E_TOOLS = process.env.LEARN_E2E_TOOLS ?? "/tmp/coursewright-e2e-tools";
const MIRRORS = join(E2E_TOOLS, "mirrors");

async function write(path: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

async function goProxy(folder: string): Promise<void> {
  const [name, version] = ["github.com/google/uuid", "v1.3.0"];
  const source = join("/usr/share/gocode/src", name);
  const files = (await readdir(source)).filter((file) => /\.(go|mod)$/.test(file));
  const at = (file: string): string => join(folder, name, "@v", file);
  await write(at("list"), `${version}\n`);
  await write(at(`${version}.info`), JSON.stringify({ Version: version }));
  await write(at(`${version}.mod`), await readFile(join(source, "go.mod")));
  await write(
    at(`${version}.zip`),
    zipSync(Object.fromEntries(files.map((file) => [`${name}@${version}/${file}`, readFileSync(join(source, file))]))),
  );
}

/** Debian has an older JUnit than the runtime pins, so its jars are served under the pinned versions. */
async function mavenRepository(folder: string): Promise<void> {
  await cp("/usr/share/maven-repo", folder, { recursive: true, dereference: true, filter: existsSync });
  const folderOf = (name: string): string => join(folder, name.replace(/\.(?=.*:)|:/g, "/"));
  for (const [name, version] of Object.entries(runtimeFor("java").packages)) {
    const stem = (each: string): string => join(folderOf(name), each, `${name.split(":")[1]}-${each}`);
    await write(`${stem(version)}.jar`, await readFile(`${stem("debian")}.jar`));
    const pom = await readFile(`${stem("debian")}.pom`, "utf8");
    await write(
      `${stem(version)}.pom`,
      pom.replace("<version>debian<", `<version>${version}<`).replaceAll(/\${project.version}/g, "debian"),
    );
  }
  const jackson = folderOf("com.fasterxml.jackson.core:jackson-databind");
  const release = (await readdir(jackson)).find((version) => /^[\d.]+$/.test(version));
  await write(
    join(jackson, "maven-metadata.xml"),
    `<metadata><versioning><release>${release}</release><versions><version>${release}</version><version>99.0.0-rc1</version></versions></versioning></metadata>`,
  );
}

/** Local mirrors of Go's, Rust's and Java's registries, made from Debian's packages, and the user's settings that name them. */
export async function mirrorSettings(): Promise<Record<string, string>> {
  if (!existsSync(MIRRORS)) {
    await mkdir(E2E_TOOLS, { recursive: true });
    const draft = await mkdtemp(`${MIRRORS}-`);
    await Promise.all([goProxy(join(draft, "go")), mavenRepository(join(draft, "maven"))]);
    await write(
      join(draft, "home/.cargo/config.toml"),
      '[source.crates-io]\nreplace-with = "debian"\n[source.debian]\ndirectory = "/usr/share/cargo/registry"\n',
    );
    await write(
      join(draft, "home/.m2/settings.xml"),
      `<settings><mirrors><mirror><id>local</id><mirrorOf>*</mirrorOf><url>file://${MIRRORS}/maven</url></mirror></mirrors></settings>`,
    );
    await rename(draft, MIRRORS).catch(() => rm(draft, { recursive: true }));
  }
  const home = join(MIRRORS, "home");
  return { HOME: home, CARGO_HOME: join(home, ".cargo"), GOPROXY: `file://${MIRRORS}/go`, GOSUMDB: "off" };
}

/** This process's environment with those settings. npm and conda keep the real home's. */
export async function mirroredEnv(): Promise<NodeJS.ProcessEnv> {
  const real = (name: string): string => join(process.env.HOME ?? "", name);
  const own = {
    npm_config_userconfig: real(".npmrc"),
    npm_config_cache: real(".npm"),
    ...(existsSync(real(".condarc")) && { CONDARC: real(".condarc") }),
  };
  return { ...own, ...process.env, ...(await mirrorSettings()) };
}
