import { prismaAdapter } from "better-auth/adapters/prisma";
import { database } from "./database";

/** The provider decides only how arrays, UUIDs and case-blind matches are sent, and none of those is used. */
export function authStorage(): ReturnType<typeof prismaAdapter> {
  return prismaAdapter(database(), { provider: "sqlite" });
}
