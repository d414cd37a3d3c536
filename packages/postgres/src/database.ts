import { JournalClosedError, StoreUnavailableError } from '@journal/core'
import type pg from 'pg'
import { connectionFailure, lostRace, statementFailure } from './failures.js'
import { leasePool, type PoolLease } from './pool.js'
import type { Schema } from './schema.js'
import { checkTransaction } from './transaction-status.js'
import { ignore, mayResend } from './waiting.js'

/** Every column is selected as text, which reads the same under any pool's parsers and in binary mode. */
export type Row = (string | null)[]

const AS_TEXT = { getTypeParser: () => String } as pg.CustomTypesConfig

// One request that is nearly out of time must not cut off the statement that it shares with others.
const LEAST_STATEMENT_MS = 1000

/** Runs single statements, each its own transaction and relying on no session, so that any pooler can carry them. */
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
    return this.#lease.config
  }

  /** Calls one of the schema's functions for its one value. */
  call(name: string, values: unknown[], timeoutMs: number): Promise<string> {
    return this.value(`select ${this.#invocation(name, values)}`, values, timeoutMs, name)
  }

  /** Calls one of the schema's functions for its rows. */
  rows(name: string, values: unknown[], timeoutMs: number): Promise<Row[]> {
    return this.query(`select * from ${this.#invocation(name, values)}`, values, timeoutMs, name)
  }

  async value(text: string, values: unknown[], timeoutMs: number, name?: string): Promise<string> {
    return (await this.query(text, values, timeoutMs, name))[0]![0]!
  }

  /** A statement with a `name` is prepared under it where that is safe. */
  async query(text: string, values: unknown[], timeoutMs: number, name?: string): Promise<Row[]> {
    const deadline = performance.now() + timeoutMs
    for (;;) {
      try {
        return await this.#send(text, values, deadline - performance.now(), name)
      } catch (error) {
        if (!lostRace(error) || !(await mayResend(deadline))) throw statementFailure(error, this.schema)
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
    return `${this.schema.quoted}.${name}(${values.map((_, index) => `$${index + 1}`).join()})`
  }

  #send(text: string, values: unknown[], timeoutMs: number, name: string | undefined): Promise<Row[]> {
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
      const abandonAfter = (ms: number) => setTimeout(() => setImmediate(abandon), ms)
      let timer = abandonAfter(timeoutMs)
      this.#running.add(abandon)

      const start = (error: Error | undefined, client: pg.PoolClient | undefined) => {
        if (!client) return finish(connectionFailure(error))
        if (!this.#running.has(abandon)) return client.release()
        // The pool listens only to idle clients, and an error with no listener ends the process.
        borrowed = client.on('error', ignore)
        if (timeoutMs < LEAST_STATEMENT_MS) {
          clearTimeout(timer)
          timer = abandonAfter(LEAST_STATEMENT_MS)
        }
        checkTransaction(client, (failure, isInTransaction) => {
          if (failure) return finish(connectionFailure(failure))
          if (isInTransaction) {
            reject(strayTransaction())
            finish()
          } else if (this.#running.has(abandon)) run(client)
        })
      }
      const run = (client: pg.PoolClient) => {
        const query: pg.QueryArrayConfig = { text, values, rowMode: 'array', types: AS_TEXT }
        if (name && this.#lease.ownsSession(client)) query.name = name
        client.query(query, (failure, result) => {
          if (!failure) resolve(result.rows)
          finish(failure ?? undefined)
        })
      }
      try {
        this.#lease.connect(start)
      } catch (error) {
        finish(connectionFailure(error))
      }
    })
  }
}

function strayTransaction(): StoreUnavailableError {
  return new StoreUnavailableError(
    'The pool gave out a connection with an open transaction, so nothing was sent. End each transaction before ' +
      'releasing its client.',
    { temporary: true },
  )
}
