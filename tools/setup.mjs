// Installs and builds the workspace on a machine that has only Node and npm.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'

const root = new URL('..', import.meta.url)
const { packageManager } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'))

function pnpm(...args) {
  const { status, stdout, stderr } = spawnSync('npx', ['-y', packageManager, ...args], {
    cwd: root,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
    shell: process.platform === 'win32',
  })
  if (status === 0) return
  console.error(`${stdout}${stderr}\npnpm ${args.join(' ')} failed.`)
  process.exit(1)
}

console.error('Installing and building. The first run compiles SQLite, which can take two minutes.')
pnpm('install', '--frozen-lockfile')
pnpm('build')
