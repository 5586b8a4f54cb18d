// The pages and the worker are bundled apart, so an error's class cannot tell these. Prisma's code does.

function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && "code" in error && error.code === code;
}

export function isKeyTaken(error: unknown): boolean {
  return hasCode(error, "P2002");
}

/** Another process has added the same row, or has removed the one that it belongs to. */
export function isLostRace(error: unknown): boolean {
  return isKeyTaken(error) || hasCode(error, "P2003");
}
