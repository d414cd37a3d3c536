import type { Journal } from '@journal/core'
import { type CopyOptions, copy } from '../copy/copy.js'
import { describeProblem, reportCopy, summaryOf } from '../copy/report.js'
import type { CopyProblem, CopyResult } from '../copy/tally.js'
import { hasCode } from '../failure.js'
import { viewOf } from '../keys.js'
import { noSession, recordsIn } from '../records.js'
import { locate } from '../stores/location.js'
import { withJournal } from '../stores/with-journal.js'
import type { Terminal } from '../terminal/terminal.js'
import { count } from '../wording.js'
import type { Command } from './command.js'

const STOPS = ['SIGINT', 'SIGTERM'] as const

export const copyCommand: Command = {
  name: 'copy',
  usage: 'FROM TO',
  summary: 'Copy everything from one store to another, or catch a copy up',
  details:
    'Ids, positions, times, marks and tombstones are kept, so cursors stay valid. Each thread is read back. A second ' +
    'run brings what was added, and discards no event without --mirror or --follow. It never overwrites a thread ' +
    'that was written to in the target.',
  options: {
    mirror: { help: "Also take the source's replaces and deletes, which discard events in the target" },
    follow: { short: 'f', help: 'Keep mirroring. Ctrl-C catches up once more, and ends' },
    session: { value: 'ID', repeats: true, help: 'Copy only this session. Repeat it for more' },
    revive: { help: 'Bring back what the target has deleted, as a later generation' },
  },
  example: 'journal copy sqlite:chat.db postgres://app@localhost/app --follow',
  async run({ location, args, namespaces, terminal, flag, values }) {
    const target = locate(args[0]!)
    const sessions = values('session')
    const mirror = flag('mirror') || flag('follow')
    const result = await withJournal(location, 'read', async (from) => {
      // A mistyped name fails here, before the target is created.
      await recordsIn(from.maintenance(), { namespaces }).next()
      for (const sessionId of sessions ?? []) await assertLive(viewOf(from, namespaces), sessionId)
      const onProgress = (totals: CopyResult) => terminal.progress(() => summaryOf(totals))
      const options = { namespace: namespaces, sessions, revive: flag('revive'), mirror, onProgress }
      return withJournal(target, 'write', (to) =>
        copy(from, to, { ...options, ...(flag('follow') && following(terminal, onProgress)) }),
      )
    })
    return reportCopy(terminal, result)
  },
}

/** A mistyped session would otherwise copy nothing, and succeed. */
async function assertLive(journal: Journal, sessionId: string): Promise<void> {
  try {
    if (!(await journal.session(sessionId).describe())) throw noSession(sessionId)
  } catch (error) {
    if (!hasCode(error, 'CORRUPT_EVENT')) throw error
  }
}

function following(terminal: Terminal, showProgress: (totals: CopyResult) => void): CopyOptions {
  const stop = new AbortController()
  const onStop = () => {
    for (const name of STOPS) process.off(name, onStop)
    void terminal.note('Catching up once more. Press Ctrl-C again to stop at once.')
    stop.abort()
  }
  for (const name of STOPS) process.on(name, onStop)
  const told = new WeakSet<CopyProblem>()
  let problems: readonly CopyProblem[] = []
  return {
    followUntil: stop.signal,
    onProgress(totals) {
      problems = totals.problems
      const latest = problems.at(-1)
      if (latest && !told.has(latest)) void terminal.note(describeProblem(latest))
      if (latest) told.add(latest)
      showProgress(totals)
    },
    onCaughtUp({ asOf }) {
      const but = problems.length > 0 ? `, but for ${count(problems.length, 'problem')}` : ''
      return terminal.print([{ kind: 'caught-up', asOf, problems: problems.length }], () => [
        `Caught up with all that was written before ${new Date(asOf).toISOString()}${but}.`,
      ])
    },
    onRetry: terminal.onRetry,
  }
}
