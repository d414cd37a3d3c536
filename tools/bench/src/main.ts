import { Bench, loadSuites } from './harness/bench.js'
import { parseOptions } from './harness/options.js'
import { Results } from './harness/results.js'
import { writeReport } from './report/report.js'

const suites = await loadSuites()
const options = parseOptions(process.argv.slice(2), suites)
const results = new Results(options.folder)

if (!options.report) {
  const bench = new Bench(options, results)
  for (const [name, suite] of suites) await bench.run(name, suite)
  process.exitCode = bench.summarize() ? 0 : 1
}
if (options.save) writeReport(suites, results.cells, options.folder)
