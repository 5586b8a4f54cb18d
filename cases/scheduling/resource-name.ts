import { term } from "@/lib/diagnosis";

/** `cpu` is Kubernetes' own word, while one with a slash may name a vendor or a StorageClass, and is masked. */
export function resourceWord(resource: string): string | { term: string } {
  return resource.includes("/") ? resource : term(resource);
}
