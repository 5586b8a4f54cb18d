import type { ReactNode } from "react";
import { TeamNoteView } from "@/components/article/team-note-view";
import { Facts } from "@/components/ui/text";
import { Time } from "@/components/ui/time";
import type { Visit } from "@/components/visit";
import { hasRole } from "@/lib/access/caller";
import { markOf } from "@/lib/services/editions";
import { getTeamNote } from "@/lib/services/team-notes";
import { NoteEditor } from "./note-editor";

/** The team's note on a built-in article: members read it, and editors change it in place. */
export async function TeamNoteCard({ slug, visit }: { slug: string; visit: Visit }): Promise<ReactNode> {
  const { caller, locale } = visit;
  if (!caller) return null;
  const { markdown, revision, source, author, updatedAt } = await getTeamNote(caller, slug);
  const editor = hasRole(caller, "editor") && source === "database" && (
    <NoteEditor slug={slug} note={{ markdown, revision }} owner={markOf(caller)} />
  );
  if (!markdown) return editor;
  return (
    <TeamNoteView markdown={markdown} locale={locale}>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <Facts
          className="text-xs"
          items={[
            source === "folder" && locale.t("writeUps.inFolder"),
            author,
            updatedAt && <Time at={updatedAt} locale={locale} />,
          ]}
        />
        {editor}
      </div>
    </TeamNoteView>
  );
}
