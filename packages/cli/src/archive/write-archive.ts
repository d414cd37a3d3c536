import type { Maintenance, ScanItem, ThreadRecord } from '@journal/core'
import { isConsumerRecord, readAhead } from '@journal/core/layer'
import { describeFinding, hasEnded, isDamage, scanOf } from '../damage.js'
import { keyLabel } from '../keys.js'
import { ATTEMPTS, recordsIn, type Scope } from '../records.js'
import type { Terminal } from '../terminal/terminal.js'
import { count, describeDamage, describeLoss } from '../wording.js'
import { HEADER_LINE, threadLineOf } from './format.js'

/** Writes the live threads of a scope, without snapshots and consumers' cursors. Resolves with whether none was damaged. */
export async function writeArchive(maintenance: Maintenance, scope: Scope, terminal: Terminal): Promise<boolean> {
  const signal = terminal.readerGone
  let threads = 0
  let isWhole = true
  const scan = (record: ThreadRecord) => scanOf(maintenance, record, signal)

  /** Resolves with what is wrong with the thread, if anything. */
  async function write(record: ThreadRecord, items: AsyncIterable<ScanItem>, attempt = 1): Promise<string | undefined> {
    if (record.damaged) return `was left out: ${describeFinding({ kind: 'header' })}`
    await terminal.json([threadLineOf(record, scope.namespaces)])
    const withdraw = () => terminal.json([{ withdrawn: true }])
    try {
      for await (const { events, damage } of items) {
        if (damage) return await withdraw().then(() => `was left out: ${describeDamage(damage)}`)
        await terminal.json(events)
      }
    } catch (error) {
      if (!isDamage(error) && (attempt === ATTEMPTS || !hasEnded(error))) throw error
      await withdraw()
      if (isDamage(error)) return `was left out: ${error.message}`
      const latest = await maintenance.inspect(record)
      return latest?.live ? write(latest, scan(latest), attempt + 1) : undefined
    }
    threads++
    if (!process.stdout.isTTY) terminal.progress(() => `Exported ${count(threads, 'record')}`)
    return record.lost && `is incomplete: ${describeLoss(record.lost)}`
  }

  // A mistyped name fails before anything is written.
  await recordsIn(maintenance, scope, signal).next()
  await terminal.json([HEADER_LINE])
  for await (const [record, items] of readAhead(exported(recordsIn(maintenance, scope, signal)), scan)) {
    const problem = await write(record, items)
    if (problem) await terminal.note(`${keyLabel(record)} ${problem}. See "journal repair".`)
    isWhole &&= !problem
  }
  await terminal.json([{ end: { threads } }])
  return isWhole
}

/** Derived threads come last, since an import needs their sources. */
async function* exported(records: AsyncIterable<ThreadRecord>): AsyncGenerator<ThreadRecord> {
  const derived: ThreadRecord[] = []
  for await (const record of records) {
    if (!record.live) continue
    if (record.derivedName === undefined) yield record
    else if (!record.snapshot && !isConsumerRecord(record)) derived.push(record)
  }
  yield* derived
}
