"use client";

import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { IssueButton } from "@/components/people/issue-button";
import { CodeBlock } from "@/components/ui/code-block";
import { Checkbox, listIn, TextField } from "@/components/ui/form";
import { Failure, Notice } from "@/components/ui/notice";
import { Marked } from "@/components/ui/text";
import { useAnswer } from "@/components/ui/use-answer";
import { useReady } from "@/components/ui/use-ready";
import type { PushManifest } from "@/lib/services/push-manifest";

export function UploadTokenButton({ clusterId }: { clusterId: string }): ReactNode {
  const t = useTranslations("pushing");
  return (
    <IssueButton
      title={t("newToken")}
      submit={t("makeToken")}
      shown={{ label: t("token"), note: t("tokenNote") }}
      issue={async (api, fields) => {
        const asked = { name: fields("name"), expiresInDays: Number(fields("days")) };
        return (await api<{ token: string }>("POST", `/api/v1/clusters/${clusterId}/upload-tokens`, asked))
          .token;
      }}
    >
      <TextField name="name" label={t("tokenName")} defaultValue="CronJob" required maxLength={100} />
      <TextField
        name="days"
        label={t("tokenDays")}
        type="number"
        min={1}
        max={365}
        defaultValue={365}
        required
      />
    </IssueButton>
  );
}

type Choices = Record<"url" | "image" | "schedule" | "namespaces", string>;

export function CronJobBuilder({ initial }: { initial: Choices }): ReactNode {
  const t = useTranslations();
  const ready = useReady();
  const [choices, setChoices] = useState(initial);
  const [allowHttp, setAllowHttp] = useState(false);
  const { namespaces, ...rest } = choices;
  const query = new URLSearchParams([
    ...Object.entries({ ...rest, allowHttp: String(allowHttp) }),
    ...listIn(namespaces).map((name) => ["namespace", name]),
  ]);
  const { data, failure } = useAnswer<PushManifest>(
    rest.url && rest.image ? `/api/v1/push-manifest?${query.toString()}` : undefined,
  );
  const field = (name: keyof Choices, label: string, hint?: string): ReactNode => (
    <TextField
      label={label}
      hint={hint}
      optional={name === "namespaces"}
      value={choices[name]}
      onChange={({ currentTarget: { value } }) => setChoices({ ...choices, [name]: value })}
    />
  );
  const step = (words: string, caption: string, text: string): ReactNode => (
    <div className="space-y-2">
      <p className="text-sm font-medium">
        <Marked text={words} />
      </p>
      <CodeBlock t={t} caption={caption} className="max-h-64">
        {text}
      </CodeBlock>
    </div>
  );
  return (
    <div className="space-y-4">
      <fieldset disabled={!ready} className="min-w-0 space-y-3">
        {field("url", t("pushing.url"))}
        {/^\s*http:/i.test(rest.url) && (
          <Checkbox
            label={t("pushing.allowHttp")}
            checked={allowHttp}
            onChange={({ currentTarget }) => setAllowHttp(currentTarget.checked)}
          />
        )}
        {field("image", t("pushing.image"), t("pushing.imageHint"))}
        {field("schedule", t("pushing.schedule"), t("pushing.scheduleHint"))}
        {field("namespaces", t("pushing.namespaces"), t("check.namespacesHint"))}
      </fieldset>
      {!(rest.url && rest.image) && <Notice tone="info">{t("pushing.fillIn")}</Notice>}
      <Failure message={failure} />
      {data && step(t("pushing.apply"), "casebook-push.yaml", data.manifest)}
      {data && step(t("pushing.store"), "bash", data.secretCommand)}
    </div>
  );
}
