import { MINUTE } from "@/lib/diagnosis/time";
import { ignoreNoRoom } from "@/lib/i18n/problem";
import { readSettings } from "@/lib/settings";
import { findLiveToken, noteTokenUse, type TokenRecord } from "@/lib/store/api-tokens";
import { findCluster } from "@/lib/store/clusters";
import { type Caller, lesserRole } from "./caller";
import { hashToken, isSameToken, newToken } from "./tokens";

/** So that a scanner, or a person, can tell what a leaked one is. */
const PREFIX = "casebook_";

export interface Uploader {
  clusterId: string;
  tokenId: string;
  /** The token's. */
  name: string;
}

export function newApiToken(): string {
  return PREFIX + newToken();
}

export function bearerOf(headers: Headers): string | undefined {
  return /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
}

/** An upload-only token is nobody here. */
export async function identifyBearer(token: string): Promise<Caller | undefined> {
  const { adminToken } = readSettings();
  if (adminToken && isSameToken(token, adminToken)) {
    return { id: "admin-token", name: "admin token", role: "admin", via: "token" };
  }
  const found = await liveToken(token);
  if (!found || found.role === "upload") return undefined;
  await noteUse(found);
  const { id, name, role, owner, expiresAt } = found;
  return {
    id,
    name: owner?.name ?? name,
    role: lesserRole(role, owner?.role ?? role),
    userId: owner?.id,
    email: owner?.email,
    groups: owner?.groups,
    via: "token",
    tokenExpiresAt: expiresAt,
  };
}

/** An upload-only token works while its cluster is there, and its owner is still an admin. */
export async function identifyUploader(headers: Headers): Promise<Uploader | undefined> {
  const found = await liveToken(bearerOf(headers) ?? "");
  if (!found?.clusterId || (found.owner && found.owner.role !== "admin")) return undefined;
  if (!(await findCluster(found.clusterId))) return undefined;
  await noteUse(found);
  return { clusterId: found.clusterId, tokenId: found.id, name: found.name };
}

async function liveToken(token: string): Promise<TokenRecord | undefined> {
  const found = token.startsWith(PREFIX) ? await findLiveToken(hashToken(token), new Date()) : undefined;
  return found?.owner?.disabled ? undefined : found;
}

/** To the minute, so that a busy script does not turn each read into a write. */
async function noteUse({ id, lastUsedAt }: TokenRecord): Promise<void> {
  if (!lastUsedAt || Date.now() - lastUsedAt.getTime() >= MINUTE)
    await noteTokenUse(id, new Date()).catch(ignoreNoRoom);
}
