ALTER TABLE "record_parts" ADD COLUMN "supplier_bodies" integer[];--> statement-breakpoint
ALTER TABLE "record_parts" ADD COLUMN "supplier_types" integer[];--> statement-breakpoint
ALTER TABLE "record_parts" ADD COLUMN "supplier_vat" bigint[];--> statement-breakpoint
-- A part comes compressed, so PostgreSQL need not try again.
ALTER TABLE "record_parts" ALTER "data" SET STORAGE EXTERNAL, ALTER "supplier_bodies" SET STORAGE EXTERNAL, ALTER "supplier_types" SET STORAGE EXTERNAL, ALTER "supplier_vat" SET STORAGE EXTERNAL;--> statement-breakpoint
UPDATE "record_parts" SET "supplier_bodies" = totals.bodies, "supplier_types" = totals.types, "supplier_vat" = totals.vat
FROM (
	SELECT "part_id",
		array_agg("rut_body" ORDER BY "rut_body", "type") AS bodies,
		array_agg("type" ORDER BY "rut_body", "type") AS types,
		array_agg("vat" ORDER BY "rut_body", "type") AS vat
	FROM "supplier_totals" GROUP BY "part_id"
) AS totals
WHERE totals."part_id" = "record_parts"."id";--> statement-breakpoint
DROP TABLE "supplier_totals" CASCADE;--> statement-breakpoint
CREATE INDEX "record_parts_supplier_bodies_index" ON "record_parts" USING gin ("supplier_bodies");
