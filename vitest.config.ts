import { configDefaults, defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{packages,tools,examples}/*/test/**/*.test.ts', 'conformance/test/**/*.test.ts'],
    // These are slow, or need servers that only `.ci/run` installs.
    exclude: [...configDefaults.exclude, ...(process.env.JOURNAL_CI ? [] : ['**/*.ci.test.ts'])],
    // Tests import the built packages, as users and child processes do.
    server: { deps: { external: [/\/dist\//] } },
    maxWorkers: 3,
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
})
