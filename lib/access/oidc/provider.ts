// The only code that talks to the provider. Its tokens are used here once, and never stored.
import * as client from "openid-client";
import type { Attempt } from "./attempt";
import { claimAt, type Identity, identityOf } from "./identity";
import type { OidcSettings } from "./settings";

const TIMEOUT_SECONDS = 10;

/** Asked afresh each time, so that nobody is sent to a provider that is down, and new keys are seen at once. */
function discover({
  issuer,
  clientId,
  clientSecret,
  clientAuth,
}: OidcSettings): Promise<client.Configuration> {
  const authenticate: client.ClientAuth = (server, ...request) => {
    // Where both are offered, `post` is the one that providers agree on: they differ in how `basic` is escaped.
    const offersPost = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    const isPost = clientAuth ? clientAuth === "post" : offersPost;
    const withSecret = isPost ? client.ClientSecretPost : client.ClientSecretBasic;
    return (clientSecret ? withSecret(clientSecret) : client.None())(server, ...request);
  };
  // oxlint-disable-next-line typescript/no-deprecated -- marked only to stand out; the settings allow it on loopback alone
  const plainHttp = issuer.startsWith("http:") ? [client.allowInsecureRequests] : [];
  return client.discovery(new URL(issuer), clientId, undefined, authenticate, {
    timeout: TIMEOUT_SECONDS,
    // Without this, the ID token's signature would be taken on trust.
    execute: [client.enableNonRepudiationChecks, ...plainHttp],
  });
}

export async function authorizationUrl(
  settings: OidcSettings,
  { state, nonce, verifier }: Attempt,
  redirectUri: string,
): Promise<string> {
  return client.buildAuthorizationUrl(await discover(settings), {
    redirect_uri: redirectUri,
    scope: settings.scopes.join(" "),
    state,
    nonce,
    code_challenge: await client.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  }).href;
}

/** `callback` is the public address that the browser came back to. Nothing if the provider names no e-mail address. */
export async function fetchIdentity(
  settings: OidcSettings,
  { state, nonce, verifier }: Attempt,
  callback: URL,
): Promise<Identity | undefined> {
  const provider = await discover(settings);
  const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
  const tokens = await client.authorizationCodeGrant(provider, callback, checks);
  const claims = tokens.claims();
  if (!claims) throw new Error("The provider gave no ID token.");
  const isPartial = ["email", settings.groupsClaim].some((name) => claimAt(claims, name) === undefined);
  const userInfo =
    isPartial && provider.serverMetadata().userinfo_endpoint
      ? await client.fetchUserInfo(provider, tokens.access_token, claims.sub)
      : {};
  return identityOf(claims, userInfo, settings.groupsClaim);
}

export type ProviderFailure = "unreachable" | "misconfigured" | "denied" | "expired";

/** `why` is for the log: it has the messages, statuses and OAuth error codes, and none of the data beside them. */
export function explainFailure(error: unknown): { failure: ProviderFailure; why: string } {
  const chain: unknown[] = [];
  for (let each = error; each; each = each instanceof Error ? each.cause : undefined) chain.push(each);
  const why = chain.flatMap(describe).join(": ");
  if (error instanceof client.AuthorizationResponseError && error.error === "access_denied") {
    return { failure: "denied", why };
  }
  if (error instanceof client.ResponseBodyError && error.error === "invalid_grant")
    return { failure: "expired", why };
  return { failure: chain.some(isOutage) ? "unreachable" : "misconfigured", why };
}

function describe(cause: unknown): string[] {
  if (cause instanceof Response) return [`status ${cause.status} from ${cause.url}`];
  if (cause instanceof client.AuthorizationResponseError || cause instanceof client.ResponseBodyError) {
    return [cause.message, cause.error.slice(0, 100), cause.error_description?.slice(0, 300) ?? []].flat();
  }
  if (cause instanceof client.WWWAuthenticateChallengeError) {
    return [cause.message, ...cause.cause.flatMap(({ parameters }) => parameters.error ?? [])];
  }
  return cause instanceof Error ? [cause.message] : [];
}

function isOutage(cause: unknown): boolean {
  if (cause instanceof Response) return cause.status >= 500;
  return cause instanceof Error && (cause.name === "TimeoutError" || cause.message === "fetch failed");
}
