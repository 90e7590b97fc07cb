CREATE TABLE "sii_holds" (
	"scope" text PRIMARY KEY NOT NULL,
	"until" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sii_proposals" (
	"risk_subject_id" uuid NOT NULL,
	"period" text NOT NULL,
	"proposed" boolean NOT NULL,
	"codes" jsonb NOT NULL,
	"fetched_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "sii_proposals_risk_subject_id_period_pk" PRIMARY KEY("risk_subject_id","period")
);
--> statement-breakpoint
ALTER TABLE "sii_slots" ADD COLUMN "whole" boolean;--> statement-breakpoint
ALTER TABLE "sii_proposals" ADD CONSTRAINT "sii_proposals_risk_subject_id_risk_subjects_id_fk" FOREIGN KEY ("risk_subject_id") REFERENCES "public"."risk_subjects"("id") ON DELETE cascade ON UPDATE no action;