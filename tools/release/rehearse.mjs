// Releases a copy of the working tree to a registry on loopback, then uses each package as a user would.
// Name packages, such as @journal/file, to use only those.
import assert from 'node:assert/strict'
import { mkdtemp, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ExampleRunner } from '@journal/docs-check'
import { createProject, installAlone, runReadmeExample } from './src/consumer.mjs'
import { installFromGit } from './src/git-install.mjs'
import { publishedPackages } from './src/packages.mjs'
import { startRegistry } from './src/registry.mjs'
import { prepareCopy, publishCopy } from './src/release-copy.mjs'
import { checkTarball } from './src/tarball.mjs'

const named = process.argv.slice(2)
const known = publishedPackages().map(({ manifest }) => manifest.name)
for (const name of named) assert.ok(known.includes(name), `There is no ${name}. Choose from ${known.join(', ')}.`)

async function step(title, action) {
  const began = Date.now()
  try {
    await action()
    console.log(`ok      ${title} (${Math.round((Date.now() - began) / 1000)} s)`)
    return true
  } catch (error) {
    console.log(`FAILED  ${title}\n${error.message}\n`)
    process.exitCode = 1
    return false
  }
}

async function rehearse(scratch, registry, runner) {
  const copy = join(scratch, 'repository')
  if (!(await step('version a copy of the working tree', () => prepareCopy(copy)))) return
  if (!(await step(`publish it to ${registry.url}`, () => publishCopy(copy, registry)))) return
  const packages = publishedPackages(copy)
  const versions = [...new Set(packages.map(({ manifest }) => manifest.version))]
  await step(`all ${packages.length} packages have one version: ${versions.join(', ')}`, () =>
    assert.equal(versions.length, 1),
  )

  const chosen = packages.filter(({ manifest }) => named.length === 0 || named.includes(manifest.name))
  for (const { manifest } of chosen) {
    const project = join(scratch, 'projects', manifest.name)
    await step(`${manifest.name}: publint, attw, install alone, README by import, require and tsc`, async () => {
      await createProject(project, registry.npmrc)
      await checkTarball(project, manifest)
      await installAlone(project, manifest)
      await runReadmeExample(project, manifest, runner)
    })
  }
  await step('install from a git URL', () => installFromGit(join(scratch, 'from-git'), copy, packages, chosen))
}

const scratch = await realpath(await mkdtemp(join(tmpdir(), 'journal-rehearsal-')))
const runner = new ExampleRunner()
let registry
try {
  registry = await startRegistry(join(scratch, 'verdaccio'))
  await rehearse(scratch, registry, runner)
} finally {
  await runner.stop()
  await registry?.stop()
  await rm(scratch, { recursive: true, force: true })
}
