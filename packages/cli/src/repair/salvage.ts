import { join } from 'node:path'
import type { AnyEvent, Cursor, Maintenance } from '@journal/core'
import { flattened } from '../flattened.js'
import { LineFile } from '../import/lines.js'
import { type Damaged, KEPT_FILE } from './set-aside.js'

/** Makes the good events the next generation. They come from the saved folder, which shows that it can be read. */
export async function salvage(maintenance: Maintenance, { record, good }: Damaged, folder: string): Promise<Cursor> {
  const thread = maintenance.thread(record)
  let expected = record.head
  if (record.damaged) {
    // Only a delete gets past a header that cannot be read.
    await thread.delete({ expected })
    expected = { generation: expected.generation + 1, sequenceNumber: 0 }
    if (good === 0) return expected
  }
  const kept = await LineFile.open(join(folder, KEPT_FILE))
  async function* batches() {
    for await (const lines of kept.batches()) yield lines.map(({ text }): AnyEvent => JSON.parse(text))
  }
  try {
    return (await thread.replace(flattened(batches()), { expected })).cursor
  } finally {
    await kept.close()
  }
}
