import { once } from 'node:events'
import { Socket } from 'node:net'
import { InvalidArgumentError } from '@journal/core'
import { waitAtMost } from '@journal/core/store'
import pg from 'pg'
import { ignore } from './waiting.js'

export const CONNECT_TIMEOUT_MS = 10_000
const GOODBYE_MS = 250

export interface PoolLease {
  readonly config: pg.ClientConfig
  connect(start: (error: Error | undefined, client: pg.PoolClient | undefined) => void): void
  /** Whether the client's session is the store's alone, so that it may keep prepared statements. */
  ownsSession(client: pg.ClientBase): boolean
  /** Takes the process id that the client's session reports. */
  identify(client: pg.ClientBase, pid: number): void
  end(): Promise<void>
}

export function configOf(url: unknown, name: string): pg.ClientConfig {
  // Anything else would send pg to a default server. The value is not shown, since it may hold a password.
  if (typeof url !== 'string' || !/^postgres(ql)?:\/\//i.test(url) || !canParse(url)) {
    throw new InvalidArgumentError(
      `${name} must be a URL like postgres://user:password@host:5432/database, with the password percent-encoded.`,
    )
  }
  return {
    connectionString: url,
    fallback_application_name: 'journal',
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  }
}

/** Asks pg, which takes more than `URL` does, such as a user with no host. */
function canParse(connectionString: string): boolean {
  try {
    return Boolean(new pg.Client({ connectionString }))
  } catch (error) {
    // A certificate file that is missing is reported on connecting.
    return !(error instanceof TypeError || error instanceof URIError)
  }
}

/** A build often has a variable that is set to nothing, as with a Docker `ARG` or a secret that was not given. */
export function isMissing(urlOrPool: unknown): urlOrPool is undefined | '' {
  return urlOrPool === undefined || urlOrPool === ''
}

export function checkTarget(urlOrPool: string | pg.Pool): void {
  if (typeof urlOrPool !== 'object' || urlOrPool === null) configOf(urlOrPool, 'The database')
  else if (typeof urlOrPool.totalCount !== 'number') {
    throw new InvalidArgumentError(
      'Pass a URL or a pg.Pool. A single client will not do, since writes could land in its open transaction.',
    )
  }
}

export function leasePool(urlOrPool: string | pg.Pool | undefined): PoolLease {
  if (isMissing(urlOrPool)) {
    throw new InvalidArgumentError(
      'The Postgres URL is missing. Set the environment variable that it comes from, such as DATABASE_URL.',
    )
  }
  if (typeof urlOrPool === 'string') return ownPool(configOf(urlOrPool, 'The database'))
  checkTarget(urlOrPool)
  return borrowedPool(urlOrPool)
}

function ownPool(config: pg.ClientConfig): PoolLease {
  const sockets = new Set<Socket>()
  const stream = () => {
    const socket = new Socket().once('close', () => sockets.delete(socket))
    sockets.add(socket)
    return socket
  }
  const direct = new WeakSet<pg.ClientBase>()
  // A pooler makes up the process id that it announces, since it moves its clients from session to session.
  function identify(client: pg.ClientBase & { processID?: number }, pid: number) {
    if (pid === client.processID) direct.add(client)
  }
  let connections = 0
  async function onConnect(client: pg.ClientBase) {
    // The statement that opens the store identifies the first.
    if (connections++ === 0) return
    const query = { text: 'select pg_backend_pid() as pid', query_timeout: CONNECT_TIMEOUT_MS }
    const { rows } = await client.query(query).catch(withoutClient)
    identify(client, rows[0].pid)
  }
  // The pool awaits `onConnect`, which its types do not say.
  // oxlint-disable-next-line typescript/no-misused-promises
  const pool = new pg.Pool({ ...config, stream, onConnect, allowExitOnIdle: true }).on('error', ignore)
  return {
    config,
    connect: (start) => pool.connect(start),
    ownsSession: (client) => direct.has(client),
    identify,
    async end() {
      // The pool would wait for ever on a server that has gone silent.
      await waitAtMost(Promise.all([pool.end(), ...[...sockets].map((socket) => once(socket, 'close'))]), GOODBYE_MS)
      for (const socket of sockets) socket.destroy()
    },
  }
}

/** The pool hangs the client on its errors, and the client knows the password. */
function withoutClient(error: { client?: unknown }): never {
  delete error.client
  throw error
}

const borrowers = new WeakMap<pg.Pool, number>()

/** A pool with no error listener ends the process when an idle connection dies. All borrowers share one listener. */
function borrowedPool(pool: pg.Pool): PoolLease {
  const count = (change: number) => borrowers.set(pool, (borrowers.get(pool) ?? 0) + change).get(pool)
  let isBorrowing = false
  return {
    config: pool.options,
    connect(start) {
      if (!isBorrowing && count(1) === 1) pool.on('error', ignore)
      isBorrowing = true
      pool.connect(start)
    },
    ownsSession: () => false,
    identify: ignore,
    async end() {
      if (isBorrowing && count(-1) === 0) pool.off('error', ignore)
    },
  }
}
