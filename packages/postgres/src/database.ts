import { JournalClosedError, StoreUnavailableError } from '@journal/core'
import type pg from 'pg'
import { connectionFailure, lostRace, statementFailure } from './failures.js'
import { leasePool, type PoolLease } from './pool.js'
import type { Schema } from './schema.js'
import { ignore } from './waiting.js'

/** Every column is selected as text, which reads the same under any pool's parsers and in binary mode. */
export type Row = (string | null)[]

const AS_TEXT = { getTypeParser: () => String } as pg.CustomTypesConfig

// A statement that is sent with less time than this would only be cut off, and its outcome be unknown.
const RESEND_MARGIN_MS = 250

/** Runs single statements, each its own transaction, with nothing kept in the session: any pooler can carry them. */
export class Database {
  readonly schema: Schema
  readonly #lease: PoolLease
  readonly #running = new Set<() => void>()
  #isClosed = false

  constructor(urlOrPool: string | pg.Pool, schema: Schema) {
    this.schema = schema
    this.#lease = leasePool(urlOrPool)
  }

  /** How the pool connects. */
  get config(): pg.ClientConfig {
    return this.#lease.pool.options
  }

  /** Calls one of the schema's functions for its one value. */
  call(name: string, values: unknown[], timeoutMs: number): Promise<string> {
    return this.value(`select ${this.#invocation(name, values)}`, values, timeoutMs)
  }

  /** Calls one of the schema's functions for its rows. */
  rows(name: string, values: unknown[], timeoutMs: number): Promise<Row[]> {
    return this.query(`select * from ${this.#invocation(name, values)}`, values, timeoutMs)
  }

  async value(text: string, values: unknown[], timeoutMs: number): Promise<string> {
    return (await this.query(text, values, timeoutMs))[0]![0]!
  }

  async query(text: string, values: unknown[], timeoutMs: number): Promise<Row[]> {
    const deadline = performance.now() + timeoutMs
    for (;;) {
      try {
        return await this.#send({ text, values, rowMode: 'array', types: AS_TEXT }, deadline - performance.now())
      } catch (error) {
        if (!lostRace(error) || !hasTimeToResend(deadline)) throw statementFailure(error, this.schema)
      }
    }
  }

  async close(): Promise<void> {
    if (this.#isClosed) return
    this.#isClosed = true
    for (const abandon of this.#running) abandon()
    await this.#lease.end()
  }

  #invocation(name: string, values: unknown[]): string {
    return `${this.schema}.${name}(${values.map((_, index) => `$${index + 1}`).join()})`
  }

  #send(query: pg.QueryArrayConfig, timeoutMs: number): Promise<Row[]> {
    if (this.#isClosed) throw new JournalClosedError()
    return new Promise((resolve, reject) => {
      let borrowed: pg.PoolClient | undefined
      const finish = (error?: unknown) => {
        if (!this.#running.delete(abandon)) return
        clearTimeout(timer)
        const isBroken = error !== undefined && !lostRace(error)
        if (isBroken) borrowed?.connection?.stream.destroy()
        borrowed?.off('error', ignore).release(isBroken)
        if (error) reject(error)
      }
      const abandon = () => {
        const silence = new Error('no answer came in time')
        finish(borrowed ? silence : connectionFailure(silence))
      }
      // After a pause of the process, the answer may be waiting to be read.
      const timer = setTimeout(() => setImmediate(abandon), timeoutMs)
      this.#running.add(abandon)

      const start = (error: Error | undefined, client: pg.PoolClient | undefined) => {
        if (!client) return finish(connectionFailure(error))
        if (!this.#running.has(abandon)) return client.release()
        if (isInTransaction(client)) {
          client.release()
          return finish(strayTransaction())
        }
        // The pool listens only to idle clients, and an error with no listener ends the process.
        borrowed = client.on('error', ignore)
        client.query(query, (failure, result) => {
          if (!failure) resolve(result.rows)
          finish(failure ?? undefined)
        })
      }
      try {
        this.#lease.pool.connect(start)
      } catch (error) {
        finish(connectionFailure(error))
      }
    })
  }
}

export function hasTimeToResend(deadline: number): boolean {
  return performance.now() + RESEND_MARGIN_MS < deadline
}

function isInTransaction(client: Partial<pg.PoolClient>): boolean {
  const status = client.getTransactionStatus?.()
  return status === 'T' || status === 'E'
}

function strayTransaction(): StoreUnavailableError {
  return new StoreUnavailableError(
    'The pool gave out a connection with an open transaction, so nothing was sent. End each transaction before ' +
      'releasing its client.',
    { temporary: true },
  )
}
