import type { Journal } from '@journal/core'
import { storedNamespace } from '@journal/core/layer'
import { EXIT } from '../failure.js'
import { namespaceLabel, viewOf } from '../keys.js'
import { recordsIn } from '../records.js'
import { withJournal } from '../stores/with-journal.js'
import { count } from '../wording.js'
import { type Command, YES } from './command.js'

interface Swept {
  kind: 'deleted' | 'idle' | 'spared' | 'failed'
  namespaces: readonly string[]
  sessionId: string
  message?: string
}

const OUTCOMES = { deleted: 'was deleted', idle: 'is idle', spared: 'is in use', failed: 'was left alone' }

export const sweep: Command = {
  name: 'sweep',
  usage: 'STORE',
  summary: 'Delete idle sessions, in inner namespaces too',
  details: 'It asks first. A session that has a run or a lease, or is written to meanwhile, is spared.',
  options: {
    idle: { value: 'AGE', help: 'How long nothing must have been written, such as 30d. Required' },
    'dry-run': { help: 'Name the idle sessions, and delete nothing' },
    yes: YES,
  },
  example: 'journal sweep sqlite:chat.db --namespace acme --idle 30d',
  async run({ location, namespaces, terminal, flag, confirm, duration }) {
    const idleSince = Date.now() - duration('idle')
    const sweepAs = (access: 'read' | 'write') =>
      withJournal(location, access, (journal) => sweepAll(journal, namespaces, idleSince, access === 'read'))
    const total = (kind: Swept['kind']) => swept.filter((session) => session.kind === kind).length
    let swept = await sweepAs('read')
    if (total('idle') > 0 && !flag('dry-run')) {
      await confirm(`Delete ${count(total('idle'), 'idle session')} from ${location.label}?`)
      swept = await sweepAs('write')
    }
    await terminal.print(swept, ({ kind, namespaces: names, sessionId, message }) => [
      `${namespaceLabel(names)}${sessionId} ${OUTCOMES[kind]}.${message ? ` ${message}` : ''}`,
    ])
    if (!terminal.isJson) await terminal.lines([`Deleted ${count(total('deleted'), 'session')}.`])
    return total('failed') > 0 ? EXIT.PROBLEMS : EXIT.OK
  },
}

async function sweepAll(journal: Journal, outer: readonly string[], idleSince: number, dryRun: boolean) {
  const inUse = new Map<string, readonly string[]>()
  for await (const { live, namespaces } of recordsIn(journal.maintenance(), { namespaces: outer })) {
    if (live) inUse.set(storedNamespace(namespaces), namespaces)
  }
  const swept: Swept[] = []
  for (const namespaces of inUse.values()) {
    // However long the question took, it deletes none that became idle since.
    const options = { idleMs: Math.max(Date.now() - idleSince, 0), dryRun }
    // The agent's schemas take long to load, which no other command should wait for.
    const { sweepIdleSessions } = await import('@journal/agent')
    const { deleted, spared, failed = [] } = await sweepIdleSessions(viewOf(journal, namespaces), options)
    for (const sessionId of deleted) swept.push({ kind: dryRun ? 'idle' : 'deleted', namespaces, sessionId })
    for (const sessionId of spared) swept.push({ kind: 'spared', namespaces, sessionId })
    for (const { sessionId, error } of failed)
      swept.push({ kind: 'failed', namespaces, sessionId, message: error.message })
  }
  return swept
}
