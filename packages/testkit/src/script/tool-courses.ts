import type { Gap, Lesson, QuizReply, SourceFile } from "@coursewright/contracts";
import type { Script } from "./scripted-model.ts";

const wrong = (code: string, mistake: string): Gap["wrong"] => [{ code, mistake }];
const file = (path: string, content: string): SourceFile => ({ path, content });

const go = {
  plan: { runtime: "go" },
  example: 'package main\n\nimport "fmt"\n\nfunc main() { fmt.Println(max(3, 7)) }\n',
  exercise: {
    task: "Make `Add` stop at 110.",
    files: [
      file(
        "counter.go",
        "package counter\n\nfunc Add(count, more int) int {\n\t// <gap step-1>\n\treturn min(count+more, 110)\n\t// </gap>\n}\n",
      ),
    ],
    tests: [
      file(
        "counter_test.go",
        'package counter\n\nimport "testing"\n\nfunc TestStep1Add(t *testing.T) {\n\tfor _, c := range [][3]int{{1, 2, 3}, {109, 5, 110}} {\n\t\tif got := Add(c[0], c[1]); got != c[2] {\n\t\t\tt.Errorf("got %d, want %d", got, c[2])\n\t\t}\n\t}\n}\n',
      ),
    ],
    gaps: [
      {
        instruction: "Add, without passing the limit.",
        stub: "return count",
        wrong: wrong("return count + more", "It has no limit."),
      },
    ],
  },
  second: file(
    "counter.go",
    "package counter\n\nfunc Add(count, more int) int {\n\tif count+more > 110 {\n\t\treturn 110\n\t}\n\treturn count + more\n}\n",
  ),
};

const rust = {
  plan: { runtime: "rust" },
  example: 'fn main() {\n    println!("{}", 3.max(7));\n}\n',
  exercise: {
    task: "Make `add` stop at 110.",
    files: [
      file(
        "src/lib.rs",
        "pub fn add(count: u32, more: u32) -> u32 {\n    // <gap step-1>\n    (count + more).min(110)\n    // </gap>\n}\n",
      ),
    ],
    tests: [
      file(
        "tests/add.rs",
        "#[test]\nfn step1_stops() {\n    assert_eq!(exercise::add(1, 2), 3);\n    assert_eq!(exercise::add(109, 5), 110);\n}\n",
      ),
    ],
    gaps: [
      {
        instruction: "Add, without passing the limit.",
        stub: "count",
        wrong: wrong("count + more", "It has no limit."),
      },
    ],
  },
  second: file("src/lib.rs", "pub fn add(count: u32, more: u32) -> u32 {\n    110.min(count + more)\n}\n"),
};

const postgresql = {
  plan: { runtime: "postgresql" },
  example: "SELECT greatest(3, 7) AS larger;\n",
  exercise: {
    task: "Looking up a row of `counts` by its `name` reads the whole table. Make it quick, with one index.",
    files: [
      file(
        "setup.sh",
        "sql \"CREATE TABLE counts AS SELECT n, 'c' || n AS name FROM generate_series(1, 20000) n; ANALYZE counts\"\n",
      ),
      file("by-hand.sh", '# <gap step-1>\npsql -c "CREATE INDEX ON counts (name)"\n# </gap>\n'),
    ],
    tests: [
      file(
        "plan.test.sh",
        `uses_index() { sql "EXPLAIN (COSTS OFF) SELECT * FROM counts WHERE name = 'c7'" | grep -q Index || { echo "It still reads every row."; return 1; }; }
check "step 1: the lookup uses an index" uses_index
check "step 1: there is one index" prints 1 sql "SELECT count(*) FROM pg_indexes WHERE tablename = 'counts'"
`,
      ),
    ],
    gaps: [
      {
        instruction: "Give the lookup an index.",
        stub: ":",
        wrong: wrong('psql -c "CREATE INDEX ON counts (n)"', "It indexes another column."),
      },
    ],
  },
  second: file("by-hand.sh", 'sql "CREATE INDEX by_name ON counts USING hash (name)"\n'),
};

const git = {
  plan: { runtime: "command", tools: ["git"] },
  example: "git init -q -b main\necho 7\n",
  exercise: {
    task: "A merge has stopped at a conflict in `limit.txt`. Keep the higher limit, and finish the merge.",
    files: [
      file(
        "setup.sh",
        "git init -q\necho 100 >limit.txt; git add .; git commit -qm Start\ngit switch -qc raise; echo 110 >limit.txt; git commit -qam Raise\ngit switch -q main; echo 90 >limit.txt; git commit -qam Lower\ngit merge raise || :\n",
      ),
      file("by-hand.sh", "# <gap step-1>\necho 110 >limit.txt\ngit commit -qam Merge\n# </gap>\n"),
    ],
    tests: [
      file(
        "merge.test.sh",
        'check "step 1: the branch is merged" git merge-base --is-ancestor raise main\ncheck "step 1: the limit is the higher" prints 110 git show main:limit.txt\n',
      ),
    ],
    gaps: [
      {
        instruction: "Settle the conflict, and commit.",
        stub: ":",
        wrong: wrong("git commit -qam Merge", "It commits the markers."),
      },
    ],
  },
  second: file("by-hand.sh", "git checkout --theirs limit.txt && git add . && git commit --no-edit\n"),
};

/** For the scripted model: a one-lesson course that this tool checks. */
export function toolCourse(name: "go" | "rust" | "postgresql" | "git"): Script {
  const { plan, example, exercise, second } = { go, rust, postgresql, git }[name];
  const {
    task,
    files,
    tests,
    gaps: [gap],
  } = exercise;
  const kind = files.some(({ path }) => path === "by-hand.sh") ? "do" : "write";
  const program = { before: "", code: example, after: "" };
  return {
    "^plan/(?!.*review)": (sound: object) => ({ ...sound, ...plan }),
    "/steps$": ({ steps: [first, predict], ...sound }: Lesson) => ({
      ...{ ...sound, files, tests },
      steps: [
        {
          ...first,
          task,
          title: gap?.instruction,
          example: { ...program, shows: "output" },
          work: { ...gap, kind, rule: null },
        },
        ...[predict, predict].map((step) => ({ ...step, work: { ...step?.work, program } })),
      ],
    }),
    "/quiz-": ({ sets, typed }: QuizReply) => ({
      sets,
      typed: typed.map((question, index) => {
        const prints = String(7 + index);
        return { ...question, prints, program: { ...program, code: program.code.replaceAll("7", prints) } };
      }),
    }),
    "/solver$": () => ({ files: [second] }),
  };
}
