import { type Batch, parseCursor } from '@journal/core'
import { liveRecord } from '../records.js'
import { withJournal } from '../stores/with-journal.js'
import { RESETS } from '../wording.js'
import { type Command, threadKey } from './command.js'

export const tail: Command = {
  name: 'tail',
  usage: 'STORE SESSION THREAD',
  summary: "Print a thread's newest events, and what each says",
  details:
    'What is serverOnly is included. With --follow it waits for a thread that does not exist yet, and starts again after a replace, a delete or a restored backup. With --json it prints whole events, as export does.',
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
      const options = { after: given === undefined ? newest : parseCursor(given), signal: terminal.readerGone }
      // The schemas take a while to load, and --json does not need them.
      const { EventLines } = terminal.isJson ? {} : await import('../terminal/event-lines.js')
      const lines = EventLines && new EventLines(thread)
      const print = async ({ events }: Batch) =>
        lines ? terminal.lines(await lines.of(events)) : terminal.json(events)
      if (!flag('follow')) {
        for await (const batch of thread.read(options)) await print(batch)
        return
      }
      for await (const update of thread.follow({ ...options, onRetry: terminal.onRetry })) {
        if (update.kind === 'events') await print(update)
        if (update.kind === 'reset') {
          await terminal.note(`${RESETS[update.reason]} Following generation ${update.cursor.generation}.`)
        }
      }
    }),
}
