import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import { ApiError, messageOf, useApi } from "@/components/ui/use-api";
import { FIRST_POLL_MS, pauseAfter } from "./poll-pace";

/** Asks the API again and again until an answer makes the page out of date, and then has the page shown afresh. */
export function usePoll<T>(path: string, outdates: (answer: T) => boolean): { answer?: T; failure?: string } {
  const api = useApi();
  const router = useRouter();
  const [answer, setAnswer] = useState<T>();
  const [failure, setFailure] = useState<string>();
  const isOutdatedBy = useEffectEvent(outdates);

  useEffect(() => {
    const left = new AbortController();
    const poll = async (delay: number): Promise<void> => {
      await new Promise((resolve) => setTimeout(resolve, delay));
      try {
        const latest = await api<T>("GET", path, undefined, left.signal);
        setFailure(undefined);
        if (isOutdatedBy(latest)) {
          router.refresh();
          return;
        }
        setAnswer(latest);
      } catch (error) {
        if (left.signal.aborted) return;
        // Signed out, or it is gone: the page itself knows what to say.
        if (error instanceof ApiError && [401, 404].includes(error.status)) {
          router.refresh();
          return;
        }
        setFailure(messageOf(error));
      }
      return poll(pauseAfter(delay));
    };
    void poll(FIRST_POLL_MS);
    return () => left.abort();
  }, [api, path, router]);

  return { answer, failure };
}
