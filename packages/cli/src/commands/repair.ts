import { join } from 'node:path'
import { formatCursor, JournalError, type Maintenance, type ThreadRecord } from '@journal/core'
import { isDamage } from '../damage.js'
import { EXIT } from '../failure.js'
import { keyLabel, keyOf } from '../keys.js'
import { salvage } from '../repair/salvage.js'
import { type Damaged, KEPT_FILE, keptOf, type Source, setAside } from '../repair/set-aside.js'
import { withJournal } from '../stores/with-journal.js'
import { count } from '../wording.js'
import { type Command, type Invocation, YES } from './command.js'
import { AGENT, survey } from './verify.js'

const DEFAULT_FOLDER = 'journal-damaged'

export const repair: Command = {
  name: 'repair',
  usage: 'STORE [SESSION] [THREAD]',
  summary: 'Make damaged threads readable again',
  details:
    'The events before the first damaged one become a new generation, less any that an agent cannot read. ' +
    'All that the thread held is first saved to a ' +
    'folder, where later.jsonl has the readable events after the damage, ready to import. It asks first.',
  options: {
    save: { value: 'DIR', help: `Where to keep the damaged threads (default ${DEFAULT_FOLDER})` },
    'backed-up': { help: 'Go on although the store cannot hand over the damaged bytes' },
    agent: AGENT,
    yes: YES,
  },
  example: 'journal repair file:chats support main',
  run: (invocation) =>
    withJournal(invocation.location, 'read', async (reader, store) => {
      const { location, terminal, confirm } = invocation
      const source = { maintenance: reader.maintenance(), store, directory: location.directory }
      const all: Damaged[] = []
      const snapshots: ThreadRecord[] = []
      await survey(source.maintenance, invocation, (record, findings) => {
        if (record.snapshot) return void snapshots.push(record)
        const firstBad = findings.find((finding) => finding.kind === 'events')?.first
        all.push({ record, findings, good: firstBad === undefined ? record.head.sequenceNumber : firstBad - 1 })
      })
      if (snapshots.length > 0)
        await withJournal(location, 'write', (writer) => dropAll(writer.maintenance(), snapshots, invocation))
      if (all.length === 0 && snapshots.length > 0) return
      if (all.length === 0) return terminal.note('Nothing is damaged.')
      const dropped = all.reduce((sum, each) => sum + each.record.head.sequenceNumber - keptOf(each), 0)
      await confirm(`Repair ${count(all.length, 'thread')}, setting ${count(dropped, 'event')} aside?`)
      return withJournal(location, 'write', async (writer) => {
        let exitCode: number = EXIT.OK
        for (const damaged of all) {
          const outcome = await repairOne(source, writer.maintenance(), damaged, invocation)
          if (outcome.kind === 'unrepaired') exitCode = EXIT.PROBLEMS
          const label = keyLabel(damaged.record)
          await terminal.print([{ ...outcome, ...keyOf(damaged.record) }], () => [
            outcome.kind === 'repaired'
              ? `Repaired ${label}: kept ${count(outcome.kept, 'event')}, now at ${formatCursor(outcome.cursor)}.`
              : `Did not repair ${label}. ${outcome.message}`,
            outcome.saved !== undefined && `  Saved in ${outcome.saved}`,
          ])
        }
        return exitCode
      })
    }),
}

async function dropAll(writer: Maintenance, snapshots: ThreadRecord[], { terminal }: Invocation): Promise<void> {
  for (const record of snapshots) {
    const failure = await writer
      .thread(record)
      .delete()
      .catch((error) => (isDamage(error) ? error : Promise.reject(error)))
    await terminal.note(
      failure ? `Did not remove ${keyLabel(record)}. ${failure.message}` : `Removed ${keyLabel(record)}.`,
    )
  }
}

async function repairOne(source: Source, writer: Maintenance, damaged: Damaged, { flag, value, terminal }: Invocation) {
  let saved: string | undefined
  const unrepaired = (message: string) => ({ kind: 'unrepaired' as const, message, saved })
  if (!damaged.record.live || damaged.findings.some(({ kind }) => kind === 'thread')) {
    return unrepaired('Too little of it can be read. Restore it from a backup.')
  }
  try {
    const { folder, isWhole } = await setAside(source, damaged, value('save') ?? DEFAULT_FOLDER)
    saved = folder
    if (!isWhole && !flag('backed-up')) {
      return unrepaired(
        'The store does not hand over all of its bytes, and a repair would remove any that are left. Back the store ' +
          'up with its own tools, then pass --backed-up.',
      )
    }
    const notice = `Deleting ${keyLabel(damaged.record)} to write it again. If that is cut short, import ${join(folder, KEPT_FILE)}`
    const cursor = await salvage(writer, damaged, folder, () => terminal.note(notice))
    return { kind: 'repaired' as const, kept: keptOf(damaged), cursor, saved }
  } catch (error) {
    if (error instanceof JournalError) return unrepaired(error.message)
    throw error
  }
}
