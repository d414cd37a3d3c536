import { execFile } from 'node:child_process'
import { cpSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { findPackage, findProgram } from '@journal/testkit'
import { describe, expect, test } from 'vitest'
import { temporaryPath } from './fixtures.js'

const PACKAGE = join(import.meta.dirname, '..')
const installed = (name) => realpathSync(join(PACKAGE, 'node_modules', name))
const ENV = { ...process.env, DO_NOT_TRACK: '1', DENO_NO_UPDATE_CHECK: '1' }

function standIn(folder, original) {
  mkdirSync(folder)
  writeFileSync(join(folder, 'package.json'), '{ "exports": "./index.js" }')
  writeFileSync(join(folder, 'index.js'), `module.exports = require(${JSON.stringify(original)})`)
}

/** Runs a job in a project whose better-sqlite3 was installed with no script, which leaves version 12 with no binary. */
async function run({ program, version = '13.2.0', isBundled = false }, ...args) {
  const project = dirname(temporaryPath())
  const modules = join(project, 'node_modules')
  mkdirSync(join(modules, '@journal'), { recursive: true })
  for (const name of ['@journal/core', '@journal/conformance']) symlinkSync(installed(name), join(modules, name))
  for (const part of ['dist', 'package.json'])
    cpSync(join(PACKAGE, part), join(modules, '@journal/sqlite', part), { recursive: true })
  const driver = await findPackage(`better-sqlite3@${version}`)
  // A bundle reaches the driver under another name, and so not its package.json.
  if (isBundled) standIn(join(modules, 'better-sqlite3'), driver)
  else symlinkSync(driver, join(modules, 'better-sqlite3'))
  cpSync(join(import.meta.dirname, 'runtimes/jobs.mjs'), join(project, 'jobs.mjs'))
  writeFileSync(join(project, 'package.json'), '{}')
  const flags = program === 'deno' ? ['run', '--allow-all'] : []
  const options = { cwd: project, env: ENV, timeout: 280_000 }
  const { stdout } = await promisify(execFile)(await findProgram(program), [...flags, 'jobs.mjs', ...args], options)
  return JSON.parse(stdout)
}

const RUNTIMES = [
  { program: 'node24', driver: 'better-sqlite3', error: 'SqliteError SQLITE_CANTOPEN' },
  { program: 'node24', version: '12.11.1', driver: 'node:sqlite', error: 'Error ERR_SQLITE_ERROR' },
  { program: 'bun', driver: 'bun:sqlite', error: 'SQLiteError SQLITE_CANTOPEN' },
  { program: 'deno', driver: 'node:sqlite', error: 'Error ERR_SQLITE_ERROR' },
]

describe.each(RUNTIMES)('$program with $driver', { timeout: 300_000 }, (runtime) => {
  test('a path is opened by that driver, whose errors get advice', async () => {
    expect(await run(runtime, 'failToOpen')).toEqual({
      code: 'STORE_UNAVAILABLE',
      message: expect.stringContaining('Check that the path names a file'),
      cause: expect.stringContaining(runtime.error),
    })
  })

  test('the store conforms', async () => {
    const { cases, failures } = await run(runtime, 'conform')
    expect(failures).toEqual([])
    expect(cases).toBeGreaterThan(100)
  })

  test("the store waits for the application's transaction and iterator, and restores its settings", async () => {
    expect(await run(runtime, 'borrow', runtime.driver)).toEqual({ synchronous: 0 })
  })

  test('readOnly creates nothing and leaves nothing', async () => {
    expect(await run(runtime, 'readOnly')).toEqual({ missing: 'STORE_UNAVAILABLE', events: 1, files: ['journal.db'] })
  })
})

test('all of them write, pack and observe one file at once', async () => {
  const path = temporaryPath()
  const [first, ...others] = await Promise.all(
    RUNTIMES.map((runtime, index) => run(runtime, 'share', path, `${index}`, '400')),
  )
  expect(new Set(first).size).toBe(400)
  for (const texts of others) expect(texts).toEqual(first)
})

test.each([
  ['12 with no binary', { version: '12.11.1' }],
  ['13', {}],
  ['13 behind a bundle', { isBundled: true }],
])('on Node 20, better-sqlite3 %s fails with the cure', async (_, installation) => {
  expect(await run({ program: 'node20', ...installation }, 'failToOpen')).toEqual({
    code: 'STORE_UNAVAILABLE',
    message: expect.stringContaining('npm rebuild better-sqlite3'),
  })
})
