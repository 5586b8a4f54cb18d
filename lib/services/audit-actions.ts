/** Each is `<what it is about>.<what happened>`. The API and its filter use these names. */
export const AUDIT_ACTIONS = [
  "session.signed-in",
  "session.refused",
  "session.signed-out",
  "person.invited",
  "person.invite-revoked",
  "person.joined",
  "person.role-changed",
  "person.groups-changed",
  "person.disabled",
  "person.enabled",
  "person.removed",
  "person.reset-issued",
  "person.password-changed",
  "token.created",
  "token.revoked",
  "cluster.added",
  "cluster.changed",
  "cluster.audience-changed",
  "cluster.schedule-changed",
  "cluster.removed",
  "run.started",
  "run.scheduled",
  "run.pushed",
  "run.uploaded",
  "run.tried",
  "run.cancelled",
  "run.deleted",
  "finding.muted",
  "finding.unmuted",
  "share.created",
  "share.viewed",
  "share.revoked",
  "write-up.published",
  "write-up.unpublished",
  "write-up.archived",
  "write-up.restored",
  "write-up.deleted",
  "write-up.imported",
  "write-up.exported",
  "note.changed",
  "target.added",
  "target.changed",
  "target.removed",
  "database.restored",
  "database.secret-rotated",
] as const;
export type AuditAction = (typeof AUDIT_ACTIONS)[number];

export type AuditTopic = AuditAction extends `${infer Topic}.${string}` ? Topic : never;

export function topicOf(action: AuditAction): AuditTopic {
  return action.slice(0, action.indexOf(".")) as AuditTopic;
}

export const AUDIT_TOPICS = [...new Set(AUDIT_ACTIONS.map(topicOf))];
