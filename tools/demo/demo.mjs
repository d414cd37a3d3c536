import { mkdtempSync, rmSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { CONVERSATION } from './conversation.mjs'
import { crashAndResume } from './crash-and-resume.mjs'
import { eventsOf, readTranscript } from './transcript.mjs'

const USAGE = 'Usage: npm run demo [-- file.jsonl]'

function load(file, directory) {
  // npm runs a script in the repository's root, and puts the directory it was called from in INIT_CWD.
  return file === undefined
    ? eventsOf(CONVERSATION)
    : readTranscript(resolve(process.env.INIT_CWD ?? '.', file), join(directory, 'input.db'))
}

function temporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'journal-demo-'))
  process.on('exit', () => rmSync(directory, { recursive: true, force: true, maxRetries: 5 }))
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(128 + constants.signals[signal]))
  return directory
}

const [file, ...rest] = process.argv.slice(2)
if (file === '--help' || file === '-h') console.log(USAGE)
else if (rest.length > 0) {
  console.error(`The demo takes one file. ${USAGE}`)
  process.exit(2)
} else {
  try {
    const directory = temporaryDirectory()
    await crashAndResume(await load(file, directory), join(directory, 'journal.db'))
  } catch (error) {
    if (!error.status) console.error(error.message)
    process.exit(error.status === 2 ? 2 : 1)
  }
}
