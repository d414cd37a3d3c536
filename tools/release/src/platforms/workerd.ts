import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { cp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { SERVER_KINDS } from '@journal/stores'
import type { Package } from '../packages.js'
import type { Project } from '../project.js'
import { type App, converse, copyApp, type Place, storesOf, type Variables, withApp, withServers } from './app.js'

const WRANGLER = 'wrangler@4.173.1'
const COMPATIBILITY_DATE = '2026-12-01'
const KINDS = ['memory', ...SERVER_KINDS]

// With these, a dry run contacts nobody.
const OFFLINE = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  WRANGLER_WRITE_LOGS: 'false',
}

/** Bundles a Worker as a deploy to Cloudflare does, and runs it on Cloudflare's runtime. */
export async function deployOnWorkerd(project: Project, packages: Package[]): Promise<void> {
  await project.install([WRANGLER, ...storesOf(packages, KINDS)])
  await copyApp('worker', project)
  const settings = ['--name=chat', `--compatibility-date=${COMPATIBILITY_DATE}`, '--compatibility-flags=nodejs_compat']
  const env = { ...OFFLINE, XDG_CONFIG_HOME: project.path }
  await project.exec('wrangler', ['deploy', 'worker.ts', '--dry-run', '--outdir=out', ...settings], env)
  const workerd = await project.run(project.toolchain.node, ['--print', 'require("workerd").default'])

  await withServers((variables) => {
    async function prepare({ dir, port }: Place) {
      await cp(join(project.path, 'out/worker.js'), join(dir, 'worker.js'))
      await writeFile(join(dir, 'config.capnp'), configOf(port, variables))
      return ['serve', '--verbose', 'config.capnp']
    }
    return withApp({ program: workerd.trim(), prepare }, async (app) => {
      for (const kind of SERVER_KINDS) await converse(app, `/own/${kind}`)
      assert.deepEqual(await app.ask('/own/memory?chat=new'), { messages: 1 })
      for (const kind of KINDS) {
        await converse(app, `/durable-object/${kind}`)
        await assertRefusedFromSecondRequest(app, `/shared-journal/${kind}`)
        await assertRefusedFromSecondRequest(app, `/shared-store/${kind}`)
      }
    })
  })
}

async function assertRefusedFromSecondRequest(app: App, route: string): Promise<void> {
  const ask = () => app.ask(`${route}?chat=${randomUUID()}`)
  const answers = [...(await Promise.all([ask(), ask(), ask()])), await ask()]
  const served = answers.filter(({ error }) => !/used by another request.*for each request/.test(error))
  assert.deepEqual({ route, served }, { route, served: [{ messages: 1 }] })
}

/** The Worker can reach loopback and nothing else. */
function configOf(port: number, variables: Variables): string {
  const bindings = Object.entries(variables).map(([name, text]) => `(name = "${name}", text = ${JSON.stringify(text)})`)
  return `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "chat")],
  services = [
    (name = "internet", network = (allow = ["127.0.0.1/32"])),
    (name = "chat", worker = (
      modules = [(name = "worker.js", esModule = embed "worker.js")],
      compatibilityDate = "${COMPATIBILITY_DATE}",
      compatibilityFlags = ["nodejs_compat"],
      bindings = [(name = "CHATS", durableObjectNamespace = "Chats"), ${bindings.join(', ')}],
      durableObjectNamespaces = [(className = "Chats", uniqueKey = "chats")],
      durableObjectStorage = (inMemory = void),
    )),
  ],
);`
}
