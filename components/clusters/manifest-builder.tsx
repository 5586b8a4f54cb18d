"use client";

import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";
import { Checkbox, listIn, TextField } from "@/components/ui/form";
import { Failure } from "@/components/ui/notice";
import { Marked, Rich } from "@/components/ui/text";
import { useAnswer } from "@/components/ui/use-answer";
import { useReady } from "@/components/ui/use-ready";
import type { RichText } from "@/lib/i18n/format";
import type { Permissions } from "@/lib/services/permissions";
import type { Grant } from "@/lib/snapshot/grants";

interface ManifestBuilderProps {
  grants: { name: Grant; explanation: RichText }[];
  namespaces: string[];
  initial: Permissions;
  /** Folded, the two steps come first. */
  folded?: boolean;
}

export function ManifestBuilder({
  grants,
  namespaces: initialNamespaces,
  initial,
  folded,
}: ManifestBuilderProps): ReactNode {
  const t = useTranslations();
  const ready = useReady();
  const [chosen, setChosen] = useState<Grant[]>([]);
  const [namespaces, setNamespaces] = useState(initialNamespaces.join(", "));
  const query = new URLSearchParams([
    ...chosen.map((name) => ["with", name]),
    ...listIn(namespaces).map((name) => ["namespace", name]),
  ]);
  const { data = initial, failure } = useAnswer<Permissions>(`/api/v1/rbac?${query.toString()}`);

  return (
    <div className="space-y-5">
      <Disclosure label={t("permissions.grants")} open={!folded}>
        <fieldset disabled={!ready} aria-label={t("permissions.grants")} className="min-w-0 space-y-3">
          {grants.map(({ name, explanation }) => (
            <Checkbox
              key={name}
              label={t(`permissions.${name}`)}
              hint={<Rich text={explanation} />}
              checked={chosen.includes(name)}
              onChange={({ currentTarget }) =>
                setChosen(currentTarget.checked ? [...chosen, name] : chosen.filter((each) => each !== name))
              }
            />
          ))}
          <TextField
            label={t("permissions.limit")}
            hint={t("check.namespacesHint")}
            optional
            value={namespaces}
            onChange={(event) => setNamespaces(event.currentTarget.value)}
          />
        </fieldset>
      </Disclosure>
      <Failure message={failure} />
      {/* With a mistyped namespace, the manifest at hand would be wider than the one that was asked for. */}
      {!failure && (
        <>
          <div className="space-y-2">
            <p className="text-sm font-medium">
              <Marked text={t("permissions.apply")} />
            </p>
            <CodeBlock t={t} caption="casebook-rbac.yaml" className="max-h-64">
              {data.manifest}
            </CodeBlock>
          </div>
          <div className="space-y-2">
            <p className="text-sm font-medium">
              <Marked text={t("permissions.make")} />
            </p>
            <CodeBlock t={t} caption="sh" className="max-h-64">
              {data.kubeconfigCommands}
            </CodeBlock>
          </div>
        </>
      )}
    </div>
  );
}
