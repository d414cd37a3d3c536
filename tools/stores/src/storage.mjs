import { Journal } from '@journal/core'
import { TABLE } from './kinds.mjs'

function entryFor(kind) {
  if (Object.hasOwn(TABLE, kind)) return TABLE[kind]
  throw new Error(`There is no store "${kind}". Choose from ${Object.keys(TABLE).join(', ')}.`)
}

/** A server or folder that holds any number of separate storages. */
export async function startBackend(kind, { ownServer = false } = {}) {
  const { start, use = start, create } = entryFor(kind)
  const server = await (ownServer ? start() : use())
  return { server, create: async () => ({ kind, ...(await create(server)) }), stop: () => server.stop() }
}

/** One empty storage on a backend of its own. */
export async function createStorage(kind, options) {
  const { server, create, stop } = await startBackend(kind, options)
  return { server, location: await create(), dispose: stop }
}

export async function openStore(location, options) {
  return entryFor(location.kind).open(location, options)
}

export async function openJournal(location, journalOptions) {
  return new Journal(await openStore(location), journalOptions)
}
