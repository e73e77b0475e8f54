/**
 * Runs inside the sandbox: compiles the files in its arguments, and has JUnit run the test classes among them, all in one
 * start of Java. It writes a JSON record a line to standard output. What the code prints goes to standard error.
 */
export const RUNNER = String.raw`
import java.io.*;
import java.util.*;
import javax.tools.*;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

public class LearnRunner implements TestExecutionListener {
  static final PrintStream RECORDS = System.out;
  static final Set<String> OWN = new HashSet<>();

  static void send(String type, String kind, String name, String message) {
    StringBuilder line = new StringBuilder();
    String[] pairs = {"type", type, "kind", kind, "name", name, "message", message};
    for (int at = 0; at < pairs.length; at++) {
      line.append(at == 0 ? "{\"" : at % 2 == 0 ? ",\"" : ":\"");
      for (char c : pairs[at].toCharArray()) line.append(c < 32 || c > 126 || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
      line.append('"');
    }
    RECORDS.println(line.append('}'));
  }

  static String describe(Throwable thrown) {
    String said = thrown instanceof AssertionError && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getModuleName() == null && OWN.contains(frame.getFileName())) return said + "\nAt " + frame.getFileName() + ":" + frame.getLineNumber();
    }
    return said;
  }

  static void report(TestIdentifier test, String kind, String message) {
    Object source = test.getSource().orElse(null);
    String method = source instanceof MethodSource ? ((MethodSource) source).getMethodName() : "";
    String name = test.getDisplayName().replaceAll("\\(\\)$", "");
    send("test", kind, name.startsWith("[") ? method + " " + name : name, message);
  }

  public void executionSkipped(TestIdentifier test, String reason) {
    report(test, "skipped", "");
  }

  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (result.getStatus() == TestExecutionResult.Status.ABORTED) report(test, "skipped", "");
    else if (result.getThrowable().isPresent()) report(test, "failed", describe(result.getThrowable().get()));
    else if (test.isTest()) report(test, "passed", "");
  }

  public static void main(String[] args) throws Exception {
    System.setOut(System.err);
    List<String> all = Arrays.asList(args);
    List<String> sources = all.subList(0, all.indexOf("--"));
    for (String source : sources) OWN.add(new File(source).getName());
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options = Arrays.asList("-d", ".classes", "-proc:none", "-parameters", "-encoding", "UTF-8");
    if (!compiler.getTask(null, null, found, options, null, compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromStrings(sources)).call()) {
      for (Diagnostic<? extends JavaFileObject> each : found.getDiagnostics()) {
        if (each.getKind() != Diagnostic.Kind.ERROR) continue;
        send("error", each.getCode(), each.getSource() == null ? "" : each.getSource().getName() + ":" + each.getLineNumber(), each.getMessage(Locale.ROOT));
      }
      System.exit(1);
    }
    Launcher launcher = LauncherFactory.create();
    for (String name : all.subList(sources.size() + 1, all.size())) {
      send("class", "", name, "");
      launcher.execute(LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectClass(name)).build(), new LearnRunner());
    }
    send("done", "", "", "");
    Runtime.getRuntime().halt(0);
  }
}
`;
