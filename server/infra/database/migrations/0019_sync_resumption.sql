ALTER TABLE "sii_syncs" ADD COLUMN "resumes_at" timestamp (3) with time zone;--> statement-breakpoint
-- A letter that only mentions a giro was given a giro's term. One that an analyst has dealt with stays.
UPDATE "notices" SET "kind" = 'letter', "due_on" = NULL, "closed_at" = NULL
WHERE "sii_key" LIKE 'letter %' AND "kind" = 'giro' AND NOT "due_edited" AND "closed_by" IS NULL
  AND concat("title", ' ', "detail") ~* 'giro';
