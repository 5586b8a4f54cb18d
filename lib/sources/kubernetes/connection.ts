import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { parseCertificates, parseProxy, parseServer, parseToken } from "./connection-fields";

const proxy = z.string().optional();

const impersonationSchema = z.object({
  user: z.string().optional(),
  uid: z.string().optional(),
  groups: z.array(z.string()).optional(),
  extra: z.record(z.string(), z.array(z.string())).optional(),
});

/** Certificates and the key are PEM. Nothing here can name a file or a command. */
const directSchema = z.object({
  type: z.literal("direct"),
  server: z.string(),
  context: z.string().optional(),
  namespace: z.string().optional(),
  ca: z.string().optional(),
  tlsServerName: z.string().optional(),
  insecureSkipTlsVerify: z.boolean().optional(),
  token: z.string().optional(),
  clientCertificate: z.string().optional(),
  clientKey: z.string().optional(),
  username: z.string().optional(),
  password: z.string().optional(),
  impersonate: impersonationSchema.optional(),
  proxy,
});

export const connectionSchema = z.discriminatedUnion("type", [
  directSchema,
  z.object({ type: z.literal("in-cluster"), proxy }),
  z.object({ type: z.literal("local"), path: z.string().optional(), context: z.string().optional(), proxy }),
]);

/** How to reach a cluster, as plain JSON. It holds credentials: seal it, and never send it back. */
export type Connection = z.infer<typeof connectionSchema>;
export type DirectConnection = z.infer<typeof directSchema>;
export type Impersonation = z.infer<typeof impersonationSchema>;

export function connectionFromToken(fields: { server: string; ca?: string; token: string }): Connection {
  return {
    type: "direct",
    server: parseServer(fields.server),
    ...(fields.ca?.trim() && { ca: parseCertificates(fields.ca, "CA") }),
    token: parseToken(fields.token),
  };
}

/** A blank address takes the proxy away. */
export function withProxy(connection: Connection, url: string | undefined): Connection {
  const { proxy: replaced, ...rest } = connection;
  return url?.trim() ? { ...rest, proxy: parseProxy(url) } : rest;
}

export function serviceAccountFile(name: "token" | "ca.crt" | "namespace"): string {
  const folder = process.env.CASEBOOK_SERVICE_ACCOUNT_DIR || "/var/run/secrets/kubernetes.io/serviceaccount";
  return path.join(/* turbopackIgnore: true */ folder, name);
}

export function isInCluster(): boolean {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  return Boolean(host && port) && existsSync(serviceAccountFile("token"));
}
