import type { ExampleRun, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import type { RunJobs } from "../job.ts";
import { exampleRun, NO_TEST_FILE } from "../run-result.ts";
import type { Runtime } from "../runtime.ts";
import { shellWord } from "../shell-word.ts";
import { conditions, type Logic } from "../syntax/conditions.ts";
import { constants } from "../syntax/constants.ts";
import { treeSitter } from "../syntax/language.ts";
import { slips } from "../syntax/slips.ts";
import { EXAMPLE_HARNESS, TEST_HARNESS } from "./harness.ts";
import { PYTHON_TOOLS, pip, requirementsOf } from "./pip.ts";
import { readPytest, steadyPython } from "./read-pytest.ts";

const LOGIC: Logic = { not: (condition) => `not (${condition})`, never: () => "False", always: () => "True" };

const SUPPLIED =
  /(^|\/)(pytest\.(ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|requirements\.txt|(uv|poetry|Pipfile)\.lock)$|(^|\/)(__pycache__|venv)\//i;
const CONFIG: SourceFile = { path: "pytest.ini", content: "[pytest]\npythonpath = . src\n" };
const EXAMPLE_FILE = "example.py";
const HARNESS = ".harness/main.py";

/** A fixed hash seed keeps the order of sets. Numeric libraries would otherwise start a thread for each core. */
const ENVIRONMENT = `export PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1 PYTHONPATH="$PACKAGES/site" USER=learner
export PYTHONPYCACHEPREFIX="$WARM/compiled" OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1`;
const PYTHON = `exec python -u ${HARNESS}`;

/** Nothing is compiled at the install, since that would start Python outside the sandbox. */
const WARM_UP = `python -m compileall -q -j 2 -x '/(tests?|idlelib|pip)/' "$TOOLS"/lib/python3.*/ "$PACKAGES/site" >/dev/null; python -c "import pytest"`;

const guide = [
  "Code is run by Python and tested by pytest.",
  "Import only the standard library, your own modules (as in `from cart import total`) and the course's packages.",
  "Do not write requirements.txt, pyproject.toml or pytest.ini.",
  "Tests are named test_*.py. Write plain functions with `assert`, and give each a name that says what it checks.",
  "Every test file needs at least one test. A skipped or xfail test fails, and so does ending the process.",
  "A stub must parse and import, and fail a test: keep `def` and `class` lines outside the gap, and use a stub such as `raise NotImplementedError`.",
  "Indent gap markers as the code around them. Type hints are not checked, so a gap must not be only a hint.",
  "Test behaviour with several inputs, never the source text.",
  "There is no network and no standard input, and only the current folder and the temporary folder can be written to.",
  "A run must end by itself within a few seconds.",
  "An example is one script. What it prints must be the same on every run: no clock, unseeded random value or id().",
].join("\n");

function isTestFile(path: string): boolean {
  return /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path);
}

function supportFiles({ packages, tools }: Toolchain): SourceFile[] {
  const content = requirementsOf({ ...packages, pytest: tools?.pytest || "9.1.1" });
  return [{ path: "requirements.txt", content }, CONFIG];
}

async function test(files: SourceFile[], run: RunJobs): Promise<RunResult> {
  const testFiles = files.map((file) => file.path).filter(isTestFile);
  if (testFiles.length === 0) return NO_TEST_FILE;
  const [result] = await run({
    files: [...files, CONFIG, { path: HARNESS, content: TEST_HARNESS }],
    script: `${PYTHON} ${testFiles.map((path) => shellWord(`./${path}`)).join(" ")} 3>&1 1>&2`,
  });
  return readPytest(result, testFiles);
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const files = [
    { path: EXAMPLE_FILE, content: code },
    { path: HARNESS, content: EXAMPLE_HARNESS },
  ];
  const [result] = await run({ files, script: `${PYTHON} ${EXAMPLE_FILE} 2>&1` });
  return exampleRun(result, steadyPython);
}

export const python: Runtime = {
  name: "python",
  label: "Python",
  purpose: "Python 3, checked by pytest. Its packages are pip packages that have wheels, such as pandas or flask.",
  checker: "pytest",
  signs: { words: /\b(python|django|flask|pandas|numpy|fastapi)\b/i, fences: /^(py|python3?|pycon)$/ },
  languages: [
    {
      files: /\.py$/,
      grammar: treeSitter("python"),
      comment: "#",
      hasDefinitions: true,
      mutants: [constants, (site) => conditions(site, LOGIC), slips],
    },
  ],
  tools: [...PYTHON_TOOLS, { name: "pytest" }],
  libraries: pip,
  packages: {},
  environment: ENVIRONMENT,
  warmUp: { files: [], script: WARM_UP },
  probe: [{ path: "test_probe.py", content: "def test_passes():\n    assert 1\n\ndef test_fails():\n    assert 0\n" }],
  exampleFile: EXAMPLE_FILE,
  fence: "python",
  guide,
  testNames: "test_*.py or *_test.py",
  isTestFile,
  suppliesFile: (path) => SUPPLIED.test(path),
  supportFiles,
  test,
  example,
};
