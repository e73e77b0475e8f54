import type { ExampleRun, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import type { RunJobs } from "../job.ts";
import { byName, textOf } from "../libraries.ts";
import { ROOMY_LIMITS } from "../limits.ts";
import { exampleRun, NO_TEST_FILE } from "../run-result.ts";
import type { Runtime, TestSetting } from "../runtime.ts";
import { shellWord } from "../shell-word.ts";
import { language } from "./language.ts";
import { GO, modules } from "./modules.ts";
import { readGoTest, steadyGo } from "./read-go-test.ts";

const MODULE = "exercise";
const EXAMPLE_FILE = "main.go";

/** The build cache must take writes, so each job gets a folder of links into the warm one. */
const ENVIRONMENT = `export GOTOOLCHAIN=local CGO_ENABLED=0 GOFLAGS='-mod=mod -buildvcs=false' GOPROXY=off GOSUMDB=off GOENV=off GOMAXPROCS=2
export GOMODCACHE=$PACKAGES/modules GOCACHE=$TMPDIR/go-cache GOPATH=$TMPDIR/go XDG_CONFIG_HOME=$TMPDIR/config
[ ! -d "$WARM/go-cache" ] || { cp -Rs "$WARM/go-cache" "$GOCACHE" && date +%s >"$GOCACHE/trim.txt"; }`;

function inModule(name: string): string {
  return `if [ -f "$PACKAGES/go.mod" ]; then cp "$PACKAGES"/go.* . && go mod edit -module ${shellWord(name)}; else go mod init ${shellWord(name)} 2>/dev/null; fi`;
}

const PROBE: SourceFile[] = [
  {
    path: "probe_test.go",
    content:
      'package probe\n\nimport "testing"\n\nfunc TestPasses(t *testing.T) {}\n\nfunc TestFails(t *testing.T) { t.Fail() }\n',
  },
];

/** The parts of the standard library that lessons use most, and the course's modules. */
const WARM_UP = `export GOCACHE=$WARM/go-cache
${inModule(MODULE)}
go test -vet=off -run Passes .
go build net/http/httptest encoding/json encoding/csv database/sql text/template os/signal
[ ! -f "$PACKAGES/wanted.txt" ] || go build $(sed 's/@.*//' "$PACKAGES/wanted.txt") || :
rm -f "$GOCACHE/trim.txt"`;

const guide = [
  `Code is Go, in a module named ${MODULE}, and is tested by \`go test ./...\`. There is no cgo, and so no race detector.`,
  "Do not write go.mod or go.sum. Import only the standard library, your own packages and the course's modules.",
  "Tests are named *_test.go, and each file stands alone. Use tables and `t.Run`, with names that say what is checked, and messages that give what was got and what was wanted. A skipped test fails.",
  "Go refuses an unused import or variable, and every mix of stubs, wrong answers and the learner's own code must compile. So use each import outside the gaps too, if need be as in `var _ = strings.TrimSpace`.",
  "A stub returns zero values. It does not panic, which would end every test.",
  "There is no standard input, and no network but loopback: test a server with net/http/httptest.",
  "An example is one file of package main. What it prints must be the same on every run: no clock, address, map order or order of goroutines.",
].join("\n");

function isTestFile(path: string): boolean {
  return /[^/]_test\.go$/.test(path);
}

function supportFiles({ packages, tools }: Toolchain): SourceFile[] {
  const required = byName(packages).map(([name, version]) => `\nrequire ${name} ${version}\n`);
  return [
    { path: "go.mod", content: `module ${MODULE}\n\ngo ${tools?.[GO.name] || GO.version}\n${required.join("")}` },
  ];
}

async function test(files: SourceFile[], run: RunJobs, { quick, supplied }: TestSetting): Promise<RunResult> {
  const tests = files.filter(({ path }) => isTestFile(path));
  if (tests.length === 0) return NO_TEST_FILE;
  const name = /^module\s+"?(\w[\w./~-]*)/m.exec(textOf(supplied, /^go\.mod$/))?.[1] ?? MODULE;
  const script = `${inModule(name)}; exec go test -json -count=1 -p=1 -vet=off ${quick ? "-failfast" : ""} ./...`;
  return readGoTest((await run({ files, script }))[0], tests);
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const script = `exec 2>&1; ${inModule(MODULE)}; go build -o .example . && exec ./.example`;
  const [result] = await run({ files: [{ path: EXAMPLE_FILE, content: code }], script });
  return exampleRun(result, (output) => steadyGo(output.replace(`# ${MODULE}\n`, "")));
}

export const go: Runtime = {
  name: "go",
  label: "Go",
  purpose:
    "Go, checked by `go test`. Its packages are Go modules, by their whole path, such as github.com/gin-gonic/gin.",
  checker: "go test",
  signs: { words: /\b(golang|Golang|goroutines?|(?:learn|in|with) [Gg]o)\b|(?<=\w )Go\b/, fences: /^go(lang)?$/ },
  languages: [language],
  tools: [GO],
  libraries: modules,
  packages: {},
  limits: { ...ROOMY_LIMITS, seconds: 60 },
  warmUp: { files: PROBE, script: WARM_UP },
  environment: ENVIRONMENT,
  exampleFile: EXAMPLE_FILE,
  fence: "go",
  guide,
  testNames: "*_test.go",
  isTestFile,
  suppliesFile: (path) => /(^|\/)go\.(mod|sum|work)$|^vendor\//.test(path),
  supportFiles,
  probe: PROBE,
  test,
  example,
};
