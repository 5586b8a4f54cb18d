import { readJson } from "@/lib/http/input";
import { allowOnly, memberRoute } from "@/lib/http/route";
import { compareAside, compareSchema, MOST_RESOURCE_BYTES } from "@/lib/services/compare";

export const POST = memberRoute(async ({ request, language }) => {
  const texts = await readJson(request, compareSchema, 2 * MOST_RESOURCE_BYTES);
  return Response.json(await compareAside(texts, language));
});

export const { GET, PUT, PATCH, DELETE } = allowOnly("POST");
