import { formatCursor } from '@journal/core'
import { Archive } from '../archive/archive.js'
import { importArchive } from '../archive/import-archive.js'
import { reportCopy } from '../copy/report.js'
import { EXIT, Failure, hasCode } from '../failure.js'
import { EventFile } from '../import/event-file.js'
import { importEvents } from '../import/import-events.js'
import { LineFile } from '../import/lines.js'
import { keyLabel } from '../keys.js'
import { withJournal } from '../stores/with-journal.js'
import { clip, count } from '../wording.js'
import { type Command, threadKey } from './command.js'

export const importCommand: Command = {
  name: 'import',
  usage: 'STORE [SESSION] [THREAD] FILE',
  summary: 'Add an export, or any JSON Lines file, to a thread',
  details:
    'The whole file is checked first. Running it again adds only what is missing. A foreign record is kept whole, as ' +
    'the payload of a RECORD event. FILE may be - for standard input. The export of a session or namespace takes no SESSION and THREAD.',
  options: {
    records: { help: 'Take the lines as foreign records, even if they look like an export' },
    'skip-broken': { help: 'Leave out the lines that are not whole JSON, as a crash leaves them, and name them' },
  },
  example: 'journal import sqlite:chat.db support main main.jsonl',
  async run(invocation) {
    const { location, args, namespaces, terminal, flag } = invocation
    if (args.length === 2 || (args.length === 1 && (flag('records') || flag('skip-broken')))) {
      throw new Failure('USAGE', 'To import into a thread, the command is: journal import STORE SESSION THREAD FILE.')
    }
    const lines = await LineFile.open(args.at(-1)!)
    const progress = (step: string) => () => terminal.progress(() => `${step} ${lines.name}: ${lines.percent}%`)
    try {
      if (args.length === 1) {
        const archive = await Archive.check(lines, namespaces, progress('Checking')).catch(refuse)
        const totals = await withJournal(location, 'write', (journal) =>
          importArchive(journal, archive, progress('Importing')),
        )
        return await reportCopy(terminal, totals)
      }
      const key = threadKey(invocation)
      const checking = {
        asRecords: flag('records'),
        skipsBroken: flag('skip-broken'),
        onProgress: progress('Checking'),
      }
      const file = await EventFile.check(lines, checking).catch(refuse)
      const result = await withJournal(location, 'write', (journal) =>
        importEvents(journal.maintenance(), key, file, progress('Importing')),
      )
      const { inexact, exported } = file
      const broken = [...file.broken]
      await terminal.print([{ ...result, format: exported ? 'export' : 'records', inexact, broken }], () => [
        `Imported ${count(result.imported, exported ? 'event' : 'record')} into ${keyLabel(key)}, now at ` +
          `${formatCursor(result.cursor)}.${result.duplicates > 0 ? ` Already there: ${result.duplicates}.` : ''}`,
        inexact > 0 &&
          `Parsing changes a number or drops a repeated key in ${count(inexact, 'record')}: see "source" for the line.`,
        broken.length > 0 && `Left out ${count(broken.length, 'broken line')}: ${clip(broken.join(', '), 400)}.`,
      ])
      return EXIT.OK
    } finally {
      await lines.close()
    }
  },
}

function refuse(error: Error): never {
  const isRefusal = error instanceof Failure || hasCode(error, 'SCHEMA_MISMATCH')
  throw isRefusal ? new Failure('BAD_INPUT', `Nothing was imported. ${error.message}`) : error
}
