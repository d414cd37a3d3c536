import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { lmdbStore } from './dist/lmdb-store.js'

export const open = (location) => lmdbStore(location)

export default async function setup() {
  const location = await mkdtemp(join(tmpdir(), 'journal-lmdb-'))
  return { open: () => open(location), dispose: () => rm(location, { recursive: true }), location }
}
