const PREFIX = "coursewright ";
const inMemory = new Map<string, string | null>();

/** Local storage, or this page's memory where that is full or forbidden. */
export function recall(key: string): string | null {
  if (inMemory.has(key)) return inMemory.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    inMemory.delete(key);
  } catch {
    inMemory.set(key, value);
  }
}

export function forgetAllBut(kept: string): void {
  const value = recall(kept);
  inMemory.clear();
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  } catch {
    // Where it is forbidden, it holds nothing.
  }
  remember(kept, value);
}
