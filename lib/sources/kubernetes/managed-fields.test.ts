import fc from "fast-check";
import { expect, it } from "vitest";
import { withoutManagedFields } from "./managed-fields";

const pruned = (value: unknown) =>
  JSON.parse(withoutManagedFields(Buffer.from(JSON.stringify(value))).toString());
const pod = (name: string, fieldsV1: object, note = "") => ({
  metadata: { name, annotations: { note }, managedFields: [{ manager: "kubelet", fieldsV1 }] },
  spec: { note },
});
const lessManaged = ({ metadata: { managedFields, ...metadata }, ...rest }: ReturnType<typeof pod>) => ({
  metadata,
  ...rest,
});

it("cuts them from each object of a list", () => {
  const items = [pod("a", { 'k:{"name":"app"}': {} }), pod("集群", { "f:spec": {} })];
  expect(pruned({ items })).toEqual({ items: items.map(lessManaged) });
});

it("leaves those that hold a bracket, and goes on to the next", () => {
  const items = [pod("a", { 'v:["x"]': {} }), pod("b", {})];
  expect(pruned({ items })).toEqual({ items: [items[0], lessManaged(items[1])] });
});

it("changes nothing else, whatever the strings hold", () => {
  const marks = [',"managedFields":[', ']},"', "spec", '":', "]", "},", "\\", '"'];
  const text = fc.array(fc.constantFrom(...marks), { maxLength: 6 }).map((parts) => parts.join(""));
  const pods = fc.array(
    fc.tuple(text, text, text).map(([name, key, note]) => pod(name, { [key]: {} }, note)),
  );
  fc.assert(
    fc.property(pods, (items) => {
      expect(pruned({ items }).items.map(lessManaged)).toEqual(items.map(lessManaged));
    }),
    { seed: 10, numRuns: 300 },
  );
});
