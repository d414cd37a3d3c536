import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { workspacePackages } from '@journal/docs-check'
import { describe, expect, test } from 'vitest'
import { publishedPackages } from '../dist/packages.js'

const packages = publishedPackages()
const core = packages.find(({ manifest }) => manifest.name === '@journal/core').manifest

describe.for(packages.map((one) => [one.manifest.name, one]))('%s', ([, { path, manifest }]) => {
  test('declares what npm, Node and an install from git need', () => {
    expect(manifest).toMatchObject({
      version: core.version,
      description: expect.any(String),
      license: 'MIT',
      type: 'module',
      engines: { node: expect.any(String) },
      files: expect.arrayContaining(['dist']),
      scripts: { prepack: core.scripts.prepack },
    })
  })

  test('has a README, and every file that it exports', () => {
    const exported = Object.values(manifest.exports ?? {}).flatMap(Object.values)
    const files = ['README.md', ...exported, ...Object.values(manifest.bin ?? {})]
    expect(files.filter((file) => !existsSync(join(path, file)))).toEqual([])
  })

  // A second copy of core would not see the first one's pinned cursors, and the `layer` entry points may change.
  test('depends on the exact version of our other packages', () => {
    const ours = Object.entries(manifest.dependencies ?? {}).filter(([name]) => name.startsWith('@journal/'))
    expect(ours.filter(([, range]) => range !== 'workspace:*')).toEqual([])
  })

  test('depends on no private package', () => {
    const ours = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })
    const published = packages.map((one) => one.manifest.name)
    expect(ours.filter((name) => name.startsWith('@journal/') && !published.includes(name))).toEqual([])
  })
})

test('every private package has a version, without which changesets crashes', () => {
  const ours = workspacePackages().filter(({ manifest }) => manifest.name.startsWith('@journal/'))
  expect(ours.filter(({ manifest }) => !manifest.version).map(({ path }) => path)).toEqual([])
})
