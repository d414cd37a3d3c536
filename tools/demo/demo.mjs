import { mkdtempSync, rmSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { explain, Failure } from '../../packages/cli/dist/failure.js'
import { safeLine } from '../../packages/cli/dist/terminal/text.js'
import { CONVERSATION } from './conversation.mjs'
import { crashAndResume } from './crash-and-resume.mjs'
import { eventsOf, readTranscript } from './transcript.mjs'

const USAGE = 'Usage: npm run demo [-- file.jsonl]'

async function load([file, ...rest]) {
  if (rest.length > 0) throw new Failure('USAGE', `The demo takes one file. ${USAGE}`)
  if (file === undefined) return eventsOf(CONVERSATION)
  // npm runs a script in the repository's root, and puts the directory it was called from in INIT_CWD.
  return readTranscript(resolve(process.env.INIT_CWD ?? '.', file))
}

function temporaryDatabase() {
  const directory = mkdtempSync(join(tmpdir(), 'journal-demo-'))
  process.on('exit', () => rmSync(directory, { recursive: true, force: true, maxRetries: 5 }))
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(128 + constants.signals[signal]))
  return join(directory, 'journal.db')
}

const args = process.argv.slice(2)
try {
  if (args[0] === '--help' || args[0] === '-h') console.log(USAGE)
  else await crashAndResume(await load(args), temporaryDatabase())
} catch (error) {
  console.error(safeLine(error.message))
  process.exit(error instanceof Failure ? explain(error).exitCode : 1)
}
