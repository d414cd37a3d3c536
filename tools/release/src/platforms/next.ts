import assert from 'node:assert/strict'
import { rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { DURABLE_KINDS } from '@journal/stores'
import { entryPointsOf, type Package, testedWith } from '../packages.js'
import type { Project } from '../project.js'
import { type App, converse, copyApp, type Place, type Variables, withApp, withServers } from './app.js'

const FRAMEWORK = ['next@16.5.3', 'typescript@5.9.3', '@types/node@20.19.43', '@types/react@19.3.4']
const QUIET = { NEXT_TELEMETRY_DISABLED: '1', DO_NOT_TRACK: '1' }

/** These are hooks, which only a client component may import. */
const isForClient = (entryPoint: string) => entryPoint.endsWith('/react')
const routeOf = (entryPoint: string) => `/imports/${entryPoint.slice('@journal/'.length)}`

/** Builds an app with no variable set, as a Docker build does, and runs its standalone output with nothing else left. */
export async function deployOnNext(project: Project, packages: Package[]): Promise<void> {
  const manifests = packages.map(({ manifest }) => manifest)
  const entryPoints = manifests.flatMap(entryPointsOf)
  const ours = manifests.flatMap((manifest) =>
    [manifest.name, ...Object.keys(manifest.peerDependencies ?? {})].map((name) => testedWith(manifest, name)),
  )
  await project.install([...FRAMEWORK, ...ours])
  await copyApp('next', project)
  for (const entryPoint of entryPoints) await project.write(...importerOf(entryPoint))
  await project.exec('next', ['build'], { ...QUIET, DATABASE_URL: undefined })

  const output = `${project.path}-standalone`
  await rename(join(project.path, '.next/standalone'), output)
  await rm(project.path, { recursive: true })
  function serve(variables: Variables, use: (app: App) => Promise<void>) {
    // The server takes its port only from a variable, and must inherit no others.
    function prepare({ dir, port }: Place) {
      const settings = Object.entries({ ...QUIET, ...variables, DATA_DIR: dir, HOSTNAME: '127.0.0.1', PORT: port })
      return ['-i', ...settings.map((pair) => pair.join('=')), project.toolchain.node, join(output, 'server.js')]
    }
    return withApp({ program: 'env', prepare }, use)
  }

  await serve({}, async (app) => {
    for (const entryPoint of entryPoints.filter((name) => !isForClient(name)))
      assert.ok(Array.isArray(await app.ask(routeOf(entryPoint))), entryPoint)
    assert.match((await app.ask('/stores/postgres?chat=any')).error, /DATABASE_URL/)
  })
  await withServers((variables) =>
    serve(variables, async (app) => {
      await converse(app, '/stores/memory')
      const paths = await Promise.all(DURABLE_KINDS.map((kind) => converse(app, `/stores/${kind}`)))
      await app.restart()
      for (const path of paths) assert.deepEqual({ path, ...(await app.ask(path)) }, { path, messages: 7 })
    }),
  )
}

/** A route, or a page that the build renders, which uses all that an entry point exports. */
function importerOf(entryPoint: string): [file: string, code: string] {
  const [folder, imported] = [`app${routeOf(entryPoint)}`, `import * as all from '${entryPoint}'`]
  return isForClient(entryPoint)
    ? [`${folder}/page.tsx`, `'use client'\n${imported}\nexport default () => Object.keys(all).join()`]
    : [`${folder}/route.ts`, `${imported}\nexport const POST = () => Response.json(Object.keys(all))`]
}
