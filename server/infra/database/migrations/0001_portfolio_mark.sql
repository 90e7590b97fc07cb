-- Deferred to the commit, so that the mark is the last lock that a transaction takes and cannot deadlock.
CREATE OR REPLACE FUNCTION mark_portfolio() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO portfolio_marks (workspace_id, mark)
  VALUES (coalesce(NEW.workspace_id, OLD.workspace_id), pg_current_xact_id()::text)
  ON CONFLICT (workspace_id) DO UPDATE SET mark = excluded.mark WHERE portfolio_marks.mark <> excluded.mark;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE CONSTRAINT TRIGGER mark_portfolio AFTER INSERT OR UPDATE OR DELETE ON risk_subjects
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION mark_portfolio();
