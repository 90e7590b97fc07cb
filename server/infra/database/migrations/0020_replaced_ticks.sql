ALTER TABLE "closing_ticks" ADD COLUMN "replaced" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
-- These lack how the filed return differs, and are worked out again when next read.
UPDATE "drafts" SET "summary" = NULL, "inputs" = '' WHERE "summary" IS NOT NULL;
