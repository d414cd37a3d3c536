packages:
  - packages/*
  - conformance
  - tools/*
  - examples/*
updateNotifier: false
verifyDepsBeforeRun: false
ignoredOptionalDependencies:
  - '@anthropic-ai/claude-agent-sdk-*'
allowBuilds:
  better-sqlite3: true
  pnpm: true
  lmdb: false
  msgpackr-extract: false
