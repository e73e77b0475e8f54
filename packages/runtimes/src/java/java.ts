import { posix } from "node:path";
import type { ExampleRun, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import type { RunJobs } from "../job.ts";
import { ROOMY_LIMITS } from "../limits.ts";
import { exampleRun, NO_TEST_FILE } from "../run-result.ts";
import type { Runtime } from "../runtime.ts";
import { shellWord } from "../shell-word.ts";
import { artifacts, JDK, pomOf } from "./artifacts.ts";
import { language } from "./language.ts";
import { readJunit, steadyJava } from "./read-junit.ts";
import { RUNNER } from "./runner.ts";

const EXAMPLE_FILE = "Example.java";

const JUNIT = {
  "org.junit.jupiter:junit-jupiter-engine": "5.13.4",
  "org.junit.jupiter:junit-jupiter-params": "5.13.4",
  "org.junit.platform:junit-platform-launcher": "1.13.4",
};

/** A run is over before the optimising compiler would pay. */
const JAVA =
  'java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2 -Xmx1g -ea "-Djava.io.tmpdir=$TMPDIR"';

const guide = [
  "Code is Java, compiled by javac and tested by JUnit 5. Put it in src/main/java, and tests in src/test/java, named *Test.java.",
  "Do not write pom.xml or a Gradle file. Import only the JDK, JUnit Jupiter and the course's artifacts. No annotation processor runs.",
  "Give each test a name or a @DisplayName that says what it checks. Every test file needs at least one test, and a disabled or aborted one fails.",
  "Every mix of stubs must compile, and so must each wrong answer. Keep signatures and imports outside the gaps, and use `throw new UnsupportedOperationException();` as a stub.",
  "The learner's shell has the artifacts on CLASSPATH, and no Maven or Gradle. There a program runs from its source, as in `java src/main/java/shop/Main.java`.",
  "There is no standard input, and no network but loopback.",
  `An example is one file, ${EXAMPLE_FILE}, whose first class has main. What it prints must be the same on every run: no clock, identity hash, or order of a HashMap or of Set.of.`,
].join("\n");

function isTestFile(path: string): boolean {
  return /[^/]Tests?\.java$/.test(path);
}

function classOf({ path, content }: SourceFile): string {
  return [/^\s*package\s+([\w.]+)\s*;/m.exec(content)?.[1] ?? [], posix.basename(path, ".java")].flat().join(".");
}

function supportFiles({ packages, tools }: Toolchain): SourceFile[] {
  const release = /\d+/.exec(tools?.[JDK.name] ?? "")?.[0] ?? JDK.version;
  return [{ path: "pom.xml", content: pomOf({ ...packages, ...JUNIT }, release) }];
}

async function test(files: SourceFile[], run: RunJobs): Promise<RunResult> {
  const tests = files.filter(({ path }) => isTestFile(path));
  if (tests.length === 0) return NO_TEST_FILE;
  const sources = files.flatMap(({ path }) => (path.endsWith(".java") ? `./${path}` : []));
  const words = [...sources, "--", ...tests.map(classOf)].map(shellWord).join(" ");
  const folders = "$WARM/runner:.classes:src/main/resources:src/test/resources";
  const script = `mkdir .classes; exec ${JAVA} -cp "${folders}:$PACKAGES/lib/*" LearnRunner ${words}`;
  return readJunit(
    (await run({ files, script }))[0],
    tests.map(({ path }) => path),
  );
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const [result] = await run({
    files: [{ path: EXAMPLE_FILE, content: code }],
    script: `exec ${JAVA} ${EXAMPLE_FILE} 2>&1`,
  });
  return exampleRun(result, steadyJava);
}

export const java: Runtime = {
  name: "java",
  label: "Java",
  purpose:
    "Java, checked by JUnit 5. Its packages are Maven artifacts, as group:name, such as com.fasterxml.jackson.core:jackson-databind.",
  checker: "JUnit",
  signs: { words: /\b(java|spring boot|junit)\b/i, fences: /^java$/ },
  languages: [language],
  tools: [JDK],
  libraries: artifacts,
  packages: JUNIT,
  limits: { ...ROOMY_LIMITS, seconds: 60 },
  isSlow: true,
  warmUp: {
    files: [{ path: "LearnRunner.java", content: RUNNER }],
    script: 'mkdir "$WARM/runner" && javac -proc:none -d "$WARM/runner" LearnRunner.java',
  },
  environment: 'export CLASSPATH=".:$PACKAGES/lib/*"',
  exampleFile: EXAMPLE_FILE,
  fence: "java",
  guide,
  testNames: "*Test.java",
  isTestFile,
  suppliesFile: (path) =>
    /(^|\/)(pom\.xml|(build|settings)\.gradle(\.kts)?|module-info\.java)$|^(target|build)\//.test(path),
  supportFiles,
  probe: [
    {
      path: "ProbeTest.java",
      content:
        "import org.junit.jupiter.api.*;\n\nclass ProbeTest {\n  @Test void aPasses() {}\n\n  @Test void bFails() { Assertions.fail(); }\n}\n",
    },
  ],
  test,
  example,
};
