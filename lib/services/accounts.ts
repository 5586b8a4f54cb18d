// Signing in and out with a password, and the one-time links that set one.
import { z } from "zod";
import { accessEnded, type Caller } from "@/lib/access/caller";
import { countSignIn } from "@/lib/access/limits";
import { emailTaken, parseEmail, requireEmail } from "@/lib/access/names";
import { hashNewPassword, isPassword } from "@/lib/access/password";
import { callerOf, closeSession, identify, openSession } from "@/lib/access/sessions";
import { hashToken, newToken } from "@/lib/access/tokens";
import { DAY } from "@/lib/diagnosis/time";
import { defineMessages } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";
import { allPeople, countAdmins, findPerson, type Person } from "@/lib/store/people";
import { findOneTimeLink, passwordHashOf, replaceOneTimeLink, spendOneTimeLink } from "@/lib/store/users";
import { audit, operatorOf } from "./audit";
import { auditPerson } from "./people-audit";

export type { Caller } from "@/lib/access/caller";
export { countQuery, countQueryBytes } from "@/lib/access/limits";
export { PASSWORD_LENGTH } from "@/lib/access/password";
export { identify };

const say = defineMessages("accounts", {
  wrongPassword: { en: "That e-mail address or password is wrong.", "zh-Hans": "邮箱地址或密码不正确。" },
  disabled: {
    en: "The account {email} is disabled. An admin can enable it again.",
    "zh-Hans": "账号 {email} 已被停用，管理员可以重新启用。",
  },
  linkSpent: {
    en: "This link was used, has expired, or was replaced by a newer one. Ask an admin for another, or run `casebook reset-password` on the server.",
    "zh-Hans":
      "该链接已使用、已过期，或已被新链接取代。请向管理员重新索取，或在服务器上运行 `casebook reset-password`。",
  },
  whichUser: { en: "Name one of these accounts: {emails}.", "zh-Hans": "请指定以下账号之一：{emails}。" },
});

export const signInSchema = z.strictObject({ email: z.string().max(320), password: z.string() });
export const setupSchema = z.strictObject({
  token: z.string(),
  email: z.string().max(320).optional(),
  password: z.string(),
});

/** Gives the cookies to set. */
export async function signIn(
  { email: given, password }: z.infer<typeof signInSchema>,
  address: string,
): Promise<string[]> {
  const email = parseEmail(given);
  const forgive = countSignIn(address, email ?? "");
  const person = email === undefined ? undefined : await findPerson({ email });
  const hash = person && (await passwordHashOf(person.id));
  const isRight = await isPassword(password, hash);
  const cookies = person && isRight && !person.disabled && (await admit(person, "password", address, hash));
  if (cookies) {
    forgive();
    return cookies;
  }
  const isDisabled = isRight && person?.disabled;
  const reason = isDisabled ? "disabled" : person ? "wrongPassword" : "noAccount";
  // What was typed is not kept unless it names an account: it may be a password in the wrong field.
  const subject = { id: person?.id, name: person?.email, details: { method: "password", reason } };
  await audit({ address }, "session.refused", subject);
  throw new Problem(
    "unauthenticated",
    isDisabled ? say.disabled({ email: person.email }) : say.wrongPassword(),
  );
}

/** Signs in someone who has proven who they are, and gives the cookies to set; nothing if that has ceased to hold. */
export async function admit(
  person: Person,
  method: "password" | "link" | "oidc",
  address?: string,
  passwordHash?: string,
): Promise<string[] | undefined> {
  const cookies = await openSession(person.id, passwordHash);
  if (cookies) await auditPerson({ ...callerOf(person), address }, "session.signed-in", person, { method });
  return cookies;
}

export async function signOut(headers: Headers, address?: string): Promise<string[]> {
  const caller = await identify(headers);
  const cookies = await closeSession(headers);
  if (caller?.via === "session") await audit({ ...caller, address }, "session.signed-out");
  return cookies;
}

export async function hasAccounts(): Promise<boolean> {
  return (await allPeople()).length > 0;
}

/** People can come through the provider or an invitation before anyone is an admin. */
export async function hasAdmin(): Promise<boolean> {
  return (await countAdmins()) > 0;
}

/** For the operator: the path of a link that resets an account's password, or creates the admin while there is none. */
export async function issueOneTimeLink(email?: string): Promise<{ path: string; email?: string }> {
  const people = await allPeople();
  if (people.length === 0 || (email === undefined && !(await hasAdmin()))) return oneTimeLinkFor(undefined);
  const named = people.filter((each) => email === undefined || each.email === parseEmail(email));
  if (named.length !== 1) {
    throw new Problem("invalid", say.whichUser({ emails: people.map((each) => each.email) }));
  }
  return { ...(await oneTimeLinkFor(named[0])), email: named[0]?.email };
}

/** Without an issuer, it is the operator's command that asks. */
export async function oneTimeLinkFor(
  person: Person | undefined,
  issuer?: Caller,
): Promise<{ path: string; expiresAt: Date }> {
  if (person?.disabled) throw new Problem("conflict", say.disabled({ email: person.email }));
  const [token, expiresAt] = [newToken(), new Date(Date.now() + DAY)];
  const link = { tokenHash: hashToken(token), userId: person?.id ?? null, issuedBy: issuer?.userId ?? null };
  if (!(await replaceOneTimeLink({ ...link, expiresAt }))) throw accessEnded();
  if (person) await auditPerson(issuer ?? operatorOf("reset-password"), "person.reset-issued", person);
  return { path: `/setup?token=${token}`, expiresAt };
}

/** Whose password a link resets; no address if it creates the admin; nothing if it is not live. */
export async function inspectOneTimeLink(token: string): Promise<{ email?: string } | undefined> {
  const link = await findOneTimeLink(hashToken(token));
  return link && { email: link.user?.email };
}

/** Spends a one-time link, and gives the cookies that sign its user in. */
export async function redeemOneTimeLink(
  { token, email: given, password }: z.infer<typeof setupSchema>,
  address?: string,
): Promise<string[]> {
  const tokenHash = hashToken(token);
  const link = await findOneTimeLink(tokenHash);
  if (!link) throw new Problem("gone", say.linkSpent());
  const email = link.user?.email ?? requireEmail(given);
  const passwordHash = await hashNewPassword(password);
  const person = await spendOneTimeLink(tokenHash, email, passwordHash);
  if (person === "spent") throw new Problem("gone", say.linkSpent());
  if (person === "email-taken") throw emailTaken(email);
  const actor = { ...callerOf(person), address };
  if (link.user) await auditPerson(actor, "person.password-changed", person, { method: "link" });
  else await auditPerson(actor, "person.joined", person, { method: "link", role: person.role });
  return (await admit(person, "link", address, passwordHash)) ?? [];
}
