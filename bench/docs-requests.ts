export const MANUALS = {
  postgresql: { debianPackage: "postgresql-doc", path: "usr/share/doc/postgresql-doc-*/html" },
  git: { debianPackage: "git-doc", path: "usr/share/doc/git-doc" },
  python: { debianPackage: "python3-doc", path: "usr/share/doc/python3.*/html" },
  django: { debianPackage: "python-django-doc", path: "usr/share/doc/python-django-doc/html" },
};

export interface DocsRequest {
  manual: keyof typeof MANUALS;
  request: string;
  /** The pages that a course on it needs, without their extensions. `*` stands for any run of characters. */
  needs: string;
}

/** Model-labelled from the manuals' lists of pages, before any search was run. The ranking was tuned on these. */
export const TUNING_REQUESTS: DocsRequest[] = [
  {
    manual: "postgresql",
    request: "fix slow queries: EXPLAIN, indexes, jsonb and upserts",
    needs: `using-explain sql-explain auto-explain performance-tips planner-stats sql-analyze pgstatstatements
      indexes indexes-* sql-createindex datatype-json functions-json sql-insert sql-merge`,
  },
  {
    manual: "postgresql",
    request: "I'm new to SQL and want to learn PostgreSQL: creating tables, joins, aggregates and transactions",
    needs: `tutorial-* ddl-basics ddl-constraints sql-createtable queries-table-expressions sql-select
      functions-aggregate sql-begin sql-commit sql-rollback transaction-iso`,
  },
  {
    manual: "postgresql",
    request: "I need to run Postgres in production, with backups, point-in-time recovery and streaming replication",
    needs: `backup backup-dump backup-file continuous-archiving app-pgbasebackup app-pgdump app-pgrestore
      high-availability warm-standby warm-standby-failover hot-standby runtime-config-wal runtime-config-replication`,
  },
  {
    manual: "git",
    request: "I want to learn Git branching, merging and rebasing, and how to resolve conflicts",
    needs: `git-branch git-switch git-checkout git-merge git-rebase git-mergetool git-rerere gittutorial gitworkflows
      user-manual`,
  },
  {
    manual: "git",
    request: "Teach me to undo mistakes in Git: reset, revert, the reflog and stashing my work",
    needs: "git-reset git-revert git-restore git-reflog git-stash gitrevisions user-manual",
  },
  {
    manual: "python",
    request: "I want to learn asyncio so I can write a concurrent network client with tasks, timeouts and queues",
    needs: `library/asyncio library/asyncio-task library/asyncio-stream library/asyncio-queue library/asyncio-sync
      library/asyncio-runner library/asyncio-dev library/asyncio-exceptions`,
  },
  {
    manual: "python",
    request: "Write command-line tools in Python that parse arguments, read CSV and JSON files and log errors",
    needs: `library/argparse howto/argparse library/csv library/json library/logging howto/logging
      howto/logging-cookbook tutorial/inputoutput`,
  },
  {
    manual: "python",
    request: "I'd like to get good at testing Python code with unittest and mocks",
    needs: "library/unittest library/unittest.mock library/unittest.mock-examples",
  },
  {
    manual: "django",
    request: "I want to learn the Django ORM: models, querysets, migrations, and avoiding too many queries",
    needs: `topics/db/models topics/db/queries topics/db/optimization topics/db/aggregation topics/migrations
      howto/writing-migrations ref/models/querysets ref/models/fields intro/tutorial02`,
  },
  {
    manual: "django",
    request: "Build a Django site where users sign up, log in and submit forms, with permissions",
    needs: `topics/auth/index topics/auth/default topics/auth/customizing ref/contrib/auth topics/forms/index
      topics/forms/modelforms ref/forms/api ref/forms/validation intro/tutorial04`,
  },
];

/** Labelled in the same way, and never used for tuning. */
export const FRESH_REQUESTS: DocsRequest[] = [
  {
    manual: "postgresql",
    request: "Learn window functions, CTEs and recursive queries for reporting in PostgreSQL",
    needs: `tutorial-window functions-window queries-with queries-table-expressions sql-select sql-expressions
      functions-aggregate`,
  },
  {
    manual: "postgresql",
    request: "I manage our database's security: roles, privileges, row-level security and client authentication",
    needs: `user-manag database-roles role-* predefined-roles ddl-priv ddl-rowsecurity sql-grant sql-revoke
      sql-createrole sql-createpolicy client-authentication auth-*`,
  },
  {
    manual: "postgresql",
    request: "I want to write triggers and stored procedures in PL/pgSQL, with error handling",
    needs: `plpgsql plpgsql-* triggers trigger-definition trigger-example sql-createtrigger sql-createprocedure
      sql-createfunction xproc`,
  },
  {
    manual: "git",
    request: "Working with a team in Git: remotes, fetch, pull, push and tags",
    needs: "git-remote git-fetch git-pull git-push git-tag git-clone gittutorial giteveryday gitworkflows user-manual",
  },
  {
    manual: "git",
    request: "I need to find which commit broke something, using bisect, blame and log",
    needs: "git-bisect git-bisect-lk2009 git-blame git-log git-show gitrevisions user-manual",
  },
  {
    manual: "python",
    request: "Teach me type hints, dataclasses and enums in modern Python",
    needs: "library/typing library/dataclasses library/enum howto/enum howto/annotations",
  },
  {
    manual: "python",
    request:
      "I want to automate chores with scripts: paths, copying files, running subprocesses and regular expressions",
    needs: `library/pathlib library/os.path library/shutil library/subprocess library/re howto/regex library/glob
      library/os tutorial/stdlib`,
  },
  {
    manual: "python",
    request: "Speed up my Python program with profiling, threads and multiprocessing",
    needs: `library/profile library/timeit library/threading library/multiprocessing library/concurrent.futures
      library/multiprocessing.shared_memory faq/programming`,
  },
  {
    manual: "django",
    request: "I'm deploying Django to production: settings, static files, caching and security",
    needs: `howto/deployment/* topics/settings ref/settings howto/static-files/* ref/contrib/staticfiles topics/cache
      topics/security ref/middleware`,
  },
  {
    manual: "django",
    request: "I want to learn Django views, URL routing and templates, and how to test them",
    needs: `topics/http/views topics/http/urls ref/urls topics/templates ref/templates/* topics/class-based-views/*
      topics/testing/* intro/tutorial03 intro/tutorial05`,
  },
];
