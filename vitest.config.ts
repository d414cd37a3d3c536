import { configDefaults, defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'

/** Slow by nature: they start many processes, wait on real clocks or try every step. Only .ci/run runs them. */
const SLOW = [
  'conformance/test/broken-stores.test.ts',
  'conformance/test/command.test.ts',
  'examples/custom-store/test/lmdb-store.test.ts',
  'examples/workflow/test/kills.test.ts',
  'packages/agent/test/processes.test.ts',
  'packages/agent/test/recordings.data.test.ts',
  'packages/cli/test/import.test.ts',
  'packages/cli/test/repair.test.ts',
  'packages/cli/test/stores.test.ts',
  'packages/cli/test/tenants.test.ts',
  'packages/core/test/patience.test.ts',
  'packages/file/test/crashes.test.ts',
  'packages/langgraph/test/processes.test.ts',
  'packages/postgres/test/notifications.test.ts',
  'packages/s3/test/fairness.test.ts',
  'packages/s3/test/requests.test.ts',
  'packages/workflow/test/stores.test.ts',
  'tools/demo/test/demo.test.ts',
  'tools/system-tests/test/network-faults.test.ts',
  'tools/system-tests/test/processes.test.ts',
]

const leftOut = [
  {
    files: ['**/*.ci.test.ts', ...SLOW],
    variable: 'JOURNAL_CI',
    what: 'that are slow, or need programs that .ci/run installs',
  },
  { files: ['**/*.data.test.ts'], variable: 'JOURNAL_DATA_DIR', what: 'that need recorded agent sessions' },
].filter(({ variable }) => !process.env[variable])
for (const { variable, what } of leftOut) console.warn(`Not running the tests ${what}. Set ${variable}.`)

/** With no earlier run to go by, Vitest starts the smallest files last, and some of those take minutes. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const order = [/conformance[^/]*$/, /\.(ci|data)\.test\.ts$/, ...SLOW, /$/]
    const rank = ({ moduleId }: TestSpecification) => order.findIndex((pattern) => moduleId.match(pattern))
    return (await super.sort(files)).toSorted((one, other) => rank(one) - rank(other))
  }
}

export default defineConfig({
  test: {
    include: ['{packages,tools,examples}/*/test/**/*.test.ts', 'conformance/test/**/*.test.ts'],
    exclude: [...configDefaults.exclude, ...leftOut.flatMap(({ files }) => files)],
    // Tests import the built packages, as users and child processes do.
    server: { deps: { external: [/\/dist\//] } },
    sequence: { sequencer: SlowestFirst },
    maxWorkers: 3,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
})
