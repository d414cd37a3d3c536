import { Bench } from './harness/bench.mjs'
import { parseOptions } from './harness/options.mjs'
import { writeReport } from './harness/report.mjs'
import { loadSuites } from './harness/suites.mjs'

const suites = await loadSuites()
const options = parseOptions(process.argv.slice(2), suites)

if (options.report) {
  writeReport(suites, options)
} else {
  const bench = new Bench(options)
  for (const suite of suites) if (bench.wants('suite', suite.name)) await bench.run(suite)
  process.exitCode = bench.summarize() ? 0 : 1
}
