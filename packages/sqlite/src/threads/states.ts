import { DAMAGED_THREAD, type ThreadState } from '@journal/core/store'
import type { Connection } from '../connection/connection.js'
import type { Statement, Value } from '../drivers/driver.js'
import { unlessDamaged } from '../failures.js'

/** Where a thread stands in the indexes. */
interface Places {
  /** Null unless the thread is live. */
  readonly createdAt: number | null
  /** The same, and null for a derived thread. */
  readonly activeAt: number | null
  /** The number of its latest write that `listChanges` reports, or 0. */
  readonly change: number
  /** The number of its latest other write, which only wakes its watchers, or 0. */
  readonly touch: number
}

export interface ThreadRow extends Places {
  /** Absent for a thread that has no row. */
  readonly id?: number | undefined
  readonly log: number
  readonly state: ThreadState
}

export type StateColumns = [
  generation: number,
  sequence: number,
  revision: number,
  updatedAt: number,
  fingerprint: number,
  lastAt: number | null,
  packed: number,
  createdAt: number | null,
  header: string,
]
type Columns = [...StateColumns, log: number, activeAt: number | null, change: number, touch: number]

export const STATE = 'generation, sequence, revision, updated_at, fingerprint, last_at, packed, created_at, header'
const COLUMNS = `${STATE}, log, active_at, change, touch`
const COLUMN_NAMES = COLUMNS.split(', ')

/** One row for each thread that was written and not purged. */
export class States {
  readonly #connection: Connection
  readonly #table: string
  readonly #sql
  /** By the set of columns that they write, as bits. */
  readonly #updates = new Map<number, Statement>()

  constructor(connection: Connection, table: string) {
    this.#connection = connection
    this.#table = table
    this.#sql = {
      find: connection.prepare<[...Columns, id: number]>(`SELECT ${COLUMNS}, id FROM ${table} WHERE name = ?`),
      insert: connection.prepare(
        `INSERT INTO ${table} (name, ${COLUMNS}) VALUES (?${', ?'.repeat(COLUMN_NAMES.length)})`,
      ),
      remove: connection.prepare(`DELETE FROM ${table} WHERE name = ?`),
    }
  }

  find(name: string): ThreadRow | undefined {
    const row = this.#sql.find.get(name)
    if (!row) return undefined
    const state = stateOf(row)
    return { id: row[13], log: row[9], state, createdAt: row[7], activeAt: row[10], change: row[11], touch: row[12] }
  }

  /** The state of a thread that an index names, when its row may lie on a damaged page. */
  salvage(name: string): ThreadState {
    return unlessDamaged(
      () => this.find(name)?.state ?? DAMAGED_THREAD,
      () => DAMAGED_THREAD,
    )
  }

  /** Writes only the columns that differ, because SQLite rewrites the indexes of every column that is named. */
  save(name: string, before: ThreadRow, after: ThreadRow): void {
    const columns = columnsOf(after)
    if (before.id === undefined) return void this.#sql.insert.run(name, ...columns)
    const old = columnsOf(before)
    const values: Value[] = []
    let differing = 0
    for (let index = 0; index < columns.length; index++) {
      if (columns[index] === old[index]) continue
      differing |= 1 << index
      values.push(columns[index]!)
    }
    if (differing !== 0) this.#update(differing).run(...values, before.id)
  }

  remove(name: string): void {
    this.#sql.remove.run(name)
  }

  #update(columns: number): Statement {
    let statement = this.#updates.get(columns)
    if (!statement) {
      const assignments = COLUMN_NAMES.filter((_, index) => columns & (1 << index)).map((name) => `${name} = ?`)
      statement = this.#connection.prepare(`UPDATE ${this.#table} SET ${assignments.join(', ')} WHERE id = ?`)
      this.#updates.set(columns, statement)
    }
    return statement
  }
}

export function stateOf(row: readonly [...StateColumns, ...unknown[]]): ThreadState {
  const [generation, sequence, revision, updatedAt, fingerprint, time, packed, createdAt, header] = row
  const state: { -readonly [Field in keyof ThreadState]: ThreadState[Field] } = {
    generation,
    sequence,
    revision,
    header,
    live: createdAt !== null,
    updatedAt,
  }
  if (time !== null) state.last = { fingerprint, time }
  if (packed > 0) state.packed = packed
  return state
}

function columnsOf({ state, createdAt, log, activeAt, change, touch }: ThreadRow): Columns {
  const { generation, sequence, revision, updatedAt, last, packed = 0, header } = state
  const fingerprint = last?.fingerprint ?? 0
  const lastAt = last?.time ?? null
  return [
    generation,
    sequence,
    revision,
    updatedAt,
    fingerprint,
    lastAt,
    packed,
    createdAt,
    header,
    log,
    activeAt,
    change,
    touch,
  ]
}
