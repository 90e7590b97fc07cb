ALTER TABLE "explanations" ADD COLUMN "finding_key" text;--> statement-breakpoint
ALTER TABLE "notifications" ADD COLUMN "subject_ids" uuid[];--> statement-breakpoint
UPDATE "explanations" e SET "finding_key" = (
  SELECT mark ->> 'key' FROM pipelines p JOIN assessments a ON a.pipeline_id = p.id, jsonb_array_elements(a.findings) mark
  WHERE p.risk_subject_id = e.risk_subject_id AND mark ->> 'id' = e.finding_id LIMIT 1);--> statement-breakpoint
-- `searchKey` now has one kind of quote.
UPDATE "risk_subjects" SET "name_key" = translate("name_key", '‘’ʼ´`“”«»', repeat('''', 5) || '""""') WHERE "name_key" ~ '[‘’ʼ´`“”«»]';--> statement-breakpoint
UPDATE "standings" t SET "name_key" = s."name_key" FROM "risk_subjects" s WHERE s.id = t.risk_subject_id AND s."name_key" <> t."name_key";
