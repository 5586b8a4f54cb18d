/** Gives `work`'s earlier answer for a key that it has met lately. Memory stays bounded, whatever the keys. */
export function remembering<T>(most = 500): (key: string, work: () => T) => T {
  const answers = new Map<string, T>();
  return (key, work) => {
    if (answers.has(key)) return answers.get(key) as T;
    if (answers.size === most) answers.clear();
    const answer = work();
    answers.set(key, answer);
    return answer;
  };
}
