import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { realpath, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { findProgram } from './programs.mjs'
import { HOST, startServer, UNPRIVILEGED } from './server.mjs'

const urlAt = (port) => `postgres://postgres@${HOST}:${port}/postgres`
const ready = ({ port }) => query(urlAt(port), 'select 1')

async function query(connectionString, sql) {
  const { default: pg } = await import('pg')
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 })
  client.on('error', () => {})
  await client.connect()
  return client.query(sql).finally(() => client.end())
}

async function createDatabase(serverUrl) {
  const name = `journal_test_${randomBytes(6).toString('hex')}`
  await query(serverUrl, `create database ${name}`)
  return Object.assign(new URL(serverUrl), { pathname: name }).href
}

function withDatabases(server) {
  const url = urlAt(server.port)
  return { ...server, url, createDatabase: () => createDatabase(url) }
}

export async function startPostgres({ settings = {} } = {}) {
  const program = await realpath(await findProgram('postgres'))
  const server = await startServer({
    program,
    ready,
    user: UNPRIVILEGED,
    stopSignal: 'SIGQUIT',
    async prepare({ dir, port }) {
      const init = ['-D', 'data', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync']
      await promisify(execFile)(join(dirname(program), 'initdb'), init, { ...UNPRIVILEGED, cwd: dir })
      const flags = Object.entries({ max_connections: 300, ...settings }).map(([name, value]) => `--${name}=${value}`)
      return ['-D', 'data', '-p', String(port), '-h', HOST, '-k', '', ...flags]
    },
  })
  return withDatabases(server)
}

export async function usePostgres() {
  const url = process.env.JOURNAL_PG_URL
  if (!url) return startPostgres()
  const created = []
  return {
    url,
    async createDatabase() {
      const database = await createDatabase(url)
      created.push(new URL(database).pathname.slice(1))
      return database
    },
    async stop() {
      for (const name of created.splice(0)) await query(url, `drop database ${name} with (force)`)
    },
  }
}

/** Pools every database of a server from `startPostgres`, in transaction mode. */
export async function startPgBouncer(postgres, { poolSize = 4 } = {}) {
  const server = await startServer({
    program: await findProgram('pgbouncer'),
    ready,
    user: UNPRIVILEGED,
    async prepare({ dir, port }) {
      const lines = [
        '[databases]',
        `* = host=${HOST} port=${postgres.port} user=postgres`,
        '[pgbouncer]',
        `listen_addr = ${HOST}`,
        `listen_port = ${port}`,
        'unix_socket_dir =',
        'auth_type = any',
        'pool_mode = transaction',
        `default_pool_size = ${poolSize}`,
        'max_client_conn = 500',
      ]
      await writeFile(join(dir, 'pgbouncer.ini'), `${lines.join('\n')}\n`)
      return ['pgbouncer.ini']
    },
  })
  return withDatabases(server)
}
