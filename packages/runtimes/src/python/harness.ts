/** The course's packages, whose .pth files count too. */
const PRELUDE = `
import os, site, sys
site.addsitedir(os.path.join(os.environ["PACKAGES"], "site"))
`;

/** Takes the test files as arguments, and writes one JSON record a line to descriptor 3. */
export const TEST_HARNESS = `${PRELUDE}
import json, pathlib

records = os.fdopen(os.dup(3), "w", buffering=1)
os.close(3)


def record(**fields):
    records.write(json.dumps(fields) + "\\n")


def parses(path):
    try:
        compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
        return True
    except (SyntaxError, ValueError) as error:
        place = f"{path}:{getattr(error, 'lineno', None) or 1}"
        record(type="syntax", message=f"{place}: {type(error).__name__}: {getattr(error, 'msg', error)}")
        return False


if not all([parses(path) for path in sorted(pathlib.Path().rglob("*.py")) if path.is_file()]):
    sys.exit()

import pytest


def failure(report):
    crash = getattr(report.longrepr, "reprcrash", None)
    if crash:
        place = os.path.relpath(crash.path)
        return crash.message if place.startswith("..") else f"{crash.message}\\nAt {place}:{crash.lineno}"
    lines = str(report.longrepr).splitlines()
    return "\\n".join([line[1:].strip() for line in lines if line.startswith("E ")] or lines[-5:])


class Recorder:
    def __init__(self):
        self.problems = {}
        self.waiting = set()

    def pytest_collectreport(self, report):
        if report.failed:
            record(type="crash", message=f"{report.nodeid}: {failure(report)}")
        elif report.skipped:
            record(type="test", id=report.nodeid, skipped=True, failure=None)

    def pytest_sessionstart(self, session):
        # What is left on standard error is then the learner's own output.
        session.config.get_terminal_writer()._file = open(os.devnull, "w")

    def pytest_itemcollected(self, item):
        self.waiting.add(item.nodeid)

    def pytest_runtest_logreport(self, report):
        if report.skipped or hasattr(report, "wasxfail"):
            self.problems.setdefault(report.nodeid, None)
        elif report.failed:
            self.problems.setdefault(report.nodeid, failure(report))

    def pytest_runtest_logfinish(self, nodeid):
        self.waiting.discard(nodeid)
        problem = self.problems.get(nodeid)
        record(type="test", id=nodeid, skipped=nodeid in self.problems and problem is None, failure=problem)


recorder = Recorder()
options = ["-c", "pytest.ini", "-q", "--tb=short", "--capture=no", "-p", "no:cacheprovider", "--continue-on-collection-errors"]
temporary = "--basetemp=" + os.path.join(os.environ["TMPDIR"], "pytest")
status = pytest.main([*options, temporary, *sys.argv[1:]], plugins=[recorder])
if not recorder.waiting and status in (0, 1, 5):
    record(type="done")
`;

/** Runs the file named by its argument, and leaves this file's own frames out of a traceback. */
export const EXAMPLE_HARNESS = `${PRELUDE}
import traceback, types

sys.argv.pop(0)
sys.path[0] = ""
main = types.ModuleType("__main__")
main.__file__ = sys.argv[0]
harness, sys.modules["__main__"] = sys.modules["__main__"], main
try:
    with open(main.__file__, "rb") as source:
        code = compile(source.read(), main.__file__, "exec")
    exec(code, main.__dict__)
except Exception as error:
    traceback.print_exception(type(error), error, error.__traceback__.tb_next)
    sys.exit(1)
`;
