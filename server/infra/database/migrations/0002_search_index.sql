-- Search works without this index, by reading the whole portfolio, so a role that may not create extensions can go on.
DO $$
BEGIN
  CREATE EXTENSION IF NOT EXISTS pg_trgm;
  CREATE INDEX risk_subjects_search ON risk_subjects USING gin (name_key gin_trgm_ops, rut gin_trgm_ops) WITH (fastupdate = off);
EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR undefined_file OR undefined_object THEN
  RAISE NOTICE 'pg_trgm is not available: searching the portfolio will not use an index';
END $$;
