import { defineMessages, term } from "@/lib/i18n/message";
import { Problem } from "@/lib/i18n/problem";

const say = defineMessages("access", {
  needsRole: { en: "This takes the role {role}.", "zh-Hans": "此操作需要 {role} 角色。" },
  tokenMakesNoLinks: {
    en: "An API token cannot make this link, since the password that it sets would outlive the token. Sign in to make it.",
    "zh-Hans": "API 令牌不能生成此链接，因为通过它设置的密码会比令牌更长久。请登录后再生成。",
  },
  accessEnded: {
    en: "Your access changed while this request was under way, so it was not carried out.",
    "zh-Hans": "请求处理期间你的权限发生了变化，因此该请求未被执行。",
  },
});

export const SESSION_COOKIE = "casebook.session_token";

/** Each role may do all that those before it may. */
export const ROLES = ["viewer", "editor", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** Someone who has proven who they are. Every service that touches a cluster takes one. */
export interface Caller {
  id: string;
  name: string;
  role: Role;
  /** The person: `id` itself, or the owner of the token that was used. Absent for the admin token. */
  userId?: string;
  /** Unlike the name, it is nobody else's. */
  email?: string;
  groups?: readonly string[];
  /** Where a request to the API came from. */
  address?: string;
  via?: "session" | "token";
  /** When the API token that was used expires. Nothing that it makes may outlive it. */
  tokenExpiresAt?: Date;
}

export function hasRole(caller: Pick<Caller, "role"> | undefined, role: Role): boolean {
  return caller !== undefined && ROLES.indexOf(caller.role) >= ROLES.indexOf(role);
}

export function requireRole(caller: Caller, role: Role): void {
  if (!hasRole(caller, role)) throw new Problem("forbidden", say.needsRole({ role: term(role) }));
}

export function lesserRole(one: Role, other: Role): Role {
  return hasRole({ role: one }, other) ? other : one;
}

/** For a link that sets a password: an admin who is signed in, or the admin token, which does not expire. */
export function requireLastingAdmin(caller: Caller): void {
  requireRole(caller, "admin");
  if (caller.tokenExpiresAt) throw new Problem("forbidden", say.tokenMakesNoLinks());
}

export function accessEnded(): Problem {
  return new Problem("forbidden", say.accessEnded());
}
