import { isDamage } from '../damage.js'
import { EXIT } from '../failure.js'
import { keyLabel, keyOf } from '../keys.js'
import { recordsIn, visitAll } from '../records.js'
import { withJournal } from '../stores/with-journal.js'
import { count } from '../wording.js'
import type { Command } from './command.js'

export const pack: Command = {
  name: 'pack',
  usage: 'STORE [SESSION] [THREAD]',
  summary: 'Store small commits compactly, to save space and loading time',
  details:
    'Events, ids, times and cursors stay as they are, so it is safe beside writers and readers. A journal packs the ' +
    'threads that it writes to; this reaches the others.',
  example: 'journal pack sqlite:chat.db',
  async run({ location, args: [sessionId, threadId], namespaces, terminal }) {
    const scope = { namespaces, sessionId, threadId }
    await withJournal(location, 'read', (journal) => recordsIn(journal.maintenance(), scope).next())
    return withJournal(location, 'write', async (journal, store) => {
      const maintenance = journal.maintenance()
      const totals = {
        kind: 'summary',
        canPack: store.repack !== undefined,
        threads: 0,
        packed: 0,
        events: 0,
        damaged: 0,
      }
      if (!totals.canPack) return terminal.print([totals], () => ['Nothing was packed: this store cannot pack.'])
      await visitAll(maintenance, recordsIn(maintenance, scope), async (record) => {
        // A snapshot is rewritten by its view.
        if (!record.live || record.threadId === '' || record.snapshot) return
        totals.threads++
        try {
          const { count: events } = await maintenance.thread(record).pack()
          if (events > 0) totals.packed++
          totals.events += events
        } catch (error) {
          if (!isDamage(error)) throw error
          totals.damaged++
          const report = { kind: 'damaged', ...keyOf(record), message: error.message }
          await terminal.print([report], () => [`Did not pack ${keyLabel(record)}. ${error.message}`])
        }
        terminal.progress(() => `Packed ${totals.packed} of ${count(totals.threads, 'thread')}`)
      })
      await terminal.print([totals], ({ threads, packed, events, damaged }) => [
        `Packed ${count(events, 'event')} in ${count(packed, 'thread')}; ${threads - packed - damaged} had nothing to pack.`,
      ])
      return totals.damaged > 0 ? EXIT.PROBLEMS : EXIT.OK
    })
  },
}
