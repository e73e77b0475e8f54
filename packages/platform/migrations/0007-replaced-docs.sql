-- Owned by the researcher. The docs that a refresh replaced, as gzipped JSON, so that it can be undone.
CREATE TABLE replaced_docs (
  refresh_id uuid PRIMARY KEY REFERENCES artifacts ON DELETE CASCADE,
  docs bytea NOT NULL
);
