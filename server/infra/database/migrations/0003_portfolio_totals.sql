ALTER TABLE "risk_subjects" ADD COLUMN "assessed_as_of" date;--> statement-breakpoint
ALTER TABLE "risk_subjects" ADD COLUMN "provisional" boolean;--> statement-breakpoint
ALTER TABLE "risk_subjects" ADD COLUMN "periods_reconciled" integer;--> statement-breakpoint
ALTER TABLE "risk_subjects" ADD COLUMN "periods_in_range" integer;--> statement-breakpoint
CREATE INDEX "risk_subjects_by_activity_asc" ON "risk_subjects" USING btree ("workspace_id",translate(lower(left("activity_type", 200)), 'áéíóúñÁÉÍÓÚÑ', 'aeiounaeioun') asc nulls last,"name_key","rut","id");--> statement-breakpoint
CREATE INDEX "risk_subjects_by_activity_desc" ON "risk_subjects" USING btree ("workspace_id",translate(lower(left("activity_type", 200)), 'áéíóúñÁÉÍÓÚÑ', 'aeiounaeioun') desc nulls last,"name_key","rut","id");--> statement-breakpoint
CREATE INDEX "risk_subjects_by_office_asc" ON "risk_subjects" USING btree ("workspace_id",translate(lower(left("primary_office", 200)), 'áéíóúñÁÉÍÓÚÑ', 'aeiounaeioun') asc nulls last,"name_key","rut","id");--> statement-breakpoint
CREATE INDEX "risk_subjects_by_office_desc" ON "risk_subjects" USING btree ("workspace_id",translate(lower(left("primary_office", 200)), 'áéíóúñÁÉÍÓÚÑ', 'aeiounaeioun') desc nulls last,"name_key","rut","id");--> statement-breakpoint
UPDATE "risk_subjects" SET
  "assessed_as_of" = ("assessment" ->> 'asOf')::date,
  "provisional" = ("assessment" ->> 'provisional')::boolean,
  "periods_reconciled" = ("assessment" ->> 'periodsReconciled')::int,
  "periods_in_range" = ("assessment" ->> 'periodsInRange')::int
WHERE "assessment" IS NOT NULL;
