import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import type { Journal } from '@journal/core'
import { Failure } from '../failure.js'
import { Api, type ApiOptions } from './api.js'

const LOOPBACK = '127.0.0.1'
// Any port, since a tunnel may change it. What stops DNS rebinding is the name.
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/

const ASSETS = new Map([
  ['', ['index.html', 'text/html']],
  ['page.js', ['page.js', 'text/javascript']],
  ['page.css', ['page.css', 'text/css']],
  ['icon.svg', ['icon.svg', 'image/svg+xml']],
] as [route: string, [file: string, type: string]][])

const SAFETY_HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; " +
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
  'cache-control': 'no-store',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
}

export interface Inspector {
  /** The page's address. The token is in its path and not in a cookie, which other local ports would get. */
  readonly url: string
  close(): void
}

export async function serveInspector(journal: Journal, options: ApiOptions & { port: number }): Promise<Inspector> {
  const base = `/${randomBytes(24).toString('base64url')}/`
  const api = new Api(journal, options)

  async function respond(request: Request): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url)
    const route = pathname.slice(base.length)
    if (route === 'sessions') return api.sessions(searchParams)
    if (route === 'thread') return api.thread(searchParams, request.signal)
    const asset = ASSETS.get(route)
    if (!asset) return new Response('The inspector has no such page.', { status: 404 })
    const body = await readFile(new URL(`assets/${asset[0]}`, import.meta.url))
    return new Response(body, { headers: { 'content-type': `${asset[1]}; charset=utf-8` } })
  }

  const listener = getRequestListener(respond, { overrideGlobalObjects: false })
  const server = createServer({ maxHeaderSize: 128 * 1024 }, (request, response) => {
    for (const [name, value] of Object.entries(SAFETY_HEADERS)) response.setHeader(name, value)
    const refusal = refusalOf(request, base)
    if (refusal) response.writeHead(refusal[0], { 'content-type': 'text/plain' }).end(refusal[1])
    else void listener(request, response)
  })
  await once(server.listen(options.port, LOOPBACK), 'listening').catch((error) => {
    throw new Failure('FAILED', `Cannot listen on port ${options.port} (${error.code}). Choose another with --port.`)
  })
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${base}`,
    close() {
      server.close().closeAllConnections()
      api.close()
    },
  }
}

function refusalOf({ headers, method, url = '' }: IncomingMessage, base: string): [number, string] | undefined {
  const [given, expected] = [Buffer.from(url.slice(0, base.length)), Buffer.from(base)]
  const hasToken = given.length === expected.length && timingSafeEqual(given, expected)
  if (!hasToken || !OWN_HOST.test(headers.host ?? '')) return [403, 'Open the address that "journal inspect" printed.']
  return method === 'GET' ? undefined : [405, 'The inspector only reads.']
}
