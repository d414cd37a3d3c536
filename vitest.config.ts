import { configDefaults, defineConfig } from 'vitest/config'

const leftOut = [
  { files: '**/*.ci.test.ts', variable: 'JOURNAL_CI', need: 'much time, or programs that .ci/run installs' },
  { files: '**/*.data.test.ts', variable: 'JOURNAL_DATA_DIR', need: 'recorded agent sessions' },
].filter(({ variable }) => !process.env[variable])
for (const { files, variable, need } of leftOut)
  console.warn(`Not running ${files}: they need ${need}. Set ${variable}.`)

export default defineConfig({
  test: {
    include: ['{packages,tools,examples}/*/test/**/*.test.ts', 'conformance/test/**/*.test.ts'],
    exclude: [...configDefaults.exclude, ...leftOut.map(({ files }) => files)],
    // Tests import the built packages, as users and child processes do.
    server: { deps: { external: [/\/dist\//] } },
    maxWorkers: 3,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
})
