import { type Auth, betterAuth, type BetterAuthOptions, type BetterAuthPlugin } from "better-auth";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { z } from "zod";
import { oncePerProcess } from "@/lib/once-per-process";
import { readSettings } from "@/lib/settings";
import { authStorage } from "@/lib/store/auth-storage";
import { keyFor } from "./secret";
import { hashToken } from "./tokens";

const SESSION_SECONDS = 14 * 24 * 3600;

/** A password, a link and the provider each prove who someone is in their own way, and all end here. */
const admission = {
  id: "admission",
  endpoints: {
    admit: createAuthEndpoint.serverOnly(
      { method: "POST", body: z.object({ userId: z.string() }) },
      async (call) => {
        const { internalAdapter } = call.context;
        const user = await internalAdapter.findUserById(call.body.userId);
        if (user)
          await setSessionCookie(call, { user, session: await internalAdapter.createSession(user.id) });
        return null;
      },
    ),
  },
} satisfies BetterAuthPlugin;

type Options = Omit<BetterAuthOptions, "plugins"> & { plugins: [typeof admission] };

// better-auth's own routes are not mounted: `sessions.ts` is the only way to it.
export function auth(): Auth<Options> {
  const settings = readSettings();
  return oncePerProcess(`auth ${hashToken(JSON.stringify(settings))}`, () =>
    betterAuth<Options>({
      baseURL: settings.url ?? "http://localhost",
      secret: keyFor("sessions").toString("hex"),
      database: authStorage(),
      plugins: [admission],
      session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
      advanced: {
        cookiePrefix: "casebook",
        useSecureCookies: settings.url?.startsWith("https:") ?? false,
        ipAddress: { disableIpTracking: true },
      },
      telemetry: { enabled: false },
      logger: { disabled: true },
    }),
  );
}
