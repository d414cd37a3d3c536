#!/usr/bin/env node
import { Console } from 'node:console'
import { show } from '../harness/show.js'
import { parseArguments, USAGE } from './arguments.js'
import { formatReport } from './report.js'
import { runSuite } from './run-suite.js'

// Keeps what a store logs out of the report.
globalThis.console = new Console(process.stderr)

const interrupted = new AbortController()
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    if (interrupted.signal.aborted) process.exit(2)
    console.error('Stopping once this case has cleaned up. Signal again to stop now.')
    interrupted.abort(new Error('The run was interrupted.'))
  })
}

/** Exits even if a store has left a connection or timer behind. */
function exit(stream: NodeJS.WriteStream, text: string, code: number): void {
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
  exit(process.stderr, `${show(error)}\nThe suite did not finish. For usage, run with --help.`, 2)
}
