CREATE TABLE "standings" (
	"risk_subject_id" uuid PRIMARY KEY NOT NULL,
	"workspace_id" uuid NOT NULL,
	"sample" boolean NOT NULL,
	"name_key" text NOT NULL,
	"rut" text NOT NULL,
	"latest_pipeline_id" uuid,
	"status" smallint,
	"source_failure" text,
	"assessed_pipeline_id" uuid,
	"assessed_at" timestamp (3) with time zone,
	"as_of" date,
	"rules_version" text,
	"level" text DEFAULT 'unknown' NOT NULL,
	"score" double precision,
	"exposure" bigint,
	"contingent_exposure" bigint,
	"exposure_by_tax" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"provisional" boolean DEFAULT false NOT NULL,
	"finding_count" integer DEFAULT 0 NOT NULL,
	"new_finding_count" integer DEFAULT 0 NOT NULL,
	"periods_reconciled" integer DEFAULT 0 NOT NULL,
	"periods_in_range" integer DEFAULT 0 NOT NULL,
	"payments" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"absences" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"inputs_revision" integer DEFAULT 0 NOT NULL,
	"changed_inputs" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"assessed_revision" integer DEFAULT 0 NOT NULL,
	"data_updated_at" timestamp (3) with time zone,
	"last_period_covered" text,
	"last_filed_period" text,
	"unfiled" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"last_overdue_period" text,
	"overdue_count" integer DEFAULT 0 NOT NULL,
	"awaited_period" text,
	"awaited_due_on" date,
	"awaited_last_day" date
);
--> statement-breakpoint
DROP INDEX "risk_subjects_by_exposure";--> statement-breakpoint
DROP INDEX "risk_subjects_by_score";--> statement-breakpoint
DROP INDEX "risk_subjects_by_data_date";--> statement-breakpoint
DROP INDEX "pipelines_one_under_way";--> statement-breakpoint
ALTER TABLE "pipelines" ADD COLUMN "what_if" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "pipelines" ADD COLUMN "stored_only" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "pipelines" ADD COLUMN "run_again" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "pipelines" ADD COLUMN "inputs_revision" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "pipelines" ADD COLUMN "rules_version" text;--> statement-breakpoint
ALTER TABLE "standings" ADD CONSTRAINT "standings_risk_subject_id_risk_subjects_id_fk" FOREIGN KEY ("risk_subject_id") REFERENCES "public"."risk_subjects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "standings_by_exposure" ON "standings" USING btree ("workspace_id","exposure" DESC NULLS LAST,"name_key","rut","risk_subject_id");--> statement-breakpoint
CREATE INDEX "standings_by_score" ON "standings" USING btree ("workspace_id","score" DESC NULLS LAST,"name_key","rut","risk_subject_id");--> statement-breakpoint
CREATE INDEX "standings_by_data_date" ON "standings" USING btree ("workspace_id","data_updated_at" DESC NULLS LAST,"name_key","rut","risk_subject_id");--> statement-breakpoint
CREATE UNIQUE INDEX "pipelines_one_under_way" ON "pipelines" USING btree ("risk_subject_id") WHERE "pipelines"."status" < 5 and not "pipelines"."what_if";--> statement-breakpoint
-- What only the compressed assessments hold is filled in at the next start, by upgradeSummaries.
INSERT INTO "standings" (risk_subject_id, workspace_id, sample, name_key, rut, latest_pipeline_id, status, source_failure,
  assessed_pipeline_id, assessed_at, as_of, level, score, exposure, contingent_exposure, provisional, finding_count,
  new_finding_count, periods_reconciled, periods_in_range, inputs_revision, changed_inputs, data_updated_at,
  last_period_covered, last_filed_period, unfiled)
SELECT s.id, s.workspace_id, s.sample, s.name_key, s.rut, s.latest_pipeline_id, s.status,
  (SELECT jsonb_path_query_array(p.sources, '$[*] ? (@.outcome == "failed").message') ->> -1 FROM pipelines p
    WHERE p.risk_subject_id = s.id AND p.status >= 5 ORDER BY p.sequence DESC LIMIT 1),
  (s.assessment ->> 'pipelineId')::uuid, assessed.at, s.assessed_as_of, s.level, s.score, s.exposure, s.contingent_exposure,
  coalesce(s.provisional, false), s.finding_count, s.new_finding_count, coalesce(s.periods_reconciled, 0), coalesce(s.periods_in_range, 0),
  CASE WHEN s.data_updated_at > assessed.at THEN 1 ELSE 0 END,
  CASE WHEN s.data_updated_at > assessed.at THEN '{"records": 1}' ELSE '{}' END::jsonb, s.data_updated_at,
  (SELECT coalesce(least(max(period) FILTER (WHERE book = 'sales'), max(period) FILTER (WHERE book = 'purchases')), s.last_filed_period)
    FROM record_parts WHERE risk_subject_id = s.id),
  s.last_filed_period,
  (SELECT coalesce(jsonb_object_agg(period, seen_on), '{}') FROM (
    SELECT p.period, max(q.obtained_on) AS seen_on FROM record_parts p JOIN queries q ON q.id = p.query_id
    WHERE p.risk_subject_id = s.id AND p.kind = 'filing' AND p.period IS NOT NULL GROUP BY p.period HAVING max(p.documents) = 0) months)
FROM risk_subjects s, LATERAL (SELECT (s.assessment ->> 'assessedAt')::timestamptz AS at) assessed;--> statement-breakpoint
CREATE CONSTRAINT TRIGGER mark_portfolio AFTER UPDATE ON standings
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION mark_portfolio();--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "data_updated_at";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "last_filed_period";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "unfiled_periods";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "last_missing_period";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "latest_pipeline_id";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "status";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "level";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "score";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "exposure";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "contingent_exposure";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "finding_count";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "new_finding_count";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "assessment";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "assessed_as_of";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "provisional";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "periods_reconciled";--> statement-breakpoint
ALTER TABLE "risk_subjects" DROP COLUMN "periods_in_range";