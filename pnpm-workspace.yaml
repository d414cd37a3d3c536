packages:
  - packages/*
  - conformance
  - tools/*
  - examples/*
updateNotifier: false
verifyDepsBeforeRun: false
allowBuilds:
  better-sqlite3: true
  pnpm: true
  lmdb: false
  msgpackr-extract: false
