import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'

const FILTERS = ['suite', 'store', 'workload', 'variant']
const path = (relative) => fileURLToPath(new URL(relative, import.meta.url))

const usage = (known) => `Usage: npm run bench -- [options]

Filters take names separated by commas:
${FILTERS.map((filter) => `  --${filter.padEnd(13)}${known[filter].join(', ')}`).join('\n')}

  --rounds N     measured rounds a cell (3)
  --slice MS     time for each contender in a round (150)
  --quick        a smoke test: one short round on small data, not saved unless --results is given
  --exhaustive   every workload in every variant, with every rival at full size; takes hours
  --no-peers     only the baselines, so that nothing is installed
  --profile      run only our side, for 3 s a cell, and write a .cpuprofile for each; not saved
  --results FILE where results are merged (tools/bench/results.jsonl)
  --report       run nothing; regenerate the page and its chart from the results
  --page FILE    the page to regenerate (docs/performance.md)`

const FLAGS = ['quick', 'exhaustive', 'no-peers', 'profile', 'report', 'help']
const VALUES = [...FILTERS, 'rounds', 'slice', 'results', 'page']

export function parseOptions(args, suites) {
  const offered = (filter) => [
    ...new Set(suites.flatMap(({ name, filters }) => ({ suite: name, ...filters })[filter] ?? [])),
  ]
  const known = Object.fromEntries(FILTERS.map((filter) => [filter, offered(filter)]))
  try {
    const types = [
      ...FLAGS.map((name) => [name, { type: 'boolean' }]),
      ...VALUES.map((name) => [name, { type: 'string' }]),
    ]
    const { values } = parseArgs({ args, options: Object.fromEntries(types) })
    if (!values.help) return resolve(values, known)
    console.log(usage(known))
    process.exit(0)
  } catch (error) {
    console.error(`${error.message}\n\n${usage(known)}`)
    process.exit(2)
  }
}

function resolve(values, known) {
  const { quick = false, exhaustive = false, profile = false, report = false } = values

  function names(filter) {
    const given = values[filter]?.split(',')
    const unknown = given?.find((name) => !known[filter].includes(name))
    if (unknown !== undefined) throw new Error(`There is no ${filter} called "${unknown}".`)
    return given
  }

  function count(name, fallback) {
    const value = Number(values[name] ?? fallback)
    if (!Number.isInteger(value) || value < 1) throw new Error(`--${name} must be a whole number from 1.`)
    return value
  }

  return {
    filters: Object.fromEntries(FILTERS.map((filter) => [filter, names(filter)])),
    rounds: profile ? 1 : count('rounds', quick ? 1 : 3),
    sliceMs: count('slice', profile ? 3000 : quick ? 30 : 150),
    /** Multiplies the size of every data set. */
    scale: quick ? 0.01 : 1,
    exhaustive,
    peers: !values['no-peers'] && !profile,
    profile,
    report,
    save: !profile && (!quick || values.results !== undefined),
    results: values.results ?? path('../results.jsonl'),
    page: values.page ?? path('../../../docs/performance.md'),
  }
}
