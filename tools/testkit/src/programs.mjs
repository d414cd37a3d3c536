import { execFile } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { lstat, mkdir, mkdtemp, realpath, rm, symlink } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'

const run = promisify(execFile)
const orCompose = (variable) => `, or run "docker compose up -d" and set ${variable} as compose.yaml shows`

const PROGRAMS = {
  postgres: { conda: 'postgresql', advice: `Install PostgreSQL 15 or later${orCompose('JOURNAL_PG_URL')}` },
  pgbouncer: { advice: 'Install PgBouncer (apt-get install pgbouncer)' },
  redis: {
    file: 'redis-server',
    version: /v=([7-9]|\d\d)\./,
    conda: 'redis-server=8',
    advice: `Install Redis 7 or later${orCompose('JOURNAL_REDIS_URL')}`,
  },
  redis7: { file: 'redis-server', version: /v=7\./, conda: 'redis-server=7', advice: 'Install Redis 7' },
  redis8: { file: 'redis-server', version: /v=8\./, conda: 'redis-server=8', advice: 'Install Redis 8' },
  valkey: { file: 'valkey-server', conda: 'valkey-server', advice: 'Install Valkey' },
  minio: { conda: 'minio-server', advice: `Install MinIO${orCompose('JOURNAL_S3_URL')}` },
  // Midnight Commander has the same name.
  mc: { version: /minio/i, conda: 'minio-client', advice: 'Install the MinIO client' },
  garage: { conda: 'garage', advice: 'Install Garage' },
  actionlint: { conda: 'actionlint', advice: 'Install actionlint' },
}

/** The path of a program: the machine's own, else one that micromamba fetches from conda-forge. */
export async function findProgram(name) {
  const { file = name, version, conda, advice } = PROGRAMS[name]
  const own = await onMachine(file, version)
  if (own) return own
  const micromamba = conda && (await onMachine('micromamba'))
  if (micromamba) return join(await install(micromamba, conda), 'bin', file)
  throw new Error(`The tests need ${file}. ${advice}.${conda ? ' Or install micromamba, and they will fetch it.' : ''}`)
}

async function onMachine(file, version) {
  for (const folder of searchPath()) {
    const path = join(folder, file)
    if (!existsSync(path)) continue
    if (!version || version.test((await run(path, ['--version'])).stdout)) return path
  }
}

function searchPath() {
  const debian = '/usr/lib/postgresql'
  const postgres = existsSync(debian) ? readdirSync(debian).map((version) => join(debian, version, 'bin')) : []
  return [...(process.env.PATH ?? '').split(delimiter), ...postgres, '/usr/sbin']
}

/** Racing processes each install into a folder of their own. The first to link its folder wins. */
async function install(micromamba, spec) {
  const link = join(await cacheFolder(), spec.replace('=', '-'))
  if (existsSync(link)) return realpath(link)
  const root = await mkdtemp(`${link}-packages-`)
  const prefix = root.replace('-packages-', '-')
  try {
    await run(
      micromamba,
      ['create', '-yq', '-r', root, '-p', prefix, '--override-channels', '-c', 'conda-forge', spec],
      {
        env: { ...process.env, CONDA_PKGS_DIRS: join(root, 'pkgs') },
      },
    )
    await symlink(prefix, link)
  } catch (error) {
    await rm(prefix, { recursive: true, force: true })
    if (!existsSync(link)) throw error
  } finally {
    await rm(root, { recursive: true, force: true })
  }
  return realpath(link)
}

/** Outside the home folder, because root's servers run as nobody. */
async function cacheFolder() {
  const folder = join(tmpdir(), `journal-programs-${process.getuid()}`)
  await mkdir(folder, { recursive: true, mode: 0o755 })
  if ((await lstat(folder)).uid !== process.getuid()) throw new Error(`${folder} is another user's. Set TMPDIR.`)
  return folder
}
