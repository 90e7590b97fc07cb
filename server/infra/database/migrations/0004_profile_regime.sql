ALTER TABLE "risk_subjects" ADD COLUMN "regime" text;--> statement-breakpoint
ALTER TABLE "risk_subjects" ADD COLUMN "pays_no_ppm" boolean;