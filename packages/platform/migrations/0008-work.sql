-- Owned by intake. A person's files of one exercise, and the starter that they were last laid over.
CREATE TABLE work (
  course_id uuid NOT NULL REFERENCES courses ON DELETE CASCADE,
  person text NOT NULL,
  lesson_id text NOT NULL,
  files json NOT NULL,
  starter json NOT NULL,
  PRIMARY KEY (course_id, person, lesson_id)
);

-- Owned by intake. Their files as they once were.
CREATE TABLE kept_work (
  course_id uuid NOT NULL REFERENCES courses ON DELETE CASCADE,
  person text NOT NULL,
  lesson_id text NOT NULL,
  id text NOT NULL,
  work json NOT NULL,
  PRIMARY KEY (course_id, person, lesson_id, id)
);

-- The step that an attempt answered. Null stands for whatever the lesson held when it was sent.
ALTER TABLE submissions ADD COLUMN digest text;

INSERT INTO work (course_id, person, lesson_id, files, starter)
SELECT DISTINCT ON (course_id, learner, lesson_id) course_id, learner, lesson_id, files, '[]'
FROM submissions ORDER BY course_id, learner, lesson_id, created_at DESC;

INSERT INTO kept_work (course_id, person, lesson_id, id, work)
SELECT course_id, learner, lesson_id, id, json_build_object(
  'id', id, 'why', 'check', 'files', files, 'at', to_char(created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))
FROM submissions;
