// A caller for tests to kill: node run-example.ts ISOLATION CODE
import { IsolationName } from "@coursewright/contracts";
import { plain, testSandbox } from "@coursewright/testkit/sandbox";

const [isolation, code = ""] = process.argv.slice(2);
await testSandbox(IsolationName.parse(isolation)).session(plain, (session) => session.example(code));
