import assert from 'node:assert/strict'
import { join } from 'node:path'
import type { Manifest } from './packages.js'
import type { Project } from './project.js'

const tool = (name: string) => join(import.meta.dirname, '../node_modules/.bin', name)

/** Checks the tarball that the registry serves. */
export async function checkTarball(project: Project, { name, version, exports }: Manifest): Promise<void> {
  const tarball = (await project.run('npm', ['pack', '--silent', `${name}@${version}`])).trim()
  const files = (await project.run('tar', ['-tzf', tarball])).trim().split('\n')
  for (const file of ['README.md', 'LICENSE']) assert.ok(files.includes(`package/${file}`), `It has no ${file}`)
  const strays = files.filter((file) => /^package\/(src|test)\/|\.tsbuildinfo$/.test(file))
  assert.deepEqual(strays, [], 'It ships files that users do not need')
  await project.run(tool('publint'), ['run', tarball, '--strict'])
  // A package that is only a command has no types to check.
  if (exports) await project.run(tool('attw'), [tarball, '--profile', 'esm-only', '--no-definitely-typed'])
}
