import { join } from "node:path";
import type { SourceFile } from "@coursewright/contracts";
import { fetchFailure } from "../fetch-failure.ts";
import type { Packages } from "../job.ts";
import {
  byName,
  type Libraries,
  localMirrorsIn,
  networkVariables,
  newestFirst,
  textOf,
  type Use,
} from "../libraries.ts";
import type { Tool } from "../runtime.ts";
import { shellWord } from "../shell-word.ts";

export const JDK: Tool = { name: "openjdk", label: "Java", version: "25" };

const PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.5.0";
/** Java takes the home folder from the system's list of users, where a container's is another. */
const MAVEN = `unset JAVA_HOME; MAVEN_OPTS="$MAVEN_OPTS -Duser.home=$HOME" mvn --batch-mode --quiet "-Dmaven.repo.local=$DOWNLOADS/maven" --update-snapshots`;
const PREVIEW = /alpha|beta|snapshot|preview|[-.](rc|cr|m|pr|ea)\d*$/i;

export function pomOf(packages: Packages, release?: string): string {
  const dependencies = byName(packages).map(([name, version]) => {
    const [group, artifact] = name.split(":");
    return `    <dependency>\n      <groupId>${group}</groupId>\n      <artifactId>${artifact}</artifactId>\n      <version>${version}</version>\n    </dependency>\n`;
  });
  const properties = `  <properties>\n    <maven.compiler.release>${release}</maven.compiler.release>\n  </properties>\n`;
  return `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>exercise</groupId>
  <artifactId>exercise</artifactId>
  <version>1</version>
${release ? properties : ""}  <dependencies>\n${dependencies.join("")}  </dependencies>
</project>
`;
}

/** One whose version a parent or a property gives gets the newest. The runtime brings its own JUnit. */
function usedBy(files: SourceFile[]): Use[] {
  const pom = textOf(files, /^pom\.xml$/).replace(
    /<!--[\s\S]*?-->|<(dependencyManagement|build|exclusions)>[\s\S]*?<\/\1>/g,
    "",
  );
  const read = (tag: string, within: string): string =>
    new RegExp(`<${RegExp.escape(tag)}>\\s*([^<\\s]*)`)
      .exec(within)?.[1]
      ?.replace(/\$\{(.*?)\}/, (_, name) => (name === tag ? "" : read(name, pom))) ?? "";
  return (pom.match(/<dependency>[\s\S]*?<\/dependency>/g) ?? [])
    .map(
      (each): Use => ({
        name: `${read("groupId", each)}:${read("artifactId", each)}`,
        version: read("version", each) || (([newest]) => newest),
      }),
    )
    .filter(({ name }) => !name.startsWith("org.junit"));
}

export const artifacts: Libraries = {
  name: /^[A-Za-z][\w-]*(\.[\w-]+)*:[A-Za-z0-9][\w.-]*$/,
  version: /^\d[\w.+-]*$/,
  example: "a Maven artifact, such as com.fasterxml.jackson.core:jackson-databind 2.18.0",
  tools: [JDK, { name: "maven", version: "3.9" }],
  releases: {
    script: (name) =>
      `${MAVEN} ${PLUGIN}:get -Dtransitive=false ${shellWord(`-Dartifact=${name}:RELEASE:pom`)} >&2 &&
cat "$DOWNLOADS/maven/"${shellWord(name.replace(/\.(?=.*:)|:/g, "/"))}/maven-metadata-*.xml`,
    read: (output) =>
      newestFirst(output.match(/(?<=<version>)\d[^<]*/g)?.filter((version) => !PREVIEW.test(version)) ?? []),
  },
  manifest: (packages) => [{ path: "pom.xml", content: pomOf(packages) }],
  // The one plugin that runs is Maven's own. It copies each jar, and opens none.
  install: `${MAVEN} ${PLUGIN}:copy-dependencies -DoutputDirectory=lib -Dmdep.prependGroupId=true`,
  async settings(env, _, read) {
    const content = await read(join(env.HOME ?? "", ".m2/settings.xml"));
    const files = content ? [{ path: ".m2/settings.xml", content }] : [];
    return { files, env: networkVariables(env, /^MAVEN_OPTS$/), folders: localMirrorsIn(content) };
  },
  failure: fetchFailure(
    "Maven",
    "Maven's settings.xml",
    /^(?![\s\S]*(Plugin org\.apache|Could not transfer))[\s\S]*(Could not find (artifact|metadata)|Failed to resolve version)/,
  ),
  usedBy,
};
