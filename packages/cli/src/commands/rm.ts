import { formatCursor, type Journal } from '@journal/core'
import { storedNamespace } from '@journal/core/layer'
import { hasCode } from '../failure.js'
import { keyLabel, keyOf, viewOf } from '../keys.js'
import { liveRecord, noSession } from '../records.js'
import { withJournal } from '../stores/with-journal.js'
import { count } from '../wording.js'
import { type Command, type Invocation, threadKey, YES } from './command.js'

export const rm: Command = {
  name: 'rm',
  usage: 'STORE SESSION [THREAD]',
  summary: 'Delete a thread, or a whole session',
  details: 'It asks first. A thread that is written to while it asks is not deleted.',
  options: { yes: YES },
  example: 'journal rm sqlite:chat.db support main',
  run: (invocation) => (invocation.args.length === 2 ? removeThread(invocation) : removeSession(invocation)),
}

async function removeThread(invocation: Invocation): Promise<void> {
  const { location, terminal, flag, confirm } = invocation
  const key = threadKey(invocation)
  const { head } = await withJournal(location, 'read', (journal) => liveRecord(journal.maintenance(), key))
  const what = `${keyLabel(key)} with its ${count(head.sequenceNumber, 'event')}`
  await confirm(`Delete ${what} from ${location.label}?`)
  const expected = flag('yes') ? undefined : head
  await withJournal(location, 'write', (journal) => journal.maintenance().thread(key).delete({ expected }))
  await terminal.print([{ deleted: keyOf(key), head }], () => [
    `Deleted ${keyLabel(key)}, which was at ${formatCursor(head)}.`,
  ])
}

async function removeSession({ location, args, namespaces, terminal, confirm }: Invocation): Promise<void> {
  const sessionId = args[0]!
  const sessionOf = (journal: Journal) => viewOf(journal, namespaces).session(sessionId)
  const what = await withJournal(location, 'read', async (journal) => {
    try {
      const session = await sessionOf(journal).describe()
      if (!session) throw noSession(sessionId)
      return `the session ${sessionId} with its ${count(session.threadCount, 'thread')}`
    } catch (error) {
      if (!hasCode(error, 'CORRUPT_EVENT')) throw error
      return `the damaged session ${sessionId} with all its threads`
    }
  })
  await confirm(`Delete ${what} from ${location.label}?`)
  await withJournal(location, 'write', (journal) => sessionOf(journal).delete())
  await terminal.print([{ deleted: { namespace: storedNamespace(namespaces), sessionId } }], () => [`Deleted ${what}.`])
}
