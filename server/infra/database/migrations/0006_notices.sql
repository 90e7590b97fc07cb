CREATE TABLE "notice_checks" (
	"risk_subject_id" uuid PRIMARY KEY NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"by" text,
	"complete" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "notices" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" uuid NOT NULL,
	"risk_subject_id" uuid NOT NULL,
	"sii_key" text,
	"kind" text NOT NULL,
	"title" text NOT NULL,
	"detail" text,
	"date" date NOT NULL,
	"due_on" date,
	"due_edited" boolean DEFAULT false NOT NULL,
	"recorded_by" text,
	"closed_at" timestamp (3) with time zone,
	"closed_by" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "notices_riskSubjectId_siiKey_unique" UNIQUE("risk_subject_id","sii_key")
);
--> statement-breakpoint
ALTER TABLE "notifications" ADD COLUMN "notice_id" uuid;--> statement-breakpoint
ALTER TABLE "notice_checks" ADD CONSTRAINT "notice_checks_risk_subject_id_risk_subjects_id_fk" FOREIGN KEY ("risk_subject_id") REFERENCES "public"."risk_subjects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notices" ADD CONSTRAINT "notices_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notices" ADD CONSTRAINT "notices_risk_subject_id_risk_subjects_id_fk" FOREIGN KEY ("risk_subject_id") REFERENCES "public"."risk_subjects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "notices_pending" ON "notices" USING btree ("workspace_id") WHERE "notices"."closed_at" is null and ("notices"."kind" <> 'letter' or "notices"."due_on" is not null);--> statement-breakpoint
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_notice_id_notices_id_fk" FOREIGN KEY ("notice_id") REFERENCES "public"."notices"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "notifications_notice_id_index" ON "notifications" USING btree ("notice_id");