CREATE TABLE "planned_steps" (
	"risk_subject_id" uuid NOT NULL,
	"period" text NOT NULL,
	"kind" text NOT NULL,
	"changes" jsonb NOT NULL,
	CONSTRAINT "planned_steps_risk_subject_id_period_pk" PRIMARY KEY("risk_subject_id","period")
);
--> statement-breakpoint
ALTER TABLE "planned_steps" ADD CONSTRAINT "planned_steps_risk_subject_id_risk_subjects_id_fk" FOREIGN KEY ("risk_subject_id") REFERENCES "public"."risk_subjects"("id") ON DELETE cascade ON UPDATE no action;