CREATE TABLE "drafts" (
	"risk_subject_id" uuid NOT NULL,
	"period" text NOT NULL,
	"typed" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"summary" jsonb,
	"inputs" text,
	"computed_at" timestamp (3) with time zone,
	"earlier" jsonb,
	CONSTRAINT "drafts_risk_subject_id_period_pk" PRIMARY KEY("risk_subject_id","period")
);
--> statement-breakpoint
ALTER TABLE "drafts" ADD CONSTRAINT "drafts_risk_subject_id_risk_subjects_id_fk" FOREIGN KEY ("risk_subject_id") REFERENCES "public"."risk_subjects"("id") ON DELETE cascade ON UPDATE no action;