import { term } from "@/lib/diagnosis";

/** `cpu` is Kubernetes' own word, while `acme.io/gpu` is a name that a masked link must hide. */
export function resourceWord(resource: string): string | { term: string } {
  return resource.includes("/") ? resource : term(resource);
}
