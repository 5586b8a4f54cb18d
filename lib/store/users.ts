// Passwords, sign-ins, and the one-time links that set a password.
import { randomUUID } from "node:crypto";
import { database } from "./database";
import {
  countAdmins,
  findPerson,
  insertPerson,
  isStillAdmin,
  PASSWORD_PROVIDER,
  type Person,
} from "./people";
import { type Transaction, withPeopleLocked } from "./people-lock";

export async function passwordHashOf(
  userId: string,
  from: Transaction = database(),
): Promise<string | undefined> {
  const account = await from.account.findFirst({ where: { userId, providerId: PASSWORD_PROVIDER } });
  return account?.password ?? undefined;
}

/**
 * Judges a session once it is stored. If its person was disabled meanwhile, or the password that opened it was
 * replaced, that change could not yet end it; so it is refused here, and its cookie is never sent.
 */
export function confirmSignIn(userId: string, passwordHash?: string): Promise<boolean> {
  return withPeopleLocked(async (transaction) => {
    if (passwordHash && passwordHash !== (await passwordHashOf(userId, transaction))) return false;
    const now = new Date();
    await transaction.session.deleteMany({ where: { userId, expiresAt: { lt: now } } });
    const where = { id: userId, disabledAt: null };
    return (await transaction.user.updateMany({ where, data: { lastSignInAt: now } })).count === 1;
  });
}

async function setPassword(transaction: Transaction, userId: string, password: string): Promise<void> {
  const key = { providerId: PASSWORD_PROVIDER, accountId: userId };
  await transaction.account.upsert({
    where: { providerId_accountId: key },
    create: { ...key, id: randomUUID(), userId, password },
    update: { password },
  });
  await transaction.session.deleteMany({ where: { userId } });
  await transaction.oneTimeLink.deleteMany({ where: { userId } });
}

/** Also ends the user's sign-ins and reset link. False if the password is no longer `from`. */
export function replacePassword(userId: string, from: string, to: string): Promise<boolean> {
  return withPeopleLocked(async (transaction) => {
    const isCurrent = (await passwordHashOf(userId, transaction)) === from;
    if (isCurrent) await setPassword(transaction, userId, to);
    return isCurrent;
  });
}

/**
 * Ends any earlier link for the same purpose. With no user, the link creates the first admin.
 * False if its user is disabled or gone, or its issuer is no longer an admin.
 */
export function replaceOneTimeLink(link: {
  tokenHash: string;
  userId: string | null;
  issuedBy: string | null;
  expiresAt: Date;
}): Promise<boolean> {
  return withPeopleLocked(async (transaction) => {
    const { userId, issuedBy } = link;
    if (userId !== null && (await findPerson({ id: userId }, transaction))?.disabled !== false) return false;
    if (!(await isStillAdmin(transaction, issuedBy))) return false;
    await transaction.oneTimeLink.deleteMany({ where: { userId } });
    await transaction.oneTimeLink.create({ data: link });
    return true;
  });
}

/** A link that creates the admin lies in the server's log, so it is dead once there is one by any means. */
export async function findOneTimeLink(
  tokenHash: string,
  from: Transaction = database(),
): Promise<{ user: { id: string; email: string } | null } | undefined> {
  const link = await from.oneTimeLink.findFirst({
    where: { tokenHash, expiresAt: { gt: new Date() } },
    select: { user: { select: { id: true, email: true } } },
  });
  return link && (link.user || (await countAdmins(from)) === 0) ? link : undefined;
}

/** Sets the password of the link's user, and ends their sign-ins; or creates the admin, at this address. */
export function spendOneTimeLink(
  tokenHash: string,
  email: string,
  password: string,
): Promise<Person | "spent" | "email-taken"> {
  return withPeopleLocked(async (transaction) => {
    const link = await findOneTimeLink(tokenHash, transaction);
    if (!link) return "spent";
    if (link.user) {
      await setPassword(transaction, link.user.id, password);
      return (await findPerson({ id: link.user.id }, transaction)) ?? "spent";
    }
    if (await findPerson({ email }, transaction)) return "email-taken";
    await transaction.oneTimeLink.delete({ where: { tokenHash } });
    const admin = { email, name: email, groups: [], emailVerified: true };
    return insertPerson(transaction, { ...admin, role: "admin" }, { password });
  });
}
