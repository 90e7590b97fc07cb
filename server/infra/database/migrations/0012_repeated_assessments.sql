CREATE TABLE "repeated_assessments" (
	"pipeline_id" uuid PRIMARY KEY NOT NULL,
	"base_id" uuid NOT NULL,
	"patch" "bytea" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "assessments" ADD COLUMN "substance" text;--> statement-breakpoint
ALTER TABLE "repeated_assessments" ADD CONSTRAINT "repeated_assessments_pipeline_id_pipelines_id_fk" FOREIGN KEY ("pipeline_id") REFERENCES "public"."pipelines"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "repeated_assessments" ADD CONSTRAINT "repeated_assessments_base_id_assessments_pipeline_id_fk" FOREIGN KEY ("base_id") REFERENCES "public"."assessments"("pipeline_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "repeated_assessments_base_id_index" ON "repeated_assessments" USING btree ("base_id");