import { expect, test } from "vitest";
import { readEnvironment } from "./read-environment.ts";

const read = (content, path = "environment.yml") => readEnvironment([{ path, content }]);

test.for([
  "dependencies:\n  - jq\n  - postgresql=15\n",
  "\uFEFFname: x\r\nchannels: [conda-forge]\r\ndependencies:\r\n- JQ   # reads JSON\r\n- conda-forge::postgresql == 15\r\n",
  '---\ndependencies: ["jq", "postgresql=15=h123_0"]',
  "dependencies:\n    - 'jq'\n\n    - postgresql 15\n",
])("reads %j as conda would", (content) => {
  expect(read(content).tools).toEqual({ jq: "", postgresql: "15" });
});

test("a pip section is read as requirements", () => {
  expect(read("dependencies:\n  - python>=3.10\n  - pip:\n      - six==1.17.0\n")).toEqual({
    tools: { python: ">=3.10" },
    requirements: [{ path: "requirements.txt", content: "six==1.17.0" }],
  });
});

test.for([
  ["dependencies:\n\t- jq\n", "is not YAML"],
  ["dependencies: jq\n", "needs a list"],
  ["dependencies:\n  - bioconda::samtools\n", "Name a package of conda-forge"],
  ["dependencies:\n  - jq; rm x\n", "Name a package of conda-forge"],
])("%j is refused with its cause", ([content, cause]) => {
  expect(() => read(content)).toThrow(cause);
});

test("the other spelling of the file's name is not passed over", () => {
  expect(() => read("dependencies: [jq]", "environment.yaml")).toThrow("Rename environment.yaml");
});
