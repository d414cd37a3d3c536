#!/usr/bin/env node
import { Console } from 'node:console'
import { originOf } from '../failure.js'
import { show } from '../harness/show.js'
import { parseArguments, USAGE } from './arguments.js'
import { formatReport } from './report.js'
import { runSuite } from './run-suite.js'

// Keeps what a store logs out of the report.
globalThis.console = new Console(process.stderr)

// A reader that has left, such as `head`, is no fault of the store's.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})

/** One Ctrl-C can arrive twice: from the terminal, and passed on by npx. */
const ECHO_MS = 500
const interrupted = new AbortController()
let interruptedAt = Infinity
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    if (performance.now() - interruptedAt > ECHO_MS) exit(process.stderr, 'Stopped without cleaning up.', 2)
    if (interrupted.signal.aborted) return
    interruptedAt = performance.now()
    console.error('Stopping once this case has cleaned up. Signal again to stop now.')
    interrupted.abort(new Error('The run was interrupted.'))
  })
}

// A store that calls process.exit(0) must not look like a pass.
function onEarlyExit(): void {
  console.error('The store or its module ended the process. The suite did not finish.')
  process.exitCode = 2
}
process.on('exit', onEarlyExit)

/** Exits even if a store has left a connection or timer behind. */
function exit(stream: NodeJS.WriteStream, text: string, code: number): void {
  process.off('exit', onEarlyExit)
  stream.write(`${text}\n`, () => process.exit(code))
}

try {
  const options = parseArguments(process.argv.slice(2))
  if (options) {
    const report = await runSuite(options, interrupted.signal)
    exit(
      process.stdout,
      options.json ? JSON.stringify(report, null, 2) : `\n${formatReport(report)}`,
      report.passed ? 0 : 1,
    )
  } else exit(process.stdout, USAGE, 0)
} catch (error) {
  exit(process.stderr, `${show(error)}${originOf(error)}\nThe suite did not finish. For usage, run with --help.`, 2)
}
