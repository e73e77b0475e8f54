import { excerpt, type Mutant, replacing, type Site } from "../syntax/mutant.ts";
import { ancestors, type Syntax } from "../syntax/syntax.ts";

const STATEMENT = /^(command|pipeline|redirected_statement)$/;
const PART_OF_ANOTHER = /^(pipeline|redirected_statement|command_substitution|negated_command)$/;
/** Commands that only look, or that prepare for another. A test cannot be blamed for not noticing them. */
const LEAVES_NO_TRACE =
  /^(echo|printf|cd|set|ls|cat|pwd|true|:|exit|test|grep|sleep|mkdir -p|kubectl( -n \S+)? (get|describe|explain|diff|wait|auth can-i|rollout (status|history))|psql .*-c ["'](EXPLAIN|SHOW|\\\S+)|git( -C \S+)? (status|log|reflog|blame|diff|show|config|fetch)|terraform( -chdir=\S+)? (init|get|plan|validate|fmt|show|output|version|providers|state (list|show)|workspace (list|show)))(\s|$)/;

function isStatement(node: Syntax): boolean {
  return (
    STATEMENT.test(node.type) &&
    node.field !== "condition" &&
    !ancestors(node).some(({ type }) => PART_OF_ANOTHER.test(type))
  );
}

/** Each command not run. */
export function shellMutants(site: Site): Mutant[] {
  return site.nodes.filter(isStatement).flatMap((statement) => {
    const writesFile = /(^|[^\d&])>+\s*(?!\/dev\/|&)[^\s>]/.test(statement.text);
    if (LEAVES_NO_TRACE.test(statement.text) && !writesFile) return [];
    const change = `${excerpt(statement.text)} is not run`;
    return [replacing(site, statement, ":", { kind: "command-not-run", rank: 0, gross: true, change })];
  });
}
