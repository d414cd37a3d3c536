import { cpSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createStorage } from '@journal/stores'
import { freePort, s3Config } from '@journal/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { contentsOf, fillWithEverything, notes, workspace } from './fixtures.js'

const PACKAGE = fileURLToPath(new URL('..', import.meta.url))
const installed = (name) => realpathSync(join(PACKAGE, 'node_modules', name))

const ADDRESSES = {
  postgres: ({ url }) => ({ address: `${url}${url.includes('?') ? '&' : '?'}schema=chats` }),
  redis: ({ url, prefix }) => ({ address: `${url}?prefix=${prefix}` }),
  s3({ url, bucket }) {
    const { endpoint, credentials } = s3Config(url)
    const env = { AWS_ACCESS_KEY_ID: credentials.accessKeyId, AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey }
    return { address: `s3://${bucket}/some/prefix?endpoint=${endpoint}`, env: { ...process.env, ...env } }
  },
}

test.each(Object.keys(ADDRESSES))('everything survives a trip through %s', async (kind) => {
  const { open, journal } = workspace()
  const { location, dispose } = await createStorage(kind)
  onTestFinished(dispose)
  const { address, env } = ADDRESSES[kind](location)
  await fillWithEverything(open())
  if (kind === 'postgres') expect((await journal(['ls', address])).stderr).toContain('"journal migrate STORE"')
  for (const args of [
    ['migrate', address],
    ['copy', 'sqlite:a.db', address],
    ['verify', address],
    ['copy', address, 'file:back'],
  ]) {
    expect(await journal(args, { env })).toMatchObject({ code: 0 })
  }
  expect(await contentsOf(open('file:back'))).toEqual(await contentsOf(open()))
})

test.each([
  'ls file:typo',
  'ls file:.',
  'verify sqlite:typo.db',
  'tail file:typo s t --follow',
  'inspect sqlite:typo.db',
  'copy file:typo sqlite:new.db',
  'rm sqlite:typo.db s --yes',
  'repair file:typo --yes',
])('"%s" finds no store, and creates none', async (args) => {
  const { cwd, journal } = workspace()
  expect(await journal(args)).toMatchObject({ code: 3, stderr: expect.stringContaining('There is no store at') })
  expect(readdirSync(cwd)).toEqual([])
})

test("a store's options are checked, and a path may be a URL's", async () => {
  const { cwd, journal } = workspace()
  await journal(`migrate sqlite://${cwd}/what%3F.db?prefix=own_`)
  expect(readdirSync(cwd)).toEqual(['what?.db'])
  expect((await journal(`ls sqlite://${cwd}/what%3F.db?prefix=own_`)).code).toBe(0)
  expect(await journal('migrate sqlite:a.db?prefx=a')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('prefx'),
  })
})

test('a module supplies a custom store, and is told when to only read', async () => {
  const { thread, journal, write } = workspace()
  await thread().append(notes('hello'))
  write(
    'store.mjs',
    `import { sqliteStore } from ${JSON.stringify(join(installed('@journal/sqlite'), 'dist/index.js'))}
     export default (options) => (console.error(JSON.stringify(options)), sqliteStore('a.db', options))`,
  )
  const stdout = expect.stringContaining('hello')
  expect(await journal('show ./store.mjs s t')).toEqual({ code: 0, stdout, stderr: '{"readOnly":true}\n' })
})

test("a command that is installed elsewhere uses the project's adapter, and names one that is missing", async () => {
  const { path, journal } = workspace()
  for (const name of ['dist', 'package.json']) cpSync(join(PACKAGE, name), path(`global/${name}`), { recursive: true })
  for (const [folder, name] of [
    ['global', 'core'],
    ['project', 'file'],
  ]) {
    mkdirSync(path(`${folder}/node_modules/@journal`), { recursive: true })
    symlinkSync(installed(`@journal/${name}`), path(`${folder}/node_modules/@journal/${name}`))
  }
  mkdirSync(path('project/deep'))
  const options = { main: path('global/dist/main.js'), cwd: path('project/deep'), env: {} }
  expect(await journal('migrate file:chats', options)).toMatchObject({ code: 0, stderr: '' })
  const stderr = expect.stringContaining('npm install @journal/sqlite')
  expect(await journal('ls sqlite:a.db', options)).toMatchObject({ code: 2, stderr })
})

test.each([
  'ls postgres://app:hunter2@HOST/db',
  'ls postgres://app@HOST/db?password=hunter2',
  'ls redis://:hunter2@HOST --json',
  'ls postgres://app:1/hunter2@HOST/db',
  'ls mysql://app:hunter2@HOST/db',
  'ls s3://key:hunter2@bucket?endpoint=http://HOST',
  'ls sqlite:a.db --url=redis://:hunter2@HOST',
  'import sqlite:a.db s t redis://:hunter2@HOST',
  'postgres://app:hunter2@HOST/db ls',
])('"%s" fails without showing the password', async (args) => {
  const { code, stdout, stderr } = await workspace().journal(args.replace('HOST', `127.0.0.1:${await freePort()}`))
  expect(code).toBeGreaterThan(1)
  expect(stderr).not.toBe('')
  expect(stdout + stderr).not.toContain('hunter2')
})
