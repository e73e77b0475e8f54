const MAX_PATH_BYTES = 200;

/** Dot-files, dot-folders and installed packages: never part of an exercise. */
export function isHiddenPath(path: string): boolean {
  return path.split("/").some((part) => /^\.(?!\.?$)/.test(part) || part.toLowerCase() === "node_modules");
}

function flawOf(path: string): string | undefined {
  const parts = path.split("/");
  if (/\p{C}|[\u2028\u2029]/u.test(path)) return "has a control character. Remove it";
  if (path.includes("\\")) return "has a backslash. Separate folders with /";
  if (/^(\/|[a-z]:)/i.test(path)) return "is absolute. Give it relative to the exercise folder, as in src/app.ts";
  if (parts.includes("..")) return 'leaves the exercise folder. Remove ".."';
  if (parts.some((part) => part === "" || part === ".")) return 'has an empty or "." part. Write it as in src/app.ts';
  if (isHiddenPath(path)) return "is hidden or lies in node_modules. Use names that do not start with a dot";
  if (/[<>:"|?*]/.test(path)) return 'has one of < > : " | ? *, which some systems refuse. Rename it';
  if (parts.some((part) => /^ |[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(part))) {
    return "has a name that some systems refuse. Rename it";
  }
  if (Buffer.byteLength(path) > MAX_PATH_BYTES) return `is longer than ${MAX_PATH_BYTES} bytes. Shorten it`;
  return undefined;
}

/** Why these files cannot all be written into one folder, on any file system. */
export function pathProblems(paths: string[]): string[] {
  const problems = new Set<string>();
  const seen = new Map<string, { spelling: string; isFile: boolean }>();
  for (const path of paths) {
    const flaw = flawOf(path);
    if (flaw) {
      problems.add(`The path ${JSON.stringify(path)} ${flaw}.`);
      continue;
    }
    const parts = path.split("/");
    for (let depth = 1; depth <= parts.length; depth++) {
      const spelling = parts.slice(0, depth).join("/");
      const isFile = depth === parts.length;
      const key = spelling.normalize("NFC").toLowerCase();
      const other = seen.get(key);
      if (!other) seen.set(key, { spelling, isFile });
      else if (other.isFile !== isFile) problems.add(`"${spelling}" is both a file and a folder. Rename one.`);
      else if (other.spelling !== spelling) {
        problems.add(`"${other.spelling}" and "${spelling}" differ only in case. Rename one.`);
      } else if (isFile) problems.add(`"${spelling}" is given twice. Keep one.`);
    }
  }
  return [...problems];
}
