packages:
  - packages/*
  - conformance
  - tools/*
  - examples/*
  # It installs Next.js by itself, when it is started.
  - "!examples/chat"
updateNotifier: false
verifyDepsBeforeRun: false
overrides:
  # The Claude Code binaries, which no test runs.
  "@anthropic-ai/claude-agent-sdk-*:optional": "-"
allowBuilds:
  better-sqlite3: true
  pnpm: true
  "@scarf/scarf": false
  lmdb: false
  msgpackr-extract: false
