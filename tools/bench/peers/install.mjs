import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'

const here = (path) => new URL(path, import.meta.url)

/** Installs the peers, unless this lockfile is already installed. */
export function installPeers() {
  const lockfile = readFileSync(here('package-lock.json'), 'utf8')
  const stamp = here('node_modules/.installed-lockfile')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lockfile) return
  console.error('Installing the peers. This happens once, and compiles sqlite3, which can take two minutes.')
  // Only sqlite3 needs its install script: LangGraph is handed a better-sqlite3 database from the workspace.
  npm('ci', '--ignore-scripts')
  npm('rebuild', 'sqlite3')
  writeFileSync(stamp, lockfile)
}

function npm(...args) {
  const { status } = spawnSync('npm', args, {
    cwd: here('.'),
    env: { ...process.env, npm_config_build_from_source: 'true' },
    stdio: ['ignore', 'ignore', 'inherit'],
    shell: process.platform === 'win32',
  })
  if (status !== 0) throw new Error(`npm ${args.join(' ')} failed in tools/bench/peers. Run with --no-peers instead.`)
}
