import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import { ApiError, messageOf, useApi } from "@/components/ui/use-api";

const FIRST_POLL_MS = 60;
const SLOWEST_POLL_MS = 1000;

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
      return poll(Math.min(delay * 1.3, SLOWEST_POLL_MS));
    };
    void poll(FIRST_POLL_MS);
    return () => left.abort();
  }, [api, path, router]);

  return { answer, failure };
}
