import { writeArchive } from '../archive/write-archive.js'
import { scanOf } from '../damage.js'
import { EXIT, Failure } from '../failure.js'
import { liveRecord } from '../records.js'
import { withJournal } from '../stores/with-journal.js'
import { isRecord, jsonOf } from '../transcript/text.js'
import { count, describeDamage, describeLoss } from '../wording.js'
import { type Command, threadKey } from './command.js'

export const exportCommand: Command = {
  name: 'export',
  usage: 'STORE [SESSION] [THREAD]',
  summary: 'Write a thread, a session or a whole namespace as JSON Lines',
  details:
    'Each event is a line, as it was committed, serverOnly included. Damage is named and left out. Without a thread it also writes metadata and marks, and without a session it covers inner namespaces.',
  options: { records: { help: 'Write the lines of the log that was imported into a thread, in place of its events' } },
  example: 'journal export sqlite:chat.db support main > main.jsonl',
  run: (invocation) =>
    withJournal(invocation.location, 'read', async (journal) => {
      const { terminal, namespaces, args, flag } = invocation
      const maintenance = journal.maintenance()
      if (args.length < 2) {
        if (flag('records')) throw new Failure('USAGE', '--records needs a SESSION and a THREAD.')
        const isWhole = await writeArchive(maintenance, { namespaces, sessionId: args[0] }, terminal)
        return isWhole ? EXIT.OK : EXIT.PROBLEMS
      }
      const record = await liveRecord(maintenance, threadKey(invocation))
      if (record.lost) await terminal.note(`The thread is incomplete: ${describeLoss(record.lost)}.`)
      let exitCode: number = record.lost ? EXIT.PROBLEMS : EXIT.OK
      let [exported, others] = [0, 0]
      for await (const { events, damage } of scanOf(maintenance, record, terminal.readerGone)) {
        if (damage) {
          exitCode = EXIT.PROBLEMS
          await terminal.note(`The export is incomplete: ${describeDamage(damage)}.`)
          continue
        }
        const kept = flag('records') ? events.filter(isRecord) : events
        await (flag('records') ? terminal.lines(kept.map((event) => jsonOf(event))) : terminal.json(kept))
        exported += kept.length
        others += events.length - kept.length
        if (!process.stdout.isTTY) terminal.progress(() => `Exported ${count(exported, 'event')}`)
      }
      if (others > 0) await terminal.note(`Left out ${count(others, 'event')} that did not come from a log.`)
      return exitCode
    }),
}
