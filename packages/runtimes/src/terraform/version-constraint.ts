function numbersOf(version: string): number[] {
  return version
    .replace(/[-+].*/, "")
    .split(".")
    .map(Number);
}

export function compareVersions(a: string, b: string): number {
  const [left, right] = [numbersOf(a), numbersOf(b)];
  return [0, 1, 2].map((index) => (left[index] ?? 0) - (right[index] ?? 0)).find((step) => step !== 0) ?? 0;
}

function meets(version: string, condition: string): boolean {
  const [, operator, bound] = /^\s*(~>|>=|<=|!=|>|<|=)?\s*v?(\d[\w.+-]*)\s*$/.exec(condition) ?? [];
  if (!bound) return true;
  const order = compareVersions(version, bound);
  if (operator === "~>") {
    const fixed = numbersOf(bound).slice(0, Math.max(1, numbersOf(bound).length - 1));
    return order >= 0 && fixed.every((part, index) => part === numbersOf(version)[index]);
  }
  return (
    { ">=": order >= 0, "<=": order <= 0, ">": order > 0, "<": order < 0, "!=": order !== 0 }[operator ?? ""] ??
    order === 0
  );
}

/** Whether a constraint such as ">= 5.2, < 7" admits `version`. What cannot be read is left for Terraform to report. */
export function admits(constraint: string, version: string): boolean {
  return constraint.split(",").every((condition) => meets(version, condition));
}
