import { Plus, X } from "lucide";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslations } from "use-intl";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { CodeField } from "@/components/ui/form";
import { Failure, Notice } from "@/components/ui/notice";
import { Tag } from "@/components/ui/tag";
import { Code } from "@/components/ui/text";
import { useAnswer } from "@/components/ui/use-answer";
import type { Signature } from "@/lib/knowledge/article";
import type { SignatureTrial } from "@/lib/services/write-up-reviews";
import { tidiedSignatures } from "./draft-session";

interface SignatureEditorProps {
  signatures: Signature[];
  onChange: (signatures: Signature[]) => void;
}

export function SignatureEditor({ signatures, onChange }: SignatureEditorProps): ReactNode {
  const t = useTranslations("writeUps");
  const [text, setText] = useState("");
  const asked = useMemo(() => ({ signatures: tidiedSignatures(signatures), text }), [signatures, text]);
  const { data: trial, failure } = useAnswer<SignatureTrial>(
    "/api/v1/write-ups/signature-trials",
    "trial",
    asked,
  );
  const answer = text.trim() ? trial : undefined;
  const matching = answer?.results.filter(({ matches }) => matches).length ?? 0;
  const fresh = answer?.suggested.filter(({ id }) => !signatures.some((each) => each.id === id)) ?? [];

  return (
    <div className="grid grid-cols-1 items-start gap-x-6 gap-y-4 lg:grid-cols-2">
      {signatures.length === 0 ? (
        <p className="empty py-6 text-sm">{t("noSignatures")}</p>
      ) : (
        <ul aria-label={t("signatures")} className="card divide-y">
          {signatures.map((signature, at) => (
            <SignatureRow
              key={signature.id}
              signature={signature}
              result={trial?.results.find(({ id }) => id === signature.id)}
              isTried={answer !== undefined}
              onChange={(next) => onChange(next ? signatures.with(at, next) : signatures.toSpliced(at, 1))}
            />
          ))}
        </ul>
      )}
      <div className="space-y-3 lg:sticky lg:top-20">
        <CodeField
          label={t("trySignatures")}
          hint={t("trySignaturesHint")}
          rows={4}
          wrap="soft"
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
        <Failure message={failure} />
        <div aria-live="polite">
          {answer && (
            <Notice tone={matching > 0 ? "good" : "info"} title={t("signaturesMatch", { count: matching })}>
              {matching === 0 && answer.suggested.length === 0 && <p>{t("nothingToSign")}</p>}
              {fresh.length > 0 && (
                <Button icon={Plus} onClick={() => onChange([...signatures, ...fresh])}>
                  {t("addSignature")}
                </Button>
              )}
            </Notice>
          )}
        </div>
      </div>
    </div>
  );
}

interface SignatureRowProps {
  signature: Signature;
  result?: SignatureTrial["results"][number];
  isTried: boolean;
  onChange: (signature: Signature | undefined) => void;
}

function SignatureRow({ signature, result, isTried, onChange }: SignatureRowProps): ReactNode {
  const t = useTranslations("writeUps");
  const phrases = (field: "all" | "none", label: string): ReactNode => (
    <CodeField
      label={label}
      rows={Math.max(signature[field].length, 2)}
      value={signature[field].join("\n")}
      onChange={(event) => onChange({ ...signature, [field]: event.currentTarget.value.split("\n") })}
    />
  );
  return (
    <li className="space-y-2 p-4">
      <div className="flex items-start gap-2">
        <p
          dir="ltr"
          className="line-clamp-3 min-w-0 flex-1 font-mono text-xs leading-5 wrap-anywhere text-muted"
        >
          {signature.example}
        </p>
        {isTried && result?.matches && <Tag tone="good">{t("matches")}</Tag>}
        <Button
          icon={X}
          aria-label={t("removeSignature")}
          className="button-quiet"
          onClick={() => onChange(undefined)}
        />
      </div>
      {phrases("all", t("phrases"))}
      {isTried && result && result.missing.length > 0 && (
        <p className="text-xs leading-5 text-muted">
          {t("lacks")} <Code text={result.missing[0] ?? ""} />
        </p>
      )}
      {result?.matchesExample === false && <Notice tone="warn">{t("missesExample")}</Notice>}
      <Disclosure label={t("lookAlikes")}>{phrases("none", t("lookAlikePhrases"))}</Disclosure>
    </li>
  );
}
