const OPENING = Buffer.from(',"managedFields":[');
const CLOSING = ']},"';
const BRACKET = CLOSING.charCodeAt(0);

/**
 * Cuts `managedFields` out of a list's JSON, in place, before it is parsed: they are a third of a pod.
 * Neither mark can lie inside a string, where a quote after a comma ends it and no letter may follow.
 * An entry that does not look as the API server writes it stays, and is trimmed like any other field.
 */
export function withoutManagedFields(json: Buffer): Buffer {
  let [kept, unread] = [0, 0];
  for (let start = json.indexOf(OPENING); start >= 0; start = json.indexOf(OPENING, start + 1)) {
    const end = json.indexOf(BRACKET, start);
    if (end < 0) break;
    if (closesMetadata(json.toString("latin1", end, end + CLOSING.length + 1))) {
      kept += json.copy(json, kept, unread, start);
      unread = end + 1;
    }
    start = end;
  }
  return unread === 0 ? json : json.subarray(0, kept + json.copy(json, kept, unread));
}

function closesMetadata(text: string): boolean {
  return text.startsWith(CLOSING) && /[a-z]$/.test(text);
}
