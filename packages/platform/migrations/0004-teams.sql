-- Owned by intake. A revoked token's row stays, since its name owns courses. Only the operator has no budget.
ALTER TABLE tokens ADD COLUMN budget_micros bigint CHECK (budget_micros >= 0), ADD COLUMN revoked_at timestamptz;

CREATE INDEX ON courses (owner, created_at);
CREATE INDEX ON uploads (owner);

-- Owned by intake. The people who may take a course besides its owner.
CREATE TABLE members (
  course_id uuid NOT NULL REFERENCES courses ON DELETE CASCADE,
  name text NOT NULL REFERENCES tokens ON DELETE CASCADE,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (course_id, name)
);
CREATE INDEX ON members (name);

-- Owned by intake. The tutor questions that members asked. Any other question is the owner's.
CREATE TABLE member_questions (
  id uuid PRIMARY KEY,
  course_id uuid NOT NULL REFERENCES courses ON DELETE CASCADE,
  member text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON member_questions (course_id, member);

-- Each person has a log of their own. `person` is the token's name, whatever learner a line names.
ALTER TABLE progress ADD COLUMN person text;
UPDATE progress SET person = owner FROM courses WHERE courses.id = course_id;
ALTER TABLE progress DROP CONSTRAINT progress_pkey, ADD PRIMARY KEY (course_id, person, id);

-- Whose budget a hold counts against. An older meter leaves it null, which stands for the course's owner.
ALTER TABLE holds ADD COLUMN payer text;
UPDATE holds SET payer = owner FROM courses WHERE courses.id = course_id;
CREATE INDEX ON holds (payer);

-- A view's columns are fixed when it is made.
DROP VIEW ledger;
CREATE VIEW ledger AS
SELECT *,
  cost_micros IS NULL AND deadline > now() AS in_flight,
  coalesce(cost_micros, CASE WHEN deadline > now() THEN 0 ELSE held_micros END) AS spent_micros,
  CASE WHEN cost_micros IS NULL AND deadline > now() THEN held_micros ELSE 0 END AS flying_micros
FROM holds;
