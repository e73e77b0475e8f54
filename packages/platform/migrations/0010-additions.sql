-- Owned by intake. A lesson that is added to a course later is built as a course of its own, under that one, so that its
-- pauses and failures leave the course as it was. It is its owner's alone, unless it is `shared`.
ALTER TABLE courses ADD COLUMN parent uuid REFERENCES courses ON DELETE CASCADE, ADD COLUMN shared boolean NOT NULL DEFAULT false;
CREATE INDEX ON courses (parent) WHERE parent IS NOT NULL;
