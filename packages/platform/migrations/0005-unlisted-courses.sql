-- Owned by intake. Where a course stood in a person's list before it left, so that paging can go on from it.
CREATE TABLE unlisted_courses (
  person text NOT NULL,
  id uuid NOT NULL,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (person, id)
);
