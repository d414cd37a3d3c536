import { readFileSync } from 'node:fs'
import { queryOnce } from '../../../harness/backend.js'
import { PEERS } from '../../../harness/peers.js'
import type { Driver, Log } from '../log.js'
import { toRow } from './rows.js'
import { openPostgres } from './sql-baselines.js'

const PAGE = 5000
const WRITE_ONE = 'SELECT write_message($2, $1, $3, $4)'
const WRITE_MANY = `SELECT write_message(id, $1, type, data)
  FROM unnest($2::varchar[], $3::varchar[], $4::jsonb[]) AS added (id, type, data)`

const source = (path: string) =>
  readFileSync(new URL(`node_modules/@eventide/message-db/database/${path}`, PEERS), 'utf8')

/** Prepared statements, and one statement a batch. */
export const driver: Driver = {
  /** Runs the SQL files that its install scripts name, without needing `psql`. */
  prepare({ url }) {
    const scripts = source('install-functions.sh') + source('install-indexes.sh')
    const named = Array.from(scripts.matchAll(/\$base\/(\S+\.sql)/g), ([, path]) => path!)
    const files = ['schema/message-store.sql', 'tables/messages.sql', ...named]
    return queryOnce(url, ['SET search_path = message_store, public', ...files.map(source)].join(';\n'))
  },

  async open({ url }) {
    const { pool, run } = await openPostgres(url, '-c search_path=message_store,public')

    function thread(name: string): Log<number> {
      // Writes take a lock on the category, the part before the dash, so each thread has its own.
      const stream = `${name}-1`
      return {
        append(events) {
          const rows = events.map(toRow)
          const columns = [rows.map(({ id }) => id), events.map(({ type }) => type), rows.map(({ body }) => body)]
          if (events.length === 1) return run('one', WRITE_ONE, [stream, ...columns.flat()])
          return run('many', WRITE_MANY, [stream, ...columns])
        },
        async read(each, after = -1) {
          for (let from = after + 1; ; from += PAGE) {
            const rows = await run<[string]>('read', 'SELECT data FROM get_stream_messages($1, $2, $3)', [
              stream,
              from,
              PAGE,
            ])
            each(rows.map(([data]) => JSON.parse(data)))
            if (rows.length < PAGE) return
          }
        },
        head: async () => Number((await run('head', 'SELECT stream_version($1)', [stream]))[0]![0]),
      }
    }

    return { thread, close: () => pool.end() }
  },
}
