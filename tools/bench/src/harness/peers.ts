import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'

export const PEERS = new URL('../../peers/', import.meta.url)

/** Imports a package of peers/package.json. Those are not there at build time, so the caller states the type. */
export async function importPeer<Module>(name: string): Promise<Module> {
  return (await import(new URL('import.js', PEERS).href)).importHere(name)
}

export const requirePeer = createRequire(PEERS)

/** Installs the peers, unless this lockfile is already installed. */
export function installPeers(): void {
  const lockfile = readFileSync(new URL('package-lock.json', PEERS), 'utf8')
  const stamp = new URL('node_modules/.installed-lockfile', PEERS)
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lockfile) return
  console.error('Installing the peers. This happens once, and compiles sqlite3, which can take two minutes.')
  // Only sqlite3 needs its install script: LangGraph is handed a better-sqlite3 database from the workspace.
  npm('ci', '--ignore-scripts')
  npm('rebuild', 'sqlite3')
  writeFileSync(stamp, lockfile)
}

function npm(...args: string[]): void {
  const { status } = spawnSync('npm', args, {
    cwd: PEERS,
    env: { ...process.env, npm_config_build_from_source: 'true' },
    stdio: ['ignore', 'ignore', 'inherit'],
    shell: process.platform === 'win32',
  })
  if (status !== 0) throw new Error(`npm ${args.join(' ')} failed in tools/bench/peers.`)
}
