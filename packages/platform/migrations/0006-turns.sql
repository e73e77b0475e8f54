-- Whose job it is, so that people take turns at the workers. `woken`: what it waits for happened while it ran.
ALTER TABLE inbox ADD COLUMN person text NOT NULL DEFAULT '', ADD COLUMN lane text NOT NULL DEFAULT 'interactive',
  ADD COLUMN woken boolean NOT NULL DEFAULT false;
UPDATE inbox SET person = courses.owner, lane = courses.lane FROM courses WHERE courses.id = course_id AND state <> 'done';

-- How a call is faring until it has its reply. It is kept here, since a job that waits leaves its worker.
-- `event_id` is that job's event.
ALTER TABLE journal ADD COLUMN event_id uuid, ADD COLUMN sent_at timestamptz, ADD COLUMN failure json,
  ADD COLUMN failed_at timestamptz;

-- A course's owner answers its relayed requests, and may not read a member's question.
UPDATE journal SET relay_request = NULL FROM member_questions
WHERE relay_request IS NOT NULL AND split_part(step, '/', 3) = member_questions.id::text;

-- Owned by intake. Requests that came with an Idempotency-Key. `status` is null while one is being handled.
CREATE TABLE keyed_requests (
  id text PRIMARY KEY,
  body_sha256 text NOT NULL,
  status integer,
  answer text,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON keyed_requests (created_at);
