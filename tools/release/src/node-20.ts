import assert from 'node:assert/strict'
import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Manifest } from './packages.js'
import type { Project } from './project.js'
import { PNPM } from './release-copy.js'

const SETTINGS = 'pnpm-workspace.yaml'
const OPEN = `
import { Journal, sqliteStore } from '@journal/sqlite'
const journal = new Journal(sqliteStore('chat.db'))
await journal.ready().then(() => console.log('open'), (error) => console.log(error.message))
await journal.close()`

/** pnpm takes the newest better-sqlite3 whatever Node that needs. The error must say what to do, and that must work. */
export async function cureSqliteUnderPnpm(project: Project, { name, version }: Manifest): Promise<void> {
  const open = () => project.run(project.toolchain.node, ['--input-type=module', '--eval', OPEN])
  await project.write(SETTINGS, 'allowBuilds:\n  better-sqlite3: true\n')
  await project.run(PNPM, ['add', `${name}@${version}`])
  assert.match(await open(), /version 13 would crash.*override better-sqlite3 to \^12\.8\.0/)

  await appendFile(join(project.path, SETTINGS), '\noverrides:\n  better-sqlite3: ^12.8.0\n')
  await project.run(PNPM, ['install', '--no-frozen-lockfile'])
  assert.equal(await open(), 'open\n')
}
