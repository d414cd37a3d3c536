import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { startServer } from '@journal/testkit'
import { run } from './run.js'

// The last line that runs on Node 20. It is large, so it is fetched here and not with the workspace.
const VERDACCIO = 'verdaccio@6.8.0'

export interface Registry {
  readonly url: string
  /** The lines that send a project's `@journal` scope here. */
  readonly npmrc: string
  stop(): Promise<void>
}

/** An empty registry on loopback. It has no uplink, so nothing that it is given can go further. */
export async function startRegistry(folder: string): Promise<Registry> {
  await mkdir(folder)
  await run(folder, 'npm', ['install', '--prefix', '.', '--ignore-scripts', VERDACCIO])
  const server = await startServer({
    program: process.execPath,
    async prepare({ dir, port }: { dir: string; port: number }) {
      const config = {
        storage: join(dir, 'storage'),
        listen: `127.0.0.1:${port}`,
        uplinks: {},
        web: { enable: false },
        packages: { '@journal/*': { access: '$all', publish: '$all' } },
      }
      await writeFile(join(dir, 'config.yaml'), JSON.stringify(config))
      return [join(folder, 'node_modules/verdaccio/bin/verdaccio'), '--config', join(dir, 'config.yaml')]
    },
    ready: async ({ port }: { port: number }) => (await fetch(`http://127.0.0.1:${port}/-/ping`)).ok,
  })
  const url = `http://127.0.0.1:${server.port}/`
  return { url, stop: server.stop, npmrc: `@journal:registry=${url}\n${url.slice('http:'.length)}:_authToken=local\n` }
}
