import assert from 'node:assert/strict'
import { cp } from 'node:fs/promises'
import { KINDS } from '@journal/stores'
import { findProgram } from '@journal/testkit'
import type { Package } from '../packages.js'
import type { Project } from '../project.js'
import { converse, copyApp, type Place, storesOf, withApp, withServers } from './app.js'

const QUIET = { DO_NOT_TRACK: '1', DENO_NO_UPDATE_CHECK: '1' }

/** Serves every store from Bun and from Deno. The file store's locks do not load on Deno, which it must say. */
export async function deployOnBunAndDeno(project: Project, packages: Package[]): Promise<void> {
  await project.install(storesOf(packages, KINDS))
  await copyApp('server', project)
  const commands = {
    bun: (port: number) => ['--no-install', `--port=${port}`, 'server.ts'],
    deno: (port: number) => ['serve', '--allow-all', '--host=127.0.0.1', `--port=${port}`, 'server.ts'],
  }
  for (const [runtime, argumentsFor] of Object.entries(commands)) {
    const program = await findProgram(runtime)
    async function prepare({ dir, port }: Place) {
      await cp(project.path, dir, { recursive: true })
      return argumentsFor(port)
    }
    await withServers((variables) =>
      withApp({ program, env: { ...QUIET, ...variables }, prepare }, async (app) => {
        for (const kind of KINDS) {
          if (runtime === 'deno' && kind === 'file') assert.match((await app.ask('/file?chat=any')).error, /Deno/)
          else await converse(app, `/${kind}`)
        }
      }),
    )
  }
}
