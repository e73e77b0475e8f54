-- Owned by the sandbox. What a job of it is installing. A row counts while that job is pending.
CREATE TABLE installs (
  event_id uuid PRIMARY KEY REFERENCES outbox ON DELETE CASCADE,
  course_id uuid NOT NULL REFERENCES courses ON DELETE CASCADE,
  text text NOT NULL
);

-- The sandbox takes this event no more, so nothing would ever end such a job.
UPDATE inbox SET state = 'done' FROM outbox
WHERE outbox.id = event_id AND service = 'sandbox' AND name = 'curriculum.approved' AND state <> 'done';
