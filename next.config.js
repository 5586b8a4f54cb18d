/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm test` checks the types. An installation need not wait for that again.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // They would be most of the package's size, and the server does not read them.
    turbopackSourceMaps: false,
    turbopackInputSourceMaps: false,
    // Loading every route takes seconds, and most are never asked for.
    preloadEntriesOnStart: false,
    // npm runs `prepare` in a clone that it then deletes, and keeping a cache is a good part of a build's work.
    turbopackFileSystemCacheForBuild: process.env.npm_lifecycle_event !== "prepare",
  },
  // Packages that are imported late are marked `turbopackIgnore` instead, which also spares the build tracing their files.
  serverExternalPackages: [
    "@prisma/adapter-libsql",
    "@prisma/adapter-pg",
    "better-auth",
    "opencc-js",
    "pg",
    "prom-client",
    "undici",
  ],
};
