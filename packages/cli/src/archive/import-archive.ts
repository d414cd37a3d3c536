import type { Journal } from '@journal/core'
import { severalAtOnce } from '@journal/core/layer'
import { copyRecord } from '../copy/copy-record.js'
import { Reading } from '../copy/reading.js'
import { type CopyResult, Tally } from '../copy/tally.js'
import type { Archive, ArchivedThread } from './archive.js'

/** Copies each thread from the file. Whoever imports a thread wants it, so one that was deleted comes back. */
export async function importArchive(journal: Journal, archive: Archive, onProgress: () => void): Promise<CopyResult> {
  const tally = new Tally()
  const onEvents = (count: number) => {
    tally.totals.events += count
    onProgress()
  }
  async function copy({ record, batches }: ArchivedThread): Promise<void> {
    tally.add(record, await copyRecord(journal, { record }, new Reading(() => batches, 0, onEvents), { revive: true }))
  }
  // A derived thread needs its source.
  for (const isDerived of [false, true]) {
    await severalAtOnce(archive.threads({ isDerived, isShort: true }), copy)
    for await (const thread of archive.threads({ isDerived, isShort: false })) await copy(thread)
  }
  return tally.totals
}
