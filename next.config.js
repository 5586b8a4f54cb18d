/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm test` checks the types. An installation need not wait for that again.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // They would be most of the package's size, and the server does not read them.
    turbopackSourceMaps: false,
    // Loading every route takes seconds, and most are never asked for.
    preloadEntriesOnStart: false,
  },
  serverExternalPackages: [
    "@azure/msal-node",
    "@kubernetes/client-node",
    "@prisma/adapter-libsql",
    "@prisma/adapter-pg",
    "better-auth",
    "graphile-worker",
    "opencc-js",
    "pg",
    "prom-client",
    "undici",
  ],
};
