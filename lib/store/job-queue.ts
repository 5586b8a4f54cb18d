// On PostgreSQL, graphile-worker hands queued runs to workers. A job only names a run: the run's row says whether it
// still waits and who holds it, so a job that comes twice does no harm.
import type { SharedOptions } from "graphile-worker";
import type pg from "pg";
import { logFault } from "@/lib/log";
import type { Postgres } from "@/lib/postgres-url";
import { database } from "./database";
import { newPool } from "./postgres";

/** Ends once the runs that it has handed out have ended. */
export type StopTaking = () => Promise<void>;

function jobSchema({ schema }: Postgres): string {
  return schema === "public" ? "graphile_worker" : `${schema}_jobs`;
}

/** The call that adds a run's job, or leaves it in its place if it still waits. */
function addJob(postgres: Postgres, id: string): string {
  return `"${jobSchema(postgres)}".add_job('run', json_build_object('id', ${id}),
    job_key := ${id}, job_key_mode := 'preserve_run_at', max_attempts := 1)`;
}

async function graphileOptions(postgres: Postgres): Promise<SharedOptions> {
  const { Logger } = await import(/* turbopackIgnore: true */ "graphile-worker");
  const logger = new Logger(() => (level: string, message: string) => {
    if (level === "error") logFault("taking runs from the queue", message);
  });
  return { schema: jobSchema(postgres), logger };
}

/** A trigger adds the job, so a run and its job are committed together or not at all. */
export async function installJobQueue(postgres: Postgres, pgPool: pg.Pool): Promise<void> {
  const { makeWorkerUtils } = await import(/* turbopackIgnore: true */ "graphile-worker");
  const utilities = await makeWorkerUtils({ ...(await graphileOptions(postgres)), pgPool });
  try {
    // What killed workers held.
    await utilities.cleanup({ tasks: ["DELETE_PERMAFAILED_JOBS"] });
  } finally {
    await utilities.release();
  }
  const [run, enqueue] = [`"${postgres.schema}"."Run"`, `"${postgres.schema}".enqueue_run`];
  await pgPool.query(`
    CREATE OR REPLACE FUNCTION ${enqueue}() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN PERFORM ${addJob(postgres, "NEW.id")}; RETURN NULL; END $$;
    DO $$ BEGIN
      IF NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = '${run}'::regclass AND tgname = 'enqueue') THEN
        CREATE TRIGGER enqueue AFTER INSERT OR UPDATE OF state ON ${run}
        FOR EACH ROW WHEN (NEW.state = 'queued') EXECUTE FUNCTION ${enqueue}();
      END IF;
    END $$`);
}

/** A worker may die between taking a job and claiming its run, and graphile-worker keeps that job locked for hours. */
export async function enqueueWaitingRuns(postgres: Postgres): Promise<void> {
  await database().$executeRawUnsafe(`SELECT ${addJob(postgres, "id")} FROM (
    SELECT id FROM "${postgres.schema}"."Run" WHERE state = 'queued' ORDER BY "createdAt" FOR UPDATE SKIP LOCKED
  ) AS waiting`);
}

export async function takeJobs(
  postgres: Postgres,
  concurrency: number,
  carryOut: (runId: string) => Promise<void>,
): Promise<StopTaking> {
  const { runTaskList } = await import(/* turbopackIgnore: true */ "graphile-worker");
  const pool = newPool(postgres, concurrency + 1);
  const workers = runTaskList(
    { ...(await graphileOptions(postgres)), concurrency, noHandleSignals: true },
    { run: (payload) => carryOut((payload as { id: string }).id) },
    pool,
  );
  return async () => {
    await workers.gracefulShutdown();
    await pool.end();
  };
}
