packages:
  - packages/*
  - conformance
  - tools/*
updateNotifier: false
verifyDepsBeforeRun: false
allowBuilds:
  better-sqlite3: true
  pnpm: true
