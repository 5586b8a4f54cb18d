// Imports point one way: the faces (pages, API, server, command) → services → the rest.
const ICONS = "node_modules/lucide/";
const TESTS = "\\.(test|spec)\\.tsx?$|/testing/";
const FACES = "^(app|components|lib/(cli|http|server))/";
const VALUES = { dependencyTypesNot: ["type-only", "type-import"] };

/** What any layer may use: vocabulary, pure helpers, and the files right in lib/, such as the settings and the log. */
const COMMON = [
  "^lib/[^/]+\\.ts$",
  "^lib/(i18n|report|knowledge|write-ups)/",
  "^lib/access/caller\\.ts$",
  "^lib/diagnosis/(diagnosis|muting|narrow|parties|stored|time)\\.ts$",
  "^lib/snapshot/(grants|objects)\\.ts$",
  "^lib/sources/azure/files/find-ids\\.ts$",
  "^lib/sources/decode-text\\.ts$",
];

/** @type {import("dependency-cruiser").IConfiguration} */
module.exports = {
  forbidden: [
    {
      name: "faces-call-services",
      comment:
        "Pages and the command do things through lib/services, so that each rule is enforced in one place.",
      from: { path: FACES, pathNot: TESTS },
      to: {
        path: "^(lib|cases|generated)/",
        pathNot: [FACES, "^lib/services/", "^generated/words/", ...COMMON],
        ...VALUES,
      },
    },
    {
      name: "nothing-imports-a-face",
      from: { path: "^(lib|cases)/", pathNot: [FACES, TESTS] },
      to: { path: FACES },
    },
    {
      name: "services-stand-above-the-rest",
      from: { path: "^lib/", pathNot: [FACES, "^lib/services/", TESTS] },
      to: { path: "^lib/services/" },
    },
    {
      name: "only-the-store-imports-prisma",
      from: { pathNot: ["^lib/store/", "^generated/", TESTS] },
      to: { path: "^generated/prisma/|node_modules/@prisma/" },
    },
    {
      name: "only-one-folder-talks-to-a-cluster",
      from: { pathNot: ["^lib/sources/kubernetes/", "^lib/push/send\\.ts$", "^(bench|e2e)/", TESTS] },
      to: { path: "node_modules/(@kubernetes/client-node|undici)/", ...VALUES },
    },
    {
      name: "only-one-folder-signs-in-to-azure",
      from: { pathNot: "^lib/sources/azure/" },
      to: { path: "node_modules/@azure/" },
    },
    {
      name: "checks-are-pure",
      comment: "A check sees a snapshot and gives a verdict. It imports its own helpers, and no package.",
      from: { path: "^cases/", pathNot: ["/scenario[^/]*\\.ts$", "/fixtures?\\.ts$", TESTS] },
      to: { pathNot: "^(cases|lib/(diagnosis|snapshot))/" },
    },
    {
      name: "the-product-needs-no-tools",
      comment: "An installed package has neither the development dependencies nor the tests.",
      from: { path: "^(app|bin|components|lib)/", pathNot: TESTS },
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg", "npm-unknown"], pathNot: ICONS, ...VALUES },
    },
    {
      name: "icons-are-for-pages",
      comment: "The pages' build takes in the icons that it needs. The command's build would leave them out.",
      from: { path: "^(bin|lib)/" },
      to: { path: ICONS, ...VALUES },
    },
    {
      name: "the-product-needs-no-tests",
      from: { path: "^(app|bin|components|lib)/", pathNot: TESTS },
      to: { path: `^(e2e|scripts)/|${TESTS}` },
    },
    { name: "no-cycles", from: {}, to: { circular: true, viaOnly: VALUES } },
    { name: "every-import-resolves", from: {}, to: { couldNotResolve: true, ...VALUES } },
  ].map((rule) => ({ severity: "error", ...rule })),
  options: {
    doNotFollow: { path: "node_modules|^generated/" },
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default"],
      mainFields: ["module", "main", "types"],
    },
  },
};
