ALTER TABLE "risk_subjects" ADD COLUMN "category" text;--> statement-breakpoint
ALTER TABLE "risk_subjects" ADD COLUMN "issues_no_receipts" boolean;