import { formatCursor, parseCursor } from '@journal/core'
import { scanOf } from '../damage.js'
import { EXIT, Failure } from '../failure.js'
import { liveRecord } from '../records.js'
import { withJournal } from '../stores/with-journal.js'
import { rowLines } from '../terminal/transcript.js'
import type { Row } from '../transcript/row.js'
import { count, describeLoss } from '../wording.js'
import { type Command, SERVER_ONLY, threadKey } from './command.js'

export const show: Command = {
  name: 'show',
  usage: 'STORE SESSION THREAD',
  summary: 'Print a thread as a conversation',
  details:
    'It reads what the @journal packages write, and imported Claude Code, Codex and pi logs. Any other event is shown in its place, as JSON.',
  options: {
    through: { value: 'CURSOR', help: 'Show the thread as it was at this cursor, such as 1:42' },
    full: { help: 'Cut nothing short, and include bookkeeping such as counts of tokens' },
    'server-only': SERVER_ONLY,
  },
  example: 'journal show sqlite:chat.db support main',
  run: (invocation) =>
    withJournal(invocation.location, 'read', async (journal) => {
      const { terminal, flag, value } = invocation
      const maintenance = journal.maintenance()
      const record = await liveRecord(maintenance, threadKey(invocation))
      const through = value('through')
      const head = through === undefined ? record.head : parseCursor(through)
      if (head.generation !== record.head.generation) {
        const now = formatCursor(record.head)
        throw new Failure('USAGE', `The thread is at ${now}, and only that generation is stored.`)
      }
      // The schemas take a while to load, and most commands do not need them.
      const { Transcript } = await import('../transcript/transcript.js')
      const transcript = new Transcript({ serverOnly: flag('server-only'), bookkeeping: flag('full') })
      const print = (rows: readonly Row[]) =>
        terminal.print(rows, (row) => rowLines(row, head.generation, flag('full')))
      let isDamaged = false
      for await (const { events = [], damage } of scanOf(maintenance, { ...record, head }, terminal.readerGone)) {
        if (damage) transcript.addDamage(damage)
        isDamaged ||= damage !== undefined
        for (const event of events) transcript.add(event)
        const rows = transcript.takeFinalRows()
        if (rows.length > 0) await print(rows)
        else terminal.progress(() => `Read ${count(events.at(-1)?.threadSequenceNumber ?? 0, 'event')}`)
      }
      await print(transcript.rows())
      if (record.lost) await terminal.note(`The thread is incomplete: ${describeLoss(record.lost)}.`)
      return isDamaged || record.lost ? EXIT.PROBLEMS : EXIT.OK
    }),
}
