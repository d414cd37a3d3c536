import assert from 'node:assert/strict'
import { join } from 'node:path'
import { run } from './run.mjs'

const tool = (name) => join(import.meta.dirname, '../node_modules/.bin', name)

/** Checks the tarball that the registry serves. */
export async function checkTarball(project, { name, version, exports }) {
  const tarball = (await run(project, 'npm', ['pack', '--silent', `${name}@${version}`])).trim()
  const files = (await run(project, 'tar', ['-tzf', tarball])).trim().split('\n')
  for (const file of ['README.md', 'LICENSE']) assert.ok(files.includes(`package/${file}`), `It has no ${file}`)
  const strays = files.filter((file) => /^package\/(src|test)\/|\.tsbuildinfo$/.test(file))
  assert.deepEqual(strays, [], 'It ships files that users do not need')
  await run(project, tool('publint'), ['run', tarball, '--strict'])
  // A package that is only a command has no types to check.
  if (exports) await run(project, tool('attw'), [tarball, '--profile', 'esm-only', '--no-definitely-typed'])
}
