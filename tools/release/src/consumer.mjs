import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { compile, examplesIn } from '@journal/docs-check'
import { entryPointsOf } from './packages.mjs'
import { run } from './run.mjs'

const DRIVERS = {
  '@journal/file': 'fs-native-extensions',
  '@journal/sqlite': 'better-sqlite3',
  '@journal/postgres': 'pg',
  '@journal/redis': 'ioredis',
  '@journal/s3': '@aws-sdk/client-s3',
}
const IMPORT = /^import\s[^'"]*['"]([^'"]+)['"].*$/gm

const isInstalled = (project, name) => existsSync(join(project, 'node_modules', name))

export async function createProject(project, npmrc = '') {
  await mkdir(project, { recursive: true })
  await writeFile(join(project, 'package.json'), '{ "private": true, "type": "module" }')
  await writeFile(join(project, '.npmrc'), npmrc)
}

/** Installs one package alone, and checks that a driver comes only with the store that uses it. */
export async function installAlone(project, { name, version, dependencies = {}, bin = {} }) {
  await run(project, 'npm', ['install', `${name}@${version}`])
  const drivers = Object.entries(DRIVERS)
  const expected = drivers.filter(([store]) => store === name || (!isStore(name) && store in dependencies))
  assert.deepEqual(
    drivers.filter(([, driver]) => isInstalled(project, driver)),
    expected,
    'It does not install exactly its own driver',
  )
  for (const command of Object.keys(bin)) await run(project, join(project, 'node_modules/.bin', command), ['--help'])
}

function isStore(name) {
  return name in DRIVERS || name === '@journal/memory'
}

export async function loadEntryPoint(project, entryPoint) {
  const specifier = JSON.stringify(entryPoint)
  await run(project, process.execPath, ['--input-type=module', '--eval', `await import(${specifier})`])
  await run(project, process.execPath, ['--input-type=commonjs', '--eval', `require(${specifier})`])
}

/** CommonJS has no top-level await, so the statements go into a function. The compiler turns imports into `require`. */
function asCommonJs(code) {
  const body = code.replace(IMPORT, '').replace(/^export (default )?/gm, '')
  return `${(code.match(IMPORT) ?? []).join('\n')}\nvoid (async () => {\n${body}\n})()\n`
}

/** A store's example must work with the store alone. Another package's may need a store, or an optional peer. */
async function installCompanions(project, manifest, code) {
  const imported = [...code.matchAll(IMPORT)].map(([, specifier]) => specifier).filter((name) => !isBuiltin(name))
  const wanted = [
    ...imported.map((name) => name.match(/^(@[^/]+\/)?[^/]+/)[0]),
    ...Object.keys(manifest.peerDependencies ?? {}),
  ]
  const missing = [...new Set(wanted)].filter((name) => !isInstalled(project, name))
  if (missing.length === 0) return
  assert.ok(!isStore(manifest.name), `Its README example also needs ${missing.join(', ')}`)
  const tested = (name) => (name.startsWith('@journal/') ? manifest.version : manifest.devDependencies?.[name])
  await run(project, 'npm', ['install', ...missing.map((name) => `${name}@${tested(name) ?? '*'}`)])
}

/** Runs the first example of the installed README by `import` and by `require`, after `tsc --strict` has passed it. */
export async function runReadmeExample(project, manifest, runner) {
  const readme = await readFile(join(project, 'node_modules', manifest.name, 'README.md'), 'utf8')
  const example = examplesIn(readme).find(({ runs }) => runs)
  if (!example) return assert.ok(manifest.bin, 'Its README has no example that runs')
  await installCompanions(project, manifest, example.code)
  const entryPoints = entryPointsOf(manifest)
  for (const entryPoint of entryPoints) await loadEntryPoint(project, entryPoint)

  const sources = {
    'example.mts': example.code,
    'example.cts': asCommonJs(example.code),
    'entry-points.mts': entryPoints.map((name, index) => `export * as entry${index} from '${name}'`).join('\n'),
  }
  for (const [file, code] of Object.entries(sources)) await writeFile(join(project, file), code)
  const errors = await compile(project, Object.keys(sources))
  const inOthersTypes = /^node_modules\/(?!@journal\/)/
  assert.deepEqual(
    errors.filter((error) => !inOthersTypes.test(error)),
    [],
    'It fails tsc --strict',
  )
  for (const script of ['example.mjs', 'example.cjs']) await runner.run(join(project, script))
}
