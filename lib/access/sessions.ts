import { oncePerProcess } from "@/lib/once-per-process";
import { findPerson, type Person } from "@/lib/store/people";
import { confirmSignIn } from "@/lib/store/users";
import type { auth } from "./auth";
import { bearerOf, identifyBearer } from "./bearer";
import { type Caller, SESSION_COOKIE } from "./caller";

/** better-auth is large, so it is loaded at first use, and the pages use the server's copy. */
const authApi = oncePerProcess(
  "auth loader",
  () => async (): Promise<ReturnType<typeof auth>["api"]> => (await import("./auth")).auth().api,
);

export function callerOf({ id, name, email, role, groups }: Person): Caller {
  return { id, name, role, userId: id, email, groups, via: "session" };
}

/** By bearer token if there is one, else by cookie. Nothing is cached, so a change holds at once on every replica. */
export async function identify(headers: Headers): Promise<Caller | undefined> {
  const token = bearerOf(headers);
  if (token !== undefined) return identifyBearer(token);
  if (!headers.get("cookie")?.includes(SESSION_COOKIE)) return undefined;
  const session = await (await authApi()).getSession({ headers });
  const person = session && (await findPerson({ id: session.user.id }));
  return person && !person.disabled ? callerOf(person) : undefined;
}

/** The cookies to set; or nothing if the person is disabled, or the password that they gave has been replaced. */
export async function openSession(userId: string, passwordHash?: string): Promise<string[] | undefined> {
  const { headers } = await (await authApi()).admit({ body: { userId }, returnHeaders: true });
  return (await confirmSignIn(userId, passwordHash)) ? headers.getSetCookie() : undefined;
}

export async function closeSession(headers: Headers): Promise<string[]> {
  return (await (await authApi()).signOut({ headers, asResponse: true })).headers.getSetCookie();
}
