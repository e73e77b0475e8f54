import type { ExampleRun, RunResult, SourceFile } from "@coursewright/contracts";
import type { RunJobs } from "../job.ts";
import { ROOMY_LIMITS } from "../limits.ts";
import { exampleRun, NO_TEST_FILE } from "../run-result.ts";
import type { Runtime, TestSetting } from "../runtime.ts";
import { shellWord } from "../shell-word.ts";
import { crates, dependencies, manifestIn, packageTable, RUST } from "./crates.ts";
import { language } from "./language.ts";
import { FILE_MARK, readCargoTest, steadyRust } from "./read-cargo-test.ts";

const EXAMPLE_FILE = "src/main.rs";

/** The target folder must take writes, so each job gets a folder of links to the crates that the warm-up built. */
const ENVIRONMENT = `export CARGO_HOME=$TMPDIR/cargo CARGO_TARGET_DIR=$TMPDIR/target CARGO_NET_OFFLINE=true CARGO_BUILD_JOBS=2
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_STRIP=debuginfo TOKIO_WORKER_THREADS=2
mkdir -p "$CARGO_HOME"
[ ! -d "$PACKAGES/vendor" ] || printf '[source.crates-io]\\nreplace-with = "kept"\\n[source.kept]\\ndirectory = "%s"\\n' "$PACKAGES/vendor" >"$CARGO_HOME/config.toml"
[ ! -d "$WARM/target" ] || cp -Rs "$WARM/target" "$CARGO_TARGET_DIR"`;

function inPackage(table = packageTable()): string {
  return `printf %s ${shellWord(table)} >Cargo.toml
[ ! -d "$PACKAGES/vendor" ] || { cat "$PACKAGES/dependencies.toml" >>Cargo.toml && cp "$PACKAGES/Cargo.lock" .; }`;
}

/** What a job would write to is left out, since a link to it could not be written through. */
const WARM_UP = `export CARGO_TARGET_DIR=$WARM/target
${inPackage()}
cargo build --quiet && cargo clean --quiet --package exercise
find "$CARGO_TARGET_DIR" -name '.cargo*lock' -delete -o -name .rustc_info.json -delete`;

const guide = [
  "Code is Rust, edition 2021, in a package named exercise, and is tested by `cargo test`. The learner's code is a library: src/lib.rs and its modules.",
  "Do not write Cargo.toml or Cargo.lock. Use only the standard library and the course's crates, with the features that stand in brackets after their names.",
  "Tests are files in tests/, such as tests/cart.rs, and begin with `use exercise::…`. Give each test a name that says what it checks. An ignored test fails.",
  "Every mix of stubs must compile, and so must each wrong answer. Keep signatures outside the gaps, and use `todo!()` as a stub. Warnings are not shown.",
  "There is no standard input, and no network but loopback.",
  "An example is one main.rs. To show what the borrow checker refuses, mark it as one that fails. What it prints must be the same on every run: no clock, address or HashMap order.",
].join("\n");

function isTestFile(path: string): boolean {
  return /^tests\/[^/]+\.rs$/.test(path);
}

async function test(files: SourceFile[], run: RunJobs, { supplied }: TestSetting): Promise<RunResult> {
  const paths = files.map(({ path }) => path).filter(isTestFile);
  if (paths.length === 0) return NO_TEST_FILE;
  const { name, edition } = manifestIn(supplied)?.package ?? {};
  const target = (path: string): string => `--test ${shellWord(path.slice("tests/".length, -".rs".length))}`;
  const script = [
    "exec 2>&1",
    inPackage(packageTable(name, edition)),
    `cargo test --quiet --no-run --message-format json ${paths.map(target).join(" ")} >.built || { grep compiler-message .built; exit 1; }`,
    // Each program is started as it is: asking Cargo again would look over every crate again.
    ...paths.map(
      (path) =>
        `printf '${FILE_MARK}%s\\n' ${shellWord(path)}; "$(grep -F ${shellWord(`/${path}"`)} .built | sed -n 's/.*"executable":"\\([^"]*\\)".*/\\1/p')" --test-threads 1`,
    ),
  ].join("\n");
  return readCargoTest((await run({ files, script }))[0]);
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const script = `exec 2>&1; ${inPackage()}; exec cargo run --quiet`;
  const [result] = await run({ files: [{ path: EXAMPLE_FILE, content: code }], script });
  return exampleRun(result, (output) =>
    steadyRust(output.replace(/^warning: .*\n(.+\n)*\n|^error: could not compile .*\n/gm, "")),
  );
}

export const rust: Runtime = {
  name: "rust",
  label: "Rust",
  purpose:
    "Rust, checked by `cargo test`. Its packages are crates, with any features in brackets, such as axum, tokio[full] or serde[derive].",
  checker: "cargo test",
  signs: { words: /\b(rust|cargo|tokio|axum)\b/i, fences: /^(rust|rs)$/ },
  languages: [language],
  tools: [RUST],
  libraries: crates,
  packages: {},
  limits: { ...ROOMY_LIMITS, seconds: 60 },
  warmUp: { files: [{ path: "src/lib.rs", content: "" }], script: WARM_UP },
  environment: ENVIRONMENT,
  exampleFile: "main.rs",
  fence: "rust",
  guide,
  testNames: "tests/*.rs",
  isTestFile,
  suppliesFile: (path) => /(^|\/)Cargo\.(toml|lock)$|^(target\/|build\.rs$|rust-toolchain)/.test(path),
  supportFiles: ({ packages }) => [{ path: "Cargo.toml", content: packageTable() + dependencies(packages) }],
  probe: [
    { path: "src/lib.rs", content: "" },
    { path: "tests/probe.rs", content: "#[test]\nfn a_passes() {}\n\n#[test]\nfn b_fails() {\n    panic!();\n}\n" },
  ],
  test,
  example,
};
