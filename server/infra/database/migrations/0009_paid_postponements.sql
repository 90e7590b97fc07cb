CREATE TABLE "paid_postponements" (
	"risk_subject_id" uuid NOT NULL,
	"period" text NOT NULL,
	"marked_by" text NOT NULL,
	"marked_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "paid_postponements_risk_subject_id_period_pk" PRIMARY KEY("risk_subject_id","period")
);
--> statement-breakpoint
ALTER TABLE "paid_postponements" ADD CONSTRAINT "paid_postponements_risk_subject_id_risk_subjects_id_fk" FOREIGN KEY ("risk_subject_id") REFERENCES "public"."risk_subjects"("id") ON DELETE cascade ON UPDATE no action;