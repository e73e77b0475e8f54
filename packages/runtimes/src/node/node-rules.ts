/** What the guide of every runtime with tests in `node:test` ends with. */
export const NODE_RULES = [
  "Every test file needs at least one test. A skipped or todo test fails, and so does calling process.exit.",
  "There is no standard input, and no network but loopback: to test a server, listen on 127.0.0.1 with port 0, and use fetch. Only the current folder and os.tmpdir() can be written to.",
  "A run must end by itself within a few seconds, so close every server and timer.",
  "Where a gap must await something, the test's stand-in for it takes effect only after a short timer, so that a missing await fails.",
  "What an example prints must be the same on every run: no clock, random value, port number or logger output.",
];
