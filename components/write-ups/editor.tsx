"use client";

import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useMemo,
  useState,
  useSyncExternalStore,
} from "react";
import { useTranslations } from "use-intl";
import { CheckEditor } from "@/components/team-checks/check-editor";
import { Failure, Notice } from "@/components/ui/notice";
import { useAnswer } from "@/components/ui/use-answer";
import { useApi } from "@/components/ui/use-api";
import { useReady } from "@/components/ui/use-ready";
import type { WriteUpView } from "@/lib/services/write-ups";
import { writeUpDifference } from "@/lib/write-ups/write-up-difference";
import { type Keep, mergeWriteUps } from "@/lib/write-ups/merge";
import type { WriteUp } from "@/lib/write-ups/write-up";
import { ArticleFields } from "./article-fields";
import { backupOf } from "./backup";
import { CredentialFlags } from "./credential-flags";
import { contentOf, DraftSession, type DraftState, tidied } from "./draft-session";
import { EditorBar } from "./editor-bar";
import { Overlap } from "./overlap";
import type { Preview } from "./preview";
import { Resembling } from "./resembling";
import { SignatureEditor } from "./signature-editor";
import { TextPanes } from "./text-panes";

interface EditorProps {
  writeUp: WriteUpView;
  firstPreview: Preview;
  /** Whose unsaved work this browser keeps. */
  owner: string;
  mayDelete: boolean;
  clusters: ComponentProps<typeof CheckEditor>["clusters"];
}

export function Editor({ writeUp, firstPreview, owner, mayDelete, clusters }: EditorProps): ReactNode {
  const t = useTranslations("writeUps");
  const api = useApi();
  const ready = useReady();
  const [session] = useState(() => new DraftSession(writeUp, api, backupOf(owner, writeUp.slug)));
  const state = useSyncExternalStore(session.open, session.current, session.current);
  const { draft, rival, merges, isExposed } = state;

  const { slug, title, summary, language, signatures, markdown } = draft;
  const shown = useMemo(
    () =>
      tidied({
        slug,
        title: title || slug,
        summary,
        language,
        signatures,
        markdown,
        area: "workloads",
        tags: [],
      }),
    [slug, title, summary, language, signatures, markdown],
  );
  const { data: preview = firstPreview, failure } = useAnswer<Preview>(
    "/api/v1/write-ups/previews",
    "writeUp",
    shown,
  );

  useEffect(() => {
    if (!isExposed) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isExposed]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void session.save();
  };

  return (
    <div onKeyDown={onKeyDown}>
      <EditorBar session={session} state={state} mayDelete={mayDelete} />
      <fieldset disabled={!ready} className="page max-w-[90rem] min-w-0 space-y-10 pt-6 sm:pt-6">
        <div className="space-y-4">
          {rival && <Rivalry state={state} rival={rival} onChoose={session.resolve} />}
          {merges > 0 && !rival && (
            <Notice key={merges} tone="info" role="status">
              {t("merged")}
            </Notice>
          )}
          <ArticleFields draft={draft} onChange={session.change} />
          <CredentialFlags flags={preview.credentials} />
          <TextPanes
            markdown={markdown}
            html={preview.html}
            language={language}
            onChange={(text) => session.change({ markdown: text })}
          />
          <Failure message={failure} />
          <Resembling cases={preview.resembles} />
        </div>
        <Step id="signatures" title={t("signatures")} lead={t("signaturesLead")}>
          <SignatureEditor
            signatures={signatures}
            onChange={(next) => session.change({ signatures: next })}
          />
        </Step>
        <Step id="check" title={t("check")}>
          <div className="max-w-3xl">
            <CheckEditor
              value={draft.check}
              onChange={(check) => session.change({ check })}
              clusters={clusters}
            />
          </div>
        </Step>
      </fieldset>
    </div>
  );
}

interface StepProps {
  id: string;
  title: string;
  lead?: string;
  children: ReactNode;
}

function Step({ id, title, lead, children }: StepProps): ReactNode {
  return (
    <section aria-labelledby={id} className="space-y-4 border-t pt-6">
      <header className="space-y-1">
        <h2 id={id} className="section-title scroll-mt-20">
          {title}
        </h2>
        {lead && <p className="text-sm text-muted">{lead}</p>}
      </header>
      {children}
    </section>
  );
}

interface RivalryProps {
  state: DraftState;
  rival: WriteUpView;
  onChoose: (keep: Keep) => void;
}

function Rivalry({ state: { base, draft }, rival, onChoose }: RivalryProps): ReactNode {
  const joined = (keep: Keep): WriteUp =>
    mergeWriteUps({ base: base.content, mine: tidied(draft), theirs: contentOf(rival) }, keep).value;
  return (
    <div id="overlap" className="scroll-mt-20">
      <Overlap
        rival={rival.updatedBy ?? ""}
        difference={writeUpDifference(joined("theirs"), joined("mine"))}
        onChoose={onChoose}
      />
    </div>
  );
}
