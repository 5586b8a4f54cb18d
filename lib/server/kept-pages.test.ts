import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { SESSION_COOKIE } from "@/lib/access/caller";
import { listen } from "@/lib/sources/kubernetes/testing/loopback";
import { keepingPages } from "./kept-pages";

/** Each page says which rendering it is, and holds its nonce twice. */
async function serve(editionFor: Parameters<typeof keepingPages>[1] = async () => undefined) {
  let [renderings, requests] = [0, 0];
  const servePage = keepingPages(async ({ url, headers }, response) => {
    const nonce = String(response.getHeader("x-nonce"));
    const html = `${nonce} 第${++renderings} ${headers["x-mark"] ?? nonce}${url === "/cases/torn" ? "" : "</html>"}`;
    response.statusCode = url === "/cases/missing" ? 404 : 200;
    response.setHeader("content-type", "text/html");
    const isZipped = headers["accept-encoding"]?.includes("gzip");
    if (isZipped) response.setHeader("content-encoding", "gzip");
    response.write(isZipped ? gzipSync(html) : html);
    response.end();
  }, editionFor);
  const port = await listen(
    createServer((request, response) => {
      const nonce = `nonce${++requests}`;
      response.setHeader("x-nonce", nonce);
      void servePage(request, response, { nonce, language: request.headers["x-language"] ?? "en" });
    }),
  );
  return async (path: string, headers = {}) =>
    (await fetch(`http://127.0.0.1:${port}${path}`, { headers })).text();
}

test("a stranger's article is rendered once for each language, and has a fresh nonce each time", async () => {
  const get = await serve();
  expect(await get("/cases/a")).toBe("nonce1 第1 nonce1</html>");
  expect(await get("/cases/a")).toBe("nonce2 第1 nonce2</html>");
  expect(await get("/cases/a", { "accept-encoding": "identity" })).toBe("nonce3 第1 nonce3</html>");
  expect(await get("/cases/a", { "x-language": "zh-Hans" })).toContain("第2");
  expect(await get("/cases/b")).toContain("第3");
});

test.each([{ cookie: `__Secure-${SESSION_COOKIE}=x` }, { authorization: "Bearer x" }, { rsc: "1" }])(
  "a request with %o neither gives nor gets a kept page",
  async (headers) => {
    const get = await serve();
    expect([await get("/", headers), await get("/"), await get("/", headers)].join()).toMatch(
      /第1.*第2.*第3/,
    );
  },
);

test.each(["/?q=secret", "/cases/a?run=1", "/s/token", "/cases/missing", "/cases/torn"])(
  "%s is not kept",
  async (path) => {
    const get = await serve();
    await get(path);
    expect(await get(path)).toContain("第2");
  },
);

const member = (edition: string, mark: string) => ({
  cookie: `${SESSION_COOKIE}=x`,
  "x-edition": edition,
  "x-mark": mark,
});

test("members with one edition share a rendering, each with their own mark, and nobody else gets it", async () => {
  const get = await serve(async (headers) => ({
    key: String(headers["x-edition"]),
    mark: String(headers["x-mark"]),
  }));
  expect(await get("/cases/a", member("ops", "ANN"))).toBe("nonce1 第1 ANN</html>");
  expect(await get("/cases/a", member("ops", "BOB"))).toBe("nonce2 第1 BOB</html>");
  expect(await get("/cases/a", member("web", "CAT"))).toBe("nonce3 第2 CAT</html>");
  expect(await get("/cases/a")).toBe("nonce4 第3 nonce4</html>");
  // A member's home page lists the team's write-ups, which no edition covers.
  expect([await get("/", member("ops", "ANN")), await get("/", member("ops", "ANN"))].join()).toMatch(
    /第4.*第5/,
  );
});

test("a page is not kept if its edition changed while it was rendered, or could not be told", async () => {
  const keys = ["before", "after", "before", "before", new Error("The database is down.")];
  const get = await serve(async () => {
    const key = keys.shift();
    if (typeof key !== "string") throw key;
    return { key };
  });
  for (const rendering of ["第1", "第2", "第3"])
    expect(await get("/cases/a", member("", "ANN"))).toContain(rendering);
});
