import { type Cursor, parseCursor, ThreadDeletedError, ThreadJournalReplacedError } from '@journal/core'
import { liveRecord } from '../records.js'
import { withJournal } from '../stores/with-journal.js'
import { eventLine } from '../terminal/transcript.js'
import { type Command, threadKey } from './command.js'

export const tail: Command = {
  name: 'tail',
  usage: 'STORE SESSION THREAD',
  summary: "Print a thread's newest events, one a line",
  details: 'With --follow it waits for a thread that does not exist yet, and starts again after a replace or delete.',
  options: {
    last: { short: 'n', value: 'COUNT', help: 'How many to print (default 10)' },
    after: { value: 'CURSOR', help: 'Print those after this cursor instead, such as 1:42' },
    follow: { short: 'f', help: 'Keep printing events as they are committed' },
  },
  example: 'journal tail sqlite:chat.db support main --follow',
  run: (invocation) =>
    withJournal(invocation.location, 'read', async (journal) => {
      const { terminal, flag, value, integer } = invocation
      const key = threadKey(invocation)
      const thread = journal.maintenance().thread(key)
      const head = flag('follow') ? await thread.head() : (await liveRecord(journal.maintenance(), key)).head
      const given = value('after')
      const newest = { ...head, sequenceNumber: Math.max(0, head.sequenceNumber - (integer('last') ?? 10)) }
      for (let after: Cursor = given === undefined ? newest : parseCursor(given); ; ) {
        const options = { after, signal: terminal.readerGone }
        try {
          for await (const { events } of flag('follow') ? thread.observe(options) : thread.read(options)) {
            await terminal.print(events, (event) => [eventLine(event)])
          }
          return
        } catch (error) {
          const startsAgain = error instanceof ThreadJournalReplacedError || error instanceof ThreadDeletedError
          if (!startsAgain || !flag('follow')) throw error
          after = error.cursor
          const change = error.code === 'THREAD_DELETED' ? 'deleted' : 'replaced'
          await terminal.note(`The thread was ${change}. Following generation ${after.generation}.`)
        }
      }
    }),
}
