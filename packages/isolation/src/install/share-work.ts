/** Callers that ask for the same key at the same time get one piece of work. Nothing is remembered after it ends. */
export function shareWork<T>(): (key: string, work: () => Promise<T>) => Promise<T> {
  const underWay = new Map<string, Promise<T>>();
  return (key, work) => {
    const result = underWay.get(key) ?? work().finally(() => underWay.delete(key));
    underWay.set(key, result);
    return result;
  };
}
